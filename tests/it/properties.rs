//! The fast path agrees with the plain path, for arbitrary bytes and arbitrary read sizes.

use std::ops::RangeInclusive;

use prejudge::{
    Problem,
    judge::{Selection, generate},
};
use proptest::{collection::vec, prelude::*, sample::Index, test_runner::RngSeed};

use crate::{
    agreement,
    support::{encode_utf16, run_with_timeout},
};

/// Has a timeout because a bug in the filter's threads could cause a deadlock.
fn assert_agreement(problem: Problem, bytes: &[u8], read_sizes: &[usize]) {
    let (bytes, read_sizes) = (bytes.to_vec(), read_sizes.to_vec());
    run_with_timeout(move || agreement::assert_readers_agree(problem, &bytes, &read_sizes));
}

fn generate_valid_input(problem: Problem, count: usize, seed: u64) -> Vec<u8> {
    let mut input = Vec::new();
    generate(problem, Selection::Random { count, seed }, &mut input).unwrap();
    input
}

/// Rewrites `input` with the line ends, letter case, separators or encoding that `style` selects.
fn reformat_input(input: &[u8], style: u8) -> Vec<u8> {
    let text = String::from_utf8_lossy(input);
    match style {
        0 => text.replace('\n', "\r\n").into(),
        1 => text.to_lowercase().into(),
        2 => text.replace(' ', ", ").into(),
        3 => text.replace('\n', " \n\n").into(),
        4 => encode_utf16(&text, u16::to_le_bytes),
        5 => text.replace(' ', "").into(),
        _ => input.to_vec(),
    }
}

fn choose_problem() -> impl Strategy<Value = Problem> {
    prop::sample::select(agreement::PROBLEMS)
}

fn choose_read_sizes() -> impl Strategy<Value = Vec<usize>> {
    vec(prop_oneof![1..20usize, 2000..9000usize], 0..6)
}

/// Fewer than `max_length` bytes, most of which occur in some problem's grammar.
fn choose_bytes(max_length: usize) -> impl Strategy<Value = Vec<u8>> {
    let grammar_bytes = prop::sample::select(&b"PUTtz0129AKmsJOKER+[], \t\r\n\n"[..]);
    vec(prop_oneof![4 => grammar_bytes, 1 => any::<u8>()], 0..max_length)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1191),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn readers_agree_on_arbitrary_bytes(
        problem in choose_problem(),
        bytes in choose_bytes(40),
        read_sizes in choose_read_sizes(),
    ) {
        assert_agreement(problem, &bytes, &read_sizes);
        // A fast path is enabled by a valid line, and only if a few kilobytes follow it.
        let line = format!("{}\n", problem.example());
        let (before, after) = (line.repeat(20), line.repeat(400));
        let padded_bytes = [before.as_bytes(), &bytes, after.as_bytes()].concat();
        assert_agreement(problem, &padded_bytes, &read_sizes);
    }

    #[test]
    fn readers_agree_on_a_valid_file_with_random_edits(
        problem in choose_problem(),
        (count, seed, style) in (prop_oneof![1..3usize, 400..1500usize], any::<u64>(), 0..9u8),
        edits in vec((any::<Index>(), 0..3usize, choose_bytes(3)), 0..3),
        read_sizes in choose_read_sizes(),
    ) {
        let mut bytes = reformat_input(&generate_valid_input(problem, count, seed), style);
        for (index, removed_count, replacement) in edits {
            let start = index.index(bytes.len());
            bytes.splice(start..bytes.len().min(start + removed_count), replacement);
        }
        assert_agreement(problem, &bytes, &read_sizes);
    }
}

/// Checks `valid_input` with each of `bytes` at `index`. The timeout applies per call, which leaves
/// a wide margin on a loaded machine.
fn assert_agreement_for_each_byte(
    bytes: RangeInclusive<u8>,
    index: usize,
    problem: Problem,
    valid_input: &[u8],
) {
    let mut input = valid_input.to_vec();
    run_with_timeout(move || {
        for byte in bytes {
            input[index] = byte;
            agreement::assert_readers_agree(problem, &input, &[]);
        }
    });
}

/// Read sizes double from 4 KiB, so blocks end near 4, 12 and 28 KiB.
#[test]
fn readers_agree_on_an_invalid_byte_near_a_block_boundary() {
    for &problem in agreement::PROBLEMS {
        let mut valid_input = generate_valid_input(problem, 6000, 1);
        valid_input.truncate(32 << 10);
        for boundary in [4 << 10, 12 << 10, 28 << 10] {
            for index in boundary - 70..boundary + 20 {
                assert_agreement_for_each_byte(b'?'..=b'?', index, problem, &valid_input);
            }
        }
    }
}

#[test]
fn readers_agree_on_every_byte_in_every_column() {
    for &problem in agreement::PROBLEMS {
        let valid_input =
            generate_valid_input(problem, if problem == Problem::Blackjack { 20 } else { 600 }, 2);
        let line_length = valid_input.iter().position(|&byte| byte == b'\n').unwrap() + 1;
        for index in 200..200 + line_length {
            assert_agreement_for_each_byte(0..=u8::MAX, index, problem, &valid_input);
        }
    }
}
