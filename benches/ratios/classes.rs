//! Benchmarks of the slow cases of `verify`, and of how its time grows with the size of its input.

use std::{fs, path::PathBuf, process::Command};

use prejudge::{Problem, judge};

use crate::{
    benchmark::{Benchmark, measure_time, run_benchmark},
    fixture::Fixture,
    sources::{EXIT_FAILED, EXIT_PASSED, make_verify_benchmark, make_verify_runner},
};

const PYTHON_BLACKJACK: &str = "
def sum_cards(hand):
    total = sum(min('A23456789TJQK'.index(card) + 1, 10) for card in hand)
    return total + 10 if 'A' in hand and total < 12 else total

def can_win(deck):
    for top in range(4, len(deck)):
        player, dealer = sum_cards(deck[0] + deck[2] + deck[4:top]), deck[1] + deck[3]
        if player > 21:
            return False
        while sum_cards(dealer) < 17:
            dealer += deck[top + len(dealer) - 2]
        if not player < sum_cards(dealer) <= 21:
            return True

for deck in iter(input, 'JOKER'):
    print('Yes' if can_win(deck) else 'No')
";

pub fn bench_slow_cases(fixture: &Fixture) {
    run_benchmark("mahjong: verify a class of 31, quick", || {
        let read_solution = |name| fs::read_to_string(format!("tests/solutions/{name}")).unwrap();
        let few_headers = "#include <array>\n#include <iostream>\n#include <map>";
        let kinds = [
            (19, "cpp", read_solution("mahjong.cpp")),
            (
                4,
                "cpp",
                read_solution("mahjong.cpp").replace("#include <bits/stdc++.h>", few_headers),
            ),
            (4, "java", read_solution("Mahjong.java")),
            (4, "py", read_solution("mahjong.py")),
        ];
        let files = kinds
            .iter()
            .flat_map(|(count, extension, text)| vec![(*extension, text.as_str()); *count]);
        make_verify_benchmark(
            fixture,
            &format!("mahjong --quick {}", write_class(fixture, "class", files)),
            EXIT_PASSED,
        )
    });
    run_benchmark("blackjack: verify a source in C++", || {
        let text = "#include <bits/stdc++.h>\n".to_owned() + &get_blackjack_source();
        make_verify_benchmark(
            fixture,
            &format!("blackjack {}", fixture.write_file("a.cpp", text.as_bytes()).display()),
            EXIT_PASSED,
        )
    });
    run_benchmark("mahjong: verify a typo in C++", || {
        let text = fs::read_to_string("tests/solutions/mahjong.cpp").unwrap();
        let source =
            fixture.write_file("typo.cpp", text.replace("best = 2;", "best = 2").as_bytes());
        let benchmark =
            make_verify_benchmark(fixture, &format!("mahjong {}", source.display()), EXIT_FAILED);
        let compile = move || {
            let mut compiler = Command::new("c++");
            compiler.args(["-O2", "-fsyntax-only"]).arg(&source);
            measure_time(|| assert!(!compiler.output().unwrap().status.success()))
        };
        benchmark.with_reference("the compiler", Box::new(compile))
    });
    run_benchmark("mahjong: verify an infinite loop", || {
        let source = fixture.write_file("loop.c", b"int main(void) { for (;;); }");
        make_verify_benchmark(fixture, &format!("mahjong {}", source.display()), EXIT_FAILED)
    });
}

pub fn bench_class_growth(fixture: &Fixture) {
    run_benchmark("blackjack: verify a class of 300, quick", || {
        let text = get_blackjack_source();
        let prepare_class = |size: usize| {
            let directory =
                write_class(fixture, &format!("class{size}"), vec![("c", text.as_str()); size]);
            format!("blackjack --quick {directory}")
        };
        let small_class = fixture.make_prejudge_command(&format!("verify {}", prepare_class(30)));
        make_verify_benchmark(fixture, &prepare_class(300), EXIT_PASSED)
            .with_reference("a class of 30", make_verify_runner(small_class, EXIT_PASSED))
    });
}

/// The earlier build is not a reference here, because one with quadratic growth takes minutes.
pub fn bench_module_growth(fixture: &Fixture) {
    run_benchmark("blackjack: verify a Python project of 300 modules, quick", || {
        let make_runner = |module_count| {
            let directory = write_python_project(fixture, module_count);
            make_verify_runner(
                fixture
                    .make_prejudge_command("verify blackjack --quick")
                    .with_args([directory.display()]),
                EXIT_PASSED,
            )
        };
        Benchmark::new(make_runner(300)).with_reference("a project of 30", make_runner(30))
    });
}

/// Writes a right blackjack solution that has `module_count` modules, and returns its directory.
/// `main.py` imports all the other modules.
fn write_python_project(fixture: &Fixture, module_count: usize) -> PathBuf {
    let directory = fixture.output.with_file_name(format!("project{module_count}"));
    fs::create_dir_all(&directory).unwrap();
    let mut imports = String::new();
    for index in 1..module_count {
        fs::write(directory.join(format!("module_{index}.py")), format!("INDEX = {index}\n"))
            .unwrap();
        imports += &format!("import module_{index}\n");
    }
    fs::write(directory.join("main.py"), imports + PYTHON_BLACKJACK).unwrap();
    directory
}

fn get_blackjack_source() -> String {
    judge::solution(Problem::Blackjack).unwrap()
}

/// Writes a numbered file for each extension and text in `files`, into the directory `name`.
/// Returns the path of that directory.
fn write_class<'a>(
    fixture: &Fixture,
    name: &str,
    files: impl IntoIterator<Item = (&'a str, &'a str)>,
) -> String {
    let directory = fixture.output.with_file_name(name);
    fs::create_dir_all(&directory).unwrap();
    for (number, (extension, text)) in files.into_iter().enumerate() {
        fs::write(directory.join(format!("{number:03}.{extension}")), text).unwrap();
    }
    directory.display().to_string()
}
