//! Choosing a C++ dialect, and parsing the output of `nm`.

use std::{num::NonZero, path::Path};

use super::{diagnostics::select_rejection, symbols::Symbols, toolchain::CPP_DIALECTS};
use crate::verify::compile::{
    BuildError,
    dialects::{Dialect, select_dialect},
    tool::ToolOutcome,
};

/// Covers every combination of outcomes: each dialect compiles, or fails at line 1 or 2.
#[test]
fn first_compiling_dialect_is_selected_for_any_job_count() {
    let jobs_and_hints = [(1, ""), (2, ""), (4, ""), (1, " before C++20"), (2, " before C++20")];
    for (job_count, hint) in jobs_and_hints {
        for case in 0..81 {
            let error_lines = [case % 3, case / 3 % 3, case / 9 % 3, case / 27];
            let format_error = |line| format!("src/a.cpp:{line}:1: error: no{hint}");
            let compile = |dialect: &Dialect, _| {
                let index = CPP_DIALECTS.iter().position(|other| other == dialect).unwrap();
                Ok(match error_lines[index] {
                    0 => ToolOutcome::Succeeded(String::new()),
                    line => ToolOutcome::Failed(format_error(line)),
                })
            };
            let job_count = NonZero::new(job_count).unwrap();
            let result = select_dialect(CPP_DIALECTS, job_count, compile, |rejections| {
                select_rejection(Path::new("src/a.cpp"), rejections)
            });
            match (result, error_lines.iter().position(|&line| line == 0)) {
                (Ok(dialect), Some(index)) => {
                    assert!(*dialect == CPP_DIALECTS[index], "{error_lines:?}")
                }
                (Err(BuildError::Compile(failure)), None) => {
                    assert_eq!(
                        failure.diagnostics,
                        format_error(error_lines.into_iter().max().unwrap())
                    );
                }
                _ => panic!("{error_lines:?}"),
            }
        }
    }
}

#[test]
fn symbol_names_may_contain_spaces() {
    let symbols =
        Symbols::parse("0000 T f(int, int)\n     U operator new(long)\n0010 W g\n     w h\n");
    assert_eq!(symbols.undefined, ["operator new(long)"]);
    assert!(
        symbols.strong.iter().eq(["f(int, int)"]) && symbols.defines("g") && !symbols.defines("h")
    );
}

/// The inputs are the output of `llvm-nm` for a Mach-O object.
#[test]
fn mach_o_templates_are_weak() {
    let mut symbols = Symbols::parse("0070 T int f<int>(int)\n     U h(int)\n0010 T _main\n");
    symbols.mark_weak("     U h(int)\n0010 T _main\n");
    assert!(symbols.strong.iter().eq(["_main"]) && symbols.weak.iter().eq(["int f<int>(int)"]));
}
