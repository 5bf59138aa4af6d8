//! Selects the queries of a plan that are repeated under a new hash seed, or on a checked build.

use crate::{
    Answer,
    contract::Contract,
    judge::{
        generate::max_queries_per_file,
        plan::{BATCH_GROWTH_FACTOR, Batch, Coverage, Plan},
    },
};

/// How many representative queries a checked build runs, unless the problem has curated queries.
const MAX_CHECKED_QUERIES: usize = 150;
/// A checked run costs as much as a dozen plain ones, so a quick test makes only this many.
const MAX_QUICK_CHECKED_RUNS: usize = 48;
const MAX_RESEEDED_RUNS: usize = 24;

/// Returns one batch for each of the first representative queries that have the rarest answer. The
/// plan has few queries of their kinds, so it would otherwise test them under few hash seeds.
pub fn select_reseeded_batches<Q: Contract>(plan: &Plan<Q>) -> Vec<Batch<Q>> {
    let queries = filter_by_rarest_answer(&plan.representatives);
    build_repeat_batches(
        queries.into_iter().take(MAX_RESEEDED_RUNS).map(|query| vec![query.clone()]),
    )
}

/// Returns the `queries` that have the least frequent of the answers that occur among them.
fn filter_by_rarest_answer<Q: Contract>(queries: &[Q]) -> Vec<&Q> {
    let mut groups = vec![Vec::new(); Q::Answer::WORDS.len()];
    for query in queries {
        groups[query.answer().index()].push(query);
    }
    groups.into_iter().filter(|group| !group.is_empty()).min_by_key(Vec::len).unwrap_or_default()
}

/// Returns the batches for a checked build, in increasing size. The last is a file of the maximum
/// size, sampled from the whole plan, which exposes undersized buffers.
pub fn select_checked_batches<Q: Contract>(plan: &Plan<Q>) -> Vec<Batch<Q>> {
    let mut selected = Q::curated_queries();
    if Q::ONE_PER_FILE && plan.coverage == Coverage::Quick {
        selected = plan.representatives.iter().take(MAX_QUICK_CHECKED_RUNS).cloned().collect();
    } else if selected.is_empty() {
        selected = plan.representatives.iter().take(MAX_CHECKED_QUERIES).cloned().collect();
    }
    let max_batch_size = max_queries_per_file::<Q>();
    let mut inputs = Vec::new();
    let (mut remaining, mut batch_size) = (&selected[..], 1);
    while !remaining.is_empty() {
        let (queries, rest) = remaining.split_at(batch_size.min(remaining.len()));
        inputs.push(queries.to_vec());
        (remaining, batch_size) = (rest, max_batch_size.min(batch_size * BATCH_GROWTH_FACTOR));
    }
    let all_queries: Vec<&Q> = plan.batches.iter().flat_map(|batch| &batch.queries).collect();
    let stride = (all_queries.len() / max_batch_size).max(1);
    inputs.push(all_queries.into_iter().step_by(stride).take(max_batch_size).cloned().collect());
    build_repeat_batches(inputs)
}

/// Makes a batch of each of `inputs`. Their queries are repeats, so none counts as new.
fn build_repeat_batches<Q>(inputs: impl IntoIterator<Item = Vec<Q>>) -> Vec<Batch<Q>> {
    let build_batch = |(index, queries)| Batch { index, queries, new_query_count: 0 };
    inputs.into_iter().enumerate().map(build_batch).collect()
}
