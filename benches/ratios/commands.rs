//! Benchmarks of the subcommands, each timed as a whole process.

use std::{
    io::Write,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
    thread,
};

use prejudge::{
    Problem,
    judge::{self, Breakdown, Solution},
    render::has_table,
};

use crate::{
    benchmark::{Runner, measure_time, run_benchmark},
    command_line::CommandLine,
    fixture::{Fixture, compute_answers, get_bulk_query_count},
};

pub fn bench_small_inputs(fixture: &Fixture, problem: Problem) {
    // `get_operands` receives the paths of a one-query input and of its answer.
    let bench_row = |name: &str,
                     subcommand: &str,
                     get_operands: &dyn Fn(String, String) -> Vec<String>| {
        run_benchmark(&format!("{problem}: {name}"), || {
            let input = fixture.generate_input(problem, 1);
            let (answer, input) = (
                fixture.write_file("answer", &compute_answers(&input)),
                fixture.write_file("input", &input),
            );
            let operands = get_operands(input.display().to_string(), answer.display().to_string());
            let run = |command: CommandLine| command.into_file_runner(&input, &fixture.output);
            fixture
                .compare_builds(&format!("{subcommand} {problem}"), |command| {
                    run(command.with_args(&operands))
                })
                .with_reference("empty", run(fixture.make_empty_command()))
        });
    };
    bench_row("explain one query", "explain", &|_, _| vec![problem.example().into()]);
    bench_row("generate one query", "generate", &|_, _| vec!["--count=1".into()]);
    bench_row("validate one query", "validate", &|_, _| Vec::new());
    bench_row("check one query", "check", &|input, answer| vec![input, answer.clone(), answer]);
    bench_row("solution", "solution", &|_, _| Vec::new());
    run_benchmark(&format!("{problem}: package"), || {
        let empty_file = fixture.write_file("empty.in", b"");
        fixture.compare_builds(&format!("package {problem}"), |command| {
            let directory = fixture.output.with_file_name("package");
            let write = command
                .with_args([directory.display()])
                .into_file_runner(&empty_file, &fixture.output);
            Box::new(move || {
                _ = std::fs::remove_dir_all(&directory);
                write()
            })
        })
    });
    if has_table(problem) {
        bench_row("table", "table", &|_, _| Vec::new());
    }
}

pub fn bench_bulk_input(fixture: &Fixture, problem: Problem) {
    let count = get_bulk_query_count(problem);
    let bench_row = |name: &str, args: &str, count| {
        run_benchmark(&format!("{problem}: {name}"), || {
            let input =
                if count == 0 { Vec::new() } else { fixture.generate_input(problem, count) };
            let (subject, path) =
                (fixture.make_prejudge_command(args), fixture.write_file("input", &input));
            let floor = fixture
                .make_floor_command(input.len(), fixture.capture_output(&subject, &path).len());
            let run = |command: CommandLine| command.into_file_runner(&path, &fixture.output);
            fixture.compare_builds(args, run).with_reference("floor", run(floor))
        });
    };
    bench_row("explain 100,000, text", &format!("explain {problem}"), 100_000);
    bench_row("explain 100,000, JSON", &format!("explain {problem} --format json"), 100_000);
    bench_row("generate in bulk", &format!("generate {problem} --count {count}"), 0);
    if judge::queries_per_file(problem) > 1 {
        bench_row("validate in bulk", &format!("validate {problem}"), count);
    }
    run_benchmark(&format!("{problem}: check in bulk"), || {
        let input = fixture.generate_input(problem, count);
        let (answer, input) = (
            fixture.write_file("answer", &compute_answers(&input)),
            fixture.write_file("input", &input),
        );
        let files = [&input, &answer, &answer].map(|path| path.display().to_string());
        let run = |command: CommandLine| {
            command.with_args(&files).into_file_runner(&input, &fixture.output)
        };
        fixture
            .compare_builds(&format!("check {problem}"), run)
            .with_reference("floor", run(fixture.make_floor_command(0, 0)))
    });
}

/// Compares `verify -- COMMAND` with running the same solution on the same inputs, with as many
/// jobs, and checking nothing.
pub fn bench_verify_command(fixture: &Fixture, problem: Problem) {
    run_benchmark(&format!("{problem}: verify the baseline"), || {
        let solution = fixture.prepare_baseline(problem);
        let empty_file = fixture.write_file("empty.in", b"");
        let run = |command: CommandLine| {
            command
                .with_args([solution.program.display()])
                .with_args(&solution.args)
                .into_file_runner(&empty_file, &fixture.output)
        };
        fixture
            .compare_builds(&format!("verify {problem} --"), run)
            .with_reference("direct", make_direct_runner(solution, record_verify_inputs(problem)))
    });
}

/// The runner starts `solution` once for each of `inputs`, with one job for each core.
pub fn make_direct_runner<'a>(solution: CommandLine, inputs: Vec<Vec<u8>>) -> Runner<'a> {
    Box::new(move || {
        let next_index = AtomicUsize::new(0);
        let run_worker = || {
            while let Some(input) = inputs.get(next_index.fetch_add(1, Relaxed)) {
                solution.run_with_pipes(|mut stdin, stdout| {
                    stdin.write_all(input).unwrap();
                    drop(stdin);
                    stdout.read_to_end(&mut Vec::new()).unwrap();
                });
            }
        };
        let core_count = thread::available_parallelism().unwrap().get();
        measure_time(|| {
            thread::scope(|scope| {
                for _ in 0..core_count {
                    scope.spawn(run_worker);
                }
            })
        })
    })
}

/// The input of each run that `verify` makes of a right solution.
pub fn record_verify_inputs(problem: Problem) -> Vec<Vec<u8>> {
    struct Recorder(std::sync::Mutex<Vec<Vec<u8>>>);
    impl Solution for Recorder {
        fn run(&self, input: &[u8]) -> std::io::Result<Result<Vec<u8>, Breakdown>> {
            self.0.lock().unwrap().push(input.to_vec());
            Ok(Ok(compute_answers(input)))
        }
    }
    let recorder = Recorder(Default::default());
    judge::verify(problem, &recorder, std::num::NonZero::<usize>::MIN, 1).unwrap();
    recorder.0.into_inner().unwrap()
}
