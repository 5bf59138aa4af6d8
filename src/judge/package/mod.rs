//! Builds a problem package that does not depend on `prejudge`.

mod fingerprint;

use std::hash::{BuildHasher, RandomState};

use super::{
    generate::{format_answers, max_queries_per_file, split_into_files},
    plan::plan_listed_runs,
};
use crate::{
    Answer, Error, Problem,
    contract::{Contract, Kit},
    problem::with_query,
};

/// A version of the Problem Package Format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum PackageFormat {
    /// For problemtools, Kattis and DOMjudge
    #[default]
    Legacy,
    /// For BAPCtools
    #[cfg_attr(feature = "cli", value(name = "2025-09"))]
    V2025_09,
}

/// One file of a package.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PackageFile {
    /// The path relative to the package root, with `/` between directories.
    pub path: String,
    /// The file's contents.
    pub text: String,
}

/// Returns a correct solution to `problem` as one source file, which compiles as C and as C++.
///
/// # Errors
///
/// Returns [`Error::Unsupported`] if `problem` has no package files, and [`Error::Outdated`] if its
/// solution is handwritten and the rules have changed.
pub fn solution(problem: Problem) -> Result<String, Error> {
    with_query!(problem, Q => build_solution::<Q>())
}

/// Returns the files of a package for `problem` in `format`. Only the UUID differs between calls.
///
/// # Errors
///
/// Returns [`Error::Unsupported`] if `problem` has no package files or a sample is invalid, and
/// [`Error::Outdated`] if the rules have changed since the handwritten files were written.
pub fn package(problem: Problem, format: PackageFormat) -> Result<Vec<PackageFile>, Error> {
    with_query!(problem, Q => build_package::<Q>(format))
}

fn require_kit<Q: Contract>() -> Result<Kit, Error> {
    Q::KIT.ok_or(Error::Unsupported { problem: Q::NAME, what: "files for a judge" })
}

fn build_solution<Q: Contract>() -> Result<String, Error> {
    let kit = require_kit::<Q>()?;
    if kit.handwritten_files.contains(&"solution.c") {
        fingerprint::ensure_current::<Q>(&kit)?;
    }
    Ok((kit.solution)())
}

fn build_package<Q: Contract>(format: PackageFormat) -> Result<Vec<PackageFile>, Error> {
    let kit = require_kit::<Q>()?;
    fingerprint::ensure_current::<Q>(&kit)?;
    let mut files = build_test_files::<Q>(&kit)?;
    let mut add_file =
        |path: &str, text: String| files.push(PackageFile { path: path.into(), text });

    add_file("submissions/accepted/solution.c", (kit.solution)());
    if let Some(search_solution) = &kit.search_solution {
        add_file("submissions/accepted/search.c", search_solution.source.into());
    }
    add_file("submissions/wrong_answer/wrong.c", kit.wrong_solution.into());
    add_file("input_validators/validator.c", render_input_validator::<Q>(&kit));

    let Kit { title, source, time_limit_seconds, .. } = kit;
    let metadata = format!("name: {title}\nuuid: {}\nsource: {source}\n", generate_uuid());
    let statement =
        (kit.statement)().replace("@QUERIES@", &max_queries_per_file::<Q>().to_string());
    match format {
        PackageFormat::Legacy => {
            let mut config = metadata + "validator_flags: case_sensitive\n";
            if let Some(search_solution) = &kit.search_solution {
                config +=
                    &format!("limits:\n  time_multiplier: {}\n", search_solution.time_multiplier);
            }
            add_file("problem.yaml", config);
            // A `.timelimit` file is not used, because problemtools would print its value in the
            // statement and then derive a different limit.
            add_file("domjudge-problem.ini", format!("timelimit = {time_limit_seconds}\n"));
            add_file(
                "problem_statement/problem.en.tex",
                format!("\\problemname{{{title}}}\n\n{statement}"),
            );
        }
        PackageFormat::V2025_09 => {
            let version = "problem_format_version: 2025-09\ntype: pass-fail";
            add_file(
                "problem.yaml",
                format!("{version}\n{metadata}limits:\n  time_limit: {time_limit_seconds}.0\n"),
            );
            add_file("statement/problem.en.tex", format!("\\problemname{{}}\n\n{statement}"));
            add_file("answer_validators/validator.c", render_answer_validator::<Q>());
            for group in ["sample", "secret"] {
                let flags = "output_validator_args: [case_sensitive]\n";
                add_file(&format!("data/{group}/test_group.yaml"), flags.into());
            }
        }
    }
    Ok(files)
}

/// Returns the sample and secret test files. They use LF on every platform, because judges run
/// Linux.
fn build_test_files<Q: Contract>(kit: &Kit) -> Result<Vec<PackageFile>, Error> {
    let samples = split_into_files(parse_samples::<Q>(kit)?.into_iter()).collect();
    let mut files = Vec::new();
    for (group, tests) in [("sample", samples), ("secret", plan_secret_tests::<Q>(kit))] {
        for (number, queries) in (1..).zip(tests) {
            let lines = queries.iter().map(Q::to_string).chain(Q::END_MARK.map(String::from));
            let input = lines.map(|line| line + "\n").collect();
            let answers = String::from_utf8_lossy_owned(format_answers(&queries, b"\n"));
            for (extension, text) in [("in", input), ("ans", answers)] {
                let path = format!("data/{group}/{number:03}.{extension}");
                files.push(PackageFile { path, text });
            }
        }
    }
    Ok(files)
}

fn parse_samples<Q: Contract>(kit: &Kit) -> Result<Vec<Q>, Error> {
    let parse_valid = |line: &str| {
        Q::parse(line.as_bytes()).ok().filter(|query| query.check_constraints().is_ok())
    };
    let samples: Option<Vec<Q>> = kit.samples.lines().map(parse_valid).collect();
    let what = "valid samples: its rules refuse a line of samples.txt";
    samples.ok_or(Error::Unsupported { problem: Q::NAME, what })
}

/// Returns the tests of [`Contract::curated_queries`] or, if that is empty, the batches that
/// `verify` runs.
fn plan_secret_tests<Q: Contract>(kit: &Kit) -> Vec<Vec<Q>> {
    let mut curated = Q::curated_queries();
    if curated.is_empty() {
        return plan_listed_runs();
    }
    curated.retain(|query| !kit.samples.lines().any(|sample| sample == query.to_string()));
    split_into_files(curated.into_iter()).collect()
}

fn render_input_validator<Q: Contract>(kit: &Kit) -> String {
    include_str!("validator.c")
        .replace("@END_MARK@", Q::END_MARK.unwrap_or_default())
        .replace("@QUERIES@", &max_queries_per_file::<Q>().to_string())
        .replace("@IS_QUERY@\n", &(kit.validator)())
}

fn render_answer_validator<Q: Contract>() -> String {
    // Rust and C escape visible ASCII and the line feed identically.
    let quote_line = |token| format!("{:?}", format!("{token}\n"));
    let lines: Vec<String> = Q::Answer::WORDS.iter().map(quote_line).collect();
    include_str!("answer_validator.c").replace("@ANSWERS@", &lines.join(", "))
}

/// Returns a random version 4 UUID. A judge treats packages with equal UUIDs as one problem.
fn generate_uuid() -> String {
    let random_bits = |bit_count: u32| RandomState::new().hash_one(()) >> (64 - bit_count);
    let (version, variant) = (0x4000 | random_bits(12), 0x8000 | random_bits(14));
    format!(
        "{:08x}-{:04x}-{version:x}-{variant:x}-{:012x}",
        random_bits(32),
        random_bits(16),
        random_bits(48)
    )
}
