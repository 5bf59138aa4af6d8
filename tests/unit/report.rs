//! Escaping CSV cells, and extracting a one-line cause from diagnostics.

use super::{
    cause::{find_exception, find_first_error},
    record::escape_cell,
};

#[test]
fn formula_prefixes_in_a_cell_are_escaped() {
    assert_eq!(escape_cell("=a;=1+1; \"@b\n-c, +d; e-f"), "'=a;'=1+1;' \"@b\n'-c, +d; e-f");
}

#[test]
fn first_error_is_extracted_from_diagnostics() {
    let cases = [
        ("a.c:1:2: warning: hm\na.c:3:4: error: no\nmore", "a.c:3:4: error: no"),
        ("a.c:(.text): undefined reference to `main_loop'", "undefined reference to `main_loop'"),
    ];
    for (diagnostics, expected) in cases {
        assert_eq!(find_first_error(diagnostics), expected);
    }
}

#[test]
fn failed_rust_allocation_is_the_cause_of_its_abort() {
    let stderr = b"memory allocation of 99 bytes failed\nnote: run with `RUST_BACKTRACE=1`\n";
    assert_eq!(find_exception(stderr).unwrap(), "memory allocation of 99 bytes failed");
}
