//! What `cardhall admin` prints, as text and as JSON.

use std::time::{Duration, UNIX_EPOCH};

use serde_json::{Value, json};

use crate::{
    cli::shared::show_json,
    hall::GameId,
    store::{Account, Act},
    terminal::{program_name, show, table},
    text::quoted,
};

pub struct Report {
    text: String,
    json: Value,
}

fn player_json(Account { player, banned, removed, online, games }: &Account) -> Value {
    json!({
        "player_id": player.id, "name": player.name, "bot": player.bot,
        "online": online, "banned": banned, "removed": removed, "games": games,
    })
}

fn with_header<const N: usize>(header: [&str; N], rows: impl Iterator<Item = [String; N]>) -> String {
    table(&std::iter::once(header.map(str::to_owned)).chain(rows).map(Vec::from).collect::<Vec<_>>())
}

impl Report {
    pub fn show(&self, as_json: bool) {
        if as_json { show_json(&self.json) } else { show(&self.text) }
    }

    /// `found` may have one more than `limit`, which tells that the list goes on.
    pub fn of_players(mut found: Vec<Account>, limit: usize) -> Self {
        let has_more = found.len() > limit;
        found.truncate(limit);
        let row = |Account { player, banned, removed, online, games }: &Account| {
            let states = [(removed, "removed"), (banned, "banned"), (online, "online")];
            let state = states.into_iter().find(|(holds, _)| **holds).map_or("", |(_, state)| state);
            let kind = if player.bot { "bot" } else { "person" };
            [player.id.clone(), kind.to_owned(), games.to_string(), state.to_owned(), player.name.clone()]
        };
        let more = if has_more { "There are more; raise --limit to see them.\n" } else { "" };
        Self {
            text: with_header(["Id", "Kind", "Games", "State", "Name"], found.iter().map(row)) + more,
            json: json!({ "players": found.iter().map(player_json).collect::<Vec<_>>(), "more": has_more }),
        }
    }

    pub fn of_log(acts: &[Act]) -> Self {
        let time = |act: &Act| {
            humantime::format_rfc3339_seconds(UNIX_EPOCH + Duration::from_millis(act.made.max(0) as u64)).to_string()
        };
        let by = |act: &Act| if act.by_player { "player" } else { "operator" };
        let game = |act: &Act| act.game_id.map(|id| GameId(id).to_string());
        let row = |act: &Act| {
            let kind = format!("{}{}", act.kind, if act.pending { " (waiting)" } else { "" });
            let id = game(act).unwrap_or_else(|| act.player_id.clone());
            [time(act), by(act).to_owned(), kind, id, act.name.clone().unwrap_or_default(), act.note.clone()]
        };
        let entry = |act: &Act| {
            json!({
                "time": time(act), "by": by(act), "act": act.kind, "game_id": game(act), "name": act.name,
                "player_id": Some(&act.player_id).filter(|id| !id.is_empty()), "note": act.note, "done": !act.pending,
            })
        };
        Self {
            text: with_header(["Time", "By", "Act", "Id", "Name", "Note"], acts.iter().map(row)),
            json: json!({ "acts": acts.iter().map(entry).collect::<Vec<_>>() }),
        }
    }

    /// `what` follows the player's name.
    pub fn of_act(account: &Account, what: &str, is_done: bool) -> Self {
        let text = format!("{} (id {}) {what}.\n", quoted(&account.player.name), account.player.id);
        Self { text, json: player_json(account) }.with_state(is_done)
    }

    pub fn of_void(account: &Account, games: usize) -> Self {
        let mut report =
            Self::of_act(account, &format!("has no rating now. Games that no longer count: {games}"), true);
        report.json["voided"] = games.into();
        report
    }

    pub fn of_key(account: &Account, key: &str, is_done: bool) -> Self {
        let mut report = Self::of_act(account, "has a new key, and the old one no longer works", is_done);
        let program = program_name();
        report.text += &format!(
            "\n    {key}\n\n\
             It is not shown again. Its owner installs it like this:\n  \
             For Python and the terminal: {program} account keep-key --server ADDR --key KEY\n  \
             Or for one run, in either:   set CARDHALL_KEY to it\n  \
             In the browser:              \"Guest\", then \"I have a key\"\n"
        );
        report.json["key"] = key.into();
        report
    }

    pub fn of_end(game: GameId, is_done: bool) -> Self {
        let text = format!("The game {game} {}.\n", if is_done { "has ended" } else { "is to end" });
        Self { text, json: json!({ "game_id": game.to_string() }) }.with_state(is_done)
    }

    fn with_state(mut self, is_done: bool) -> Self {
        if !is_done {
            self.text += "That is stored. No server has done its part yet; one will as soon as it runs.\n";
        }
        self.json["done"] = is_done.into();
        self
    }
}
