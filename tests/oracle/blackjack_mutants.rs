//! Blackjack mutants that each misplay one state of one hand, and a search for a deck that kills
//! each: a deck on which its answer is wrong.

/// A card's value, with an ace as 1.
pub type Points = u8;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State {
    pub card_count: u8,
    /// The sum of the cards, with every ace as 1.
    pub sum: u8,
    pub has_ace: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Misplay {
    /// The hand takes no more cards.
    Stands,
    /// The hand may not stand in this state.
    Draws,
    CountsOneLess,
    CountsOneMore,
    /// An ace counts 1 for the rest of the hand.
    DropsAce,
    /// An ace counts 11 for the rest of the hand.
    KeepsAce,
    /// The hand wins immediately.
    Wins,
    /// The hand loses immediately.
    Busts,
}

/// A solution that makes `misplay` in one `state` of the dealer's or the player's hand, and is
/// otherwise correct.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mutant {
    pub by_dealer: bool,
    pub state: State,
    pub misplay: Misplay,
}

impl State {
    fn add_card(self, card: Points) -> State {
        State {
            card_count: self.card_count + 1,
            sum: self.sum + card,
            has_ace: self.has_ace || card == 1,
        }
    }

    fn is_soft(self) -> bool {
        self.has_ace && self.sum <= 11
    }

    fn total(self) -> u8 {
        self.sum + if self.is_soft() { 10 } else { 0 }
    }

    fn may_draw(self, is_dealer: bool) -> bool {
        self.card_count < 2 || self.total() <= if is_dealer { 16 } else { 21 }
    }
}

/// One mutant for each misplay of each reachable state, including busts.
pub fn list_all() -> Vec<Mutant> {
    use Misplay::*;
    let mut mutants = Vec::new();
    for by_dealer in [false, true] {
        let mut states = std::collections::BTreeSet::from([State::default()]);
        while let Some(state) = states.pop_first() {
            let (total, can_draw) = (state.total(), state.may_draw(by_dealer));
            if can_draw {
                states.extend((1..=10).map(|card| state.add_card(card)));
            }
            // A misplay whose condition is false cannot change the answer for any deck.
            let candidates = [
                (Stands, can_draw && total < 21),
                (Draws, total <= 21 && !(by_dealer && can_draw)),
                (CountsOneLess, (17..=22).contains(&total)),
                (CountsOneMore, (16..=21).contains(&total)),
                (DropsAce, state.is_soft()),
                (
                    KeepsAce,
                    state.has_ace && state.sum <= 21 && (total < 21 && can_draw || state.sum > 11),
                ),
                (Wins, by_dealer || total != 21),
                (Busts, total <= 21),
            ];
            let candidates = candidates
                .into_iter()
                .filter(|&(_, is_applicable)| is_applicable && state.card_count >= 2);
            mutants.extend(candidates.map(|(misplay, _)| Mutant { by_dealer, state, misplay }));
        }
    }
    mutants
}

/// A hand as a mutant evaluates it.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Hand {
    state: State,
    /// The bonus, 0 or 10, that a misplay has permanently assigned to the first ace.
    fixed_ace_bonus: Option<u8>,
}

impl Hand {
    /// Adds `card`. Returns the total that `mutant` computes, and its misplay in the new state.
    fn take_card(&mut self, card: Points, mutant: Option<Mutant>) -> (u8, Option<Misplay>) {
        self.state = self.state.add_card(card);
        let misplay =
            mutant.filter(|mutant| mutant.state == self.state).map(|mutant| mutant.misplay);
        match misplay {
            Some(Misplay::DropsAce) => self.fixed_ace_bonus = Some(0),
            Some(Misplay::KeepsAce) => self.fixed_ace_bonus = Some(10),
            _ => {}
        }
        let total = self.fixed_ace_bonus.map_or(self.state.total(), |bonus| self.state.sum + bonus);
        let total = match misplay {
            Some(Misplay::CountsOneLess) => total - 1,
            Some(Misplay::CountsOneMore) => total + 1,
            Some(Misplay::Busts) => 22,
            _ => total,
        };
        (total, misplay)
    }
}

/// The state of all branches of a game, one per number of hits, after a prefix of the deck.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Game {
    /// The player's hand, or `None` once the player can take no more hits.
    player: Option<Hand>,
    /// The dealer's hand and the player's total, for each branch in which the dealer still draws.
    branches: Vec<(Hand, u8)>,
    has_won: bool,
}

struct Simulator {
    mutant: Option<Mutant>,
    /// The dealer's first two cards.
    dealer_cards: [Points; 2],
}

impl Simulator {
    fn start_game(&self, player: [Points; 2]) -> Game {
        let first = Hand { state: State::default().add_card(player[0]), fixed_ace_bonus: None };
        self.advance_game(
            &Game { player: Some(first), branches: Vec::new(), has_won: false },
            player[1],
        )
    }

    fn advance_game(&self, game: &Game, card: Points) -> Game {
        let mut next_game = Game { player: None, branches: Vec::new(), has_won: game.has_won };
        for &(dealer, player) in &game.branches {
            self.deal_to_dealer(dealer, card, player, &mut next_game);
        }
        if let Some(mut player) = game.player {
            let (total, misplay) =
                player.take_card(card, self.mutant.filter(|mutant| !mutant.by_dealer));
            next_game.has_won |= misplay == Some(Misplay::Wins);
            next_game.player = (total <= 21 && misplay != Some(Misplay::Stands)).then_some(player);
            if total <= 21 && misplay != Some(Misplay::Draws) {
                let first = Hand {
                    state: State::default().add_card(self.dealer_cards[0]),
                    fixed_ace_bonus: None,
                };
                // All player totals under 17 are equivalent, unless the dealer stands too early.
                let standing_mutant = self
                    .mutant
                    .filter(|mutant| mutant.by_dealer && mutant.misplay == Misplay::Stands);
                let total = if standing_mutant.is_some() { total } else { total.max(16) };
                self.deal_to_dealer(first, self.dealer_cards[1], total, &mut next_game);
            }
        }
        if next_game.has_won {
            (next_game.player, next_game.branches) = (None, Vec::new());
        }
        next_game
    }

    fn deal_to_dealer(&self, mut dealer: Hand, card: Points, player: u8, game: &mut Game) {
        let (total, misplay) =
            dealer.take_card(card, self.mutant.filter(|mutant| mutant.by_dealer));
        match misplay {
            Some(Misplay::Wins) => {}
            Some(Misplay::Draws) => game.branches.push((dealer, player)),
            _ if total < 17 && misplay != Some(Misplay::Stands) => {
                game.branches.push((dealer, player))
            }
            _ => game.has_won |= total > 21 || player >= total,
        }
    }
}

impl Game {
    fn is_over(&self) -> bool {
        self.player.is_none() && self.branches.is_empty()
    }
}

/// Whether the player can win according to `mutant`, or to the correct rules for `None`. `deck` is
/// padded with tens.
pub fn can_win(deck: &[Points], mutant: Option<Mutant>) -> bool {
    let simulator = Simulator { mutant, dealer_cards: [deck[1], deck[3]] };
    let mut game = simulator.start_game([deck[0], deck[2]]);
    let mut cards = deck[4..].iter().copied();
    while !game.is_over() {
        game = simulator.advance_game(&game, cards.next().unwrap_or(10));
    }
    game.has_won
}

pub fn fits_standard_pack(deck: &[Points]) -> bool {
    let count_cards = |points| deck.iter().filter(|&&card| card == points).count();
    (1..=9).all(|points| count_cards(points) <= 4) && count_cards(10) <= 16
}

/// A deck prefix on which `mutant` answers incorrectly. The search is exhaustive, so `None` proves
/// that there is no such deck. With `standard_pack_only`, `None` means only that none was found.
pub fn find_killing_deck(mutant: Mutant, standard_pack_only: bool) -> Option<Vec<Points>> {
    let list_deals =
        || (1..=10).rev().flat_map(|high| (1..=high).rev().map(move |low| [high, low]));
    let mut search =
        Search { mutant, standard_pack_only, deck: Vec::new(), visited: Default::default() };
    for dealer_cards in list_deals() {
        let simulators = [None, Some(mutant)].map(|mutant| Simulator { mutant, dealer_cards });
        search.visited.clear();
        for player in list_deals() {
            search.deck = vec![player[0], dealer_cards[0], player[1], dealer_cards[1]];
            if search.extend_deck(
                &simulators,
                simulators.each_ref().map(|simulator| simulator.start_game(player)),
            ) {
                return Some(search.deck);
            }
        }
    }
    None
}

struct Search {
    mutant: Mutant,
    standard_pack_only: bool,
    deck: Vec<Points>,
    visited: std::collections::HashSet<[Game; 2]>,
}

impl Search {
    /// Appends cards to `self.deck` until the correct game and the mutant's game have different
    /// results. Returns whether it succeeded.
    fn extend_deck(&mut self, simulators: &[Simulator; 2], games: [Game; 2]) -> bool {
        if self.standard_pack_only && !fits_standard_pack(&self.deck) {
            return false;
        } else if games.iter().all(Game::is_over) {
            return games[0].has_won != games[1].has_won;
        } else if games[0] == games[1] && !self.can_reach_misplay(&games[0]) {
            return false;
        }
        let is_new = self.visited.insert(games.clone());
        if !is_new {
            return false;
        }
        for card in (1..=10).rev() {
            self.deck.push(card);
            if self.extend_deck(
                simulators,
                [0, 1].map(|index| simulators[index].advance_game(&games[index], card)),
            ) {
                return true;
            }
            self.deck.pop();
        }
        false
    }

    fn can_reach_misplay(&self, game: &Game) -> bool {
        let target = self.mutant.state;
        let can_reach_target = |Hand { state, .. }: Hand| {
            let (missing_cards, missing_sum) = (
                target.card_count.saturating_sub(state.card_count),
                target.sum.saturating_sub(state.sum),
            );
            let (min_sum, max_sum) = (
                if target.has_ace { missing_cards } else { 2 * missing_cards },
                10 * missing_cards,
            );
            missing_cards > 0
                && (min_sum..=max_sum).contains(&missing_sum)
                && (target.has_ace || !state.has_ace)
        };
        if self.mutant.by_dealer {
            // Later branches can be ignored: a misplay there also shows if the player is dealt that
            // branch's total. The exception is a hard 21, which no deal gives, and which loses only
            // to `Misplay::Wins`.
            (game.player.is_some() && self.mutant.misplay == Misplay::Wins)
                || game.branches.iter().any(|&(dealer, _)| can_reach_target(dealer))
        } else {
            game.player.is_some_and(can_reach_target)
        }
    }
}
