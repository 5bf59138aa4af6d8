//! A brute-force reference implementation of the rules, on plain text. It shares no code with the
//! crate.
//!
//! A `rule` parameter is either [`CORRECT_RULE`] or the name of a rule variant, which makes the
//! oracle a mutant.

pub mod blackjack;
pub mod blackjack_mutants;
pub mod mahjong;
pub mod pentomino;

pub const CORRECT_RULE: &str = "right";
/// Each problem's name, and the space-separated names of its incorrect rule variants.
pub const MUTANT_RULES: [(&str, &str); 3] = [
    ("pentomino", "fills-holes forbids-holes never-flips"),
    ("mahjong", "ignores-gaps runs-across-suits takes-135"),
    ("blackjack", "hits-soft-17 loses-ties never-lowers-aces fixes-first-ace prefers-naturals"),
];

/// The answer to `query`, which must be in the statement's format, under `rule`.
pub fn solve_query(problem: &str, query: &str, rule: &str) -> &'static str {
    match problem {
        "pentomino" => pentomino::solve_pairing(query, rule),
        "mahjong" => ["0", "1", "2"][mahjong::count_draws(query, rule)],
        _ => blackjack::solve_deck(query, rule).expect("the deck is too short"),
    }
}
