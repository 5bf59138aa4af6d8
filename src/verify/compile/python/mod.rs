//! Prepares Python. A cold run is the plain `python3 FILE`. `glue/compile.py` lists a project's
//! imports without running it, and `glue/start.py` is the launcher of a warm start.

mod import_graph;
mod invocation;

use std::{
    collections::BTreeSet,
    env,
    ffi::OsString,
    fs,
    path::{Path, PathBuf},
    time::Duration,
};

use anyhow::{Context, anyhow, ensure};

pub use self::import_graph::ImportGraph;
use self::invocation::Invocation;
use super::{
    environment::read_command,
    error::BuildError,
    executable::{Executable, configure_run},
    once::OnceResult,
    project::{Project, ProjectCopy, Storage, open_regular_file},
    source::Source,
    tool::{CANNOT_WRITE, Runner, arguments, write_scratch_file},
};
use crate::verify::{
    find::{File, FileTree, Language, tree},
    paths::{make_absolute, make_relative, normalize_path, parent_directory},
    run::ProcessConfig,
};

/// The directory of a file that is named alone is copied whole if it has at most this many entries.
const MAX_NEIGHBOURS: usize = 200;
/// The limit on the run that confirms a syntax error. It is a build step, so `--timeout` does not
/// apply.
const SYNTAX_CHECK_TIMEOUT: Duration = Duration::from_secs(10);

#[derive(Default)]
pub struct Toolchain {
    /// The command that starts the interpreter.
    interpreter: OnceResult<Vec<OsString>>,
}

impl Toolchain {
    /// Lists what a run of the named `file` may need from around it: a small directory's contents,
    /// the modules that it imports, and what their strings name. `file` is the first of the result.
    pub fn collect_files(&self, runner: &Runner, file: &File) -> anyhow::Result<FileTree> {
        open_regular_file(&file.path)?;
        // As for the interpreter, the modules of a symbolic link are those beside its target.
        let real_path = file.path.canonicalize()?;
        let directory = parent_directory(&real_path);
        let needed: Vec<PathBuf> = self.run_glue(runner, "collect", directory, [&real_path])?;
        let needed =
            needed.iter().map(|path| (normalize_path(&directory.join(path)), tree::MAX_ENTRIES));

        let mut paths = BTreeSet::new();
        for (path, max_entries) in needed.chain([(directory.into(), MAX_NEIGHBOURS)]) {
            if let Ok(tree) = tree::read_directory(&path, max_entries) {
                paths.extend(tree.directories.iter().map(|name| path.join(name)));
                paths.extend(tree.files.into_iter().map(|file| file.path));
            }
            paths.insert(path);
        }
        paths.remove(&real_path);

        let is_common = |ancestor: &&Path| paths.iter().all(|path| path.starts_with(ancestor));
        let root = directory.ancestors().find(is_common).unwrap_or(directory);
        let user_directory =
            Some(parent_directory(&file.path)).filter(|path| make_absolute(path) == directory);
        let to_file = |path: &PathBuf| {
            let user_path =
                user_directory.unwrap_or(directory).join(make_relative(directory, path));
            File::new(&user_path, &make_relative(root, path))
        };
        let name = make_relative(root, &directory.join(&file.name));
        let others = paths
            .iter()
            .filter(|path| path.is_file())
            .map(to_file)
            .filter(|other| other.name != name);
        Ok(FileTree {
            root_name: root.file_name().map(Into::into),
            files: [File { name: name.clone(), ..file.clone() }]
                .into_iter()
                .chain(others)
                .collect(),
            directories: paths
                .iter()
                .filter(|path| path.is_dir())
                .map(|path| make_relative(root, path))
                .collect(),
            excluded: Vec::new(),
        })
    }

    pub fn read_import_graph(
        &self,
        runner: &Runner,
        project: &Project,
    ) -> anyhow::Result<ImportGraph> {
        let copy = get_copy(project)?;
        let files = Vec::from_iter(
            copy.files.iter().filter(|file| file.language() == Some(Language::Python)),
        );
        let paths = files.iter().map(|file| copy.root.join(&file.name));
        let modules = self.run_glue(runner, "describe", parent_directory(&copy.root), paths)?;
        Ok(ImportGraph::new(&files, modules))
    }

    pub fn build<'a>(
        &self,
        runner: &'a Runner,
        source: &Source<'a>,
        graph: &ImportGraph,
    ) -> Result<Executable<'a>, BuildError> {
        let copy = get_copy(source.project)?;
        let module = graph.get_module(&source.file.name).context("cannot read")?;
        let dependencies = graph.list_dependencies(&source.file.name);
        source.record_dependencies(dependencies.iter().map(|(name, _)| copy.root.join(name)));
        let modules = Vec::from_iter(dependencies.into_iter().map(|(_, module)| module));

        let invocation = Invocation::new(source, copy, module, &modules)?;
        let interpreter = self.find_interpreter(runner)?;
        let configure = |operands: Vec<OsString>| -> ProcessConfig<'a> {
            let mut config = configure_run(source, [&interpreter[..], &operands].concat());
            config.environment.extend(invocation.environment.clone());
            config
        };
        let cold_start = configure(match &invocation.module_name {
            Some(name) => arguments!["-m", name],
            None => arguments![&invocation.script],
        });
        let executable = Executable::new(runner, cold_start, &fs::read(&source.path)?);
        if !module.compiles {
            // Reading a file, the interpreter is stricter than `compile` is, so it has to be asked.
            let execution = executable.cold_start.run(b"\n", SYNTAX_CHECK_TIMEOUT)?;
            if execution.failure.is_some() && execution.unread && !execution.stderr.is_empty() {
                return Err(BuildError::from_diagnostics(String::from_utf8_lossy_owned(
                    execution.stderr,
                )));
            }
            return Ok(executable);
        }

        let mut launcher =
            arguments![runner.glue_directory("python")?.join("start.py"), &invocation.script];
        launcher.push(invocation.module_name.clone().unwrap_or_default());
        let preloads =
            BTreeSet::from_iter(modules.iter().flat_map(|module| &module.library_imports));
        launcher.extend(preloads.into_iter().map(OsString::from));
        Ok(executable.with_warm_start(runner, configure(launcher)))
    }

    /// Runs a `mode` of `glue/compile.py` on `paths`, and parses its result.
    fn run_glue<T: serde::de::DeserializeOwned>(
        &self,
        runner: &Runner,
        mode: &str,
        base_directory: &Path,
        paths: impl IntoIterator<Item: AsRef<Path>>,
    ) -> anyhow::Result<T> {
        let directory = tempfile::tempdir_in(runner.scratch_directory()?).context(CANNOT_WRITE)?;
        let (directory, mut list) = (directory.path(), Vec::new());
        for path in paths {
            list.extend(path.as_ref().as_os_str().as_encoded_bytes().iter().chain(b"\0"));
        }
        write_scratch_file(&directory.join("paths"), list)?;
        let operands = arguments![
            runner.glue_directory("python")?.join("compile.py"),
            mode,
            directory,
            base_directory
        ];
        runner.run_internal_step(
            [&self.find_interpreter(runner)?[..], &operands].concat(),
            directory,
        )?;
        Ok(serde_json::from_slice(&fs::read(directory.join("result"))?)?)
    }

    /// Also writes the glue.
    fn find_interpreter(&self, runner: &Runner) -> anyhow::Result<&Vec<OsString>> {
        self.interpreter.get_or_init(|| {
            let glue = runner.glue_directory("python")?;
            write_scratch_file(&glue.join("compile.py"), include_str!("../glue/compile.py"))?;
            write_scratch_file(&glue.join("start.py"), include_str!("../glue/start.py"))?;

            let command = read_command("PYTHON", "python3")?;
            let script =
                "import sys; sys.stdout.write('%d %s' % (sys.version_info[0], sys.executable))";
            let output = runner
                .run_internal_step([command.clone(), arguments!["-c", script]].concat(), &glue)?;
            let executable = output.lines().last().and_then(|line| line.strip_prefix("3 "));
            ensure!(executable.is_some(), "{} is not a working Python 3", command[0].display());

            // `python3` may be a version manager's script, which is slower to start than Python is.
            match executable
                .filter(|path| env::var_os("PYTHON").is_none() && Path::new(path).is_file())
            {
                Some(path) => Ok(arguments![path]),
                None => Ok(command),
            }
        })
    }
}

fn get_copy(project: &Project) -> anyhow::Result<&ProjectCopy> {
    match &project.storage {
        Storage::Copied(copy) => Ok(copy),
        Storage::InPlace => Err(anyhow!("Python runs only from a copy")),
    }
}
