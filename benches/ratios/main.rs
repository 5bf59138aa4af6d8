//! Times `prejudge` and reference programs in interleaved rounds, and prints the ratios.
//!
//! `cargo bench -- FILTER...` runs only the rows whose names contain every FILTER. If
//! `PREJUDGE_BEFORE` is the path of an earlier build, that build is one more reference, called
//! `before`, in the rows that start the binary, except for the static build and the Python project.

mod benchmark;
mod classes;
mod command_line;
mod commands;
mod filter;
mod fixture;
mod library;
mod sources;

use prejudge::Problem;

fn main() {
    let fixture = fixture::Fixture::new();
    println!("| Work | Time | Ratio |\n|---|---|---|");
    for &problem in Problem::ALL {
        filter::bench_bulk_input(&fixture, problem);
        filter::bench_typed_formats(&fixture, problem);
        filter::bench_small_inputs(&fixture, problem);
        commands::bench_small_inputs(&fixture, problem);
        commands::bench_bulk_input(&fixture, problem);
        commands::bench_verify_command(&fixture, problem);
        library::bench_calls(&fixture, problem);
    }
    sources::bench_sources(&fixture);
    classes::bench_slow_cases(&fixture);
    classes::bench_class_growth(&fixture);
    classes::bench_module_growth(&fixture);
    filter::bench_huge_input(&fixture);
    filter::bench_static_build(&fixture);
}
