//! The `prejudge validate` command.

use std::{ffi::OsString, io, num::NonZero, path::PathBuf, process::ExitCode};

use super::{
    protocol::{
        EXIT_KATTIS_ACCEPTED, EXIT_KATTIS_REJECTED, JudgeArgs, Protocol, open_file,
        report_jury_error,
    },
    threads::choose_thread_count,
};
use crate::{Error, console::message, judge};

/// The common type of a file and standard input, so that the validator is compiled once.
type Input = dyn io::Read + Send;

#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  prejudge validate blackjack 001.in
  prejudge validate mahjong --protocol kattis < 001.in

Exit status: testlib 0 if valid, else 3; kattis 42 if valid, else 43.")]
pub struct Args {
    #[command(flatten)]
    judge_args: JudgeArgs,
    /// The input. None, or -, means standard input
    file: Option<PathBuf>,
    /// Ignored, as are testlib's --testMarkupFileName, --testCase and --testCaseFileName
    #[arg(long = "testOverviewLogFileName", value_name = "FILE")]
    #[arg(aliases = ["testMarkupFileName", "testCase", "testCaseFileName"])]
    testlib_reports: Vec<OsString>,
}

pub fn run(Args { judge_args, file, .. }: Args) -> ExitCode {
    let result = match (file.filter(|path| path.as_os_str() != "-"), judge_args.protocol) {
        (None, _) => {
            let stdin = same_file::Handle::stdin();
            let thread_count =
                stdin.map_or(NonZero::<usize>::MIN, |stdin| choose_thread_count(stdin.as_file()));
            judge::validate_parallel(
                judge_args.problem,
                &mut io::stdin() as &mut Input,
                thread_count,
            )
        }
        // In the Kattis protocol, an argument is a flag from the package and never an input path.
        (Some(_), Protocol::Kattis) => {
            return report_jury_error("the kattis protocol reads standard input: write < FILE");
        }
        (Some(path), Protocol::Testlib) => match open_file(&path) {
            Ok(mut file) => {
                let thread_count = choose_thread_count(&file);
                judge::validate_parallel(judge_args.problem, &mut file as &mut Input, thread_count)
            }
            Err(error) => return report_jury_error(format!("{error:#}")),
        },
    };
    match (result, judge_args.protocol) {
        (Ok(_), Protocol::Testlib) => ExitCode::SUCCESS,
        (Ok(_), Protocol::Kattis) => ExitCode::from(EXIT_KATTIS_ACCEPTED),
        (Err(error @ Error::Syntax { .. }), Protocol::Kattis) => {
            message::write_stderr(error);
            ExitCode::from(EXIT_KATTIS_REJECTED)
        }
        (Err(error), _) => report_jury_error(error),
    }
}
