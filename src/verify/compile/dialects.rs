//! Tries a source in each dialect of its language. Judges offer several, and contest code that
//! compiles in one may not in the next.

use std::{
    num::NonZero,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use super::{error::BuildError, tool::ToolOutcome};
use crate::threads;

#[derive(PartialEq)]
pub struct Dialect {
    pub name: &'static str,
    pub year: u16,
    pub flags: &'static [&'static str],
}

/// A source compiled in the dialect `used`, and not in the `default` one.
#[derive(Clone, Copy)]
pub struct FallbackDialect {
    pub used: &'static str,
    pub default: &'static str,
}

impl FallbackDialect {
    /// `None` if `used` is the first of `dialects`.
    pub fn new(used: &Dialect, dialects: &[Dialect]) -> Option<FallbackDialect> {
        let default = dialects.first().filter(|&default| default != used)?;
        Some(FallbackDialect { used: used.name, default: default.name })
    }
}

/// The compiler's diagnostics in a dialect that the source does not compile in.
pub struct Rejection {
    pub dialect: &'static Dialect,
    pub diagnostics: String,
}

/// Returns the first of `dialects` in which `compile` succeeds, whatever `job_count` is. If there
/// is none, `select_rejection` chooses the diagnostics to report.
///
/// The first dialect is tried by itself, and so is the second if the compiler suggests it. The rest
/// are tried in parallel, because a typo fails in all of them. The second parameter of `compile` is
/// true for a dialect that is tried by itself.
pub fn select_dialect(
    dialects: &'static [Dialect],
    job_count: NonZero<usize>,
    compile: impl Fn(&'static Dialect, bool) -> anyhow::Result<ToolOutcome> + Sync,
    select_rejection: impl FnOnce(&[Rejection]) -> Option<&Rejection>,
) -> Result<&'static Dialect, BuildError> {
    let mut rejections: Vec<Rejection> = Vec::new();
    while let untried @ [next, ..] = &dialects[rejections.len()..] {
        let is_likely = match &rejections[..] {
            [] => true,
            [first] => first.diagnostics.to_uppercase().contains(next.name),
            _ => false,
        };
        let batch = if is_likely { &untried[..1] } else { untried };
        for (dialect, outcome) in
            compile_batch(batch, job_count, |dialect| compile(dialect, is_likely))
        {
            match outcome? {
                ToolOutcome::Succeeded(_) => return Ok(dialect),
                ToolOutcome::Failed(diagnostics) => {
                    rejections.push(Rejection { dialect, diagnostics })
                }
                ToolOutcome::LimitExceeded => return Err(BuildError::resource_limit_error()),
            }
        }
    }
    let diagnostics = select_rejection(&rejections).map(|rejection| rejection.diagnostics.clone());
    Err(BuildError::from_diagnostics(diagnostics.unwrap_or_default()))
}

/// Returns the outcomes in the order of `batch`. Once a dialect is not rejected, no more are
/// started.
fn compile_batch(
    batch: &'static [Dialect],
    job_count: NonZero<usize>,
    compile: impl Fn(&'static Dialect) -> anyhow::Result<ToolOutcome> + Sync,
) -> impl Iterator<Item = (&'static Dialect, anyhow::Result<ToolOutcome>)> {
    let next_index = AtomicUsize::new(0);
    let compile_next = || {
        let index = next_index.fetch_add(1, Relaxed);
        let outcome = compile(batch.get(index)?);
        if !matches!(outcome, Ok(ToolOutcome::Failed(_))) {
            next_index.store(batch.len(), Relaxed);
        }
        Some((index, outcome))
    };
    // A batch is small, and one thread for each dialect spreads unequal costs over the cores.
    let thread_count =
        NonZero::new(batch.len()).filter(|_| job_count.get() > 1).unwrap_or(NonZero::<usize>::MIN);
    let outcomes =
        threads::run_in_parallel(thread_count, || Vec::from_iter(std::iter::from_fn(compile_next)));
    let mut outcomes = Vec::from_iter(outcomes.into_iter().flatten());
    outcomes.sort_by_key(|&(index, _)| index);
    outcomes.into_iter().map(|(index, outcome)| (&batch[index], outcome))
}
