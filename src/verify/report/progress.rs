//! Shows the progress of `verify` on one line, if standard error is a terminal.
//!
//! This avoids `indicatif`, which links `libm`: loading that slows every start of the filter.

use std::{
    io::{self, IsTerminal, Write},
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

use thousands::Separable;

use crate::verify::grade::Event;

const REDRAW_INTERVAL: Duration = Duration::from_millis(100);

/// Shows how many queries a single solution has passed, and the remaining time.
pub struct Progress(Mutex<State>);

struct State {
    passed_count: usize,
    start: Instant,
    last_draw_time: Instant,
}

impl Progress {
    pub fn new() -> Progress {
        let now = Instant::now();
        Progress(Mutex::new(State { passed_count: 0, start: now, last_draw_time: now }))
    }

    pub fn passed_count(&self) -> usize {
        self.lock_state().passed_count
    }

    fn lock_state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn handle_event(&self, event: Event) {
        match event {
            Event::Building => draw_line("Building..."),
            Event::Starting => {
                self.lock_state().start = Instant::now();
                draw_line("Starting the solution...");
            }
            Event::Passed { query_count, total } => self.record_passed_queries(query_count, total),
            Event::Shrinking => draw_line("A run failed; looking for the cause..."),
            Event::Graded(_) => {}
        }
    }

    fn record_passed_queries(&self, query_count: usize, total_count: usize) {
        let mut state = self.lock_state();
        state.passed_count += query_count;
        if state.last_draw_time.elapsed() < REDRAW_INTERVAL || state.passed_count == 0 {
            return;
        }
        state.last_draw_time = Instant::now();
        let remaining_ratio =
            total_count.saturating_sub(state.passed_count) as f64 / state.passed_count as f64;
        let remaining_time =
            match (state.start.elapsed().as_secs_f64() * remaining_ratio) as u64 + 1 {
                seconds @ ..120 => format!("{seconds} s"),
                seconds => format!("{} min", seconds / 60),
            };
        let [passed, total] =
            [state.passed_count, total_count].map(|count| count.separate_with_commas());
        draw_line(&format!("{passed} of {total} right so far, about {remaining_time} left..."));
    }
}

/// Shows the progress of a class. Its students are graded in parallel, so only they are counted.
pub fn show_graded_count(graded_count: usize, student_count: usize) {
    draw_line(&format!("{graded_count} of {student_count} done..."));
}

pub fn clear_line() {
    draw_line("");
}

/// Replaces the progress line. A write error is ignored, because the terminal may have closed.
fn draw_line(text: &str) {
    if io::stderr().is_terminal() {
        let mut terminal = anstream::AutoStream::always(io::stderr());
        _ = terminal.write_all(format!("\r\x1b[K{text}").as_bytes());
    }
}
