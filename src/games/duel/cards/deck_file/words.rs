//! The words with which deck lists head their parts and name their columns.

use crate::games::duel::cards::names::{MAX_KEYWORD, folding, near_word};

pub const FIRST_ENERGY: &str = "firstenergy firstenergies fe ファーストエナジー ファースト";
/// These end a sideboard.
pub const MAIN: &str = "main mainboard maindeck deck decklist commander leader メイン メインボード メインデッキ デッキ \
    デッキリスト 統率者 リーダー";
/// Other games' kinds of card are here because their tools print them above any list.
pub const SECTIONS: &str = "fighter fighters tactic tactics energy card cards total totalcards about metadata other \
    others creature creatures spell spells land lands monster monsters trap traps pokemon pokémon trainer trainers \
    trainercards ファイター タクティクス エナジー カード 合計 計 その他 クリーチャー 呪文 土地 モンスター 魔法 罠 ポケモン \
    トレーナーズ エネルギー";
pub const SIDEBOARD: &str = "sideboard sideboarded sidedeck maybeboard side sb sd considering nodeck companion \
    réserve banquillo サイドボード サイドデッキ サイド 相棒";
/// These may be a sideboard's name, or only a title or a remark.
pub const SPARE: &str =
    "maybe tokens reserve reserves bench wishlist extra extradeck 予備 候補 エクストラ エクストラデッキ";
/// Labels of what is not a card, as in `Author: Aoi`.
pub const ABOUT: &str = "deck decklist deckname name title author by player date format note notes sep description \
    comment layoutmain layoutsideboard http https デッキ デッキ名 デッキコード タイトル 作者 作成者 日付 メモ";

pub const NAME_KEYS: &[&str] = &["name", "card", "cardname", "名前", "カード", "カード名"];
pub const COUNT_KEYS: &[&str] = &["count", "quantity", "qty", "copies", "枚数"];
/// These may mean something else, so they are the count only where nothing is called by one of [`COUNT_KEYS`].
pub const VAGUE_COUNT_KEYS: &[&str] = &[
    "amount",
    "cardcount",
    "ofcopies",
    "numberofcopies",
    "投入枚数",
    "採用枚数",
    "数量",
    "数",
    "枚",
    "main",
    "メイン",
    "number",
    "num",
];

fn letters(text: &str) -> impl Iterator<Item = char> {
    folding(text).filter(|character| character.is_alphabetic())
}

/// Whether `text` is one of `words`, whatever signs and count stand around it: `== Fighters (28 cards) ==`.
pub fn says(words: &str, text: &str) -> bool {
    let letters: String = letters(text).take(MAX_KEYWORD).collect();
    let is_unit = |rest: &str| {
        rest.is_empty() || ["x", "枚", "種枚", "card", "cards"].contains(&rest) && text.contains(char::is_numeric)
    };
    words.split(' ').any(|word| letters.strip_prefix(word).is_some_and(is_unit))
}

/// `Sideboard against Aqua`, `Side cards` or `Sidebaord`, but not `weak after sideboarding`.
pub fn speaks_of_a_sideboard(text: &str) -> bool {
    const PLAIN: [&str; 5] = ["sideboard", "sidedeck", "maybeboard", "サイドボード", "サイドデッキ"];
    let letters: String = letters(text).take(2 * MAX_KEYWORD).collect();
    let first_word = text.split(|sign: char| !sign.is_alphabetic()).find(|word| !word.is_empty());
    PLAIN.iter().any(|word| letters.starts_with(word) || letters.ends_with(word))
        || first_word.is_some_and(|word| word.eq_ignore_ascii_case("side") || word.starts_with("サイド"))
        || letters.starts_with(['s', 'm', 'サ']) && near_word(&letters, PLAIN).is_some()
}

/// For a key, a tag or a cell, which is no title.
pub fn names_a_sideboard(word: &str) -> bool {
    says(SIDEBOARD, word) || says(SPARE, word)
}

/// A remark, cell or attribute that takes its card out of the deck: `Burn,Maybeboard{noDeck}`.
pub fn sets_aside(remark: &str) -> bool {
    remark.split([',', '{', '}']).filter(|part| part.contains(char::is_alphabetic)).any(names_a_sideboard)
}

/// The answer to `Sideboard?`
pub fn is_yes(answer: &str) -> bool {
    !(answer.trim().is_empty() || is_no(answer) || says(MAIN, answer))
}

pub fn is_no(answer: &str) -> bool {
    let no = ["no", "n", "false", "0", "-", "none", "いいえ", "なし", "×"];
    no.contains(&folding(answer).take(MAX_KEYWORD).collect::<String>().as_str())
}
