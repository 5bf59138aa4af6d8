//! The blackjack oracle, which replays the whole game for each number of hits.

pub const CARDS: &str = "A23456789TJQK";

pub struct Game {
    pub player: String,
    pub dealer: String,
    /// Whether the player wins. `None` if that depends on a card beyond the end of the deck.
    pub win: Option<bool>,
    pub is_finished: bool,
}

/// The total of `hand`, and whether it is soft, with an ace that counts 11.
pub fn compute_total(hand: &str, rule: &str) -> (usize, bool) {
    let get_points = |card| if card == 'A' { 11 } else { (CARDS.find(card).unwrap() + 1).min(10) };
    let (mut sum, mut soft_ace_count) =
        (hand.chars().map(get_points).sum(), hand.matches('A').count());
    let fixed_aces = match rule {
        "never-lowers-aces" => soft_ace_count,
        "fixes-first-ace" => 1,
        _ => 0,
    };
    while sum > 21 && soft_ace_count > fixed_aces {
        (sum, soft_ace_count) = (sum - 10, soft_ace_count - 1);
    }
    (sum, soft_ace_count > 0)
}

/// One game for each number of hits, up to the player's bust or the end of `deck`.
pub fn play_games(deck: &str, rule: &str) -> Vec<Game> {
    let get_value = |hand: &str| compute_total(hand, rule).0;
    let must_draw = |hand: &str| {
        get_value(hand) < 17 || (rule == "hits-soft-17" && compute_total(hand, rule) == (17, true))
    };
    let mut games = Vec::new();
    for dealt_count in 4..=deck.len() {
        let player = [&deck[0..1], &deck[2..3], &deck[4..dealt_count]].concat();
        let mut dealer = [&deck[1..2], &deck[3..4]].concat();
        if get_value(&player) > 21 {
            games.push(Game { player, dealer, win: Some(false), is_finished: true });
            break;
        }
        for card in deck[dealt_count..].chars() {
            if must_draw(&dealer) {
                dealer.push(card);
            }
        }
        let (player_total, dealer_total, is_finished) =
            (get_value(&player), get_value(&dealer), !must_draw(&dealer));
        let wins_tie = match rule {
            "loses-ties" => false,
            "prefers-naturals" => !(dealer_total == 21 && dealer.len() == 2 && player.len() > 2),
            _ => true,
        };
        let has_won = dealer_total > 21
            || player_total > dealer_total
            || (player_total == dealer_total && wins_tie);
        let win = (is_finished || (player_total == 21 && rule != "loses-ties")).then_some(has_won);
        games.push(Game { player, dealer, win, is_finished });
    }
    games
}

/// The answer for `deck`, or `None` if it depends on cards beyond the end of `deck`.
pub fn solve_deck(deck: &str, rule: &str) -> Option<&'static str> {
    let wins: Vec<_> = play_games(deck, rule).iter().map(|game| game.win).collect();
    if wins.contains(&Some(true)) {
        Some("Yes")
    } else {
        (!wins.is_empty() && !wins.contains(&None)).then_some("No")
    }
}

/// Whether `deck` is long enough to finish every game, as the statement guarantees.
pub fn is_complete(deck: &str) -> bool {
    let games = play_games(deck, super::CORRECT_RULE);
    let is_bust = |game: &Game| compute_total(&game.player, super::CORRECT_RULE).0 > 21;
    games.iter().all(|game| game.is_finished) && games.last().is_some_and(is_bust)
}
