//! The files of blackjack's problem package.

use super::card::PACK_SIZE;
use crate::contract::Kit;

pub const KIT: Kit = Kit {
    title: "A No-Win Situation",
    source: "ICPC Southeast USA Regional",
    time_limit_seconds: 2,
    statement: || substitute_max_cards(include_str!("statement.tex")),
    solution: || include_str!("solution.c").into(),
    search_solution: None,
    wrong_solution: include_str!("wrong.c"),
    validator: || substitute_max_cards(include_str!("validator.c")),
    samples: include_str!("samples.txt"),
    handwritten_files: &["statement.tex", "samples.txt", "solution.c", "validator.c", "wrong.c"],
    rule_statistics: Vec::new,
    fingerprint: include_str!("fingerprint.txt"),
};

fn substitute_max_cards(template: &str) -> String {
    template.replace("@CARDS@", &PACK_SIZE.to_string())
}
