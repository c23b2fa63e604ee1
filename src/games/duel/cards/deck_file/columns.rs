//! A table's header row, which says where the names and the counts are.

use super::words::{COUNT_KEYS, MAIN, NAME_KEYS, VAGUE_COUNT_KEYS, names_a_sideboard, says, speaks_of_a_sideboard};
use crate::games::duel::cards::{names::label, sheet::Row};

/// These name the cards only where no column is called by one of [`NAME_KEYS`].
const VAGUE_NAME_KEYS: &[&str] =
    &["cards", "cardtitle", "englishname", "nameen", "名称", "英語名", "id", "cardid", "カードid"];

/// One list of cards. A table may have several, side by side.
pub struct Lane {
    pub name: usize,
    pub count: usize,
    pub is_sideboard: bool,
}

pub struct Columns {
    pub lanes: Vec<Lane>,
    /// Each says whether a row is the sideboard's, or how many more copies the sideboard has.
    pub sideboards: Vec<usize>,
    /// It says whether a row is the deck's.
    pub main: Option<usize>,
    /// The count's heading is `Main`, so a blank is none, and a 1 under `Side` is a count.
    pub counts_main: bool,
    /// Further columns of names, and those with no heading: a card in one has nowhere to go.
    stray: Vec<bool>,
}

/// The columns with the first of `keys` that any has.
fn headed(labels: &[String], keys: &[&[&str]]) -> Vec<usize> {
    let all = |key: &&str| (0..labels.len()).filter(|&column| labels[column] == *key).collect::<Vec<_>>();
    keys.iter().flat_map(|keys| keys.iter()).map(all).find(|columns| !columns.is_empty()).unwrap_or_default()
}

impl Columns {
    /// `above` may head the lanes: `Main,,Sideboard,`.
    pub fn of(header: &[impl AsRef<str>], above: Option<&Row>) -> Option<Self> {
        let labels: Vec<String> = header.iter().map(|cell| label(cell.as_ref())).collect();
        let counts = headed(&labels, &[COUNT_KEYS, VAGUE_COUNT_KEYS]);
        let (&first_count, names) = (counts.first()?, headed(&labels, &[NAME_KEYS, VAGUE_NAME_KEYS]));
        // In `Main,Qty,Sideboard,Qty` and `Fighters,Qty,Tactics,Qty` only the counts' headings are known.
        let first_name = names.first().copied().or(first_count.checked_sub(1).filter(|_| counts.len() > 1))?;

        let lane = |&count: &usize| {
            let name =
                (count + first_name).checked_sub(first_count).filter(|name| counts.binary_search(name).is_err())?;
            let is_above = |column| above.is_some_and(|above| names_a_sideboard(above.cell(column)));
            let is_sideboard =
                names_a_sideboard(labels.get(name)?) || count > first_count && (is_above(name) || is_above(count));
            Some(Lane { name, count, is_sideboard })
        };
        let lanes: Vec<Lane> = counts.iter().filter_map(lane).collect();
        let is_side = |label: &str| names_a_sideboard(label.trim_start_matches("is")) || speaks_of_a_sideboard(label);
        let mut others = (0..labels.len()).filter(|&column| lanes.len() == 1 && column != first_count);
        let sideboards = others.clone().filter(|&column| is_side(&labels[column])).collect();
        let main = others.find(|&column| says(MAIN, &labels[column]));
        Some(Self {
            sideboards,
            main,
            counts_main: ["main", "メイン"].contains(&labels[first_count].as_str()),
            stray: labels.iter().map(|label| label.is_empty() || NAME_KEYS.contains(&label.as_str())).collect(),
            lanes,
        })
    }

    pub fn is_stray(&self, column: usize) -> bool {
        self.stray.get(column).is_none_or(|&is_stray| is_stray)
    }
}
