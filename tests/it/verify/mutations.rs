//! A differential test: `verify` and the plain toolchain must agree on whether a mutated solution
//! builds, and on its first error. `PREJUDGE_MUTATIONS` sets the number of mutations.

use std::{env, ops::Range, thread};

use fastrand::Rng;
use regex_lite::Regex;
use serde_json::Value;

use super::{
    harness::{get_blackjack_source, verify_files},
    plain_build::{Build, BuildError, build_source, parse_error_location},
    projects::{JAVA_HAND, JAVA_MAIN, PYTHON_MAIN, PYTHON_RULES},
};
use crate::support::parse_json_lines;

const DEFAULT_MUTATION_COUNT: usize = 15;

const RUST_SOLUTION: &str = r#"static BLACKJACK: u8 = 21;

fn sum_cards(hand: &[u8]) -> u8 {
    let get_value = |&card: &u8| if card == b'A' { 1 } else { (card - b'0').min(10) };
    let sum: u8 = hand.iter().map(get_value).sum();
    if hand.contains(&b'A') && sum < 12 { sum + 10 } else { sum }
}

fn can_win(deck: &[u8]) -> bool {
    (4..deck.len().min(30)).any(|top| {
        let player = sum_cards(&[&[deck[0], deck[2]], &deck[4..top]].concat());
        let mut dealer = vec![deck[1], deck[3]];
        while player <= BLACKJACK && sum_cards(&dealer) < 17 {
            dealer.push(deck[top + dealer.len() - 2]);
        }
        player <= BLACKJACK && (sum_cards(&dealer) > BLACKJACK || player >= sum_cards(&dealer))
    })
}

fn main() {
    for deck in std::io::stdin().lines().map(Result::unwrap).take_while(|line| line != "JOKER") {
        println!("{}", if can_win(deck.as_bytes()) { "Yes" } else { "No" });
    }
}
"#;

const CPP_SOLUTION: &str = r#"#include <cstdio>
#include <cstring>
using namespace std;

struct Hand {
    int sum = 0;
    bool has_ace = false;
    Hand operator+(char card) const {
        return {sum + (card == 'A' ? 1 : card <= '9' ? card - '0' : 10), has_ace || card == 'A'};
    }
    int get_total() const { return has_ace && sum < 12 ? sum + 10 : sum; }
};

template <int LIMIT> static bool can_win(const char *deck) {
    auto top = deck + 4;
    for (auto player = Hand() + deck[0] + deck[2]; player.get_total() <= LIMIT; player = player + *top++) {
        auto dealer = Hand() + deck[1] + deck[3];
        for (auto next = top; dealer.get_total() < 17; next++) dealer = dealer + *next;
        if (dealer.get_total() > LIMIT || player.get_total() >= dealer.get_total()) return true;
    }
    return false;
}

int main() {
    for (char deck[256]; scanf("%255s", deck) == 1 && strcmp(deck, "JOKER");)
        puts(can_win<21>(deck) ? "Yes" : "No");
}
"#;

/// The file name and the source of a correct blackjack solution in each language.
fn list_solutions() -> [(&'static str, String); 5] {
    // `verify` accepts a public class in a file of any name, and `javac` does not.
    let java_main = JAVA_MAIN.replace("public class", "class");
    [
        ("solution.c", get_blackjack_source()),
        ("solution.cpp", CPP_SOLUTION.into()),
        ("Main.java", format!("{java_main}\n{JAVA_HAND}\n")),
        ("solution.py", format!("{PYTHON_RULES}def main():\n  {PYTHON_MAIN}main()\n")),
        ("solution.rs", RUST_SOLUTION.into()),
    ]
}

/// Sources that do not compile and that no solution refers to, with and without `main`.
const UNRELATED_FILES: [(&str, &str); 8] = [
    ("fragment.c", "int get_depth(TreeNode *root) { return 0; }\n"),
    ("unfinished.c", "int main(void) { return }\n"),
    ("snippet.cpp", "class Solution { vector<int> values; };\n"),
    ("Fragment.java", "class Fragment { TreeNode root }\n"),
    ("Unfinished.java", "class Unfinished { public static void main(String[] args) {\n"),
    ("fragment.py", "def get_depth(root:\n"),
    ("fragment.rs", "impl Solution { fn get_depth(root: TreeNode) }\n"),
    ("unfinished.rs", "fn main() {\n"),
];

/// The byte range of each token of `source` that is not in a block comment.
fn tokenize(source: &str) -> Vec<Range<usize>> {
    let pattern = r#"(?s)/\*.*?\*/|"[^"]*"|'[^']*'|\w+|[-+<>=!|&]=|::|->|&&|\|\||\+\+|\S"#;
    let regex = Regex::new(pattern).unwrap();
    let tokens = regex.find_iter(source).filter(|token| !token.as_str().starts_with("/*"));
    tokens.map(|token| token.range()).collect()
}

/// Returns a description of one random mutation, and `source` with that mutation.
fn mutate_source(source: &str, rng: &mut Rng) -> (String, String) {
    let tokens = tokenize(source);
    let get_text = |index: usize| &source[tokens[index].clone()];
    // Uniform sampling would rarely change the declaration of `main`, or cause a link error.
    let main_index = (0..tokens.len()).find(|&index| get_text(index) == "main").unwrap();
    let call_indices =
        Vec::from_iter((0..tokens.len() - 1).filter(|&index| get_text(index + 1) == "("));
    let index = match rng.usize(..3) {
        0 => rng.usize(main_index - 3..=main_index + 2),
        1 => rng.choice(call_indices).unwrap(),
        _ => rng.usize(..tokens.len() - 1),
    };
    let (token, mut range) = (get_text(index), tokens[index].clone());
    let replacement = match rng.usize(..6) {
        0 => String::new(),
        1 => format!("{token} {token}"),
        2 => {
            let separator = &source[range.end..tokens[index + 1].start];
            range.end = tokens[index + 1].end;
            format!("{}{separator}{token}", get_text(index + 1))
        }
        3 => get_text(rng.usize(..tokens.len())).into(),
        _ => format!("{}q{}", &token[..token.len() / 2], &token[token.len() / 2..]),
    };
    let line = source[..range.start].matches('\n').count() + 1;
    let description = format!("line {line}, {:?} to {replacement:?}", &source[range.clone()]);
    (description, [&source[..range.start], &replacement, &source[range.end..]].concat())
}

/// The JSON record for the file `name`, in a directory that also holds `other_files`.
fn verify_source(name: &str, source: &str, other_files: &[(&str, &str)], timeout: &str) -> Value {
    let arguments = format!("blackjack --quick --format json --timeout {timeout} {name}");
    let run = verify_files(&arguments, &[&[(name, source)], other_files].concat(), &[]);
    match &parse_json_lines(&run.stdout)[..] {
        [record] => record.clone(),
        _ => serde_json::json!({ "verdict": "Cannot run", "message": format!("{run:?}") }),
    }
}

fn is_in_agreement(record: &Value, expected: &Build) -> bool {
    let verdict = record["verdict"].as_str().unwrap();
    let Err(errors) = expected else { return !["Compile error", "Cannot run"].contains(&verdict) };
    let message = record["message"].as_str().unwrap_or_default();
    let location = parse_error_location(message);
    errors.iter().any(|error| match error {
        BuildError::Located(expected_location) => {
            verdict == "Compile error" && location.as_ref() == Some(expected_location)
        }
        BuildError::UndefinedSymbol(symbol) => {
            verdict == "Compile error" && location.is_none() && message.contains(symbol)
        }
        // A newer JDK may be able to start the class, so `Cannot run` is accurate too.
        BuildError::NoMainMethod => {
            ["Compile error", "Cannot run"].contains(&verdict)
                && location.is_none()
                && message.contains("main")
        }
    })
}

/// Builds `mutant` as the file `name`, and reports each disagreement under `description`.
fn find_disagreements(name: &str, mutant: &str, description: &str) -> Vec<String> {
    let expected = build_source(name, mutant);
    let mut disagreements = Vec::new();
    for (context, other_files) in [("alone", &[][..]), ("beside broken files", &UNRELATED_FILES)] {
        // Only the build matters, and a mutant may loop forever.
        let record = verify_source(name, mutant, other_files, "0.2");
        if !is_in_agreement(&record, &expected) {
            let (verdict, message) = (&record["verdict"], &record["message"]);
            disagreements.push(format!(
                "{name} {context}, {description}\n  \
                 toolchain: {expected:?}\n  verify: {verdict} {message}"
            ));
        }
    }
    disagreements
}

#[test]
#[ignore = "needs Python, a JDK and a C++ compiler"]
fn unmutated_solutions_build_and_pass_beside_broken_files() {
    for (name, source) in list_solutions() {
        assert_eq!(build_source(name, &source), Ok(()), "{name}");
        let record = verify_source(name, &source, &UNRELATED_FILES, "10");
        assert_eq!(record["verdict"], "Passed", "{record}");
    }
}

/// A small random sample is likely to miss these mutations.
#[test]
#[ignore = "needs a JDK"]
fn link_errors_and_misspelled_modifiers_get_the_error_of_the_plain_toolchain() {
    let [c, _, java, ..] = list_solutions();
    for ((name, source), token, typo) in [(c, "puts", "putz"), (java, "static", "statik")] {
        let disagreements = find_disagreements(name, &source.replacen(token, typo, 1), typo);
        assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
    }
}

#[test]
#[ignore = "needs Python, a JDK and a C++ compiler"]
fn mutated_solutions_get_the_first_error_of_the_plain_toolchain() {
    let mutation_count = env::var("PREJUDGE_MUTATIONS")
        .map_or(DEFAULT_MUTATION_COUNT, |count| count.parse().unwrap());
    let solutions = list_solutions();
    let disagreements: Vec<String> = thread::scope(|scope| {
        let workers =
            Vec::from_iter(solutions.iter().enumerate().map(|(index, (name, source))| {
                let seeds = (index..mutation_count).step_by(solutions.len());
                scope.spawn(move || {
                    Vec::from_iter(seeds.flat_map(|seed| {
                        let (description, mutant) =
                            mutate_source(source, &mut Rng::with_seed(seed as u64));
                        find_disagreements(name, &mutant, &format!("seed {seed}, {description}"))
                    }))
                })
            }));
        workers.into_iter().flat_map(|worker| worker.join().unwrap()).collect()
    });
    assert!(
        disagreements.is_empty(),
        "{} disagreements in {mutation_count} mutations, each verified twice:\n{}",
        disagreements.len(),
        disagreements.join("\n")
    );
}
