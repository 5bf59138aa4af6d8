//! Renders blackjack proofs.

use anstyle::{AnsiColor, Style};
use serde_core::ser::SerializeMap;
use serde_json::Value;

use super::{Deck, Outcome, Play};
use crate::{
    Query,
    contract::render::{Detail, Render},
    format::{JsonArray, JsonObject, TextBuffer},
};

/// The most cards, in the two longest hands together, that fit in 80 columns when separated by
/// spaces.
const MAX_SPACED_CARDS: usize = 20;

impl Render for Deck {
    fn text(&self, _detail: Detail, buffer: &mut TextBuffer) {
        let plays = self.proof();
        write_winning_hits(&plays, buffer);

        let max_hand_size =
            |count_draws: fn(&Play) -> usize| 2 + plays.iter().map(count_draws).max().unwrap_or(0);
        let card_count = max_hand_size(|play| play.hits) + max_hand_size(|play| play.dealer_draws);
        let separator = if card_count <= MAX_SPACED_CARDS { " " } else { "" };
        buffer.end_line();
        buffer.push_table(&["hits", "player", "dealer", "result"], |buffer| {
            for play in &plays {
                buffer.push_number(play.hits).end_cell();
                for (cards, total) in
                    self.iter_hands(play).into_iter().zip([play.player, play.dealer])
                {
                    buffer.push_joined(cards.map(|card| [card.letter()]), separator);
                    buffer.push(" (").push_number(total.value()).push(")").end_cell();
                }
                let is_win = play.outcome() == Outcome::Win;
                let style =
                    if is_win { AnsiColor::Green.on_default().bold() } else { Style::new() };
                buffer.push(describe_outcome(play));
                if is_win && !play.dealer.stops_dealer() {
                    buffer.push(": nothing beats ").push_number(play.player.value());
                }
                buffer.end_row(style);
            }
        });
    }

    fn json<M: SerializeMap>(&self, _detail: Detail, object: &mut M) -> Result<(), M::Error> {
        let to_object = |play: &Play| {
            let win = match play.outcome() {
                Outcome::Win => Some(true),
                Outcome::Loss | Outcome::Bust => Some(false),
                Outcome::Undecided => None,
            };
            JsonObject([
                ("hits", Value::from(play.hits)),
                ("player", play.player.value().into()),
                ("dealer", play.dealer.value().into()),
                ("win", win.into()),
            ])
        };
        object.serialize_entry("plays", &JsonArray(self.proof().iter().map(to_object)))
    }
}

/// Writes a sentence such as `The player wins with 0, 1 or 3 hits.`
fn write_winning_hits(plays: &[Play], buffer: &mut TextBuffer) {
    let wins = plays.iter().filter(|play| play.outcome() == Outcome::Win);
    let win_count = wins.clone().count();
    buffer.push(if win_count == 0 { "No number of hits wins." } else { "The player wins with " });
    for (ordinal, play) in (1..).zip(wins) {
        let remaining_count = win_count - ordinal;
        buffer.push_number(play.hits).push(match remaining_count {
            0 if win_count == 1 && play.hits == 1 => " hit.",
            0 => " hits.",
            1 => " or ",
            _ => ", ",
        });
    }
    buffer.end_paragraph();
}

fn describe_outcome(play: &Play) -> &'static str {
    match play.outcome() {
        Outcome::Win if play.dealer.is_bust() => "WINS: dealer busts",
        Outcome::Win if !play.dealer.stops_dealer() => "WINS",
        Outcome::Win if play.dealer.value() == play.player.value() => "WINS the tie",
        Outcome::Win => "WINS",
        Outcome::Loss => "loses",
        Outcome::Bust => "busts",
        Outcome::Undecided => "dealer is out of cards",
    }
}
