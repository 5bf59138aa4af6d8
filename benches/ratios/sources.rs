//! Compares `verify` on a source file with a cold start of the solution for each mahjong hand.

use std::{env, process::Command, time::Duration};

use prejudge::Problem;

use crate::{
    benchmark::{Benchmark, Runner, measure_time, run_benchmark},
    command_line::CommandLine,
    commands::{make_direct_runner, record_verify_inputs},
    fixture::Fixture,
};

/// Cold starts are timed on one hand in this many and extrapolated, because all would take minutes.
const SAMPLING_INTERVAL: usize = 100;

/// The exit statuses of `verify`.
pub const EXIT_PASSED: i32 = 0;
pub const EXIT_FAILED: i32 = 1;

pub fn bench_sources(fixture: &Fixture) {
    let directory = fixture.output.with_file_name("sources");
    let output_directory = directory.display();
    // The language, the file, and a script that builds `$0` and prints the command that starts it.
    let languages = [
        (
            "C++",
            "mahjong.cpp",
            format!("c++ -O2 $0 -o {output_directory}/cpp && echo {output_directory}/cpp"),
        ),
        ("Python", "mahjong.py", format!("echo {} $0", find_python())),
        (
            "Java",
            "Mahjong.java",
            format!(
                "javac -d {output_directory} $0 && \
                 echo $(command -v java) -XX:+UseSerialGC -cp {output_directory} Mahjong"
            ),
        ),
    ];
    for (language, file, build_script) in languages {
        let source = format!("tests/solutions/{file}");
        run_benchmark(&format!("mahjong: verify a source in {language}"), || {
            std::fs::create_dir_all(&directory).unwrap();
            let hands: Vec<_> = record_verify_inputs(Problem::Mahjong)
                .into_iter()
                .step_by(SAMPLING_INTERVAL)
                .collect();
            let (build_script, source) = (&build_script, &source);
            let run_cold_starts = move || -> Duration {
                let mut start_command = String::new();
                let build_time = measure_time(|| start_command = run_shell(build_script, source));
                let (program, args) = start_command.split_once(' ').unwrap_or((&start_command, ""));
                let command_line = CommandLine { program: program.into(), args: Vec::new() }
                    .with_args(args.split_whitespace());
                build_time
                    + make_direct_runner(command_line, hands.clone())() * SAMPLING_INTERVAL as u32
            };
            make_verify_benchmark(fixture, &format!("mahjong {source}"), EXIT_PASSED)
                .with_reference("cold start", Box::new(run_cold_starts))
        });
        run_benchmark(&format!("mahjong: verify a source in {language}, quick"), || {
            make_verify_benchmark(fixture, &format!("mahjong --quick {source}"), EXIT_PASSED)
        });
    }
}

/// A benchmark of `verify` with the space-separated `args`, which must exit with `status`.
pub fn make_verify_benchmark<'a>(fixture: &Fixture, args: &str, status: i32) -> Benchmark<'a> {
    fixture.compare_builds(&format!("verify {args}"), |command_line| {
        make_verify_runner(command_line, status)
    })
}

/// Runs `command_line` with the variables that `verify` needs, and asserts its exit `status`.
pub fn make_verify_runner<'a>(command_line: CommandLine, status: i32) -> Runner<'a> {
    let environment = [("PATH", env::var("PATH").unwrap()), ("PYTHON", find_python())];
    Box::new(move || {
        let mut command = command_line.to_command();
        command.envs(environment.clone());
        measure_time(|| assert_eq!(command.output().unwrap().status.code(), Some(status)))
    })
}

/// The path of the interpreter. A version manager's wrapper script would slow only the cold starts.
fn find_python() -> String {
    run_shell("python3 -c 'import sys; print(sys.executable)' || true", "sh")
}

/// Runs `script` with `argument` as `$0`, and returns its trimmed standard output.
fn run_shell(script: &str, argument: &str) -> String {
    let output = Command::new("sh").args(["-c", script, argument]).output().unwrap();
    assert!(output.status.success(), "{script}");
    String::from_utf8(output.stdout).unwrap().trim().into()
}
