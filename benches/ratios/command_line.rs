//! A command line, and the ways to time it with files or pipes as its standard streams.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::{Path, PathBuf},
    process::{Command, Stdio},
    thread,
};

use crate::benchmark::{Runner, measure_time};

#[derive(Clone)]
pub struct CommandLine {
    pub program: PathBuf,
    pub args: Vec<String>,
}

impl CommandLine {
    pub fn with_args(mut self, args: impl IntoIterator<Item: ToString>) -> CommandLine {
        self.args.extend(args.into_iter().map(|arg| arg.to_string()));
        self
    }

    pub fn pin_to_one_core(self) -> CommandLine {
        let taskset = CommandLine { program: "taskset".into(), args: vec!["1".into()] };
        taskset.with_args([self.program.display()]).with_args(self.args)
    }

    /// The command has an empty environment, because Cargo's library path would slow every start
    /// by the same amount, which would bring the ratios closer to 1.
    pub fn to_command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.args).env_clear().stderr(Stdio::null());
        command
    }

    /// The runner redirects standard input from `input`, and standard output to `output`.
    pub fn into_file_runner<'a>(self, input: &Path, output: &'a Path) -> Runner<'a> {
        let input = input.to_owned();
        Box::new(move || {
            // A file system may flush a truncated and rewritten file as soon as it is closed.
            _ = std::fs::remove_file(output);
            let mut command = self.to_command();
            command.stdin(File::open(&input).unwrap()).stdout(File::create(output).unwrap());
            measure_time(|| assert!(command.status().unwrap().success(), "{command:?}"))
        })
    }

    /// The runner writes all of `input` to a pipe, and discards the output from another pipe.
    pub fn into_pipe_runner<'a>(self, input: Vec<u8>) -> Runner<'a> {
        Box::new(move || {
            measure_time(|| {
                self.run_with_pipes(|mut stdin, stdout| {
                    thread::scope(|scope| {
                        let input = &input;
                        scope.spawn(move || stdin.write_all(input).unwrap());
                        io::copy(stdout, &mut io::sink()).unwrap();
                    });
                });
            })
        })
    }

    /// Starts the program, passes its standard input and output to `communicate`, and waits for it.
    pub fn run_with_pipes(
        &self,
        communicate: impl FnOnce(std::process::ChildStdin, &mut dyn Read),
    ) {
        let mut child =
            self.to_command().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        communicate(child.stdin.take().unwrap(), child.stdout.as_mut().unwrap());
        assert!(child.wait().unwrap().success());
    }
}
