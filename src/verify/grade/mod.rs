//! Grades several students at a time, and reports their grades in order.

mod grader;
mod row;
mod settings;
mod solution;
mod submission;

use std::{
    collections::BTreeMap,
    num::NonZero,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
};

use self::grader::Grader;
pub use self::{
    row::{Details, Grade, Outcome, Row},
    settings::{Event, Listener, Settings},
};
use super::{compile::BuildContext, decide::ExecutionLock, find::Class, run::CancellationPipe};
use crate::threads;

pub fn grade_students(
    class: &Class,
    settings: &Settings,
    cancellation: &CancellationPipe,
    listener: &dyn Listener,
) -> anyhow::Result<()> {
    let students = &class.students;
    // A compiler cannot use many cores, so each student gets one job until few students are left.
    let remaining_count = AtomicUsize::new(students.len());
    let at_least_one = |count| NonZero::new(count).unwrap_or(NonZero::<usize>::MIN);
    let grader = Grader {
        settings,
        context: &BuildContext::new(class, settings.limits, cancellation),
        cancellation,
        listener,
        execution_lock: ExecutionLock::default(),
        get_job_count: &|| {
            at_least_one(settings.job_count.get() / at_least_one(remaining_count.load(Relaxed)))
        },
    };

    // The index of the next student to report, and the grades that have finished before their turn.
    let reorder_buffer = Mutex::new((0, BTreeMap::new()));
    let report_in_order = |index, grade| {
        let (next_index, pending) =
            &mut *reorder_buffer.lock().unwrap_or_else(PoisonError::into_inner);
        pending.insert(index, grade);
        while let Some(grade) = pending.remove(next_index) {
            listener.handle_grade(&students[*next_index], &grade)?;
            *next_index += 1;
        }
        listener.handle_event(Event::Graded(*next_index + pending.len()));
        anyhow::Ok(())
    };

    let next_index = AtomicUsize::new(0);
    let results =
        threads::run_in_parallel(settings.job_count.min(at_least_one(students.len())), || {
            loop {
                let index = next_index.fetch_add(1, Relaxed);
                let Some(student) = students.get(index) else { return Ok(()) };
                let grade = submission::grade_submission(&grader, student);
                if cancellation.is_cancelled() {
                    return Ok(());
                }
                remaining_count.fetch_sub(1, Relaxed);
                report_in_order(index, grade)
                    .inspect_err(|_| next_index.store(students.len(), Relaxed))?;
            }
        });
    results.into_iter().collect()
}
