//! Builds the covering decks, which reach the corner cases that random decks miss.

use std::{
    collections::{HashSet, VecDeque},
    iter,
};

use fastrand::Rng;

use super::{
    Card::{self, Ace, Eight, Nine, Seven, Six, Ten},
    Deck, Total,
    card::PACK_SIZE,
    pack, play,
    rules::BEST,
};

/// One deck prefix for each way to misplay one state of one hand. The search for them takes a
/// minute, so its output is committed.
const CORNER_CASES: &str = include_str!("corners.txt");

/// Starting hands with each total from 16 to 21.
const STARTING_HANDS: [[Card; 2]; 6] =
    [[Ten, Six], [Ten, Seven], [Ten, Eight], [Ten, Nine], [Ten, Ten], [Ten, Ace]];

/// Extra cards, enough for a solution that miscounts both hands to keep drawing.
const SPARE_CARDS: [Card; 4] = [Ten; _];

/// The number of full shuffled packs, which expose a solution whose buffer is too short.
const SHUFFLED_PACK_COUNT: usize = 16;

/// Returns the covering decks, shortest first, so that the first failing deck is easy to read.
///
/// Each deck appears twice. With spare cards, a wrong rule causes a wrong answer rather than a
/// crash. Without them, a solution that reads too far passes the end of the deck.
pub fn build_covering_decks() -> Vec<Deck> {
    let corner_cases = CORNER_CASES.lines().filter(|line| !line.starts_with('#'));
    let corner_cases =
        corner_cases.map(|line| line.bytes().filter_map(Card::from_letter).collect());
    let mut prefixes: Vec<Vec<Card>> = corner_cases.chain(generate_total_cases()).collect();
    for cards in &mut prefixes {
        pad_with_tens(cards);
    }
    prefixes.sort_unstable_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    prefixes.dedup();

    let padded_decks = prefixes
        .iter()
        .map(|cards| cards.iter().copied().chain(SPARE_CARDS).take(PACK_SIZE).collect());
    let minimal_decks = prefixes.iter().filter_map(|cards| {
        let required_count = play::count_required_cards(cards.iter().copied())?;
        Some(cards[..required_count].to_vec())
    });
    let mut rng = Rng::with_seed(0);
    let packs = iter::repeat_with(|| pack::shuffle_pack(&mut rng)).take(SHUFFLED_PACK_COUNT);

    let (mut decks, mut seen) = (Vec::new(), HashSet::new());
    for cards in padded_decks.chain(minimal_decks).chain(packs).map(pack::replace_surplus_tens) {
        if seen.insert(cards.clone()) {
            decks.extend(Deck::new(cards));
        }
    }
    decks
}

/// Returns deck prefixes in which every total draws every card, against each final total of the
/// opponent. These include all ties and one-point losses.
fn generate_total_cases() -> impl Iterator<Item = Vec<Card>> {
    let [_, standing_hands @ ..] = STARTING_HANDS;
    let player_hands = generate_hands(|total| total.value() < BEST);
    let player_cases = player_hands
        .flat_map(move |player| standing_hands.map(|dealer| arrange_deck(&player, &dealer)));
    let dealer_hands = generate_hands(|total| !total.stops_dealer());
    let dealer_cases =
        dealer_hands.flat_map(|dealer| STARTING_HANDS.map(|player| arrange_deck(&player, &dealer)));
    player_cases.chain(dealer_cases)
}

/// Finds the shortest hand with each total that is not bust, drawing only while `may_draw` holds,
/// and returns each such hand extended by each card.
fn generate_hands(may_draw: fn(Total) -> bool) -> impl Iterator<Item = Vec<Card>> {
    let extend_by_each_card = |hand: Vec<Card>| Card::ALL.map(|card| [&hand[..], &[card]].concat());
    let (mut seen_totals, mut shortest_hands) = (Vec::new(), Vec::new());
    let mut queue: VecDeque<_> =
        Card::ALL.into_iter().flat_map(|card| extend_by_each_card(vec![card])).collect();
    while let Some(hand) = queue.pop_front() {
        let total = hand.iter().fold(Total::default(), |total, &card| total + card);
        if !total.is_bust() && !seen_totals.contains(&total) {
            if may_draw(total) {
                queue.extend(extend_by_each_card(hand.clone()));
            }
            seen_totals.push(total);
            shortest_hands.push(hand);
        }
    }
    shortest_hands.into_iter().flat_map(extend_by_each_card)
}

/// Returns the deck prefix that deals the hands `player` and `dealer`, each of at least two cards.
fn arrange_deck(player: &[Card], dealer: &[Card]) -> Vec<Card> {
    let mut dealt = [Ten; play::DEAL_SIZE];
    let indices_by_hand = play::deal_hands(&mut (0..play::DEAL_SIZE)).into_iter().flatten();
    for ([first, second], hand) in indices_by_hand.zip([player, dealer]) {
        (dealt[first], dealt[second]) = (hand[0], hand[1]);
    }
    [&dealt, &player[2..], &dealer[2..]].concat()
}

/// Appends tens until `cards` is long enough for every play, as the statement guarantees.
pub fn pad_with_tens(cards: &mut Vec<Card>) {
    let required_count = play::count_required_cards(cards.iter().copied().chain(iter::repeat(Ten)));
    cards.resize(cards.len().max(required_count.unwrap_or(0)), Ten);
}
