//! Times a subject and its references in interleaved rounds, and compares their median times.

use std::{
    env,
    sync::Once,
    time::{Duration, Instant},
};

/// A benchmark is measured for at least this long, and for at least `MIN_ROUNDS` rounds.
const MIN_MEASUREMENT_TIME: Duration = Duration::from_millis(1500);
const MIN_ROUNDS: usize = 6;
/// No round starts after this long, even if there are fewer than `MIN_ROUNDS` rounds.
const MAX_MEASUREMENT_TIME: Duration = Duration::from_secs(40);
/// The first round is a warm-up and is discarded, unless it takes longer than this.
const MAX_WARM_UP_ROUND_TIME: Duration = Duration::from_secs(2);
/// The subject of the first row runs untimed for this long. In the first seconds after the
/// fixture is built, a program with several threads may be as slow as on one core.
const INITIAL_WARM_UP_TIME: Duration = Duration::from_secs(3);

/// Runs a workload once, and returns its time without that of any setup.
pub type Runner<'a> = Box<dyn Fn() -> Duration + 'a>;

/// One row of the results: what is measured, and the named references that it is compared with.
pub struct Benchmark<'a> {
    subject: Runner<'a>,
    references: Vec<(&'static str, Runner<'a>)>,
}

impl<'a> Benchmark<'a> {
    pub fn new(subject: Runner<'a>) -> Self {
        Benchmark { subject, references: Vec::new() }
    }

    pub fn with_reference(mut self, name: &'static str, runner: Runner<'a>) -> Self {
        self.references.push((name, runner));
        self
    }
}

/// Whether `row` contains every filter on the command line. Cargo adds `--bench`, which is ignored.
pub fn is_selected(row: &str) -> bool {
    env::args().skip(1).all(|filter| filter.starts_with("--") || row.contains(&filter))
}

/// If `row` is selected, calls `prepare` and prints the subject's median time, with its ratio to
/// each reference's.
pub fn run_benchmark<'a>(row: &str, prepare: impl FnOnce() -> Benchmark<'a>) {
    if !is_selected(row) {
        return;
    }
    let Benchmark { subject, references } = prepare();
    // Write-back of the build's output or of the inputs would occupy a core during the measurement.
    #[cfg(unix)]
    nix::unistd::sync();
    static WARM_UP: Once = Once::new();
    WARM_UP.call_once(|| {
        let start = Instant::now();
        while start.elapsed() < INITIAL_WARM_UP_TIME {
            subject();
        }
    });

    let runners: Vec<_> =
        [&subject].into_iter().chain(references.iter().map(|(_, run)| run)).collect();
    let medians = measure_medians(&runners);
    let format_ratio = |((name, _), &reference_time): (&(&str, _), _)| {
        format!("{:.2} × {name}", medians[0].div_duration_f64(reference_time))
    };
    let ratios: Vec<_> = references.iter().zip(&medians[1..]).map(format_ratio).collect();
    println!("| {row} | {:.2?} | {} |", medians[0], ratios.join(", "));
}

/// Runs `runners` in interleaved rounds, and returns the median time of each.
fn measure_medians(runners: &[&Runner]) -> Vec<Duration> {
    let mut start = Instant::now();
    let mut rounds = vec![run_round(runners, 0)];
    if start.elapsed() < MAX_WARM_UP_ROUND_TIME {
        rounds.clear();
        start = Instant::now();
    }
    while start.elapsed() < MIN_MEASUREMENT_TIME
        || (rounds.len() < MIN_ROUNDS && start.elapsed() < MAX_MEASUREMENT_TIME)
    {
        rounds.push(run_round(runners, rounds.len()));
    }
    (0..runners.len())
        .map(|index| compute_median(rounds.iter().map(|times| times[index]).collect()))
        .collect()
}

/// Runs each of `runners` once, and returns their times by index. The order is reversed in every
/// odd round and rotated after it, so that no runner has a fixed position or predecessor.
fn run_round(runners: &[&Runner], round_index: usize) -> Vec<Duration> {
    let mut order = Vec::from_iter(0..runners.len());
    order.rotate_left(round_index / 2 % runners.len());
    if round_index % 2 == 1 {
        order.reverse();
    }
    let mut times = vec![Duration::ZERO; runners.len()];
    for index in order {
        times[index] = runners[index]();
    }
    times
}

fn compute_median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    (times[(times.len() - 1) / 2] + times[times.len() / 2]) / 2
}

pub fn measure_time(workload: impl FnOnce()) -> Duration {
    let start = Instant::now();
    workload();
    start.elapsed()
}
