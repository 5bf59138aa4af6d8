//! Runs the `console` blocks of the README and the docs, and compares their output with the page.

use std::{env, fs, path::Path};

use crate::support::{BINARY, ROOT, Run, copy_project_files, make_isolated_command};

/// Each `$ ` command in the `console` blocks of `page`, with its expected output.
fn parse_examples(page: &str) -> impl Iterator<Item = (&str, &str)> {
    let blocks = page.split("```console").skip(1).map(|rest| rest.split_once("\n```").unwrap().0);
    let examples = blocks.flat_map(|block| block.split("\n$ ").skip(1));
    examples.map(|example| example.split_once('\n').unwrap_or((example, "")))
}

#[test]
fn console_examples_print_the_documented_output() {
    let binary_directory = Path::new(BINARY).parent().unwrap().display();
    let search_path = format!("{binary_directory}:{}", env::var("PATH").unwrap());
    let docs = fs::read_dir(format!("{ROOT}/docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.chain([Path::new(ROOT).join("README.md")]);

    let mut example_count = 0;
    for page in pages.filter(|page| page.extension().is_some_and(|extension| extension == "md")) {
        let directory = tempfile::tempdir().unwrap();
        copy_project_files(
            &["tests/samples", "src/mahjong/package", "src/blackjack/package", "tables"],
            directory.path(),
        );
        for (command, expected) in parse_examples(&fs::read_to_string(&page).unwrap()) {
            let mut shell = make_isolated_command("sh");
            shell.args(["-c", &format!("exec 2>&1; {command}")]).env("PATH", &search_path);
            let actual = Run::execute_command(shell.current_dir(directory.path())).stdout;
            assert_eq!(actual.trim_end(), expected, "{}: {command}", page.display());
            example_count += 1;
        }
    }
    assert!(example_count >= 20, "only {example_count} examples were found");
}
