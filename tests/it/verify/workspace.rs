//! Each run starts from the same files, and the user's files are never modified.

use super::{
    harness::{assert_verdict, get_blackjack_source, verify_files, verify_first_file},
    projects::{PYTHON_MAIN, PYTHON_RULES},
};
use crate::support::assert_contains;

/// With 40 more files, a workspace uses a watcher instead of reading each entry's metadata.
#[test]
fn every_kind_of_change_is_reverted_before_the_next_run() {
    let changes = [
        "echo more >> data/a.txt",
        "echo B > data/a.txt",
        "rm data/a.txt",
        "mv data/b.txt data/a.txt",
        "chmod +x data/a.txt",
        "mkdir -p data/new/deep ../new",
        "touch logs/run.log",
        "rm -r data logs; touch data",
        "rm -r $PWD",
        "mkdir -p data/new/deep; chmod 500 data/new data",
    ];
    let precondition = "test $(cat data/?.txt | tr -d '\\\\n') = AB && test ! -x data/a.txt -a ! -e data/new -a ! -e ../new \
        && test -d logs -a ! -e logs/run.log";
    let padding = Vec::from_iter((0..40).map(|index| format!("padding/{index}")));
    for padding in [&padding[..0], &padding[..]] {
        let mut files = Vec::new();
        for (index, change) in changes.iter().enumerate() {
            let prologue =
                format!("if (system(\"{precondition} && {change}\")) return 3; char deck[64]");
            let source = "#include <stdlib.h>\n".to_owned()
                + &get_blackjack_source().replace("char deck[64]", &prologue);
            let submission_files = [
                ("main.c", &*source),
                ("data/a.txt", "A\n"),
                ("data/b.txt", "B\n"),
                ("logs/.gitkeep", ""),
            ];
            let entries =
                submission_files.into_iter().chain(padding.iter().map(|name| (name.as_str(), "")));
            files.extend(entries.map(|(name, text)| (format!("{index}/{name}"), text.to_owned())));
        }
        let files = Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), text.as_str())));
        assert_contains(
            &verify_files("blackjack --quick .", &files, &[]).stdout,
            "\n10 of 10 passed.",
        );
    }
}

/// [`verify_files`] asserts that the original `output.txt` is unchanged.
#[test]
#[ignore = "needs Python"]
fn python_file_runs_from_a_copy_with_the_files_it_references() {
    let main = format!(
        "import importlib, os, pathlib, sys\n\
         here = pathlib.Path(__file__).parent\n\
         assert not os.listdir() and (here / 'output.txt').read_text() == 'kept'\n\
         (here / 'output.txt').write_text('lost')\n\
         open(f'{{here}}/logs/run.log', 'w')\n\
         sys.path += [str(here / 'lib'), str(here.parent)]\n\
         import common, local\n\
         wins = importlib.import_module('rules').wins\n{PYTHON_MAIN}"
    );
    let files = [
        ("hw/main.py", &*main),
        ("hw/output.txt", "kept"),
        ("hw/logs/.gitkeep", ""),
        ("hw/lib/local.py", ""),
        ("hw/rules.py", PYTHON_RULES),
        ("common.py", ""),
    ];
    assert_verdict(&verify_first_file("blackjack", &files, &[]), "Passed");
}
