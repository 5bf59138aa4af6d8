//! Formats one row as a report that fits on a screen.

use thousands::Separable;

use super::{
    Destination,
    excerpt::{
        format_defect, format_excerpt, format_paragraph, skip_leading_warnings, truncate_line,
    },
    fault,
};
use crate::{
    Problem,
    console::message::{self, escape_text, format_count},
    judge::{self, Mistake, Tried},
    render::{self, ProofOptions},
    verify::{
        compile::FallbackDialect,
        decide::{Defect, FailureHint, Fault, Remark, Verified},
        find::{Student, Submission},
        grade::{Details, Outcome, Row, Settings},
    },
};

const SCREEN_HEIGHT: usize = 30;

pub const QUICK_TEST_NOTICE: &str =
    "That was not everything: leave out --quick for the full test.\n";

pub fn get_verdict_name(outcome: &Outcome) -> &'static str {
    match outcome {
        Outcome::Verified(Verified::Passed(_)) => "Passed",
        Outcome::Verified(Verified::Failed(finding)) => finding.name(),
        Outcome::CompileError(_) | Outcome::NoMain(_) => "Compile error",
        Outcome::CannotRun(_) => "Cannot run",
    }
}

/// Puts the name of the row's file or program before `reason`. Unescaped.
pub fn prefix_with_subject(student: &Student, row: &Row, reason: &str) -> String {
    match &student.submission {
        Submission::Command(arguments) => format!("{}: {reason}", arguments[0].display()),
        _ => format!("{}: {reason}", row.name),
    }
}

/// What a checked build found, whether the solution passed or not.
pub fn find_defect(row: &Row) -> Option<&Defect> {
    if let Some(finding) = row.finding() {
        return finding.defect.as_ref();
    }
    row.details.remarks.iter().find_map(|remark| match remark {
        Remark::Defect(defect) => Some(defect),
        _ => None,
    })
}

pub fn format_report(row: &Row, settings: &Settings, destination: Destination) -> String {
    let details = &row.details;
    match &row.outcome {
        Outcome::Verified(Verified::Passed(tried)) => {
            let mut text = format_pass(*tried, settings);
            if let Some(defect) = find_defect(row) {
                let heading =
                    "The answers are right, but only by luck. A checked build found this:";
                text += &format_defect(heading, defect);
            }
            text + &format_run_remarks(details) + &format_build_remarks(row)
        }
        Outcome::Verified(Verified::Failed(finding)) => {
            let mut text = fault::describe_finding(finding, details, settings, destination)
                + &format_build_remarks(row);
            let is_wrong_answer = matches!(finding.fault, Fault::Mistake(Mistake::WrongAnswer(_)));
            if is_wrong_answer && !finding.unread {
                let max_lines = SCREEN_HEIGHT.saturating_sub(text.lines().count() + 1);
                text += &format_proof(settings.problem, &finding.query, max_lines, destination);
            }
            text
        }
        Outcome::CompileError(failure) | Outcome::NoMain(failure) => {
            let diagnostics =
                format_excerpt(skip_leading_warnings(&failure.diagnostics).as_bytes(), 18, 2);
            let advice = String::from_iter(
                failure.advice.iter().map(|line| format!("\n{}\n", escape_text(line))),
            );
            format!("Compile error:\n\n{diagnostics}{advice}{}", format_build_remarks(row))
        }
        Outcome::CannotRun(reason) => format!("Cannot run: {}\n", escape_text(reason)),
    }
}

fn format_pass(tried: Tried, &Settings { problem, is_quick, seed, .. }: &Settings) -> String {
    let runs = format_count(tried.runs as u64, "run", "runs");
    let [listed, random] = [tried.listed, tried.random].map(|count| count.separate_with_commas());
    match judge::sampling(problem) {
        _ if is_quick => format!(
            "Passed a quick test: {listed} chosen {problem} queries, in {runs}.\n{QUICK_TEST_NOTICE}"
        ),
        None => format!("Passed: every one of the {listed} {problem} queries, in {runs}.\n"),
        Some(judge::Sampling { queries, largest, .. }) => format!(
            "Passed: {listed} covering {queries} and {random} random {queries} from seed {seed}, \
             in {runs}.\n\
             No test can try all {queries}: none had over {largest}, and another --seed\n\
             tries others.\n"
        ),
    }
}

fn format_run_remarks(details: &Details) -> String {
    let mut text = String::new();
    let stall_count = details.remarks.iter().filter(|&remark| *remark == Remark::Stall).count();
    if stall_count > 0 {
        let runs = format_count(stall_count as u64, "run", "runs");
        text += &format_paragraph(&format!(
            "{runs} timed out but passed on a second try. Either the machine was busy, or the \
             solution stalls now and then."
        ));
    }

    let failed_only_warm = details.remarks.iter().find_map(|remark| match remark {
        Remark::FailedOnlyWarm(query) => Some(query),
        _ => None,
    });
    if details.remarks.contains(&Remark::WentAfresh) {
        text += &format_paragraph(
            "Its warm runs kept failing, so the rest were cold starts, which are slower.",
        );
    } else if let Some(query) = failed_only_warm {
        text += &format_paragraph(&format!(
            "A warm run failed on {query}, but many cold runs of that passed. Either the warm start \
             was to blame, or the solution fails very rarely."
        ));
    }

    if let Some(stderr) = &details.stderr {
        text += &format!("\nIt wrote to standard error:\n{}", format_excerpt(stderr, 6, 0));
    }
    text
}

fn format_build_remarks(row: &Row) -> String {
    let (mut text, details) = (String::new(), &row.details);
    if row.files.len() > 1 {
        let files: Vec<_> = row.files.iter().map(|path| message::format_path(path)).collect();
        text += &format!("\nIts files: {}\n", files.join(", "));
    }
    if let Some(FallbackDialect { used, default }) = details.fallback_dialect {
        text += &format!(
            "\nIt compiles as {used} but not as {default}: see that your judge offers that.\n"
        );
    }
    for remark in &details.remarks {
        // After `void main`, say, the checked build just exits with another arbitrary status.
        if let Remark::NotChecked(reason) = remark
            && details.hint != Some(FailureHint::NonZeroExitStatus)
        {
            text += &format!("\nIt was not checked for memory errors: {}\n", truncate_line(reason));
        }
    }
    text
}

/// The proof of `query` if it fits in `max_lines`, or else the command that prints it.
fn format_proof(
    problem: Problem,
    query: &str,
    max_lines: usize,
    destination: Destination,
) -> String {
    let colour = destination == Destination::Terminal && message::is_colour_enabled();
    let mut proof = Vec::new();
    let options =
        ProofOptions { colour, how_to_see_all: Some("explain --all"), ..Default::default() };
    let result = render::explain(problem, query.as_bytes(), &mut proof, options);
    match String::from_utf8(proof) {
        Ok(proof) if result.is_ok() && proof.lines().count() <= max_lines => format!("\n{proof}"),
        _ => format!("\nFor the proof, run: prejudge explain {problem} {query}\n"),
    }
}
