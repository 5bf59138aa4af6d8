//! Tests of `prejudge solution` and `prejudge package`. CI also checks the packages with the
//! judges' own tools.

use std::{collections::BTreeSet, fs, path::Path};

use prejudge::{Problem, judge};
use tempfile::TempDir;

use crate::{
    mahjong_mutants::{generate_mutants, parse_hand},
    oracle::{self, CORRECT_RULE, MUTANT_RULES},
    support::{
        PROBLEMS, Run, assert_contains, join_lines, list_queries, run_prejudge, run_prejudge_in,
    },
};

/// Compiles `source`, asserts that there is no warning, and returns a closure that runs the program
/// on an input.
pub fn compile_program(compiler: &str, source: &str) -> impl Fn(&[u8]) -> Run + use<> {
    let directory = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let program = directory.path().join("program");
    let mut command = assert_cmd::Command::new(compiler);
    let language = if compiler == "cc" { "c" } else { "c++" };
    command.args(["-O2", "-Wall", "-Wextra", "-pedantic", "-x", language, "-", "-o"]);
    Run::execute_command(command.arg(&program).write_stdin(source)).expect_success();
    move |input| {
        Run::execute_command(
            assert_cmd::Command::new(&program).current_dir(&directory).write_stdin(input),
        )
    }
}

fn create_package(problem: &str, format: &str) -> TempDir {
    let directory = tempfile::tempdir().unwrap();
    assert_eq!(
        run_prejudge_in(directory.path(), &format!("package {problem} . --format {format}"), "")
            .exit_code,
        0
    );
    directory
}

fn read_file(directory: impl AsRef<Path>, name: &str) -> String {
    fs::read_to_string(directory.as_ref().join(name)).unwrap()
}

/// The input and the answers of each test in `group`.
fn read_tests(package: &TempDir, group: &str) -> Vec<[String; 2]> {
    let directory = package.path().join("data").join(group);
    let numbers = (1..).take_while(|number| directory.join(format!("{number:03}.in")).exists());
    numbers
        .map(|number| {
            ["in", "ans"]
                .map(|extension| read_file(&directory, &format!("{number:03}.{extension}")))
        })
        .collect()
}

fn list_secret_queries(problem: &str) -> Vec<String> {
    let inputs: String = read_tests(&create_package(problem, "legacy"), "secret")
        .into_iter()
        .map(|[input, _]| input)
        .collect();
    inputs.lines().filter(|&line| line != "JOKER").map(String::from).collect()
}

fn assert_solutions_match_oracle(compiler: &str) {
    for problem in PROBLEMS {
        let source = run_prejudge(&format!("solution {problem}"), "").expect_success();
        assert!(source.len() < 30_000 && source.lines().all(|line| line.len() <= 130), "{problem}");
        let mut queries = list_queries(problem);
        if problem == "blackjack" {
            queries.extend(
                [62, 63, 64, 70, 1 << 20].map(|length| format!("6AJ66{}", "T".repeat(length - 5))),
            );
        }
        // No game uses more than 70 cards, so the oracle gets only that prefix.
        let solve_prefix = |query: &String| {
            oracle::solve_query(problem, &query[..query.len().min(70)], CORRECT_RULE)
        };
        let actual =
            compile_program(compiler, &source)(join_lines(&queries).as_bytes()).expect_success();
        assert!(actual == join_lines(queries.iter().map(solve_prefix)), "{problem}");
    }
}

#[test]
fn each_solution_is_correct_as_c() {
    assert_solutions_match_oracle("cc");
}

#[test]
#[ignore = "needs a C++ compiler"]
fn each_solution_is_correct_as_cpp() {
    assert_solutions_match_oracle("c++");
}

#[test]
fn test_data_is_valid_correct_and_of_contest_size() {
    for problem in PROBLEMS {
        let directory = create_package(problem, "2025-09");
        let [samples, secret] = ["sample", "secret"].map(|group| read_tests(&directory, group));
        let collect_answers = |tests: &[[String; 2]]| -> BTreeSet<String> {
            tests.iter().flat_map(|[_, answers]| answers.lines().map(String::from)).collect()
        };
        assert_eq!(collect_answers(&samples), collect_answers(&secret));

        let all_tests = [samples, secret].concat();
        assert!(all_tests.len() <= 150 && BTreeSet::from_iter(&all_tests).len() == all_tests.len());
        for [input, answers] in &all_tests {
            assert!(
                judge::validate(Problem::named(problem).unwrap(), input.as_bytes()).unwrap()
                    <= 1000
            );
            let queries = input.lines().filter(|&line| line != "JOKER");
            assert!(
                queries
                    .map(|query| oracle::solve_query(problem, query, CORRECT_RULE))
                    .eq(answers.lines())
            );
        }
        let run_mutant =
            compile_program("cc", &read_file(&directory, "submissions/wrong_answer/wrong.c"));
        assert!(
            all_tests
                .iter()
                .any(|[input, answers]| run_mutant(input.as_bytes()).expect_success() != *answers)
        );
    }
}

#[test]
fn secret_tests_reject_every_rule_mutant() {
    for (problem, mutant_rules) in MUTANT_RULES {
        let queries = list_secret_queries(problem);
        for mutant_rule in mutant_rules.split(' ') {
            let solve_query = |query: &str, rule| match problem {
                "blackjack" => oracle::blackjack::solve_deck(query, rule),
                _ => Some(oracle::solve_query(problem, query, rule)),
            };
            let is_wrong = |query: &String| {
                solve_query(query, mutant_rule)
                    .is_some_and(|actual| Some(actual) != solve_query(query, CORRECT_RULE))
            };
            assert!(queries.iter().any(is_wrong), "{mutant_rule}");
        }
    }
}

#[test]
fn secret_tests_have_every_listed_query_and_duplicates() {
    for problem in ["pentomino", "blackjack"] {
        let (secret, listed_queries) = (
            list_secret_queries(problem),
            run_prejudge(&format!("generate {problem} --all"), "").expect_success(),
        );
        assert!(secret.windows(2).any(|pair| pair[0] == pair[1]));
        let secret: BTreeSet<&str> = secret.iter().map(String::as_str).chain(["JOKER"]).collect();
        assert!(listed_queries.lines().all(|query| secret.contains(query)));
    }
}

/// A mutant may miss one kind of complete or partial meld in only one order, suit or rank, so the
/// tests must have each kind in all of them.
#[test]
fn mahjong_tests_cover_each_meld_kind_in_every_order_suit_and_rank() {
    let mut covered = BTreeSet::new();
    for hand in list_secret_queries("mahjong") {
        let tiles: Vec<&[u8]> = hand.split(' ').map(str::as_bytes).collect();
        let mut partial_melds = Vec::new();
        for (low_index, high_index) in [(0, 1), (0, 2), (1, 2)]
            .into_iter()
            .flat_map(|(low_index, high_index)| [(low_index, high_index), (high_index, low_index)])
        {
            let gap = tiles[high_index][0].wrapping_sub(tiles[low_index][0]);
            if tiles[low_index][1] == tiles[high_index][1]
                && gap <= 2
                && (gap > 0 || low_index < high_index)
            {
                partial_melds.push((gap, low_index, high_index));
            }
        }
        let draws = oracle::mahjong::count_draws(&hand, CORRECT_RULE);
        // If a hand has two partial melds, a mutant that misses one still answers correctly.
        if (draws == 0 || partial_melds.len() == 1)
            && let Some(&(gap, low_index, high_index)) = partial_melds.iter().max()
        {
            let attributes = [
                ("order", 3 * low_index + high_index),
                ("suit", tiles[low_index][1].into()),
                ("rank", tiles[low_index][0].into()),
            ];
            covered.extend(attributes.map(|(name, value)| (draws, gap, name, value)));
        }
    }
    // Each case is the draw count, the gap, and the expected numbers of orders and ranks.
    for (draws, gap, order_count, rank_count) in
        [(0, 0, 1, 9), (0, 2, 6, 7), (1, 0, 3, 9), (1, 1, 6, 8), (1, 2, 6, 7)]
    {
        let count_covered =
            |name| covered.iter().filter(|key| (key.0, key.1, key.2) == (draws, gap, name)).count();
        assert_eq!(
            ["order", "suit", "rank"].map(count_covered),
            [order_count, 3, rank_count],
            "{draws} {gap}"
        );
    }
}

#[test]
fn mahjong_secret_tests_reject_every_wrong_mutant() {
    let solve_with_oracle = |hands: Vec<String>| -> Vec<_> {
        let to_case = |text: String| {
            (parse_hand(&text), oracle::mahjong::count_draws(&text, CORRECT_RULE), text)
        };
        hands.into_iter().map(to_case).collect()
    };
    let secret_cases = solve_with_oracle(list_secret_queries("mahjong"));
    let all_cases = solve_with_oracle(oracle::mahjong::list_standard_hands());

    let (mut rejected_count, mut survivors) = (0, Vec::new());
    for mutant in generate_mutants() {
        let is_wrong =
            |(hand, expected, _): &&(_, usize, String)| (mutant.solve)(*hand) != *expected;
        if secret_cases.iter().find(is_wrong).is_some() {
            rejected_count += 1;
        } else if let Some((.., text)) = all_cases.iter().find(is_wrong) {
            survivors.push(format!("{}: wrong on {text}", mutant.description));
        }
    }
    assert!(
        survivors.is_empty(),
        "{} wrong mutants pass:\n{}",
        survivors.len(),
        join_lines(&survivors)
    );
    // docs/setters.md quotes this count.
    assert_eq!(rejected_count, 9394);
}

/// Asserts that `validator` enforces the size limits in `statement`. The contest's original
/// statement has no such limits, so `judge::validate` must not enforce them.
fn assert_enforces_statement_limits(
    problem: Problem,
    statement: &str,
    validator: impl Fn(&[u8]) -> Run,
) {
    let assert_limit = |phrase: &str, limit: usize, make_input: &dyn Fn(usize) -> String| {
        assert_contains(statement, phrase);
        assert_eq!(
            [limit, limit + 1].map(|size| validator(make_input(size).as_bytes()).exit_code),
            [42, 43]
        );
        judge::validate(problem, make_input(limit + 1).as_bytes()).unwrap();
    };
    if problem == Problem::Pentomino {
        assert_limit("$1000$ lines", 1000, &|count| "PU VZ\n".repeat(count));
    }
    if problem == Problem::Blackjack {
        assert_limit("$1000$ decks", 1000, &|count| "Q649T\n".repeat(count) + "JOKER\n");
        assert_limit("$52$ cards", 52, &|count| "T".repeat(count) + "\nJOKER\n");
    }
}

#[test]
fn packaged_validator_agrees_with_validate_within_the_statement_limits() {
    let mut rng = fastrand::Rng::with_seed(43);
    for &problem in Problem::ALL {
        let directory = create_package(problem.name(), "legacy");
        let validator =
            compile_program("cc", &read_file(&directory, "input_validators/validator.c"));
        let sample = read_tests(&directory, "sample").swap_remove(0)[0].clone().into_bytes();

        let mut files = vec![
            Vec::new(),
            b"JOKER\n".into(),
            sample.repeat(2),
            [b"\xEF\xBB\xBF", &sample[..]].concat(),
        ];
        for index in 0..=sample.len() {
            files.push(sample[..index].into());
            for removed_count in [0, 0, 1, 1, 1, 1, 2] {
                let (mut file, byte) =
                    (sample.clone(), rng.choice(*b"\0\n\r 019:AFJKOTZmsz\xFF").unwrap());
                file.splice(index..sample.len().min(index + removed_count), [byte]);
                files.push(file);
            }
        }
        if problem == Problem::Blackjack {
            let decks = crate::support::generate_decks().filter(|deck| deck.len() < 16).take(200);
            files.extend(decks.map(|deck| format!("{deck}\nJOKER\n").into_bytes()));
        }
        let mut valid_count = 0;
        for file in &files {
            let is_valid = judge::validate(problem, &file[..]).is_ok();
            assert_eq!(
                validator(file).exit_code,
                if is_valid { 42 } else { 43 },
                "{}",
                file.escape_ascii()
            );
            if is_valid {
                valid_count += 1;
            }
        }
        assert!(valid_count > 2 && valid_count < files.len() / 2);
        assert_enforces_statement_limits(
            problem,
            &read_file(&directory, "problem_statement/problem.en.tex"),
            validator,
        );
    }
}

#[test]
#[ignore = "searches for every query; CI runs it"]
fn search_solution_is_correct() {
    let run_search = compile_program(
        "cc",
        &read_file(create_package("pentomino", "legacy"), "submissions/accepted/search.c"),
    );
    let queries = list_queries("pentomino");
    let expected = join_lines(
        queries.iter().map(|query| oracle::solve_query("pentomino", query, CORRECT_RULE)),
    );
    assert!(run_search(join_lines(&queries).as_bytes()).expect_success() == expected);
}

#[test]
fn package_does_not_overwrite_existing_files() {
    let directory = tempfile::tempdir().unwrap();
    fs::write(directory.path().join("problem.yaml"), "mine").unwrap();
    let run = run_prejudge_in(directory.path(), "package pentomino .", "");
    assert_eq!((run.exit_code, fs::read_dir(&directory).unwrap().count()), (2, 1));
    assert_contains(&run.stderr, "problem.yaml exists");
    assert_eq!(read_file(&directory, "problem.yaml"), "mine");
}
