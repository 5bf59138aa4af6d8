//! A contestant's program for `verify` to test: `solution PROBLEM MODE [QUERY]`.
//!
//! MODE is one of the oracle's rules, or a failure mode. If QUERY is given, it triggers the failure
//! modes that depend on a query.

#[path = "mod.rs"]
#[allow(dead_code, reason = "shared with the tests")]
mod oracle;

use std::{env, io, process, thread::sleep, time::Duration};

fn main() {
    let arguments: Vec<String> = env::args().skip(1).collect();
    let (problem, mode, trigger) = (arguments[0].as_str(), arguments[1].as_str(), arguments.get(2));
    let mut is_state_corrupt = false;

    for query in io::stdin().lines().map(Result::unwrap).take_while(|line| line != "JOKER") {
        let answer = oracle::solve_query(problem, &query, mode);
        let is_triggered = trigger.is_none_or(|trigger| *trigger == query);
        match mode {
            "crashes" if is_triggered => {
                eprintln!("starting\n{}\x1b[31mgave up on {query}", "noise\n".repeat(50_000));
                process::exit(7);
            }
            "hangs" if is_triggered => sleep(Duration::MAX),
            "floods" if is_triggered => loop {
                print!("{}", format!("{answer}\n").repeat(1000));
            },
            "skips" if is_triggered => {}
            "repeats" if is_triggered => println!("{answer}\n{answer}"),
            "shouts" => println!("{}", answer.to_uppercase()),
            "prompts" => println!("Answer: {answer}"),
            "leaks" if is_state_corrupt => println!("YES"),
            _ => println!("{answer}"),
        }
        is_state_corrupt |= is_triggered;
    }
}
