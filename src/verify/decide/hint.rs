//! Recognises common causes of a finding, by running its input again and reading the whole output.

use std::io;

use super::{Breakdown, Execution, Fault, Finding, Scope};
use crate::{Problem, Query, judge::Mistake, problem::with_query};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FailureHint {
    /// The solution treats this token, which terminates the input, as a query.
    AnswersEndMark(&'static str),
    /// The answers are correct, but the exit status is not 0.
    NonZeroExitStatus,
    /// The solution reads its input, and prints nothing.
    NoOutput,
}

/// Returns the hint that applies to `finding`, if any. `execute` runs the solution on an input.
pub fn find_hint(
    problem: Problem,
    finding: &Finding,
    execute: impl Fn(&[u8]) -> io::Result<Execution>,
) -> io::Result<Option<FailureHint>> {
    if finding.unread || finding.may_use_a_file || finding.scope == Scope::Chance {
        return Ok(None);
    }
    let mut expected_output = Vec::new();
    crate::filter(Some(problem), finding.input.as_bytes(), &mut expected_output)
        .map_err(io::Error::other)?;
    let end_mark = with_query!(problem, Q => Q::END_MARK);
    let probe = Probe { input: &finding.input, expected_output, end_mark, execute: &execute };

    match &finding.fault {
        Fault::Mistake(Mistake::Missing) if finding.line == 1 => Ok(Some(FailureHint::NoOutput)),
        Fault::Mistake(Mistake::Extra(_)) => probe.diagnose_extra_output(),
        Fault::Breakdown(Breakdown::Crash { status, stderr }) => {
            probe.diagnose_crash(status, stderr)
        }
        _ => Ok(None),
    }
}

/// Runs a solution on a failing input, with and without the input's end mark.
struct Probe<'a> {
    input: &'a str,
    expected_output: Vec<u8>,
    end_mark: Option<&'static str>,
    execute: &'a dyn Fn(&[u8]) -> io::Result<Execution>,
}

impl Probe<'_> {
    fn diagnose_extra_output(&self) -> io::Result<Option<FailureHint>> {
        let token_count = split_tokens(&self.run_with_end_mark()?.stdout).count();
        Ok(match self.run_without_end_mark()? {
            Some(execution) if split_tokens(&execution.stdout).count() < token_count => {
                self.end_mark.map(FailureHint::AnswersEndMark)
            }
            _ => None,
        })
    }

    fn diagnose_crash(&self, status: &str, stderr: &[u8]) -> io::Result<Option<FailureHint>> {
        if !self.has_expected_output(&self.run_with_end_mark()?) {
            return Ok(None);
        }
        let has_exit_code = status.starts_with("exit");
        let is_silent_exit = has_exit_code && stderr.trim_ascii().is_empty();
        if !is_silent_exit
            && let Some(execution) = self.run_without_end_mark()?
            && execution.failure.is_none()
            && self.has_expected_output(&execution)
        {
            return Ok(self.end_mark.map(FailureHint::AnswersEndMark));
        }
        Ok(has_exit_code.then_some(FailureHint::NonZeroExitStatus))
    }

    fn run_with_end_mark(&self) -> io::Result<Execution> {
        (self.execute)(self.input.as_bytes())
    }

    /// Returns `None` if the input has no end mark.
    fn run_without_end_mark(&self) -> io::Result<Option<Execution>> {
        let Some(end_mark) = self.end_mark else { return Ok(None) };
        let Some(input) = self.input.trim_end().strip_suffix(end_mark) else { return Ok(None) };
        (self.execute)(input.as_bytes()).map(Some)
    }

    fn has_expected_output(&self, execution: &Execution) -> bool {
        split_tokens(&execution.stdout).eq(split_tokens(&self.expected_output))
    }
}

fn split_tokens(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split(u8::is_ascii_whitespace).filter(|token| !token.is_empty())
}
