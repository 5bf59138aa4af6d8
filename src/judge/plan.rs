//! Plans the tests of `verify` and `package`, in the order most likely to expose a fault early.

use std::collections::{HashMap, VecDeque};

use fastrand::Rng;

use super::generate::{Selection, max_queries_per_file, select_queries};
use crate::{
    Answer, Problem,
    contract::{Contract, Sampling},
    problem::with_query,
};

/// The number of random queries after the covering set of a problem with infinitely many queries.
const RANDOM_QUERY_COUNT: usize = 20_000;
/// The size ratio of consecutive batches, up to a full file. Small batches come first, so that a
/// slow solution's wrong answer is found before it times out.
pub const BATCH_GROWTH_FACTOR: usize = 4;

/// The batches that repeat queries: each one's index, and how many queries it asks three times.
const REPEATING_BATCHES: [(usize, usize); 4] = [(3, 16), (7, 333), (8, 333), (9, 333)];
/// The maximum number of queries of one class in the repeating batches.
const MAX_QUERIES_PER_CLASS: usize = 8;

/// The amount of testing that a solution received.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tried {
    /// The number of queries from [`Selection::All`]. [`verify_quick`](super::verify_quick) uses
    /// only one of each class.
    pub listed: usize,
    /// The number of random queries. It is zero unless the problem has infinitely many queries.
    pub random: usize,
    /// The number of input files that contained the queries.
    pub runs: usize,
}

/// How many queries a plan tests. Each variant includes the previous one.
#[derive(Clone, Copy, PartialEq)]
pub enum Coverage {
    /// One query of each class, and the repeating batches.
    Quick,
    Listed,
    WithRandom,
}

pub struct Plan<Q> {
    pub batches: Vec<Batch<Q>>,
    /// One query of each class, ordered round-robin by answer.
    pub representatives: Vec<Q>,
    pub tried: Tried,
    pub coverage: Coverage,
}

/// The queries of one run.
pub struct Batch<Q> {
    /// The batch's index in its list.
    pub index: usize,
    pub queries: Vec<Q>,
    /// The number of `queries` that count as progress, which excludes repeats.
    pub new_query_count: usize,
}

impl<Q: Contract> Plan<Q> {
    pub fn new(seed: u64, coverage: Coverage) -> Plan<Q> {
        let mut rng = Rng::with_seed(seed);
        let all_queries = list_shuffled_queries::<Q>(&mut rng);
        let (realistic, unrealistic) =
            all_queries.into_iter().partition(|query| query.explain_if_unrealistic().is_none());

        let mut classes = QueriesByClass::new();
        let (mut planned_queries, mut representatives) = (Vec::new(), Vec::new());
        for group in [realistic, unrealistic] {
            let (group_representatives, others) = partition_representatives(group, &mut classes);
            representatives.extend_from_slice(&group_representatives);
            planned_queries.extend(group_representatives);
            if coverage != Coverage::Quick {
                planned_queries.extend(others);
            }
        }

        let has_random = Q::SAMPLING.is_some() && coverage == Coverage::WithRandom;
        let random = if has_random { RANDOM_QUERY_COUNT } else { 0 };
        let mut tried = Tried { listed: planned_queries.len(), random, runs: 0 };
        planned_queries.extend(select_queries::<Q>(Selection::Random { count: random, seed }));

        let queries_to_repeat = representatives
            .iter()
            .flat_map(|representative| &classes[&representative.class()])
            .cloned();
        let batches = split_into_batches(planned_queries, queries_to_repeat, &mut rng);
        tried.runs = batches.len();
        Plan { batches, representatives, tried, coverage }
    }

    /// Returns the number of distinct queries in `batch` and all earlier batches.
    pub fn count_queries_through(&self, batch: &Batch<Q>) -> usize {
        let earlier_batches = self.batches.iter().take_while(|other| other.index <= batch.index);
        earlier_batches.map(|other| other.new_query_count).sum()
    }
}

/// Returns how [`verify`](super::verify) samples the queries of `problem`, or `None` if it tests
/// all.
pub fn sampling(problem: Problem) -> Option<Sampling> {
    with_query!(problem, Q => Q::SAMPLING)
}

/// Returns the batches that `verify` runs, without the random queries.
pub fn plan_listed_runs<Q: Contract>() -> Vec<Vec<Q>> {
    Plan::new(1, Coverage::Listed).batches.into_iter().map(|batch| batch.queries).collect()
}

/// Maps each class ID to a few of its queries, all of which a real game could ask.
type QueriesByClass<Q> = HashMap<u64, Vec<Q>>;

/// Returns [`Contract::all`], shuffled if it is exhaustive. The first query with each answer is the
/// simplest, so it is moved to the front instead.
fn list_shuffled_queries<Q: Contract>(rng: &mut Rng) -> Vec<Q> {
    let mut all = Q::all();
    if Q::SAMPLING.is_none() {
        let mut unshuffled_count = 0;
        for answer in 0..Q::Answer::WORDS.len() {
            if let Some(index) = all.iter().position(|query| query.answer().index() == answer) {
                all[unshuffled_count..=index].rotate_right(1);
                unshuffled_count += 1;
            }
        }
        rng.shuffle(&mut all[unshuffled_count..]);
    }
    all
}

/// Partitions `queries` into the first query of each class not yet in `classes`, and all others.
/// The first group is ordered round-robin by answer, so that rare answers come early.
fn partition_representatives<Q: Contract>(
    queries: Vec<Q>,
    classes: &mut QueriesByClass<Q>,
) -> (Vec<Q>, Vec<Q>) {
    let mut representatives_by_answer = vec![VecDeque::new(); Q::Answer::WORDS.len()];
    let mut others = Vec::new();
    for query in queries {
        let class = query.class();
        let is_first = !classes.contains_key(&class);
        let members = classes.entry(class).or_default();
        if members.len() < MAX_QUERIES_PER_CLASS && query.explain_if_unrealistic().is_none() {
            members.push(query.clone());
        }
        if is_first {
            representatives_by_answer[query.answer().index()].push_back(query);
        } else {
            others.push(query);
        }
    }
    let mut representatives = Vec::new();
    while representatives_by_answer.iter().any(|queue| !queue.is_empty()) {
        representatives
            .extend(representatives_by_answer.iter_mut().filter_map(VecDeque::pop_front));
    }
    (representatives, others)
}

fn split_into_batches<Q: Contract>(
    queries: Vec<Q>,
    mut queries_to_repeat: impl Iterator<Item = Q>,
    rng: &mut Rng,
) -> Vec<Batch<Q>> {
    let mut remaining = queries.into_iter();
    let (mut batches, mut batch_size) = (Vec::new(), 1);
    while remaining.len() > 0 {
        let index = batches.len();
        let repeat_spec =
            REPEATING_BATCHES.iter().find(|&&(repeat_index, _)| repeat_index == index);
        if let Some(&(_, count)) = repeat_spec
            && !Q::ONE_PER_FILE
        {
            let queries = repeat_three_times(queries_to_repeat.by_ref().take(count).collect(), rng);
            batches.push(Batch { index, queries, new_query_count: 0 });
        } else {
            let queries: Vec<Q> = remaining.by_ref().take(batch_size).collect();
            batches.push(Batch { index, new_query_count: queries.len(), queries });
            batch_size = max_queries_per_file::<Q>().min(batch_size * BATCH_GROWTH_FACTOR);
        }
    }
    batches.retain(|batch| !batch.queries.is_empty());
    batches
}

/// Returns `queries` once, and then each twice in a row in shuffled order, to expose a faulty
/// cache.
fn repeat_three_times<Q: Clone>(mut queries: Vec<Q>, rng: &mut Rng) -> Vec<Q> {
    let mut repeats = queries.clone();
    rng.shuffle(&mut repeats);
    queries.extend(repeats.into_iter().flat_map(|query| [query.clone(), query]));
    queries
}
