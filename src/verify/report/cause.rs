//! Summarises a row's verdict in one line, for a table or a record.

use std::path::{MAIN_SEPARATOR, Path};

use super::{fault, text};
use crate::verify::{
    compile::CompileFailure,
    decide::{Breakdown, Defect, FailureHint, Fault, Finding, Remark, Scope, Verified},
    grade::{Outcome, Row},
    paths::{make_absolute, make_relative, parent_directory},
    pattern::regex,
};

/// Why `row` got its verdict, or the warnings that it passed with. Unescaped.
pub fn format_cause(row: &Row) -> String {
    let with_advice = |error: &str, failure: &CompileFailure| {
        parenthesize([error.into()].into_iter().chain(failure.advice.clone()).collect())
    };
    match &row.outcome {
        Outcome::Verified(Verified::Passed(_)) => parenthesize(list_warnings(row)),
        Outcome::Verified(Verified::Failed(finding)) => summarize_finding(row, finding),
        Outcome::CompileError(failure) => {
            // The row's name shows the directory already.
            let directory = &row.name[..row.name.rfind(MAIN_SEPARATOR).map_or(0, |end| end + 1)];
            with_advice(find_first_error(&failure.diagnostics).trim_prefix(directory), failure)
        }
        Outcome::NoMain(failure) => with_advice("it has no main function", failure),
        Outcome::CannotRun(reason) => format!("({reason})"),
    }
}

fn parenthesize(clauses: Vec<String>) -> String {
    if clauses.is_empty() { String::new() } else { format!("({})", clauses.join("; ")) }
}

fn list_warnings(row: &Row) -> Vec<String> {
    let remarks = &row.details.remarks;
    let is_unchecked = remarks.iter().any(|remark| matches!(remark, Remark::NotChecked(_)));
    let warnings = [
        text::find_defect(row).map(|defect| summarize_defect(row, defect)),
        row.details.fallback_dialect.map(|dialect| format!("only as {}", dialect.used)),
        is_unchecked.then(|| "not checked for memory errors".into()),
        remarks.contains(&Remark::WentAfresh).then(|| "fell back to cold starts".into()),
        remarks
            .contains(&Remark::Stall)
            .then(|| "a run stalled, and passed on a second try".into()),
    ];
    warnings.into_iter().flatten().collect()
}

fn summarize_finding(row: &Row, finding: &Finding) -> String {
    if let Some(needed) = finding.time_needed {
        return format!("(slow: it needs --timeout {})", fault::suggest_timeout(needed));
    }
    let query = &finding.query;
    let trigger = match finding.scope {
        Scope::Always => "every input".into(),
        Scope::Chance => format!("{query}, not every time"),
        Scope::Together => format!("{query}, in a run of {}", finding.queries),
        _ => query.clone(),
    };
    let exception = find_exception(&finding.stderr)
        .filter(|_| matches!(finding.fault, Fault::Breakdown(Breakdown::Crash { .. })));
    let reason = match row.details.hint {
        Some(FailureHint::AnswersEndMark(mark)) => Some(format!("it takes {mark} for a query")),
        _ => finding.defect.as_ref().map(|defect| summarize_defect(row, defect)).or(exception),
    };
    let hint = match row.details.hint {
        Some(FailureHint::NonZeroExitStatus) => Some("right answers, but a status other than 0"),
        Some(FailureHint::NoOutput) => Some("it printed nothing; it may not flush"),
        _ if finding.unread => Some("it never read its standard input"),
        _ if finding.may_use_a_file => Some("it may write to a file"),
        _ if fault::fails_only_in_plain_build(finding) => {
            Some("look for unset memory: a checked build gets this right")
        }
        _ => None,
    };
    match reason.as_deref().or(hint) {
        Some(reason) => format!("{trigger} ({reason})"),
        None => trigger,
    }
}

/// Gives the defect's file by its path from the directory of the row's entry point.
fn summarize_defect(row: &Row, Defect { what, place: location, .. }: &Defect) -> String {
    let Some(location) = location else { return what.clone() };
    let directory = make_absolute(parent_directory(Path::new(&row.name)));
    let path = make_relative(&directory, &make_absolute(&location.file));
    format!("{}:{}: {what}", path.display(), location.number)
}

/// The first error of a compiler or a linker, in one line.
pub(super) fn find_first_error(diagnostics: &str) -> String {
    let link_error = regex!(
        r#"(?:undefined reference to|multiple definition of|undefined symbol:) [^;\n]*|".*", referenced from"#
    );
    let java_symbol_error = regex!(r"(?m)^(.*cannot find symbol)\n(?:.*\n){2}\s*symbol: +(.*)");
    let error = regex!(r"(?m)^(?:(?:.*: )?(?:fatal )?error[:\[]|\w*Error\b).*");

    if let Some(found) = link_error.find(diagnostics) {
        return found.as_str().into();
    }
    let first_line = diagnostics.lines().next().unwrap_or_default();
    let line = error.find(diagnostics).map_or(first_line, |line| line.as_str());
    match java_symbol_error.captures(diagnostics).filter(|groups| &groups[1] == line) {
        Some(groups) => format!("{line}: {}", &groups[2]),
        None => line.into(),
    }
}

/// The line of a crash's `stderr` that names the exception or the panic.
pub(super) fn find_exception(stderr: &[u8]) -> Option<String> {
    let stderr = String::from_utf8_lossy(stderr);
    let patterns = [
        regex!(r#"Exception in thread "[^"]*" (.*)"#),
        regex!(r"panicked at .*\n(.*)"),
        regex!(r"(memory allocation of \d+ bytes failed)"),
        regex!(r"terminate called after throwing an instance of '(.*)'"),
    ];
    let exception =
        patterns.iter().find_map(|pattern| Some(pattern.captures(&stderr)?.get(1)?.as_str()));
    // Python's exception follows its traceback, and most programs print their fatal error last.
    exception.or(stderr.trim().lines().last()).map(|line| line.trim().into())
}
