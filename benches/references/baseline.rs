//! A typical fast contest solution: `baseline PROBLEM [TABLE]`
//!
//! It reads buffered lines without validating them. TABLE is a file with one byte for each query of
//! a finite problem, instead of the array that a contestant would paste in.

use std::{
    env, fs,
    io::{self, BufRead, BufReader, BufWriter, Write},
};

fn main() -> io::Result<()> {
    let args: Vec<String> = env::args().skip(1).collect();
    let table = args.get(1).map_or(Ok(Vec::new()), fs::read)?;
    let mut letter_indices = [0; 256];
    for letters in [&b"FILNPTUVWXYZ"[..], b"mps"] {
        for (i, &letter) in letters.iter().enumerate() {
            letter_indices[usize::from(letter)] = i;
        }
    }
    let get_index = |letter: u8| letter_indices[usize::from(letter)];

    match args[0].as_str() {
        "pentomino" => answer_lines(|line| {
            let query = [0, 1, 3, 4].iter().fold(0, |query, &i| query * 12 + get_index(line[i]));
            ["NO\n", "YES\n"][usize::from(table[query])]
        }),
        "mahjong" => answer_lines(|line| {
            let get_tile = |i: usize| get_index(line[i + 1]) * 9 + usize::from(line[i] - b'1');
            ["0\n", "1\n", "2\n"]
                [usize::from(table[(get_tile(0) * 27 + get_tile(3)) * 27 + get_tile(6)])]
        }),
        _ => answer_lines(|deck| if can_win(deck) { "Yes\n" } else { "No\n" }),
    }
}

fn answer_lines(answer: impl Fn(&[u8]) -> &'static str) -> io::Result<()> {
    let mut input = BufReader::with_capacity(64 << 10, io::stdin().lock());
    let mut output = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    let mut line = Vec::new();
    while input.read_until(b'\n', &mut line)? > 0 && !line.starts_with(b"JOKER") {
        output.write_all(answer(&line).as_bytes())?;
        line.clear();
    }
    output.flush()
}

fn can_win(deck: &[u8]) -> bool {
    let add_card = |(sum, has_ace): (u8, bool), card: u8| match card {
        b'A' => (sum + 1, true),
        b'2'..=b'9' => (sum + card - b'0', has_ace),
        _ => (sum + 10, has_ace),
    };
    let get_total = |(sum, has_ace): (u8, bool)| if has_ace && sum <= 11 { sum + 10 } else { sum };
    let [mut player, initial_dealer] =
        [0, 1].map(|i| add_card(add_card((0, false), deck[i]), deck[i + 2]));
    let mut top = 4;
    while get_total(player) <= 21 {
        let (mut dealer, mut next) = (initial_dealer, top);
        while get_total(dealer) < 17 {
            dealer = add_card(dealer, deck[next]);
            next += 1;
        }
        if get_total(dealer) > 21 || get_total(player) >= get_total(dealer) {
            return true;
        }
        player = add_card(player, deck[top]);
        top += 1;
    }
    false
}
