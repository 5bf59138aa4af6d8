//! Parsing the output of build tools, and comparing paths.

use std::path::Path;

use super::tool::{read_prerequisites, summarize_diagnostics};
use crate::verify::paths::measure_distance;

#[test]
fn prerequisites_may_contain_escapes() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "a\\ b.o: Zoë\\ O'Hara/a.c \\\n x\\#1$$.h\nx.h:\n").unwrap();
    assert_eq!(read_prerequisites(file.path()), ["Zoë O'Hara/a.c", "x#1$.h"].map(Path::new));
}

#[test]
fn summary_of_a_failed_tool_keeps_its_reason() {
    let jvm_diagnostics =
        "Picked up x\nError occurred during initialization of VM\nToo small maximum heap\n";
    let expected = "Error occurred during initialization of VM; Too small maximum heap";
    assert_eq!(summarize_diagnostics(jvm_diagnostics), expected);
    assert_eq!(summarize_diagnostics("a.c:1: error: no\n    1 | source\n"), "a.c:1: error: no");
}

#[test]
fn distance_counts_directories_up_and_down() {
    assert_eq!(measure_distance(Path::new("src/../app/a.c"), Path::new("./lib/x/b.c")), (1, 2));
}
