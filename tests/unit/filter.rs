//! Internals that the public API does not expose: that the fast paths are used, and the formatting
//! of other answer types.

use super::{AnswerWorker, answer_text::format_answers};
use crate::{
    Answer, Problem,
    contract::{
        Contract,
        fast_path::{Consumed, Strictness},
    },
    input::{self, Visitor},
    problem::with_query,
};

/// How many of `count` canonical lines the fast path answers, after it has observed one parsed
/// line.
fn count_fast_path_lines<Q: Contract>(
    count: usize,
    strictness: Strictness,
    line_end: &str,
) -> usize {
    let (mut rng, mut generate_query) = (fastrand::Rng::with_seed(1), Q::random());
    let lines: Vec<_> =
        (0..count + 20).map(|_| format!("{}{line_end}", generate_query(&mut rng))).collect();
    let (mut fast_path, rest) = (Q::fast_path(strictness), lines[1..].concat());
    fast_path.observe_line(lines[0].as_bytes(), rest.as_bytes());
    fast_path.answer_lines(rest.as_bytes(), &mut vec![0; count]).line_count
}

#[test]
fn each_fast_path_accepts_canonical_lines() {
    let native_line_end = str::from_utf8(crate::syntax::LINE_END).unwrap();
    let cases = [
        (Strictness::Lenient, "\n"),
        (Strictness::Lenient, "\r\n"),
        (Strictness::Strict, native_line_end),
    ];
    for problem in [Problem::Pentomino, Problem::Mahjong, Problem::Blackjack] {
        for (strictness, line_end) in cases {
            assert_eq!(
                with_query!(problem, Q => count_fast_path_lines::<Q>(999, strictness, line_end)),
                999,
                "{problem} {line_end:?}"
            );
        }
    }
}

/// A visitor that counts the lines that the grammar parses.
struct CountingVisitor<Q> {
    answer_worker: AnswerWorker<Q>,
    parsed_count: usize,
}

impl<Q: Contract> Visitor<Q> for CountingVisitor<Q> {
    fn run_fast_path(&mut self, lines: &[u8]) -> Consumed {
        self.answer_worker.run_fast_path(lines)
    }

    fn visit(&mut self, query: Q, raw_line: &[u8], rest: &[u8]) {
        self.parsed_count += 1;
        self.answer_worker.visit(query, raw_line, rest);
    }
}

#[test]
fn filter_uses_each_fast_path() {
    for problem in [Problem::Pentomino, Problem::Mahjong, Problem::Blackjack] {
        let block = format!("{}\r\n", problem.example()).repeat(5000);
        let parsed_count = with_query!(problem, Q => {
            let mut visitor =
                CountingVisitor { answer_worker: AnswerWorker::<Q>::default(), parsed_count: 0 };
            input::scan_block(block.as_bytes(), &mut visitor);
            visitor.parsed_count
        });
        assert!(parsed_count < 20, "{problem}: {parsed_count}");
    }
}

fn assert_formats_one_answer_per_line<A: Answer>() {
    let mut rng = fastrand::Rng::with_seed(1);
    let codes: Vec<u8> = (0..999).map(|_| rng.u8(1..=A::WORDS.len() as u8)).collect();
    let lines: String =
        codes.iter().map(|&code| A::WORDS[usize::from(code) - 1].to_owned() + "\n").collect();
    assert_eq!(format_answers::<A>(&codes, &mut Vec::new()), lines.as_bytes());
}

#[test]
#[allow(dead_code, reason = "only the words are used")]
fn answer_types_with_many_or_long_values_are_formatted() {
    crate::contract::answers!(
        enum Few {
            No = "NO",
            Yes = "YES",
            Odd = "?",
        }
    );
    crate::contract::answers!(
        enum Many {
            A = "0",
            B = "1",
            C = "2",
            D = "3",
            E = "1000000",
        }
    );
    crate::contract::answers!(
        enum Long {
            No = "IMPOSSIBLE",
            Yes = "-1",
        }
    );
    assert_formats_one_answer_per_line::<Few>();
    assert_formats_one_answer_per_line::<Many>();
    assert_formats_one_answer_per_line::<Long>();
}
