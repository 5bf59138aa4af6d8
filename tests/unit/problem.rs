//! Invariants across problems. Every entry of `Problem::ALL` is tested, so a new problem is too.

use super::Problem;
use crate::{Query, contract::Contract};

/// The listed queries of `Q`, 1,000 random queries, its end mark and its example.
fn list_sample_lines<Q: Contract>() -> Vec<String> {
    let (mut rng, mut generate_query) = (fastrand::Rng::with_seed(1), Q::random());
    let queries = Q::all().into_iter().chain((0..1000).map(|_| generate_query(&mut rng)));
    let fixed_lines = Q::END_MARK.into_iter().chain([Q::EXAMPLE]).map(String::from);
    queries.map(|query| query.to_string()).chain(fixed_lines).collect()
}

/// Otherwise problem detection could answer one problem's file as another problem.
#[test]
fn no_line_is_a_query_of_two_problems() {
    for &problem in Problem::ALL {
        for line in with_query!(problem, Q => list_sample_lines::<Q>()) {
            for &other in Problem::ALL.iter().filter(|&&other| other != problem) {
                let is_query = with_query!(other, Q => Q::parse(line.as_bytes()).is_ok());
                assert!(!is_query, "the line `{line}` of {problem} is a query of {other} too");
            }
        }
    }
}

#[test]
fn each_problem_has_its_own_name_and_example() {
    for &problem in Problem::ALL {
        assert_eq!(problem.name().parse(), Ok(problem));
        assert_eq!(Problem::of(problem.example().as_bytes()), Some(problem));
    }
}
