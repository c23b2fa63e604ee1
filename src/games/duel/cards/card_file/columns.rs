//! What a spreadsheet's header calls the fields of a card.

use crate::games::duel::cards::names::label;

/// A tactics card's `required_energy`, and any other's `energy`.
pub const COST: &str = "cost";
/// The designer's own columns, which are passed over without a warning.
pub const NOTES: &str = "notes";

/// Each field, in the order in which we write them, and its other names as [`label`]s.
pub const COLUMNS: [(&str, &str); 24] = [
    ("id", "cardid cardnumber cardno カードid 番号 カード番号 型番"),
    ("card_type", "type 種類 種別 タイプ カードタイプ カード種類 カードの種類 カード種別"),
    ("name", "cardname nameja japanesename 名前 名称 カード名"),
    ("name_en", "englishname nameenglish english 英語名 英名 名前英語 カード名英語"),
    ("furigana", "reading ふりがな フリガナ 読み よみ 読み仮名 よみがな"),
    ("element", "属性 エレメント"),
    ("energy", "エナジー エネルギー"),
    ("power", "パワー"),
    ("required_energy", "必要エナジー 必要エネルギー"),
    ("class", "cardclass クラス"),
    ("tags", "tag タグ"),
    ("skills", "skill スキル"),
    ("rising_from", "risesfrom ライジング ライジング元"),
    ("effects", "effect text cardtext rulestext 効果 テキスト 効果テキスト"),
    ("effects_en", "effecten texten englishtext englisheffects effectsenglish 英語効果 効果英語 英語テキスト"),
    ("abilities", "ability abilitiesjson 能力 アビリティ"),
    ("flavor_text", "flavor flavour flavourtext フレーバー フレーバーテキスト"),
    ("flavor_text_en", "flavoren flavourtexten englishflavortext 英語フレーバー フレーバーテキスト英語"),
    ("pack_info", "pack set パック 収録 収録パック パック情報"),
    ("rarity", "レアリティ レア度"),
    ("energy_color", "energycolour エナジーカラー エナジー色 エナジーの色"),
    ("pictures_path", "picurespath picturepath picture image 画像 画像パス"),
    (COST, "コスト"),
    (NOTES, "note memo comment comments remarks artist illustrator メモ 備考 コメント イラストレーター"),
];

pub fn field_of(heading: &str) -> Option<&'static str> {
    let heading = Some(label(heading)).filter(|heading| !heading.is_empty())?;
    let is_named = |(field, others): &&(&str, &str)| {
        field.chars().filter(|&letter| letter != '_').eq(heading.chars())
            || others.split(' ').any(|other| other == heading)
    };
    COLUMNS.iter().find(is_named).map(|&(field, _)| field)
}

/// The fields that a card file has.
pub fn fields() -> impl Iterator<Item = &'static str> + Clone {
    COLUMNS.iter().map(|&(field, _)| field).filter(|field| ![COST, NOTES].contains(field))
}
