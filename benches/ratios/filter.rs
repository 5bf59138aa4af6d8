//! Benchmarks of the filter, timed as a whole process.

use std::{
    fs::{self, File},
    io::Write,
    path::Path,
    process::Command,
};

use prejudge::Problem;

use crate::{
    benchmark::{Benchmark, Runner, is_selected, measure_time, run_benchmark},
    command_line::CommandLine,
    fixture::{Fixture, compute_answers, get_bulk_query_count},
};

fn make_floor(fixture: &Fixture, input: &[u8]) -> CommandLine {
    fixture.make_floor_command(input.len(), compute_answers(input).len())
}

pub fn bench_bulk_input(fixture: &Fixture, problem: Problem) {
    let input = || fixture.generate_input(problem, get_bulk_query_count(problem));
    let subject = || fixture.make_prejudge_command(problem.name());
    let file_to_file = |input: Vec<u8>, set_affinity: fn(CommandLine) -> CommandLine| {
        let (path, baseline) =
            (fixture.write_file("input", &input), fixture.prepare_baseline(problem));
        assert!(
            fixture.capture_output(&subject(), &path) == fixture.capture_output(&baseline, &path)
        );
        let run = |command| set_affinity(command).into_file_runner(&path, &fixture.output);
        fixture
            .compare_builds(problem.name(), run)
            .with_reference("floor", run(make_floor(fixture, &input)))
            .with_reference("baseline", run(baseline))
    };
    run_benchmark(&format!("{problem}: bulk"), || file_to_file(input(), |command| command));
    run_benchmark(&format!("{problem}: bulk, CRLF"), || {
        file_to_file(reformat_lines(input(), append_crlf), |command| command)
    });
    if cfg!(target_os = "linux") {
        run_benchmark(&format!("{problem}: bulk, one core"), || {
            file_to_file(input(), CommandLine::pin_to_one_core)
        });
    }
    run_benchmark(&format!("{problem}: bulk, file argument"), || {
        let (input, empty_file) = (input(), fixture.write_file("empty.in", b""));
        let path = fixture.write_file("input", &input);
        let run = |command: CommandLine| {
            command.with_args([path.display()]).into_file_runner(&empty_file, &fixture.output)
        };
        fixture.compare_builds("", run).with_reference("floor", run(make_floor(fixture, &input)))
    });
    run_benchmark(&format!("{problem}: bulk, pipes"), || {
        let input = input();
        let run = |command: CommandLine| command.into_pipe_runner(input.clone());
        fixture
            .compare_builds(problem.name(), run)
            .with_reference("floor", run(make_floor(fixture, &input)))
            .with_reference("baseline", run(fixture.prepare_baseline(problem)))
    });
}

/// Reformats a line, given its index and its text. The result includes the line ending.
type LineFormat = fn(usize, &str) -> String;

fn reformat_lines(input: Vec<u8>, line_format: LineFormat) -> Vec<u8> {
    let text = String::from_utf8(input).unwrap();
    text.lines().enumerate().map(|(i, line)| line_format(i, line)).collect::<String>().into()
}

fn append_crlf(_: usize, line: &str) -> String {
    format!("{line}\r\n")
}

fn insert_commas(line: &str) -> String {
    match line {
        "JOKER" => line.into(),
        _ if line.contains(' ') => line.replace(' ', ", "),
        _ => line.replace("", ", ").trim_matches([',', ' ']).replace('T', "10"),
    }
}

pub fn bench_typed_formats(fixture: &Fixture, problem: Problem) {
    let canonical_input = || fixture.generate_input(problem, get_bulk_query_count(problem));
    let bench_row = |name, input: &dyn Fn() -> Vec<u8>| {
        run_benchmark(&format!("{problem}: typed, {name}"), || {
            let input = input();
            let path = fixture.write_file("input", &input);
            let run = |command: CommandLine| command.into_file_runner(&path, &fixture.output);
            fixture
                .compare_builds(problem.name(), run)
                .with_reference("floor", run(make_floor(fixture, &input)))
        });
    };
    let line_formats: [(_, LineFormat); 5] = [
        ("lower case", |_, line| line.to_lowercase() + "\n"),
        ("commas", |_, line| insert_commas(line) + "\n"),
        ("1 line in 1,000 irregular", |i, line| match i % 1000 {
            0 => format!("\n  {} \n", insert_commas(line)),
            _ => format!("{line}\n"),
        }),
        ("three alternating indents", |i, line| format!("{}{line}\n", " ".repeat(i % 3))),
        ("every line padded", |_, line| format!("{line:16} \n")),
    ];
    for (name, line_format) in line_formats {
        bench_row(name, &|| reformat_lines(canonical_input(), line_format));
    }
    bench_row("UTF-16", &|| {
        let units =
            reformat_lines(canonical_input(), append_crlf).into_iter().flat_map(|byte| [byte, 0]);
        [0xFF, 0xFE].into_iter().chain(units).collect()
    });
}

pub fn bench_small_inputs(fixture: &Fixture, problem: Problem) {
    let compare_with_empty = |args, count| {
        let path = fixture.write_file("input", &fixture.generate_input(problem, count));
        let run = |command: CommandLine| command.into_file_runner(&path, &fixture.output);
        fixture.compare_builds(args, run).with_reference("empty", run(fixture.make_empty_command()))
    };
    run_benchmark(&format!("{problem}: one query"), || compare_with_empty(problem.name(), 1));
    run_benchmark(&format!("{problem}: one query, no arguments"), || compare_with_empty("", 1));
    run_benchmark(&format!("{problem}: 1,000 queries"), || {
        compare_with_empty(problem.name(), 1000)
    });

    run_benchmark(&format!("{problem}: 1,000 files of 100 queries"), || {
        let input = fixture.generate_input(problem, 100);
        let paths: Vec<_> =
            (0..1000).map(|i| fixture.write_file(&format!("{i}.in"), &input)).collect();
        let run = |command: CommandLine| {
            command
                .with_args(paths.iter().map(|path| path.display()))
                .into_file_runner(&paths[0], &fixture.output)
        };
        fixture
            .compare_builds(problem.name(), run)
            .with_reference("floor", run(make_floor(fixture, &input)))
    });
    run_benchmark(&format!("{problem}: 10,000 lines, one at a time"), || {
        let line = format!("{}\n", problem.example()).into_bytes();
        let run = |command| make_round_trip_runner(command, line.clone());
        fixture.compare_builds("", run).with_reference("floor", run(make_floor(fixture, &line)))
    });
}

/// The runner sends `line` 10,000 times, and waits for each answer before it sends the next.
fn make_round_trip_runner<'a>(command: CommandLine, line: Vec<u8>) -> Runner<'a> {
    let answer = compute_answers(&line);
    Box::new(move || {
        measure_time(|| {
            command.run_with_pipes(|mut stdin, stdout| {
                let mut reply = answer.clone();
                for _ in 0..10_000 {
                    stdin.write_all(&line).and_then(|()| stdout.read_exact(&mut reply)).unwrap();
                }
            });
        })
    })
}

pub fn bench_huge_input(fixture: &Fixture) {
    const ROW: &str = "pentomino: 100 million lines";
    let subject = fixture.make_prejudge_command("pentomino");
    // The path of the input, which stays `None` if the row is not selected.
    let mut huge_path = None;
    run_benchmark(ROW, || {
        let input = fixture.generate_input(Problem::Pentomino, 10_000_000);
        let ten_million =
            subject.clone().into_file_runner(&fixture.write_file("input", &input), &fixture.output);
        let path = huge_path.insert(fixture.write_file("huge", &input.repeat(10)));
        fixture
            .compare_builds("pentomino", |command| command.into_file_runner(path, &fixture.output))
            .with_reference("10 million", ten_million)
    });
    if cfg!(target_os = "linux")
        && let Some(huge_path) = huge_path
    {
        let mut command = subject.to_command();
        command
            .stdin(File::open(huge_path).unwrap())
            .stdout(File::create(&fixture.output).unwrap());
        let mut child = command.spawn().unwrap();
        let mut peak_kib = 0.0;
        while child.try_wait().unwrap().is_none() {
            let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
            let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
            if let Some(kib) = peak {
                peak_kib = kib.parse().unwrap();
            }
        }
        println!("| {ROW}, peak memory | | {:.1} MiB |", peak_kib / 1024.0);
    }
}

pub fn bench_static_build(fixture: &Fixture) {
    const ROW: &str = "static build: one query";
    if !cfg!(target_os = "linux") || !is_selected(ROW) {
        return;
    }
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("static");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["rustc", "--quiet", "--release", "--bin", "prejudge", "--target-dir"]).arg(&target);
    assert!(cargo.args(["--", "-C", "target-feature=+crt-static"]).status().unwrap().success());
    run_benchmark(ROW, || {
        let path = fixture.write_file("input", b"PU VZ\n");
        let run = |command: CommandLine| command.into_file_runner(&path, &fixture.output);
        let subject = fixture.install(&target.join("release/prejudge"), "static");
        Benchmark::new(run(subject))
            .with_reference("empty", run(fixture.make_empty_command()))
            .with_reference("dynamic build", run(fixture.make_prejudge_command("")))
    });
}
