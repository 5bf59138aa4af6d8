//! Checks the simulation's assumptions about the rules. A violation fails the build with the
//! reason. Only `build.rs` compiles this file.

#![allow(dead_code, reason = "the library uses the rest of the shared files")]

mod card;
mod rules;

use std::collections::BTreeSet;

use self::{
    card::{Card, PACK_SIZE},
    rules::{BEST, Outcome, Total},
};

/// Checks the rules, and passes the deck size that suffices for every play to the library.
pub fn check_rules() {
    let totals_by_size = enumerate_totals(Total::is_bust);
    assert!(
        !totals_by_size.iter().take(3).flatten().any(|total| total.is_bust()),
        "no two cards may be a bust, because the deal must leave a hand to play"
    );
    let totals: BTreeSet<Total> = totals_by_size.iter().flatten().copied().collect();
    for &total in &totals {
        assert!(total.is_bust() == (total.value() > BEST), "a bust must be a value over `BEST`");
        assert!(total.stops_dealer() || !total.is_bust(), "a bust must stop the dealer");
        check_outcomes(total, &totals);
        check_equal_cards(total);
    }

    let sufficient_size =
        (totals_by_size.len() - 1) + (enumerate_totals(Total::stops_dealer).len() - 1);
    assert!(sufficient_size <= PACK_SIZE, "{PACK_SIZE_LIMIT_MESSAGE}");
    println!("cargo::rustc-env=BLACKJACK_SUFFICIENT_DECK_SIZE={sufficient_size}");
}

const PACK_SIZE_LIMIT_MESSAGE: &str = "every card must bring a hand nearer to a bust, fast enough \
    that a deck as long as a pack suffices for any play";

/// Returns the reachable totals, indexed by hand size, of a hand that draws until `should_stop`.
fn enumerate_totals(should_stop: fn(Total) -> bool) -> Vec<BTreeSet<Total>> {
    let mut totals_by_size = vec![BTreeSet::from([Total::default()])];
    for size in 0..=PACK_SIZE {
        // The first two cards are dealt regardless of the total.
        let drawing_totals =
            totals_by_size[size].iter().filter(|&&total| size < 2 || !should_stop(total));
        let next_totals: BTreeSet<_> =
            drawing_totals.flat_map(|&total| add_each_card(total)).collect();
        if next_totals.is_empty() {
            return totals_by_size;
        }
        totals_by_size.push(next_totals);
    }
    panic!("{PACK_SIZE_LIMIT_MESSAGE}")
}

fn add_each_card(total: Total) -> [Total; Card::ALL.len()] {
    Card::ALL.map(|card| total + card)
}

/// Checks the outcome of `player` against each of `dealer_totals`. A short deck is answered from
/// its decided plays, so no later card may change a decided outcome.
fn check_outcomes(player: Total, dealer_totals: &BTreeSet<Total>) {
    for &dealer in dealer_totals {
        let outcome = Outcome::from_totals(player, dealer);
        assert!(
            (outcome == Outcome::Bust) == player.is_bust(),
            "a play must end in `Bust` just when the player is bust"
        );
        if dealer.stops_dealer() {
            assert!(outcome != Outcome::Undecided, "a play must be decided once the dealer stops");
        } else if outcome != Outcome::Undecided {
            assert!(
                add_each_card(dealer)
                    .iter()
                    .all(|&next_dealer| Outcome::from_totals(player, next_dealer) == outcome),
                "a total that `beats` the best one must beat all, so that a play that is decided \
                 before the dealer stops stays so"
            );
        }
    }
}

/// Checks that cards of equal value are interchangeable in a hand of `total`. Test generation
/// substitutes one for another.
fn check_equal_cards(total: Total) {
    for card in Card::ALL {
        for other in Card::ALL.into_iter().filter(|&other| card.has_same_value(other)) {
            assert!(
                total + card == total + other,
                "cards that count the same alone must do so in every hand"
            );
        }
    }
}
