//! Finds the wrong answer in a solution, or in each of a class's.
//!
//! | Step | Does |
//! |---|---|
//! | `find` | divides the given paths into submissions |
//! | `compile` | has each language's own tools build a submission |
//! | `run` | starts a program as a judge does, and measures it |
//! | `decide` | chooses the runs, and the verdict. The library offers this step alone |
//! | `report` | formats the verdicts as text, JSON or CSV |
//!
//! `grade` takes each submission through the three steps in the middle. Here a *class* is always a
//! set of students.

pub mod decide;

#[cfg(feature = "cli")]
mod compile;
#[cfg(feature = "cli")]
mod find;
#[cfg(feature = "cli")]
mod grade;
#[cfg(feature = "cli")]
mod paths;
#[cfg(feature = "cli")]
mod pattern;
#[cfg(feature = "cli")]
mod report;
#[cfg(feature = "cli")]
mod run;

#[cfg(feature = "cli")]
pub use self::{
    find::Target,
    grade::Settings,
    report::{Format, VerdictCounts},
    run::keeper,
};

/// Runs the `verify` command: grades `target`, and prints the results in `format`.
#[cfg(feature = "cli")]
pub fn verify_target(
    target: Target,
    settings: &Settings,
    format: Format,
) -> anyhow::Result<VerdictCounts> {
    let class = find::find_class(target)?;
    let cancellation = run::CancellationPipe::new()?;
    let reporter = report::Reporter::start(&class, settings, format)?;
    grade::grade_students(&class, settings, &cancellation, &reporter)?;
    reporter.finish(cancellation.is_cancelled())
}
