//! Asks Cargo what a manifest says of an entry point. Cargo builds nothing, and writes nothing.

use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::verify::compile::{
    project::Storage,
    source::Source,
    tool::{Runner, arguments},
};

/// The part of `cargo metadata` that is used.
#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
}

#[derive(Deserialize)]
pub struct Package {
    pub edition: String,
    targets: Vec<Target>,
    dependencies: Vec<Dependency>,
}

#[derive(Deserialize)]
pub struct Target {
    pub name: String,
    pub src_path: PathBuf,
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Dependency {
    name: String,
    rename: Option<String>,
}

impl Package {
    /// The package that has `source` as a target, if there is one.
    pub fn read(runner: &Runner, source: &Source) -> anyhow::Result<Option<Package>> {
        let entry_point = source.path.canonicalize()?;
        let boundary = match &source.project.storage {
            Storage::Copied(copy) => copy.root.canonicalize()?,
            Storage::InPlace => PathBuf::new(),
        };
        let directories =
            entry_point.ancestors().take_while(|directory| directory.starts_with(&boundary));
        let mut manifests = directories.map(|directory| directory.join("Cargo.toml"));
        let Some(manifest) = manifests.find(|manifest| manifest.is_file()) else { return Ok(None) };

        let mut command =
            arguments!["cargo", "metadata", "--no-deps", "--offline", "--format-version=1"];
        command.extend(arguments!["--manifest-path", manifest]);
        let output = runner.run_internal_step(command, source.build_directory())?;
        let Metadata { packages } = serde_json::from_str(&output)?;
        Ok(packages.into_iter().find(|package| package.has_target(&entry_point)))
    }

    fn has_target(&self, canonical_path: &Path) -> bool {
        self.targets
            .iter()
            .any(|target| target.src_path.canonicalize().is_ok_and(|path| path == canonical_path))
    }

    pub fn library(&self) -> Option<&Target> {
        self.targets
            .iter()
            .find(|target| target.kind.iter().any(|kind| kind == "lib" || kind == "rlib"))
    }

    pub fn depends_on(&self, crate_name: &str) -> bool {
        let mut names = self
            .dependencies
            .iter()
            .map(|dependency| dependency.rename.as_ref().unwrap_or(&dependency.name));
        names.any(|name| name.replace('-', "_") == crate_name)
    }
}
