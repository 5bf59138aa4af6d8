//! Links the objects of one program.

use std::{ffi::OsString, fs, path::Path, sync::Arc};

use memchr::memmem;

use super::{
    objects::{Compiler, Object},
    toolchain::Toolchain,
};
use crate::verify::{
    compile::{
        error::BuildError,
        tool::{ToolOutcome, arguments},
    },
    find::Language,
};

pub struct Linker<'a> {
    pub compiler: Compiler<'a>,
    /// The entry point's object is the first.
    pub objects: Vec<Arc<Object>>,
}

impl Linker<'_> {
    /// The compiler that links the program, and the object whose dialect it uses: C++ if there is
    /// any.
    pub fn select_driver(&self) -> (&Toolchain, &Object) {
        let cpp = self.objects.iter().find(|object| object.language == Language::Cpp);
        let object = cpp.unwrap_or(&self.objects[0]);
        (self.compiler.toolchains.get(object.language), object)
    }

    pub fn link(
        &self,
        inputs: Vec<OsString>,
        flags: Vec<OsString>,
        program: &Path,
    ) -> anyhow::Result<ToolOutcome> {
        let (toolchain, object) = self.select_driver();
        let operands = [arguments!["-o", program], inputs].concat();
        let command = toolchain.make_link_command(object.dialect, operands, flags)?;
        self.compiler.runner.run_tool(command, self.compiler.source.build_directory())
    }

    /// Links statically if that works, or else dynamically. Returns the flags that it used.
    pub fn link_plain(&self, program: &Path) -> Result<Vec<OsString>, BuildError> {
        let (toolchain, _) = self.select_driver();
        let inputs = Vec::from_iter(self.objects.iter().map(|object| object.path.clone().into()));
        if toolchain.may_link_statically()?
            && let ToolOutcome::Succeeded(_) =
                self.link(inputs.clone(), arguments!["-static"], program)?
            && !self.lacks_thread_functions(program)?
        {
            return Ok(arguments!["-static"]);
        }
        match self.link(inputs, Vec::new(), program)? {
            ToolOutcome::Succeeded(_) => Ok(Vec::new()),
            ToolOutcome::Failed(diagnostics) => {
                toolchain.run_self_test(self.compiler.runner)?;
                Err(BuildError::from_diagnostics(diagnostics))
            }
            ToolOutcome::LimitExceeded => Err(BuildError::resource_limit_error()),
        }
    }

    /// A C++ library that was built for glibc before 2.34 refers to the thread functions only
    /// weakly. A static link then leaves them out, and `std::thread` aborts.
    fn lacks_thread_functions(&self, program: &Path) -> anyhow::Result<bool> {
        let uses_threads = |object: &Arc<Object>| {
            let code = fs::read(&object.path).unwrap_or_default();
            let names = ["St6thread", "pthread_create", "__once_proxy"];
            names.iter().any(|name| memmem::find(&code, name.as_bytes()).is_some())
        };
        let mut cpp_objects = self.objects.iter().filter(|object| object.language == Language::Cpp);
        Ok(cpp_objects.any(uses_threads)
            && !self.compiler.list_symbols(program, Language::Cpp)?.defines("pthread_join"))
    }
}
