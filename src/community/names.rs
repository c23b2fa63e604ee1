//! When one name passes for another, by Unicode's confusable data, and which names no player may take.

use std::collections::HashSet;

use unicode_security::skeleton;

use crate::{
    engine::words::{Catalogue, Language},
    hall::{REMOVED_NAME, digest},
    store::Name,
    text::name_key,
    wire::Registry,
};

/// Each character is replaced by the one that it looks like. Invisible ones go, and so does extra space.
fn shape(text: &str) -> String {
    skeleton(text).collect::<String>().split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Three readings of a name. Two names pass for each other if they agree in the same one.
///
/// One would not do, since a letter's two cases look like different things: `I` is `i`, and looks like `l`.
/// Folding both at once would make one name of `Ali` and `All`.
fn looks(name: &str) -> [String; 3] {
    // Nobody takes the `I` of `Ian` for the `L` of `Lan`, or the `0` of `b0` for the `o` of `Bo`.
    let as_seen = |(before, character): (char, char)| match character {
        'I' if !before.is_alphabetic() => "i".to_owned(),
        '0' => "0".to_owned(),
        other => skeleton(other.encode_utf8(&mut [0; 4])).collect(),
    };
    let seen: String = std::iter::once(' ').chain(name.chars()).zip(name.chars()).map(as_seen).collect();
    [shape(name), shape(&name_key(name)), shape(&name_key(&seen))]
}

/// With all that it is found by.
pub fn indexed(name: String) -> Name {
    let hash = |look: String| digest(look).first_chunk().map_or(0, |&bytes| i64::from_le_bytes(bytes));
    Name { key: name_key(&name), looks: looks(&name).map(hash), text: name }
}

/// The names that clients show for somebody who is not a player of that name.
pub struct Reserved {
    /// Each look has its number, here and below.
    whole: HashSet<(usize, String)>,
    bots: HashSet<(usize, String)>,
    /// What clients put after a bot's name.
    endings: Vec<(usize, String)>,
}

fn numbered_looks<T: FromIterator<(usize, String)>>(names: &[String]) -> T {
    names.iter().flat_map(|name| looks(name).into_iter().enumerate()).collect()
}

impl Reserved {
    /// `added_bots` are the operator's.
    pub fn new(registry: &Registry, added_bots: impl IntoIterator<Item = String>) -> Self {
        let built_in = registry.kinds().iter().flat_map(|kind| &kind.bots).map(|bot| bot.name.to_owned());
        let bots: Vec<_> = built_in.chain(added_bots).collect();
        // A guest's name is empty.
        let (mut whole, mut endings) = (vec![String::new(), REMOVED_NAME.to_owned()], Vec::new());
        for language in Language::ALL {
            let say =
                |message, level: &str| Catalogue::shared().say(language, message, &[("level", &level), ("who", &"")]);
            whole.extend(["you", "guest", "invited"].map(|message| say(message, "")));
            whole.extend(["easy", "normal", "hard"].map(|level| say("level-bot", level)));
            endings.extend(["bot-named", "built-in-named"].map(|message| say(message, "")));
        }
        Self { whole: numbered_looks(&whole), bots: numbered_looks(&bots), endings: numbered_looks(&endings) }
    }

    pub fn has(&self, name: &str) -> bool {
        looks(name).into_iter().enumerate().any(|(number, look)| {
            // A built-in bot's seat shows its options too, as in `search:sims=100`.
            let bot = look.split_once(':').filter(|(_, options)| options.contains('=')).map_or(&*look, |(bot, _)| bot);
            self.bots.contains(&(number, bot.to_owned()))
                || self.endings.iter().any(|(same, ending)| *same == number && look.ends_with(ending))
                || self.whole.contains(&(number, look))
        })
    }
}
