//! Writes a table to `OUT_DIR`, where the crate includes it from, and keeps a copy in `tables/`.

use std::{env, fs, io, path::Path, process, time::SystemTime};

/// Files that mark a copy of the source as Cargo's own. Writing there breaks `cargo package` and
/// vendoring.
const CARGO_MARKERS: [&str; 3] = ["Cargo.toml.orig", ".cargo-ok", ".cargo-checksum.json"];

pub fn publish(name: &str, source: &str) -> io::Result<()> {
    let out_dir = env::var_os("OUT_DIR").ok_or_else(|| io::Error::other("OUT_DIR is not set"))?;
    let out_dir = Path::new(&out_dir);
    fs::write(out_dir.join(name), source)?;

    // A build script runs in the package's root.
    if CARGO_MARKERS.iter().any(|marker| Path::new(marker).exists()) {
        watch(Path::new("build.rs"));
        // `cargo package` builds a copy in `target/package/`. Cargo then takes that build for the
        // checkout's, and watches the copy's files for edits. Touching one ends the mix-up.
        if env::current_dir()?.parent().is_some_and(|parent| parent.ends_with("package")) {
            _ = set_date(Path::new("build.rs"), SystemTime::now());
        }
        return Ok(());
    }
    let copy = Path::new("tables").join(name);
    watch(&copy);
    let current = fs::read(&copy).is_ok_and(|old| old == source.as_bytes());
    if !current && let Err(error) = replace(&copy, source) {
        println!("cargo::warning=cannot update {}: {error}", copy.display());
        // Cargo takes a missing file for a changed one, so the next build tries again.
        watch(&out_dir.join("never written"));
    }
    Ok(())
}

/// With nothing watched, Cargo would rerun the script after an edit to any file. It follows the
/// modules that are compiled into the script by itself.
fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

/// Goes through a rename, so that an editor or a second build never sees half a table.
fn replace(path: &Path, source: &str) -> io::Result<()> {
    fs::create_dir_all("tables")?;
    let draft = path.with_extension(format!("{}.tmp", process::id()));
    // A watched file that is newer than this run would cost one more build.
    let before_this_run = env::current_exe()?.metadata()?.modified()?;
    fs::write(&draft, source)
        .and_then(|()| set_date(&draft, before_this_run))
        .and_then(|()| fs::rename(&draft, path))
        .inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn set_date(path: &Path, date: SystemTime) -> io::Result<()> {
    fs::File::options().write(true).open(path)?.set_modified(date)
}
