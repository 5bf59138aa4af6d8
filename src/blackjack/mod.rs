//! "A No-Win Situation", ICPC Southeast USA: can a player who knows the deck win at blackjack?
//!
//! ```
//! use prejudge::Query;
//! use prejudge::blackjack::{Deck, Outcome, Winnable};
//!
//! let deck: Deck = "T34K35".parse()?;
//! assert_eq!(deck.answer(), Winnable::No);
//!
//! let plays = deck.proof();
//! let totals: Vec<_> = plays.iter().map(|play| (play.player.value(), play.dealer.value())).collect();
//! assert_eq!(totals, [(14, 21), (17, 18), (22, 13)]);
//! assert_eq!(plays[2].outcome(), Outcome::Bust);
//! # Ok::<(), prejudge::SyntaxError>(())
//! ```

mod card;
mod contract;
mod cover;
mod fast_path;
mod pack;
mod package;
mod parse;
mod play;
#[cfg(feature = "render")]
mod render;
mod rules;

use std::fmt;

pub use card::Card;
pub use play::Play;
pub use rules::{Outcome, Total};

use crate::{
    Query, SyntaxError,
    contract::{answers, format_query},
    syntax::Cursor,
};

/// A query: a deck, top card first, with enough cards to determine its answer.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Deck {
    cards: Vec<Card>,
    answer: Winnable,
}

answers! {
    /// Whether some number of hits wins.
    pub enum Winnable { No = "No", Yes = "Yes" }
}

impl From<Winnable> for bool {
    fn from(answer: Winnable) -> bool {
        answer == Winnable::Yes
    }
}

impl Deck {
    /// Returns the deck of `cards`, top card first, or `None` if there are fewer than four cards or
    /// the answer depends on cards beyond the last.
    pub fn new(cards: Vec<Card>) -> Option<Deck> {
        let answer = play::solve_deck(cards.iter().copied())?;
        Some(Deck { cards, answer })
    }

    /// Returns the cards, top card first.
    pub fn cards(&self) -> &[Card] {
        &self.cards
    }

    /// Returns the player's and the dealer's cards at the end of `play`, one of this deck's plays.
    pub fn hands(&self, play: &Play) -> (Vec<Card>, Vec<Card>) {
        let [player, dealer] = self.iter_hands(play);
        (player.collect(), dealer.collect())
    }

    /// Returns [`Deck::hands`] as iterators, without allocating.
    fn iter_hands(&self, play: &Play) -> [impl Iterator<Item = Card>; 2] {
        let mut undealt = self.cards.iter().copied();
        let [player, dealer] =
            play::deal_hands(&mut undealt).expect("`Deck::new` has dealt these cards");
        let extend_hand = |dealt: [Card; 2], skip_count: usize, draw_count: usize| {
            dealt.into_iter().chain(undealt.clone().skip(skip_count).take(draw_count))
        };
        [extend_hand(player, 0, play.hits), extend_hand(dealer, play.hits, play.dealer_draws)]
    }
}

impl Query for Deck {
    type Answer = Winnable;
    /// One play for each number of hits, through the bust or the last card.
    type Proof = Vec<Play>;

    const NAME: &str = "blackjack";
    const END_MARK: Option<&str> = Some("JOKER");

    #[inline]
    fn parse(line: &[u8]) -> Result<Self, SyntaxError> {
        Cursor::parse(line, parse::parse_deck)
    }

    #[inline]
    fn answer(&self) -> Winnable {
        self.answer
    }

    fn proof(&self) -> Vec<Play> {
        play::simulate_plays(self.cards.iter().copied()).into_iter().flatten().collect()
    }
}

impl fmt::Display for Deck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        format_query(self, f)
    }
}
