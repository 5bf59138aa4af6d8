//! Writes the plain build as a shell command, for the solution's author to run.

use std::{
    ffi::OsString,
    path::{Path, PathBuf},
};

use super::{link::Linker, objects::Object};
use crate::{
    console::message,
    verify::{
        compile::{project::Storage, source::Source, tool::arguments},
        paths::{make_absolute, parent_directory, to_operand},
    },
};

/// Each helper is compiled by its own command, because its language and dialect may differ.
pub fn format_build_command(linker: &Linker, link_flags: Vec<OsString>) -> anyhow::Result<String> {
    let (driver, driver_object) = linker.select_driver();
    let mut link_operands = list_operands(linker, driver_object);
    let mut commands = Vec::new();
    for (index, object) in linker.objects.iter().enumerate() {
        if object.path != driver_object.path {
            let compiler = linker
                .compiler
                .toolchains
                .get(object.language)
                .make_compile_command(object.dialect)?;
            let output = format!("prejudge-{index}.o");
            commands.push(
                [compiler, list_operands(linker, object), arguments!["-c", "-o", &output]].concat(),
            );
            link_operands.push(output.into());
        }
    }
    commands.push(driver.make_link_command(driver_object.dialect, link_operands, link_flags)?);
    Ok(Vec::from_iter(commands.iter().map(|command| message::format_command(command))).join(" && "))
}

/// The source of `object` under the user's path, with the flags that it needs.
fn list_operands(Linker { compiler, .. }: &Linker, object: &Object) -> Vec<OsString> {
    let own_directory = make_absolute(parent_directory(&object.source));
    let headers = Vec::from_iter(object.includes.iter().map(|header| make_absolute(header)));
    let needs_flags = headers.iter().any(|header| parent_directory(header) != own_directory)
        || own_directory.ends_with("include");
    let mut operands = Vec::new();
    for (flag, directory) in compiler.list_include_directories(&object.source) {
        if needs_flags && headers.iter().any(|header| header.starts_with(make_absolute(&directory)))
        {
            operands.extend(arguments![flag, to_user_path(compiler.source, &directory).join(".")]);
        }
    }

    let path = to_operand(&to_user_path(compiler.source, &object.source));
    let language = compiler.toolchains.get(object.language).language;
    match (language, path.extension().and_then(|extension| extension.to_str())) {
        ("c", Some("c")) | ("c++", Some("cpp" | "cc" | "cxx")) => operands.push(path.into()),
        _ => operands.extend(arguments!["-x", language, path, "-x", "none"]),
    }
    operands
}

/// Maps a copy's `path` into the submission's directory. The files of a flat export have none, so
/// they keep their original names, which work in the student's own directory.
fn to_user_path(source: &Source, path: &Path) -> PathBuf {
    let Storage::Copied(copy) = &source.project.storage else { return path.into() };
    let file = source.file;
    let root = file.path.ancestors().nth(file.name.iter().count());
    let root = root.filter(|_| file.path.ends_with(&file.name)).unwrap_or(Path::new(""));
    Path::new(".").join(root).join(path.strip_prefix(&copy.root).unwrap_or(path))
}
