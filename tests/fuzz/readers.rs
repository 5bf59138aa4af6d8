//! Fuzzes every input reader: `cargo +nightly fuzz run --fuzz-dir tests/fuzz/.crate readers`

#![no_main]

#[path = "../it/agreement.rs"]
mod agreement;
#[path = "../oracle/mod.rs"]
#[allow(dead_code, reason = "shared with the tests")]
mod oracle;

use prejudge::render;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let [problem_byte, read_size, bytes @ ..] = data else { return };
    let problem = agreement::PROBLEMS[usize::from(*problem_byte) % agreement::PROBLEMS.len()];
    let read_size = usize::from(*read_size);

    agreement::assert_readers_agree(problem, bytes, &[read_size, 4096]);
    _ = render::explain(problem, bytes, std::io::sink(), render::ProofOptions::default());
    // The fast path is enabled only if a few kilobytes of input follow.
    agreement::assert_readers_agree(
        problem,
        &bytes.repeat(2500 / (bytes.len() + 1) + 1),
        &[2200 + read_size],
    );
});
