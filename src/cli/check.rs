//! The `prejudge check` command, in the testlib and Kattis protocols.

use std::{
    fs,
    io::{self, Read},
    path::{Path, PathBuf},
    process::ExitCode,
};

use anyhow::{Context, bail};

use super::{
    protocol::{
        EXIT_JURY_ERROR, EXIT_KATTIS_ACCEPTED, EXIT_KATTIS_REJECTED, JudgeArgs, Protocol,
        open_file, report_jury_error,
    },
    threads::choose_thread_count,
};
use crate::{
    Problem,
    console::message::{self, format_count},
    judge::{self, Blanks, Checked, Comparison, Mistake},
};

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  prejudge check pentomino 001.in 001.out 001.ans
  prejudge check pentomino --protocol kattis 001.in 001.ans feedback < 001.out

Exit status: testlib 0 ok, 1 wrong answer, 2 wrong output format;
kattis 42 accepted, 43 rejected. In both, 3 is the jury's own fault.")]
pub struct Args {
    #[command(flatten)]
    judge_args: JudgeArgs,
    /// testlib: INPUT OUTPUT ANSWER [REPORT [-appes]]
    /// kattis:  INPUT ANSWER FEEDBACK_DIR [FLAGS] < OUTPUT
    #[arg(required = true, allow_hyphen_values = true, verbatim_doc_comment)]
    #[allow(rustdoc::broken_intra_doc_links, reason = "help text")]
    args: Vec<PathBuf>,
}

pub fn run(Args { judge_args, args }: Args) -> ExitCode {
    let args = remove_group_options(args);
    let exit_code = match judge_args.protocol {
        Protocol::Testlib => check_testlib(judge_args.problem, &args),
        Protocol::Kattis => check_kattis(judge_args.problem, &args),
    };
    match exit_code {
        Ok(exit_code) => ExitCode::from(exit_code),
        Err(error) => report_jury_error(format_args!("{error:#}")),
    }
}

/// Removes `--testset NAME` and `--group NAME`, which testlib accepts at any position.
fn remove_group_options(args: Vec<PathBuf>) -> Vec<PathBuf> {
    let (mut args, mut kept_args) = (args.into_iter(), Vec::new());
    while let Some(arg) = args.next() {
        let is_option = matches!(arg.to_str(), Some("--testset" | "--group"));
        let option_value = if is_option { args.next() } else { None };
        if option_value.is_none() {
            kept_args.push(arg);
        }
    }
    kept_args
}

/// A testlib verdict: its exit code, its label on standard error, and its name in the XML report.
struct Verdict(u8, &'static str, &'static str);

const OK: Verdict = Verdict(0, "ok", "accepted");
const WRONG_ANSWER: Verdict = Verdict(1, "wrong answer", "wrong-answer");
const WRONG_FORMAT: Verdict = Verdict(2, "wrong output format", "presentation-error");
const JURY_ERROR: Verdict = Verdict(EXIT_JURY_ERROR, "FAIL", "fail");

fn check_testlib(problem: Problem, args: &[PathBuf]) -> anyhow::Result<u8> {
    let (input, output, answers, report, is_xml) = match args {
        [input, output, answers] => (input, output, answers, None, false),
        [input, output, answers, report] => (input, output, answers, Some(report), false),
        [input, output, answers, report, flag]
            if flag.as_os_str().eq_ignore_ascii_case("-appes") =>
        {
            (input, output, answers, Some(report), true)
        }
        _ => bail!("expected the arguments INPUT OUTPUT ANSWER [REPORT [-appes]]"),
    };
    let (Verdict(exit_code, label, outcome), reason) =
        compute_testlib_verdict(problem, input, output, answers)
            .unwrap_or_else(|error| (JURY_ERROR, format!("{error:#}")));
    if let Some(report) = report {
        let text = if is_xml { format_xml_report(outcome, &reason) } else { reason.clone() };
        write_report(report, &text)?;
    }
    message::write_stderr(format_args!("{label} {reason}"));
    Ok(exit_code)
}

fn compute_testlib_verdict(
    problem: Problem,
    input: &Path,
    output: &Path,
    answers: &Path,
) -> anyhow::Result<(Verdict, String)> {
    let (mut input, mut answers) = (open_file(input)?, open_file(answers)?);
    let comparison = Comparison { ignore_case: false, skip_mark: true };
    let thread_count = choose_thread_count(&input);
    // The jury's files are checked even if the output is missing, because their errors take
    // precedence.
    let mut output = open_file(output);
    let actual: &mut (dyn Read + Send) = match &mut output {
        Ok(file) => file,
        Err(_) => &mut io::empty(),
    };
    let files = [&mut input, actual, &mut answers];
    let checked = judge::check_with(problem, files, comparison, Blanks::Testlib, thread_count)?;
    // As in testlib, a missing output file is the solution's fault.
    if let Err(error) = output {
        return Ok((WRONG_FORMAT, format!("{error:#}")));
    }
    Ok(match checked {
        Checked::Accepted(count) => (OK, format_count(count, "answer", "answers")),
        Checked::Rejected(rejection) => match rejection.mistake {
            Mistake::WrongAnswer(_) | Mistake::WrongCase(_) => {
                (WRONG_ANSWER, rejection.to_string())
            }
            _ => (WRONG_FORMAT, rejection.to_string()),
        },
    })
}

/// Formats the report that `-appes` requests. Non-ASCII characters are escaped, so the text is
/// valid in the encoding that testlib declares.
fn format_xml_report(outcome: &str, reason: &str) -> String {
    let escape_character = |character: char| match character {
        ' '..='~' if !matches!(character, '&' | '<' | '>') => character.to_string(),
        _ => format!("&#{};", u32::from(character)),
    };
    let text: String = reason.chars().map(escape_character).collect();
    let declaration = r#"<?xml version="1.0" encoding="windows-1251"?>"#;
    format!("{declaration}<result outcome = \"{outcome}\">{text}</result>\n")
}

fn check_kattis(problem: Problem, args: &[PathBuf]) -> anyhow::Result<u8> {
    let [input, answers, feedback_directory, flags @ ..] = args else {
        bail!("expected the arguments INPUT ANSWER FEEDBACK_DIR [FLAGS]");
    };
    let has_flag = |name: &str| flags.iter().any(|flag| flag.as_os_str() == name);
    let comparison = Comparison { ignore_case: !has_flag("case_sensitive"), skip_mark: false };
    let (mut input, mut answers) = (open_file(input)?, open_file(answers)?);

    // To compare whitespace, buffer the output and later compare it with the answer file byte by
    // byte. Reading one byte more than the answer file's length is enough to detect a difference.
    let (mut expected, mut actual) = (Vec::new(), Vec::new());
    if has_flag("space_change_sensitive") {
        answers.read_to_end(&mut expected).context("answer file: cannot read")?;
        let mut output_prefix = io::stdin().take(expected.len() as u64 + 1);
        output_prefix.read_to_end(&mut actual).context("output: cannot read")?;
    }
    let thread_count = choose_thread_count(&input);
    let files: [&mut (dyn Read + Send); 3] =
        [&mut input, &mut actual.chain(io::stdin()), &mut expected.chain(answers)];
    let checked = judge::check_with(problem, files, comparison, Blanks::Kattis, thread_count);
    let (exit_code, reason) = match &checked {
        Ok(Checked::Accepted(_)) if !actual.eq_ignore_ascii_case(&expected) => {
            let line = find_first_different_line(&actual, &expected);
            (
                EXIT_KATTIS_REJECTED,
                format!("line {line}: the blanks are not those of the answer file"),
            )
        }
        Ok(Checked::Accepted(count)) => {
            (EXIT_KATTIS_ACCEPTED, format_count(*count, "right answer", "right answers"))
        }
        Ok(Checked::Rejected(rejection)) => (EXIT_KATTIS_REJECTED, rejection.to_string()),
        Err(error) => (EXIT_JURY_ERROR, error.to_string()),
    };
    write_report(&feedback_directory.join("judgemessage.txt"), &(reason + "\n"))?;
    checked?;
    Ok(exit_code)
}

/// Returns the 1-based number of the first line where `actual` and `expected` differ, ignoring
/// letter case.
fn find_first_different_line(actual: &[u8], expected: &[u8]) -> usize {
    let common_prefix = actual
        .iter()
        .zip(expected)
        .take_while(|(actual_byte, expected_byte)| actual_byte.eq_ignore_ascii_case(expected_byte));
    1 + common_prefix.filter(|&(&byte, _)| byte == b'\n').count()
}

fn write_report(path: &Path, text: &str) -> anyhow::Result<()> {
    fs::write(path, text).with_context(|| format!("{}: cannot write", message::format_path(path)))
}
