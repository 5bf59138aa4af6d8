//! Prints `src/blackjack/corners.txt`.

mod blackjack_mutants;

fn main() {
    println!("# For each way to misplay one state of one hand, the start of a deck that shows it.");
    println!("# Made by: cargo run --release --example corners > src/blackjack/corners.txt");

    // The longest hands come first, because their decks also kill many other mutants.
    let mut survivors = blackjack_mutants::list_all();
    survivors.sort_by_key(|mutant| std::cmp::Reverse(mutant.state.card_count));
    for standard_pack_only in [true, false] {
        for mutant in survivors.clone() {
            if survivors.contains(&mutant)
                && let Some(deck) = blackjack_mutants::find_killing_deck(mutant, standard_pack_only)
            {
                let expected = blackjack_mutants::can_win(&deck, None);
                survivors
                    .retain(|&mutant| blackjack_mutants::can_win(&deck, Some(mutant)) == expected);
                let format_card = |&points: &u8| char::from(b" A23456789T"[usize::from(points)]);
                println!("{}", deck.iter().map(format_card).collect::<String>());
            }
        }
    }
}
