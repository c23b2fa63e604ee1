//! From `--bots` and `--decks` to those who play.

use std::sync::Arc;

use anyhow::{Context as _, ensure};

use super::program::Launch;
use crate::{
    bots::{Trust, expand_home},
    hall::digest,
    text::{clean, quoted},
    wire::{AnyBot, Kind},
};

/// An entrant, in the words of the command line.
#[derive(Clone, serde::Serialize)]
pub struct Label {
    pub name: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deck: Option<String>,
}

pub enum Player {
    BuiltIn(Arc<dyn AnyBot>),
    Program(Launch),
}

pub struct Entrants {
    pub labels: Vec<Label>,
    pub players: Vec<Player>,
}

impl Entrants {
    pub fn new(kind: &Kind, bot_lists: &[String], decks: &[String]) -> anyhow::Result<Self> {
        let names: Vec<&str> = bot_lists.iter().flat_map(|list| split_at_commas(list)).collect();
        ensure!(
            decks.len() <= 1 || names.len() == 1 || decks.len() == names.len(),
            "--decks names {} decks for {} bots; give one for each bot, or one for all",
            decks.len(),
            names.len()
        );
        let label =
            |at: usize| Label { name: names[at % names.len()].to_owned(), deck: decks.iter().cycle().nth(at).cloned() };
        let labels: Vec<Label> = (0..names.len().max(decks.len())).map(label).collect();

        let mut players: Vec<_> =
            labels.iter().map(|label| player(kind, &label.name)).collect::<anyhow::Result<_>>()?;
        let are_several = players.iter().filter(|player| matches!(player, Player::Program(_))).count() > 1;
        for (at, player) in players.iter_mut().enumerate() {
            if let Player::Program(launch) = player {
                launch.mark = are_several.then(|| format!("[{} {:.40}] ", at + 1, clean(&labels[at].name)));
            }
        }
        Ok(Self { labels, players })
    }

    /// Of the models and weights that the built-in bots' options name.
    pub fn file_digests(&self) -> Vec<[u8; 32]> {
        let built_in = self.labels.iter().zip(&self.players).filter(|(_, player)| matches!(player, Player::BuiltIn(_)));
        let values = built_in.flat_map(|(label, _)| label.name.split(':').filter_map(|option| option.split_once('=')));
        values.filter_map(|(_, value)| std::fs::read(expand_home(value)).ok()).map(digest).collect()
    }

    /// `None` if a program is among them.
    pub fn built_in(&self) -> Option<Vec<Arc<dyn AnyBot>>> {
        let bot = |player: &Player| match player {
            Player::BuiltIn(bot) => Some(bot.clone()),
            Player::Program(_) => None,
        };
        self.players.iter().map(bot).collect()
    }
}

fn player(kind: &Kind, name: &str) -> anyhow::Result<Player> {
    let Some(command) = name.strip_prefix("exec:") else {
        return Ok(Player::BuiltIn(kind.bot(name, Trust::Operator)?));
    };
    let words = shell_words::split(command).with_context(|| format!("cannot read the command {}", quoted(command)))?;
    ensure!(!words.is_empty(), "{} names no program; write it as 'exec:python mybot.py'", quoted(name));
    Ok(Player::Program(Launch::new(&words)?))
}

/// A comma within quotes, as a program's argument may have, does not split.
fn split_at_commas(list: &str) -> impl Iterator<Item = &str> {
    let mut open_quote = None;
    let splits = move |character| {
        match open_quote {
            Some(quote) if quote == character => open_quote = None,
            None if matches!(character, '"' | '\'') => open_quote = Some(character),
            _ => {}
        }
        character == ',' && open_quote.is_none()
    };
    list.split(splits).map(str::trim)
}

/// A round robin's pairs, in the order in which they play.
pub fn pairs(entrants: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..entrants).flat_map(move |one| (one + 1..entrants).map(move |other| [one, other]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comma_in_quotes_stays_in_its_bot() {
        let bots: Vec<_> = split_at_commas(r#"exec:bot --sizes "8,'8", greedy"#).collect();
        assert_eq!(bots, [r#"exec:bot --sizes "8,'8""#, "greedy"]);
    }
}
