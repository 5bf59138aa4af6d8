//! The cause that `verify` reports for a failure of a mock solution.

use std::{
    assert_matches,
    collections::HashMap,
    sync::{
        Barrier,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use prejudge::{
    Problem,
    judge::{Scope, Verified},
};

use super::mock::{HANG_SECONDS, MockSolution, TIMEOUT, expect_finding, verify_mock};

#[test]
fn slow_solution_gets_an_estimate_of_its_run_time() {
    let cost_functions: [fn(f64) -> f64; 6] = [
        |query_count| 0.012 * query_count,
        |query_count| 0.5 * query_count,
        |query_count| 6.0 * query_count,
        |query_count| 8.0 + 0.01 * query_count,
        |query_count| 15.0 + 0.1 * query_count,
        |_| 15.0,
    ];
    for compute_cost in cost_functions {
        let result =
            expect_finding(Problem::Pentomino, |_, queries, _| compute_cost(queries.len() as f64));
        assert_eq!(result.scope, Scope::Slowness, "{}", compute_cost(1000.0));
        let ratio = result.time_needed.unwrap().as_secs_f64() / compute_cost(1000.0);
        assert!((0.9..1.2).contains(&ratio), "{ratio} of {}", compute_cost(1000.0));
    }
    // The estimate is linear, so it is too low for a quadratic cost, but it still exceeds the
    // timeout.
    let quadratic_result =
        expect_finding(Problem::Pentomino, |_, queries, _| 1e-4 * queries.len().pow(2) as f64);
    assert!(quadratic_result.time_needed > Some(2 * TIMEOUT));
    let result = expect_finding(Problem::Mahjong, |_, _, _| 15.0);
    assert_eq!(result.time_needed, Some(Duration::from_secs(15)));
}

#[test]
fn hang_is_attributed_to_its_query_despite_slow_runs() {
    for (startup_seconds, query_seconds) in [(0.001, 0.0), (7.0, 0.0), (0.0, 0.009)] {
        for hanging_query in ["FL NW", "ZZ YX", "FF FI"] {
            let result = expect_finding(Problem::Pentomino, |_, queries, _| {
                if queries.contains(&hanging_query) {
                    HANG_SECONDS
                } else {
                    startup_seconds + query_seconds * queries.len() as f64
                }
            });
            // If the first run hangs, only one other input is tried, with a one-second timeout.
            let expected_scope = if (startup_seconds, hanging_query) == (7.0, "FF FI") {
                Scope::Always
            } else {
                Scope::Alone
            };
            assert_eq!((result.scope, result.input.trim()), (expected_scope, hanging_query));
        }
    }
    assert_eq!(expect_finding(Problem::Blackjack, |_, _, _| HANG_SECONDS).scope, Scope::Always);
}

#[test]
fn transient_stalls_do_not_fail_a_solution() {
    for &problem in Problem::ALL {
        for stalled_run in [0, 5] {
            let verdict =
                verify_mock(
                    problem,
                    2,
                    |run_index, _, _| if run_index == stalled_run { HANG_SECONDS } else { 0.1 },
                );
            assert_matches!(verdict, Verified::Passed(_));
        }
    }
    let periodic_verdict =
        verify_mock(
            Problem::Mahjong,
            1,
            |run_index, _, _| if run_index % 100 == 9 { HANG_SECONDS } else { 0.1 },
        );
    assert_matches!(periodic_verdict, Verified::Passed(_));
}

#[test]
fn stall_during_shrinking_does_not_hide_the_failure() {
    let stall_count = AtomicUsize::new(0);
    let result = expect_finding(Problem::Pentomino, |_, queries, answers| {
        if queries.len() == 16 {
            answers.pop();
        }
        // The run of 16 queries stalls, and so does the run of its first subset.
        let should_stall = match (stall_count.load(Relaxed), queries.len()) {
            (0, 16) | (1, 1) => stall_count.fetch_add(1, Relaxed) < 2,
            _ => false,
        };
        if should_stall { HANG_SECONDS } else { 0.0 }
    });
    assert_eq!(
        (result.name(), result.queries, stall_count.into_inner()),
        ("Missing output", 16, 2)
    );
}

#[test]
fn solution_that_times_out_only_under_concurrency_passes() {
    let (running_count, concurrent_runs) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let start_barrier = Barrier::new(8);
    let verdict = verify_mock(Problem::Pentomino, 8, |run_index, _, _| {
        let other_count = running_count.fetch_add(1, Relaxed);
        if run_index < 8 {
            start_barrier.wait();
        }
        running_count.fetch_sub(1, Relaxed);
        concurrent_runs.fetch_add(usize::from(other_count > 0), Relaxed);
        if other_count > 0 { HANG_SECONDS } else { 4.0 }
    });
    assert_matches!(verdict, Verified::Passed(_));
    assert!(concurrent_runs.into_inner() >= 7);
}

#[test]
fn infinite_loop_is_reported_within_two_timeouts() {
    let cases = [
        (Problem::Pentomino, "ZZ YX"),
        (Problem::Mahjong, "9s 7s 7p"),
        (Problem::Blackjack, "AAAAA"),
    ];
    for (problem, prefix) in cases {
        for hanging_prefix in ["", prefix] {
            let is_hanging = |query: &&str| query.starts_with(hanging_prefix);
            let solution =
                MockSolution::new(
                    |_, queries, _| if queries.iter().any(is_hanging) { HANG_SECONDS } else { 0.0 },
                );
            let Verified::Failed(finding) = solution.verify(problem, 1) else {
                panic!("{hanging_prefix}")
            };
            assert_eq!((finding.name(), finding.queries), ("Time-out", 1));
            assert!(
                finding.query.starts_with(hanging_prefix)
                    && *solution.total_time.lock().unwrap() < 2 * TIMEOUT
            );
        }
    }
}

#[test]
fn hang_that_needs_many_queries_is_not_reported_as_slowness() {
    let result =
        expect_finding(
            Problem::Pentomino,
            |_, queries, _| if queries.len() > 100 { HANG_SECONDS } else { 0.01 },
        );
    assert_eq!((result.scope, result.time_needed), (Scope::Together, None));
    assert!(result.queries < 110, "{}", result.queries);
}

#[test]
fn unreproducible_failure_has_chance_scope() {
    for &problem in Problem::ALL {
        for period in [3, 1000] {
            let result = expect_finding(problem, |run_index, _, answers| {
                answers.truncate(if run_index % period == 2 { 0 } else { usize::MAX });
                0.0
            });
            assert_eq!(result.scope, Scope::Chance);
        }
    }
}

#[test]
fn cache_bug_is_shrunk_to_two_queries() {
    fn sort_letters(text: &str) -> String {
        let mut letters: Vec<char> = text.chars().collect();
        letters.sort_unstable();
        letters.into_iter().collect()
    }
    // Each case is the cache's key function, and whether a cache hit always answers YES.
    type KeyFunction = fn(&str) -> String;
    let caches: [(KeyFunction, bool); 3] = [
        (|query| query.into(), true),
        (|query| sort_letters(&query[..2]) + &sort_letters(&query[3..]), true),
        (sort_letters, false),
    ];
    for (make_key, hit_answers_yes) in caches {
        let result = expect_finding(Problem::Pentomino, |_, queries, answers| {
            let mut cache = HashMap::new();
            for (query, answer) in queries.iter().zip(answers) {
                let hit = cache.insert(make_key(query), *answer);
                *answer =
                    hit.map_or(*answer, |cached| if hit_answers_yes { "YES" } else { cached });
            }
            0.0
        });
        assert_eq!((result.scope, result.queries), (Scope::Together, 2));
    }
}

#[test]
fn wrong_answer_of_a_slow_solution_is_found_within_few_queries() {
    let query_count = AtomicUsize::new(0);
    let result = expect_finding(Problem::Pentomino, |_, queries, answers| {
        query_count.fetch_add(queries.len(), Relaxed);
        for (query, answer) in queries.iter().zip(answers) {
            *answer = crate::oracle::pentomino::solve_pairing(query, "never-flips");
        }
        0.5 * queries.len() as f64
    });
    assert_eq!(result.scope, Scope::Alone);
    assert!(query_count.into_inner() < 40);
}
