//! The filter's behaviour in a pipeline: latency, closed pipes, write errors and memory use.

use std::{
    io::{self, BufRead, BufReader, Write},
    process::{Child, Command, Stdio},
    thread,
};

use crate::support::{BINARY, run_with_timeout};

fn spawn_prejudge(arguments: &str) -> Child {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace());
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

#[test]
fn each_line_is_answered_immediately_and_joker_ends_the_run() {
    run_with_timeout(|| {
        for arguments in ["", "blackjack", "explain blackjack --format json"] {
            let mut child = spawn_prejudge(arguments);
            let mut input = child.stdin.take().unwrap();
            let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
            for (deck, expected) in [("TTT9", "Yes"), ("TT9T", "No")] {
                writeln!(input, "{deck}").unwrap();
                assert!(answers.next().unwrap().unwrap().contains(expected));
            }
            writeln!(input, "JOKER").unwrap();
            assert!(child.wait().unwrap().success());
        }
    });
}

#[test]
fn closed_pipe_exits_successfully_without_a_message() {
    run_with_timeout(|| {
        let commands = [
            "",
            "explain pentomino",
            "table mahjong --format csv",
            "generate mahjong --all",
            "man",
            "completions zsh",
        ];
        for arguments in commands {
            let (reader, writer) = io::pipe().unwrap();
            drop(reader);
            let mut command = Command::new(BINARY);
            command.args(arguments.split_whitespace()).stdin(Stdio::piped()).stderr(Stdio::piped());
            let mut child = command.stdout(writer).spawn().unwrap();
            let mut input = child.stdin.take().unwrap();
            thread::spawn(move || while input.write_all(b"PU VZ\n").is_ok() {});
            let output = child.wait_with_output().unwrap();
            assert_eq!(
                (output.status.code(), &output.stderr[..]),
                (Some(0), &b""[..]),
                "{arguments}"
            );
        }
    });
}

#[cfg(target_os = "linux")]
mod linux {
    use std::{
        fs::{self, File},
        io::Read,
        os::fd::AsFd,
    };

    use super::*;
    use crate::support::{ROOT, assert_contains};

    #[test]
    fn full_disk_is_an_error() {
        run_with_timeout(|| {
            for arguments in ["", "explain pentomino", "table pentomino", "generate mahjong", "man"]
            {
                let input = File::open(format!("{ROOT}/tests/samples/pentomino.in")).unwrap();
                let full_device = File::options().write(true).open("/dev/full").unwrap();
                let mut command = Command::new(BINARY);
                let output = command
                    .args(arguments.split_whitespace())
                    .stdin(input)
                    .stdout(full_device)
                    .output()
                    .unwrap();
                assert_eq!(output.status.code(), Some(2), "{arguments}");
                assert_contains(
                    &String::from_utf8_lossy_owned(output.stderr),
                    "cannot write to standard output",
                );
            }
        });
    }

    /// Reads `output_length` bytes from `child`, and returns its peak resident memory in KiB.
    /// File-backed pages are excluded, because a test build has more code.
    fn measure_peak_kibibytes(mut child: Child, output_length: u64) -> u64 {
        let mut output = child.stdout.take().unwrap();
        io::copy(&mut (&mut output).take(output_length), &mut io::sink()).unwrap();
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let read_field = |name| {
            let mut tokens = status.split_whitespace().skip_while(|&token| token != name);
            tokens.nth(1).unwrap().parse::<u64>().unwrap()
        };
        drop(child.stdin.take());
        assert_eq!(io::copy(&mut output, &mut io::sink()).unwrap(), 0);
        assert!(child.wait().unwrap().success());
        read_field("VmHWM:") - read_field("RssFile:")
    }

    #[test]
    fn peak_memory_is_bounded_for_a_large_input() {
        run_with_timeout(|| {
            let mut file = tempfile::NamedTempFile::new().unwrap();
            file.write_all("PU VZ\n".repeat(5_000_000).as_bytes()).unwrap();

            // The filter processes the file on several threads, and then blocks on standard input,
            // so its memory use can still be read.
            let threaded_child = spawn_prejudge(&format!("pentomino {} -", file.path().display()));
            let peak_memory = measure_peak_kibibytes(threaded_child, 20_000_000);
            assert!(peak_memory < 8 << 10, "{peak_memory}");

            let piped_child = spawn_prejudge("pentomino");
            let mut input = File::from(
                piped_child.stdin.as_ref().unwrap().as_fd().try_clone_to_owned().unwrap(),
            );
            thread::spawn(move || io::copy(&mut file.reopen().unwrap(), &mut input));
            let peak_memory = measure_peak_kibibytes(piped_child, 20_000_000);
            assert!(peak_memory < 4 << 10, "{peak_memory}");
        });
    }
}
