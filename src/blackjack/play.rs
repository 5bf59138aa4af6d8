//! Simulates a deck for each number of hits.

use std::iter;

use super::{Card, Outcome, Total, Winnable};

/// One line of play: the player takes `hits` cards, and then the dealer draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    /// The number of cards that the player took after the deal.
    pub hits: usize,
    /// The player's final total.
    pub player: Total,
    /// The number of cards that the dealer took after the deal.
    pub dealer_draws: usize,
    /// The dealer's total on standing, busting or running out of cards.
    pub dealer: Total,
}

impl Play {
    /// Returns how the play ends for the player.
    #[inline]
    pub fn outcome(&self) -> Outcome {
        Outcome::from_totals(self.player, self.dealer)
    }
}

/// The number of cards that [`deal_hands`] takes.
pub const DEAL_SIZE: usize = 4;

/// Takes the player's and then the dealer's starting hand from `deck`, or returns `None` if it is
/// too short. The items may be cards or their indices.
#[inline(always)]
pub fn deal_hands<T>(deck: &mut impl Iterator<Item = T>) -> Option<[[T; 2]; 2]> {
    let [first, second, third, fourth] = [deck.next()?, deck.next()?, deck.next()?, deck.next()?];
    Some([[first, third], [second, fourth]])
}

/// Returns the plays of `deck` with 0, 1, 2 and more hits, until the player busts or the cards run
/// out. Returns `None` if `deck` is too short for the deal.
#[inline]
pub fn simulate_plays(
    mut deck: impl Iterator<Item = Card> + Clone,
) -> Option<impl Iterator<Item = Play>> {
    let sum_hand = |[first, second]: [Card; 2]| Total::default() + first + second;
    let [player_hand, dealer_hand] = deal_hands(&mut deck)?;
    let (mut player, initial_dealer) = (sum_hand(player_hand), sum_hand(dealer_hand));
    let mut hits = 0;
    Some(iter::from_fn(move || {
        if player.is_bust() {
            return None;
        }
        if hits > 0 {
            player = player + deck.next()?;
        }
        let mut play = Play { hits, player, dealer_draws: 0, dealer: initial_dealer };
        hits += 1;
        if !player.is_bust() {
            let mut remaining_cards = deck.clone();
            while !play.dealer.stops_dealer()
                && let Some(card) = remaining_cards.next()
            {
                play.dealer = play.dealer + card;
                play.dealer_draws += 1;
            }
        }
        Some(play)
    }))
}

/// Returns the answer for `deck`, or `None` if it depends on cards beyond the last.
#[inline]
pub fn solve_deck(deck: impl Iterator<Item = Card> + Clone) -> Option<Winnable> {
    let mut answer = Some(Winnable::No);
    for play in simulate_plays(deck)? {
        match play.outcome() {
            Outcome::Win => return Some(Winnable::Yes),
            Outcome::Undecided => answer = None,
            Outcome::Loss | Outcome::Bust => {}
        }
    }
    answer
}

/// A deck size that suffices for every play: the player's longest hand plus the dealer's longest
/// hand. `limits.rs` computes it at build time.
pub const SUFFICIENT_DECK_SIZE: usize =
    match usize::from_str_radix(env!("BLACKJACK_SUFFICIENT_DECK_SIZE"), 10) {
        Ok(size) => size,
        Err(_) => panic!("the build script must set the deck size to a number"),
    };

/// Returns the number of cards needed to finish every play up to the player's bust, or `None` if
/// `deck` has fewer.
pub fn count_required_cards(deck: impl Iterator<Item = Card> + Clone) -> Option<usize> {
    let mut max_draw_count = 0;
    for play in simulate_plays(deck)? {
        max_draw_count = max_draw_count.max(play.hits + play.dealer_draws);
        if play.player.is_bust() {
            return Some(DEAL_SIZE + max_draw_count);
        } else if !play.dealer.stops_dealer() {
            break;
        }
    }
    None
}
