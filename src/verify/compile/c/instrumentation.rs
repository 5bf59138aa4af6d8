//! The compiler flags of a checked build.

use std::ffi::OsString;

use crate::verify::{compile::tool::arguments, decide::Fill};

/// What the builds with either [`Fill`] have in common.
#[derive(Clone, Copy)]
pub struct Instrumentation {
    optimisation: &'static str,
    fills_variables: bool,
}

impl Instrumentation {
    /// The first that builds is used. Some sources link only once their functions are inlined, and
    /// GCC 11 cannot fill variables.
    pub const CANDIDATES: [Instrumentation; 3] = [
        Instrumentation { optimisation: "-O0", fills_variables: true },
        Instrumentation { optimisation: "-O2", fills_variables: true },
        Instrumentation { optimisation: "-O0", fills_variables: false },
    ];

    /// The flags of the build that nearly every solution gets.
    pub fn default_flags() -> Vec<OsString> {
        Self::CANDIDATES[0].to_flags(Fill::Pattern)
    }

    pub fn to_flags(self, fill: Fill) -> Vec<OsString> {
        let mut flags = arguments![
            self.optimisation,
            "-g1",
            "-w",
            "-fsanitize=address,undefined",
            // AddressSanitizer detects the damage that these do, and they slow the build by a
            // sixth.
            "-fno-sanitize=null,alignment,vptr,pointer-overflow",
            "-D_GLIBCXX_ASSERTIONS",
            "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE",
        ];
        if self.fills_variables {
            flags.push(match fill {
                Fill::Pattern => "-ftrivial-auto-var-init=pattern".into(),
                Fill::Zeros => "-ftrivial-auto-var-init=zero".into(),
            });
        }
        flags
    }
}
