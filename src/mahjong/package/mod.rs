//! The files of mahjong's problem package.

use super::{Hand, Meld, Suit, Tile, tile::RANKS};
use crate::{Answer, Query, contract::Kit};

pub const KIT: Kit = Kit {
    title: "Tokitsukaze and Mahjong",
    source: "Codeforces problem 1191B",
    time_limit_seconds: 2,
    statement: || include_str!("statement.tex").into(),
    solution: render_solution,
    search_solution: None,
    wrong_solution: include_str!("wrong.c"),
    validator: || substitute_tiles(include_str!("validator.c")),
    samples: include_str!("samples.txt"),
    handwritten_files: &["statement.tex", "samples.txt", "chosen.txt", "wrong.c"],
    rule_statistics: || vec![Meld::all().count()],
    fingerprint: include_str!("fingerprint.txt"),
};

fn render_solution() -> String {
    let mut rows = String::new();
    for (index, high) in Tile::ALL.into_iter().enumerate() {
        for &low in &Tile::ALL[..=index] {
            let answers = Tile::ALL.map(|third| Hand([low, high, third]).answer().as_str());
            rows += &format!("    /* {low} {high} */ \"{}\",\n", answers.concat());
        }
    }
    substitute_tiles(include_str!("solution.c")).replace("@ROWS@\n", &rows)
}

fn substitute_tiles(template: &str) -> String {
    let suits = Suit::ALL.map(|suit| suit.to_string()).concat();
    template.replace("@SUITS@", &suits).replace("@RANKS@", &RANKS.to_string())
}
