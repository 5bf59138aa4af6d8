//! Blackjack's [`Contract`]: its test queries, its fast path and its canonical text.

use std::array;

use fastrand::Rng;

use super::{
    Card, Deck, Outcome, Play, card::PACK_SIZE, cover, fast_path::DeckScanner, pack, parse, play,
    rules::BEST,
};
use crate::{
    SyntaxError,
    contract::{
        Contract, Kit, Sampling,
        fast_path::{FastPath, Strictness},
    },
};

/// The lengths of random decks, at most a full pack. Changing this changes the output of every
/// seed.
const RANDOM_LENGTHS: std::ops::RangeInclusive<u8> = 36..=PACK_SIZE as u8;
/// The cards that random decks are sampled from. A uniform deck uses the first thirteen entries,
/// and an ace-rich deck uses all of them.
const CARD_POOL: [Card; 18] = {
    let mut cards = [Card::Ace; _];
    *cards.first_chunk_mut().unwrap() = Card::ALL;
    cards
};

impl Contract for Deck {
    const SUMMARY: &str = "Can a player who knows the deck win a hand of blackjack?";
    const EXAMPLE: &str = "T34K35";
    const KIT: Option<Kit> = Some(super::package::KIT);
    const SAMPLING: Option<Sampling> = Some(Sampling { queries: "decks", largest: "52 cards" });

    fn all() -> Vec<Deck> {
        cover::build_covering_decks()
    }

    fn random() -> impl FnMut(&mut Rng) -> Deck {
        generate_random_deck
    }

    /// Classifies the deck by its deciding play: the first win, or else the last play before the
    /// bust.
    fn class(&self) -> u64 {
        let plays = play::simulate_plays(self.cards.iter().copied()).into_iter().flatten();
        let mut class = [0; 8];
        for play in plays.filter(|play| !play.player.is_bust()) {
            let Play { hits, player, dealer_draws, dealer } = play;
            // All totals on which the dealer busts belong to one class.
            let dealer = dealer.value().min(BEST + 1);
            let is_soft = u8::from(player.is_soft());
            class = [hits as u8, player.value(), is_soft, dealer_draws as u8, dealer, 0, 0, 0];
            if play.outcome() == Outcome::Win {
                break;
            }
        }
        u64::from_le_bytes(class)
    }

    fn explain_if_unrealistic(&self) -> Option<&'static str> {
        (pack::count_surplus(&self.cards) > 0).then_some(
            "The fault needs five or more cards of one rank. The rules allow that, though a real \
             pack could not deal it.",
        )
    }

    fn simpler(&self) -> Vec<Deck> {
        let cards = &self.cards;
        let edits = (0..cards.len()).flat_map(|index| generate_edits(cards, index));
        let candidates = edits.chain([cards.clone()]).flat_map(complete_candidate);
        let mut decks: Vec<Deck> = candidates.filter_map(Deck::new).collect();
        decks.retain(|deck| measure_complexity(deck) < measure_complexity(self));
        decks.sort_unstable_by_key(measure_complexity);
        decks.dedup();
        decks
    }

    fn check_constraints(&self) -> Result<(), SyntaxError> {
        let hint = "a deck needs the cards for every number of hits, up to the bust";
        match play::count_required_cards(self.cards.iter().copied()) {
            Some(_) => Ok(()),
            None => Err(parse::missing_card_error(self.cards.len(), hint)),
        }
    }

    fn fast_path(strictness: Strictness) -> Box<dyn FastPath> {
        Box::new(DeckScanner::new(strictness))
    }

    #[inline]
    fn write(&self, out: &mut Vec<u8>) {
        out.extend(self.cards.iter().map(|card| card.letter()));
    }
}

/// Returns `cards` truncated at `index`, without the card at `index`, and with a ten at `index`.
fn generate_edits(cards: &[Card], index: usize) -> [Vec<Card>; 3] {
    let (before, after) = (&cards[..index], &cards[index + 1..]);
    [before.to_vec(), [before, after].concat(), [before, &[Card::Ten], after].concat()]
}

/// Pads `cards` to a valid deck, and returns it twice: as close to a standard pack as possible, and
/// with no card replaced.
fn complete_candidate(mut cards: Vec<Card>) -> [Vec<Card>; 2] {
    cover::pad_with_tens(&mut cards);
    [pack::replace_unused_surplus(pack::replace_surplus_tens(cards.clone())), cards]
}

/// Returns the sort key for shrinking. Tens end a play soonest, so more tens mean a simpler deck.
fn measure_complexity(Deck { cards, .. }: &Deck) -> (usize, usize, usize) {
    let non_ten_count = cards.iter().filter(|&&card| card != Card::Ten).count();
    (pack::count_surplus(cards), cards.len(), non_ten_count)
}

/// Returns a random deck. Half of the decks are rich in aces, which cause most mistakes.
fn generate_random_deck(rng: &mut Rng) -> Deck {
    let pool_size = if rng.bool() { CARD_POOL.len() } else { Card::ALL.len() };
    let to_card = |byte: &u8| CARD_POOL[usize::from(*byte) * pool_size / 256];
    loop {
        // Each random `u64` gives eight cards, which trades a slight bias for an eighth of the
        // cost.
        let bytes: [_; PACK_SIZE.div_ceil(8)] = array::from_fn(|_| rng.u64(..).to_le_bytes());
        let bytes = &bytes.as_flattened()[..usize::from(rng.u8(RANDOM_LENGTHS))];
        let mut cards: Vec<Card> = bytes.iter().map(to_card).collect();
        if cards.len() < play::SUFFICIENT_DECK_SIZE {
            cover::pad_with_tens(&mut cards);
        }
        if let Some(deck) = Deck::new(cards) {
            return deck;
        }
    }
}
