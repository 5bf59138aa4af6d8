//! Why a build produced no program.

pub enum BuildError {
    /// The toolchain rejects the solution.
    Compile(CompileFailure),
    /// The toolchain finds no `main` in the entry point.
    NoMain(CompileFailure),
    /// The machine or a tool has failed, so nothing is known of the solution.
    Environment(anyhow::Error),
}

#[derive(Clone)]
pub struct CompileFailure {
    /// The tool's own output, unescaped.
    pub diagnostics: String,
    /// Our own explanations, one line each. They follow the diagnostics, and never replace them.
    pub advice: Vec<String>,
}

impl CompileFailure {
    pub fn new(diagnostics: impl Into<String>) -> CompileFailure {
        CompileFailure { diagnostics: diagnostics.into(), advice: Vec::new() }
    }
}

impl BuildError {
    pub fn from_diagnostics(diagnostics: impl Into<String>) -> BuildError {
        BuildError::Compile(CompileFailure::new(diagnostics))
    }

    pub fn resource_limit_error() -> BuildError {
        BuildError::from_diagnostics("error: the compiler needs too much time or memory")
    }
}

impl<E: Into<anyhow::Error>> From<E> for BuildError {
    fn from(error: E) -> Self {
        BuildError::Environment(error.into())
    }
}
