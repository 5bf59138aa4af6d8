//! A problem setter's tools, each generic over the problems: [`generate()`] tests, [`validate()`]
//! an input, [`check()`] an output, [`verify`] a solution, and [`package()`] a problem for a judge.

mod check;
pub(crate) mod generate;
pub(crate) mod output;
mod package;
pub(crate) mod plan;
mod validate;

pub use check::{Checked, Comparison, JuryError, Rejection, check, check_with};
pub use generate::{Selection, TestFile, generate, queries_per_file, test_files};
pub use output::{Blanks, Mistake, Token};
pub use package::{PackageFile, PackageFormat, package, solution};
pub use plan::{Tried, sampling};
pub use validate::{validate, validate_parallel};

pub use crate::{
    contract::Sampling,
    verify::decide::{
        Breakdown, CheckedRun, Defect, Execution, Fault, Fill, Finding, Limits, Profile, Remark,
        Run, Scope, Solution, SourceLine, Verified, names_a_data_file, verify, verify_quick,
    },
};
