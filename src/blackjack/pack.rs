//! Fits decks to a standard pack of 52 cards. The rules allow any number of each rank, but a
//! counterexample that a real pack could deal is more convincing.

use fastrand::Rng;

use super::{Card, card::COPIES_PER_RANK, play};

pub fn shuffle_pack(rng: &mut Rng) -> Vec<Card> {
    let mut pack = Card::ALL.repeat(COPIES_PER_RANK);
    // `Rng::shuffle` draws a `usize`, so its result would depend on the platform.
    for last_index in 1..pack.len() {
        pack.swap(last_index, rng.u8(..=last_index as u8).into());
    }
    pack
}

/// Counts the cards of `cards` that exceed the four copies of their rank in a pack.
pub fn count_surplus(cards: &[Card]) -> usize {
    let mut counts_by_rank = [0usize; Card::ALL.len()];
    for &card in cards {
        counts_by_rank[card as usize] += 1;
    }
    counts_by_rank.iter().map(|count| count.saturating_sub(COPIES_PER_RANK)).sum()
}

/// Replaces surplus tens with face cards, which have the same value.
pub fn replace_surplus_tens(cards: Vec<Card>) -> Vec<Card> {
    replace_surplus(cards, |_, card, replacement| card.has_same_value(replacement))
}

/// Replaces the surplus cards that no play reaches with any cards left in the pack.
pub fn replace_unused_surplus(cards: Vec<Card>) -> Vec<Card> {
    let used_count = play::count_required_cards(cards.iter().copied()).unwrap_or(cards.len());
    replace_surplus(cards, |index, _card, _replacement| index >= used_count)
}

/// Replaces each surplus card with the first card left in the pack for which
/// `may_replace(index, card, replacement)` holds.
fn replace_surplus(
    mut cards: Vec<Card>,
    may_replace: impl Fn(usize, Card, Card) -> bool,
) -> Vec<Card> {
    let mut counts_by_rank = [0; Card::ALL.len()];
    for (index, card) in cards.iter_mut().enumerate() {
        let is_available = |card: Card| counts_by_rank[card as usize] < COPIES_PER_RANK;
        if !is_available(*card) {
            let is_replacement = |&replacement: &Card| {
                is_available(replacement) && may_replace(index, *card, replacement)
            };
            if let Some(replacement) = Card::ALL.into_iter().find(is_replacement) {
                *card = replacement;
            }
        }
        counts_by_rank[*card as usize] += 1;
    }
    cards
}
