//! Describes a fault: what happened, on which input, and its likely causes.

use std::{
    io::{self, Write},
    path::PathBuf,
    time::Duration,
};

use thousands::Separable;

use super::{
    Destination,
    excerpt::{format_defect, format_excerpt, format_paragraph},
};
use crate::{
    Problem,
    console::message::{self, format_count},
    judge::{self, Mistake, Token},
    verify::{
        decide::{Breakdown, FailureHint, Fault, Finding, Limits, Scope},
        grade::{Details, Settings},
        run::MAX_FILE_SIZE,
    },
};

/// An input with more queries than this is saved to a file instead.
const MAX_SHOWN_QUERIES: usize = 8;

pub fn describe_finding(
    finding: &Finding,
    details: &Details,
    settings: &Settings,
    destination: Destination,
) -> String {
    let mut text = match finding.time_needed {
        Some(estimated_time) => describe_slowness(estimated_time, settings),
        None => format_heading(finding, details, settings, destination),
    };
    text.extend(explain_stream_use(finding).map(format_paragraph));
    if let Some(defect) = &finding.defect {
        text += &format_defect("A checked build found this on the same input:", defect);
    }
    let unrealistic_query_note = finding.oddity.filter(|_| finding.scope == Scope::Alone);
    let hint = details.hint.map(explain_hint);
    let advice = [hint.as_deref().or(explain_scope(finding)), unrealistic_query_note];
    text.extend(advice.into_iter().flatten().map(format_paragraph));
    // An arbitrary exit status, as after `void main`, is no sign of uninitialised memory.
    if details.hint != Some(FailureHint::NonZeroExitStatus) {
        text += &explain_uninitialised_memory(finding, details);
    }

    if !finding.stderr.trim_ascii().is_empty() {
        let (head_count, tail_count) = if has_wrong_output(finding) { (3, 2) } else { (7, 4) };
        text += &format!(
            "\nIts standard error:\n{}",
            format_excerpt(&finding.stderr, head_count, tail_count)
        );
    }
    text
}

fn format_heading(
    finding: &Finding,
    details: &Details,
    settings: &Settings,
    destination: Destination,
) -> String {
    let Finding { queries: query_count, line, query, expected, .. } = finding;
    let (verdict, found) =
        (finding.name(), describe_actual_result(finding, details, settings.limits));
    let fails_on_every_input = finding.scope == Scope::Always;

    if fails_on_every_input && finding.fault == Fault::Breakdown(Breakdown::TimeOut) {
        // Only one other input was tested, under a short timeout, so this one may be the cause.
        format!(
            "{verdict} on every input tried, such as:\n\n{}\nfound     {found}\n",
            finding.input
        )
    } else if fails_on_every_input && !has_wrong_output(finding) {
        format!("{verdict} on every input tried, so no query is to blame.\n\nfound     {found}\n")
    } else {
        let input = describe_input(finding, settings.problem, destination);
        let location = if *query_count > 1 {
            format!("at        line {line}, {query}\n")
        } else {
            String::new()
        };
        format!("{verdict} on {input}\n{location}expected  '{expected}'\nfound     {found}\n")
    }
}

fn has_wrong_output(finding: &Finding) -> bool {
    matches!(&finding.fault, Fault::Mistake(mistake) if *mistake != Mistake::Missing)
}

/// Returns the text of the `found` line: what the solution did instead of printing the answer.
pub fn describe_actual_result(finding: &Finding, details: &Details, limits: Limits) -> String {
    match &finding.fault {
        Fault::Mistake(Mistake::NotAnAnswer(found)) if *found == Token::from_line(b"") => {
            "a blank line".into()
        }
        Fault::Mistake(Mistake::NotAnAnswer(found)) if found.is_line => {
            format!("{found} on one line")
        }
        Fault::Mistake(Mistake::NotAnAnswer(found)) => match find_homoglyph(&found.to_string()) {
            Some(character) => {
                let code_point = u32::from(character);
                format!("{found}, which is no answer: '{character}' is U+{code_point:04X}")
            }
            None => format!("{found}, which is no answer"),
        },
        Fault::Mistake(Mistake::Extra(found)) => format!("{found} after the last answer"),
        Fault::Mistake(mistake) => mistake.to_string(),
        Fault::Breakdown(Breakdown::Crash { status, .. }) => status.clone(),
        Fault::Breakdown(Breakdown::TimeOut) => {
            format!("still running after {} s", limits.time.as_secs_f64())
        }
        Fault::Breakdown(Breakdown::Flood) if details.exceeded_file_size => {
            format!("a file of its own that reached {} GiB", MAX_FILE_SIZE >> 30)
        }
        Fault::Breakdown(Breakdown::Flood) => {
            format!("over {} MiB of output", Limits::OUTPUT_BYTES >> 20)
        }
        Fault::Breakdown(Breakdown::Memory) => {
            format!(
                "over {} MiB of memory, stack included",
                limits.mebibytes.separate_with_commas()
            )
        }
    }
}

/// Returns the first non-ASCII character of `token`, if `token` also has an ASCII letter or digit.
/// Such a character may be a letter of another alphabet that looks like the expected one.
fn find_homoglyph(token: &str) -> Option<char> {
    if !token.contains(|character: char| character.is_ascii_alphanumeric()) {
        return None;
    }
    token.chars().find(|character| !character.is_ascii())
}

/// Returns the failing input or, if it is too long to show, its location.
fn describe_input(finding: &Finding, problem: Problem, destination: Destination) -> String {
    if finding.queries <= MAX_SHOWN_QUERIES {
        return format!("this input:\n\n{}", finding.input);
    }
    let formatted_count = format_count(finding.queries as u64, "query", "queries");
    if destination == Destination::Record {
        return format!("an input of {formatted_count}, which the field 'input' holds.\n");
    }
    match save_input(&finding.input, problem) {
        Ok(path) => {
            format!("an input of {formatted_count}, saved as:\n\n{}\n", message::format_path(&path))
        }
        Err(error) => format!("an input of {formatted_count}, which could not be saved: {error}\n"),
    }
}

/// Writes `input` to a temporary file that outlives this process, and returns its path.
fn save_input(input: &str, problem: Problem) -> io::Result<PathBuf> {
    let prefix = format!("prejudge-{problem}-");
    let mut file = tempfile::Builder::new().prefix(&prefix).suffix(".in").tempfile()?;
    file.write_all(input.as_bytes())?;
    Ok(file.keep()?.1)
}

fn explain_stream_use(finding: &Finding) -> Option<&'static str> {
    let has_another_cause =
        finding.time_needed.is_some() || finding.defect.is_some() || !finding.stderr.is_empty();
    match (finding.unread, finding.may_use_a_file) {
        (true, true) => Some(
            "It never read its standard input. The usual reasons are freopen, a file such as \
             input.txt, or a missing -DONLINE_JUDGE.",
        ),
        (false, true) => Some(
            "It printed nothing, and its code names a file. Answers go to standard output, not \
             through freopen to a file such as output.txt.",
        ),
        (true, false) if !has_another_cause => Some("It never read its standard input."),
        (_, false) => None,
    }
}

fn explain_hint(hint: FailureHint) -> String {
    match hint {
        FailureHint::AnswersEndMark(end_mark) => {
            format!(
                "It takes {end_mark} for a query. That line only ends the input, and gets no \
                 answer."
            )
        }
        FailureHint::NonZeroExitStatus => {
            "Its answers are right, but a judge takes any status other than 0 for a \
             crash. Look for void main, a return or an exit with another number, or an error after \
             the last answer."
                .into()
        }
        FailureHint::NoOutput => {
            "It read its input and printed nothing at all. If it buffers its output, \
             look for a missing flush."
                .into()
        }
    }
}

/// Returns the advice for the scope of `finding`, or for its wrong line breaks.
fn explain_scope(finding: &Finding) -> Option<&'static str> {
    let mistake = match &finding.fault {
        Fault::Mistake(mistake) => Some(mistake),
        Fault::Breakdown(_) => None,
    };
    if matches!(mistake, Some(Mistake::NotAnAnswer(found)) if found.is_line) {
        return Some("Each answer goes on a line of its own, with no blank lines between them.");
    }
    Some(match finding.scope {
        _ if finding.unread || finding.reads_unset_memory => return None,
        // For any other fault, the heading already says that every input fails.
        Scope::Always if has_wrong_output(finding) => {
            "Every other input tried fails in the same way."
        }
        Scope::Chance => {
            "The same input passed on another run, so the solution is not deterministic. Look for \
             unset memory, the order of a set, or a file that runs share (try --jobs 1)."
        }
        Scope::Together if mistake == Some(&Mistake::Missing) => {
            "That query passes alone, so the solution stops reading too soon."
        }
        Scope::Together if matches!(mistake, Some(Mistake::NotAnAnswer(_) | Mistake::Extra(_))) => {
            "That query passes alone, so look at what else is printed when there are several."
        }
        Scope::Together if finding.queries > MAX_SHOWN_QUERIES => {
            "That query passes alone, and the fault takes many in one run. Look for an array or a \
             buffer of a fixed size, or for something that grows with each case."
        }
        Scope::Together => "That query passes alone, so state leaks from one case to the next.",
        _ => return None,
    })
}

/// Whether the plain build fails the input deterministically, while a checked build passes it.
pub fn fails_only_in_plain_build(finding: &Finding) -> bool {
    finding.passes_checked && finding.scope != Scope::Chance
}

fn explain_uninitialised_memory(finding: &Finding, details: &Details) -> String {
    if finding.reads_unset_memory {
        format_paragraph(
            "The answer depends on unset memory: it is right when that holds zeros, and not when \
             it holds other bytes. Look for a variable or part of an array that is read before it \
             is set.",
        )
    } else if fails_only_in_plain_build(finding)
        && let Some(command) = &details.build_command
    {
        let advice = format_paragraph(
            "A checked build, which fills unset memory and does not optimise, gets this input \
             right, and so may your own. Look for unset memory, or for other undefined behaviour. \
             The build that fails is:",
        );
        format!("{advice}  {}\n", message::escape_text(command))
    } else {
        String::new()
    }
}

fn describe_slowness(estimated_time: Duration, settings: &Settings) -> String {
    let formatted_count =
        format_count(judge::queries_per_file(settings.problem) as u64, "query", "queries");
    format!(
        "Time-out: the solution is slow rather than stuck.\n\
         A run of {formatted_count} would take it roughly {:.1} s, and the limit is {} s.\n\
         To check its answers all the same, use --timeout {}\n",
        estimated_time.as_secs_f64(),
        settings.limits.time.as_secs_f64(),
        suggest_timeout(estimated_time),
    )
}

/// Returns twice `estimated_time`, as a margin for system load, in seconds rounded up to one
/// significant figure.
pub fn suggest_timeout(estimated_time: Duration) -> u128 {
    let seconds = estimated_time.as_millis().saturating_mul(2).div_ceil(1000).max(1);
    seconds.next_multiple_of(10u128.pow(seconds.ilog10()))
}
