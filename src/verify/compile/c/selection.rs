//! Selects the objects to link with an entry point: those that define what it needs.
//!
//! An archive would do that too, but it silently takes the first of two definitions.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

use super::{
    objects::{Compiler, Object},
    symbols::Symbols,
};
use crate::verify::{
    compile::{error::BuildError, project::Storage},
    find::{
        File, Language,
        file::{is_test, read_source},
    },
    paths::{measure_distance, normalize_path, parent_directory},
    pattern::regex,
};

pub struct Selection {
    /// The entry point's object is the first.
    pub objects: Vec<Arc<Object>>,
    /// Two equally likely files that define a needed symbol. Neither is selected.
    pub conflict: Option<UnusableHelper>,
    /// The candidates that do not compile, the likeliest first.
    rejected: Vec<(CandidateRank, UnusableHelper)>,
}

pub struct UnusableHelper {
    pub sources: Vec<PathBuf>,
    pub diagnostics: String,
    /// It is known to be part of the solution, and is not just a file in the same directory.
    pub is_own_file: bool,
}

/// Orders the files that a program could mean. The lowest is the most likely.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct CandidateRank {
    is_test: bool,
    levels_up: usize,
    is_in_another_directory: bool,
    /// `rules.c` goes with an included `rules.h`, and `old_rules.c` with nothing.
    lacks_header: bool,
    header_distance: Option<(usize, usize)>,
    /// True for a `.c` file that is compiled as C++.
    is_in_another_language: bool,
}

struct Candidate<'a> {
    object: &'a Arc<Object>,
    symbols: &'a Symbols,
}

/// The state of symbol resolution.
struct Resolver<'a> {
    compiler: Compiler<'a>,
    /// The entry point is the first.
    selected: Vec<&'a Candidate<'a>>,
    /// Normalised paths of the files that the selected sources include.
    included: Vec<PathBuf>,
    conflict: Option<UnusableHelper>,
}

/// `sources` are the files that the program may use.
pub fn select_objects(
    compiler: Compiler,
    main: &Arc<Object>,
    sources: &[PathBuf],
) -> Result<Selection, BuildError> {
    let included = main.includes.iter().map(|path| normalize_path(path)).collect();
    let mut resolver = Resolver { compiler, selected: Vec::new(), included, conflict: None };
    let (mut objects, mut failures) = (vec![main.clone()], Vec::new());
    for source in
        sources.iter().filter(|&source| *source != main.source && !resolver.includes(source))
    {
        for language in list_languages(source, main.language) {
            match compiler.get_object(source, language, &|_| {}) {
                Ok(object) if compiler.get_symbols(&object)?.defines_main() => break,
                Ok(object) => objects.push(object),
                Err(BuildError::Compile(failure)) => failures.push((source, language, failure)),
                Err(error) => return Err(error),
            }
        }
    }

    // A program of one file needs no `nm`.
    let mut candidates = Vec::new();
    for object in objects.iter().filter(|_| objects.len() > 1) {
        candidates.push(Candidate { object, symbols: compiler.get_symbols(object)? });
    }
    resolver.resolve_symbols(&candidates);

    let mut rejected = Vec::new();
    for (source, language, failure) in failures {
        let compiles = objects.iter().any(|object| object.source == *source);
        if !compiles && !resolver.includes(source) && !File::from_path(source).has_main {
            let rank = resolver.rank_candidate(source, language);
            let is_own_file = resolver.is_submission() || !rank.lacks_header;
            let (sources, diagnostics) = (vec![source.clone()], failure.diagnostics);
            rejected.push((rank, UnusableHelper { sources, diagnostics, is_own_file }));
        }
    }
    rejected.sort_by_key(|&(rank, _)| rank);
    let helpers = resolver.selected.iter().skip(1).map(|candidate| candidate.object);
    let objects = [main].into_iter().chain(helpers).cloned().collect();
    Ok(Selection { objects, conflict: resolver.conflict, rejected })
}

impl Selection {
    /// The helper that would have prevented the linker's `diagnostics`: a conflict, or a file that
    /// does not compile and that goes with an included header or mentions a missing symbol.
    pub fn find_unusable_helper(
        &self,
        compiler: Compiler,
        diagnostics: &str,
    ) -> anyhow::Result<Option<&UnusableHelper>> {
        let mut missing_names = Vec::new();
        for object in &self.objects {
            let undefined = compiler.get_symbols(object)?.undefined.iter();
            let missing = undefined.filter(|symbol| diagnostics.contains(*symbol));
            missing_names.extend(missing.filter_map(|symbol| extract_identifier(symbol)));
        }
        let is_relevant = |(rank, helper): &&(CandidateRank, UnusableHelper)| {
            let text = read_source(&helper.sources[0]);
            let mut identifiers = text.split(|c: char| !c.is_alphanumeric() && c != '_');
            !rank.lacks_header || identifiers.any(|identifier| missing_names.contains(&identifier))
        };
        let rejected = self.rejected.iter().find(is_relevant).map(|(_, helper)| helper);
        Ok(self.conflict.as_ref().or(rejected))
    }
}

/// The unqualified name in a demangled `symbol`: `wins` in `Hand::wins(int)`.
fn extract_identifier(symbol: &str) -> Option<&str> {
    Some(regex!(r"(\w+)(?:\W*\(|[<\[]|$)").captures(symbol)?.get(1)?.as_str())
}

impl<'a> Resolver<'a> {
    /// The first of `candidates` is the entry point.
    fn resolve_symbols(&mut self, candidates: &'a [Candidate<'a>]) {
        let initialisers =
            candidates.iter().skip(1).filter(|candidate| self.is_initialiser(candidate));
        self.selected = candidates.first().into_iter().chain(initialisers).collect();

        let mut undefined =
            Vec::from_iter(self.selected.iter().flat_map(|candidate| &candidate.symbols.undefined));
        while let Some(name) = undefined.pop() {
            // Without a definition here it is the library's, or the linker will report it.
            if !self.selected.iter().any(|candidate| candidate.symbols.defines(name))
                && let Some(candidate) = self.find_definition(name, candidates)
            {
                self.included
                    .extend(candidate.object.includes.iter().map(|path| normalize_path(path)));
                undefined.extend(&candidate.symbols.undefined);
                self.selected.push(candidate);
            }
        }
    }

    /// A file beside the entry point that defines no symbol is there for its static initialisers.
    fn is_initialiser(&self, Candidate { object, symbols }: &Candidate) -> bool {
        let rank = self.rank_candidate(&object.source, object.language);
        let is_beside_entry_point = !rank.is_test && !rank.is_in_another_directory;
        is_beside_entry_point && symbols.strong.is_empty() && !symbols.undefined.is_empty()
    }

    /// The likeliest of the `candidates` that define `name`. A tie is recorded as the conflict.
    fn find_definition(
        &mut self,
        name: &str,
        candidates: &'a [Candidate<'a>],
    ) -> Option<&'a Candidate<'a>> {
        let is_weak = |candidate: &Candidate| !candidate.symbols.strong.contains(name);
        let rank = |candidate: &&Candidate| {
            (
                is_weak(candidate),
                self.rank_candidate(&candidate.object.source, candidate.object.language),
            )
        };
        let defines_name = |candidate: &&Candidate| {
            candidate.symbols.defines(name) && !self.includes(&candidate.object.source)
        };
        let mut definitions = Vec::from_iter(candidates.iter().filter(defines_name));
        definitions.sort_by_key(rank);
        if let [best, next, ..] = definitions[..]
            && rank(&best) == rank(&next)
            && !is_weak(best)
        {
            let sources = [best, next].map(|candidate| candidate.object.source.clone());
            let [first, second] = sources.each_ref().map(|source| source.display());
            let diagnostics = format!("error: {name} is defined in both {first} and {second}");
            let is_own_file = self.is_submission();
            self.conflict =
                Some(UnusableHelper { sources: sources.into(), diagnostics, is_own_file });
            return None;
        }
        definitions.first().copied()
    }

    /// Whether every candidate is one student's file.
    fn is_submission(&self) -> bool {
        matches!(self.compiler.source.project.storage, Storage::Copied(_))
    }

    fn includes(&self, file: &Path) -> bool {
        self.included.contains(&normalize_path(file))
    }

    fn rank_candidate(&self, file: &Path, language: Language) -> CandidateRank {
        let source = self.compiler.source;
        let root = match &source.project.storage {
            Storage::Copied(copy) => &copy.root,
            Storage::InPlace => parent_directory(&source.path),
        };
        let (levels_up, levels_down) = measure_distance(&source.path, file);
        let headers = self.included.iter().filter(|header| header.file_stem() == file.file_stem());
        let header_distance = headers.map(|header| measure_distance(header, file)).min();
        CandidateRank {
            is_test: is_test(file.strip_prefix(root).unwrap_or(file)),
            levels_up,
            is_in_another_directory: levels_up + levels_down > 0,
            lacks_header: header_distance.is_none(),
            header_distance,
            is_in_another_language: Language::from_path(file) != Some(language),
        }
    }
}

/// The languages to compile `file` in: `make` compiles a `.c` file as C, and `c++ *.c*` as C++.
fn list_languages(file: &Path, program_language: Language) -> Vec<Language> {
    match (Language::from_path(file), program_language) {
        (Some(Language::C), Language::Cpp) => vec![Language::C, Language::Cpp],
        (language, _) => Vec::from_iter(language),
    }
}
