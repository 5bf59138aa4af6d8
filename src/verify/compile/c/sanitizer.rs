//! Parses what the sanitizers wrote to standard error: what went wrong, and on which of the
//! solution's own lines.

use std::path::{Path, PathBuf};

use crate::verify::{
    decide::{Defect, SourceLine},
    find::file::read_source,
    paths::make_absolute,
    pattern::regex,
};

/// The text with which each sanitizer starts a report.
const UBSAN_MARKER: &str = ": runtime error: ";
const ASAN_MARKER: &str = "ERROR: AddressSanitizer: ";

const STACK_OVERFLOW: &str = cfg_select! {
    target_vendor = "apple" => "the stack runs out; look for recursion that never ends, or that \
        needs more than the 64 MiB that macOS allows",
    _ => "the stack runs out; look for recursion that never ends",
};

fn starts_report(line: &str) -> bool {
    line.contains(UBSAN_MARKER) || line.contains(ASAN_MARKER)
}

/// Parses the first report. Arithmetic overflow is often harmless, so any other report has
/// priority.
/// `files` are the solution's own.
pub fn find_defect(stderr: &str, files: &[PathBuf]) -> Option<Defect> {
    let lines: Vec<&str> = stderr.lines().collect();
    let is_arithmetic = |line: &str| line.contains("integer overflow") || line.contains(" shift ");
    let starts = (0..lines.len()).filter(|&index| starts_report(lines[index]));
    let start = starts.min_by_key(|&index| is_arithmetic(lines[index]))?;
    let length = 1 + lines[start + 1..].iter().take_while(|line| !starts_report(line)).count();
    let (earlier_lines, report) = (&lines[..start], &lines[start..start + length]);

    // The later stack traces are those of an allocation, and not of the error.
    let first_trace = report.split(|line| line.is_empty()).next()?;
    let location = first_trace.iter().find_map(|line| find_source_line(line, files));

    if let Some((_, message)) = report[0].split_once(UBSAN_MARKER) {
        let what = describe_undefined_behaviour(message);
        return Some(Defect { what, place: location, is_exhaustion: false });
    }
    let kind = report[0].split_once(ASAN_MARKER)?.1;
    let exhaustion_kinds = ["stack-overflow", "out of memory", "allocator is out of memory"];
    let is_exhaustion = exhaustion_kinds.iter().any(|prefix| kind.starts_with(prefix));
    // A sanitizer that fails as it starts reports on itself, with no line of the solution's.
    if location.is_none() && !kind.contains("-overflow") {
        return None;
    }
    let what = describe_memory_error(kind, &report.join("\n"), earlier_lines);
    Some(Defect { what, place: location, is_exhaustion })
}

/// Finds a location such as `src/rules.cpp:12` in `report_line`, if its path is one of `files`.
fn find_source_line(report_line: &str, files: &[PathBuf]) -> Option<SourceLine> {
    regex!(r":(\d+)").captures_iter(report_line).find_map(|groups| {
        let file = find_trailing_path(&report_line[..groups.get(0)?.start()], files)?;
        let number: usize = groups[1].parse().ok()?;
        let text = read_source(file).lines().nth(number.checked_sub(1)?)?.trim().into();
        Some(SourceLine { file: file.clone(), number, text })
    })
}

/// The one of `files` whose path ends `text`. A path may contain spaces, so each is tried as its
/// start.
fn find_trailing_path<'a>(text: &str, files: &'a [PathBuf]) -> Option<&'a PathBuf> {
    let starts = [0].into_iter().chain(text.match_indices(' ').map(|(index, _)| index + 1));
    let mut paths = starts.map(|start| Path::new(&text[start..]));
    paths.find_map(|path| {
        let is_same = |file: &&PathBuf| {
            file.file_name() == path.file_name() && make_absolute(file) == make_absolute(path)
        };
        files.iter().find(is_same)
    })
}

fn describe_undefined_behaviour(message: &str) -> String {
    if message.contains("end of a value-returning function") {
        "this function ends without returning a value".into()
    } else {
        regex!(r" 0x[0-9a-f]+").replace_all(message, "").into()
    }
}

/// `earlier_lines` precede the `report` in standard error.
fn describe_memory_error(kind: &str, report: &str, earlier_lines: &[&str]) -> String {
    let verb = if report.contains("WRITE ") { "writes" } else { "reads" };
    let local = regex!(r"'([^']+)'(?: \(line \d+\))? <== Memory access").captures(report);
    // An address between two globals is described relative to both.
    let globals = regex!(r"located (\d+) bytes .*?global variable '([^']+)'").captures_iter(report);
    let nearest = globals.min_by_key(|global| global[1].parse().unwrap_or(u64::MAX));
    let name = local.and_then(|local| local.get(1)).or_else(|| nearest?.get(2));
    let array = match name.map(|name| name.as_str()) {
        Some(name) if regex!(r"^\*?\.L?(?:C\d|str)|^<string literal>").is_match(name) => {
            "a string literal".into()
        }
        // Any other name with a dot or a bracket in it is the compiler's own.
        Some(name) if !name.contains(['.', '<', '*']) => format!("the array '{name}'"),
        _ => "an array".into(),
    };

    match kind.split([' ', ':']).next().unwrap_or_default() {
        "stack-overflow" => STACK_OVERFLOW.into(),
        "heap-buffer-overflow" => format!("it {verb} outside a vector or other allocated memory"),
        "container-overflow" => format!("it {verb} past the end of a vector or a string"),
        kind if kind.ends_with("flow") => format!("it {verb} outside {array}"),
        "heap-use-after-free" => format!("it {verb} memory that has been freed"),
        kind if kind.starts_with("stack-use-after") => {
            format!("it {verb} a local variable that no longer exists")
        }
        "SEGV" | "BUS" => format!("it {verb} through a null or stray pointer, or a wild index"),
        "FPE" => "it divides by zero".into(),
        "ILL" | "TRAP" => "a check in the library fails, such as that of an index".into(),
        "ABRT" => describe_abort(report, earlier_lines),
        _ => regex!(r" (on|at|in thread) .*|:? *\(?0x.*").replace(kind, "").into(),
    }
}

/// Why the program aborted, from its stack trace and its last lines of output.
fn describe_abort(report: &str, earlier_lines: &[&str]) -> String {
    let last_lines = earlier_lines[earlier_lines.len().saturating_sub(4)..].join("\n");
    let capture =
        |pattern: &regex_lite::Regex| Some(pattern.captures(&last_lines)?.get(1)?.as_str());

    // GCC 11 prints the library's assertions to standard output, where they are lost in the buffer.
    let library_check = regex!(
        r"in std::__(?:replacement_assert|glibcxx_assert_fail).*\n.*?::(operator\[\]|pop\w*|top|front|back)\("
    );
    if let Some(method) = library_check.captures(report) {
        match &method[1] {
            "operator[]" => "an index is past the end of a vector, an array or a string".into(),
            _ => "it takes an element from an empty container".into(),
        }
    } else if let Some(condition) = capture(regex!(r"Assertion [`'](.*)' failed")) {
        format!("the assertion '{condition}' fails")
    } else if let Some(exception) =
        capture(regex!(r"(?:instance of '|exception of type )([^'\n]*)"))
    {
        format!("it throws {exception}, and nothing catches that")
    } else {
        "it aborts".into()
    }
}
