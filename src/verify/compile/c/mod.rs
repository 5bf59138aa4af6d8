//! Builds C and C++, and links them statically as Kattis does. That starts three times as fast, and
//! leaves in uninitialised memory what a judge's build would.

mod attempts;
mod build_command;
mod checked;
mod diagnostics;
mod instrumentation;
mod link;
mod objects;
mod sanitizer;
mod selection;
mod symbols;
#[cfg(test)]
#[path = "../../../../tests/unit/c.rs"]
mod tests;
mod toolchain;

use std::{
    collections::BTreeSet,
    env::consts::EXE_EXTENSION,
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    thread,
};

use anyhow::Context;

use self::{checked::CheckedBuilds, link::Linker, objects::Object, selection::Selection};
pub use self::{
    objects::{Compiler, ObjectCache},
    toolchain::Toolchains,
};
use super::{
    dialects::FallbackDialect,
    error::{BuildError, CompileFailure},
    executable::{Executable, configure_run},
    project::Storage,
    tool::arguments,
};
use crate::verify::{
    find::{File, Language, tree},
    paths::{normalize_path, parent_directory},
};

/// Beside a file that is built in place, more sources without `main` than this are not one
/// program's, and are not tried.
const MAX_NEIGHBOURS: usize = 16;

pub fn build(compiler: Compiler<'_>) -> Result<Executable<'_>, BuildError> {
    let mut result = thread::scope(|scope| {
        // Most sources compile, and are the whole program, so the checked build starts at once.
        let start_checked_build = |dialect| {
            if compiler.job_count.get() > 1 {
                let prebuild = move || checked::prebuild(compiler, dialect);
                _ = thread::Builder::new().spawn_scoped(scope, prebuild);
            }
        };
        let source = compiler.source;
        let main = compiler.get_object(&source.path, source.language, &start_checked_build)?;
        link_with_helpers(compiler, &main)
    });
    if let Err(BuildError::Compile(failure)) = &mut result {
        failure.advice.extend(diagnostics::explain_visual_studio(&failure.diagnostics));
    }
    result
}

fn link_with_helpers<'a>(
    compiler: Compiler<'a>,
    main: &Arc<Object>,
) -> Result<Executable<'a>, BuildError> {
    if let Storage::Copied(copy) = &compiler.source.project.storage {
        return link(compiler, main, &copy.list_paths(|file| is_c_or_cpp(&file.name)));
    }
    // The neighbours are compiled only if the sources that go with its headers are not enough.
    let extensions = ["c", "cpp", "cc", "cxx"];
    let list_sources =
        |header: &PathBuf| extensions.map(|extension| header.with_extension(extension));
    let header_sources = main.includes.iter().flat_map(list_sources).filter(|path| path.is_file());
    match link(compiler, main, &Vec::from_iter(header_sources)) {
        Err(BuildError::Compile(_)) if let neighbours @ [_, ..] = &list_neighbours(main)[..] => {
            link(compiler, main, neighbours)
        }
        result => result,
    }
}

fn is_c_or_cpp(path: &Path) -> bool {
    Language::from_path(path).is_some_and(Language::is_c_or_cpp)
}

/// The sources without `main` in the directories of `main` and of its headers, and in `src`.
fn list_neighbours(main: &Object) -> Vec<PathBuf> {
    let files = [&main.source].into_iter().chain(&main.includes);
    let mut directories =
        BTreeSet::from_iter(files.map(|file| normalize_path(parent_directory(file))));
    directories.insert(normalize_path(&main.source.with_file_name("src")));
    let paths =
        directories.iter().flat_map(|directory| tree::list_entries(directory).unwrap_or_default());
    let is_helper =
        |path: &PathBuf| is_c_or_cpp(path) && path.is_file() && !File::from_path(path).has_main;
    let helpers = Vec::from_iter(paths.filter(is_helper).take(MAX_NEIGHBOURS + 1));
    if helpers.len() > MAX_NEIGHBOURS { Vec::new() } else { helpers }
}

/// Links `main` with those of the `candidates` that it needs.
fn link<'a>(
    compiler: Compiler<'a>,
    main: &Arc<Object>,
    candidates: &[PathBuf],
) -> Result<Executable<'a>, BuildError> {
    let Compiler { runner, toolchains, source, .. } = compiler;
    let selection = selection::select_objects(compiler, main, candidates)?;
    for object in &selection.objects {
        source.record_dependencies(object.includes.iter().chain([&object.source]));
    }
    let linker = Linker { compiler, objects: selection.objects.clone() };
    let program = source.build_directory().join("solution").with_extension(EXE_EXTENSION);
    let link_flags = match (linker.link_plain(&program), &selection.conflict) {
        (Err(BuildError::Compile(failure)), _) => {
            return Err(explain_link_failure(compiler, &selection, failure)?);
        }
        // The C library has supplied what two of the solution's files define.
        (Ok(_), Some(conflict)) => return Err(BuildError::from_diagnostics(&conflict.diagnostics)),
        (result, _) => result?,
    };

    // Not the source, because code that `ONLINE_JUDGE` has switched off does not count.
    let code = fs::read(&program).ok().context("the compiler made no program")?;
    let find_fallback = |object: &Arc<Object>| {
        FallbackDialect::new(object.dialect, toolchains.get(object.language).dialects)
    };
    Ok(Executable {
        fallback_dialect: linker.objects.iter().find_map(find_fallback),
        build_command: Some(build_command::format_build_command(&linker, link_flags)?),
        checked_build: Some(Box::new(CheckedBuilds::new(linker))),
        ..Executable::new(runner, configure_run(source, arguments![program]), &code)
    })
}

/// An unusable helper that is the solution's own file is the first error, as it is for `cc *.c`.
/// Any other is only mentioned, after the linker's `failure`.
fn explain_link_failure(
    compiler: Compiler,
    selection: &Selection,
    mut failure: CompileFailure,
) -> anyhow::Result<BuildError> {
    if !compiler.get_symbols(&selection.objects[0])?.defines_main() {
        return Ok(BuildError::NoMain(failure));
    }
    match selection.find_unusable_helper(compiler, &failure.diagnostics)? {
        Some(helper) if helper.is_own_file => {
            compiler.source.record_dependencies(&helper.sources);
            failure.diagnostics.clone_from(&helper.diagnostics);
        }
        Some(helper) => failure.advice.push(format!(
            "A file beside it may define that, but cannot be used: {}",
            diagnostics::find_first_error(&helper.diagnostics)
        )),
        None => {}
    }
    Ok(BuildError::Compile(failure))
}
