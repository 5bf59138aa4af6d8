//! `cargo build` keeps `tables/` complete and up to date.

use std::{
    fs::{self, FileTimes},
    path::Path,
    time::SystemTime,
};

use crate::{
    checkout::{CHECK_COMMAND, Checkout},
    support::{ROOT, assert_contains},
};

const TABLE_NAMES: [&str; 3] = ["pentomino", "pentomino_shapes", "mahjong"];

fn read_tables(directory: &Path) -> [String; 3] {
    TABLE_NAMES.map(|name| fs::read_to_string(directory.join(format!("{name}.rs"))).unwrap())
}

fn read_committed_tables() -> [String; 3] {
    read_tables(&Path::new(ROOT).join("tables"))
}

#[track_caller]
fn assert_next_build_is_up_to_date(checkout: &Checkout) {
    let stderr = checkout.run_cargo(CHECK_COMMAND);
    assert!(!stderr.contains("Compiling") && !stderr.contains("Checking"), "{stderr}");
}

#[test]
fn build_keeps_the_tables_up_to_date() {
    let checkout = Checkout::new();
    let directory = checkout.resolve_path("tables");
    // `git mergetool` leaves this file. It must not be mistaken for the marker of a packaged crate.
    checkout.write_file("Cargo.toml.orig", "");

    // A regular file at the directory's path makes writes fail, even for root.
    checkout.write_file("tables", "");
    assert_contains(&checkout.run_cargo(CHECK_COMMAND), "cannot update");
    fs::remove_file(&directory).unwrap();
    assert!(!checkout.run_cargo(CHECK_COMMAND).contains("cannot update"));
    assert!(read_tables(&directory) == read_committed_tables());
    assert_next_build_is_up_to_date(&checkout);

    checkout.write_file("tables/pentomino.rs", "// edited");
    checkout.run_cargo(CHECK_COMMAND);
    assert!(read_tables(&directory) == read_committed_tables());

    // A rename keeps the old file's modification time.
    let backup = checkout.resolve_path("backup.rs");
    checkout.write_file("backup.rs", "// outdated");
    fs::set_times(&backup, FileTimes::new().set_modified(SystemTime::UNIX_EPOCH)).unwrap();
    fs::rename(backup, directory.join("pentomino.rs")).unwrap();
    checkout.run_cargo(CHECK_COMMAND);
    assert!(read_tables(&directory) == read_committed_tables());
    assert_next_build_is_up_to_date(&checkout);

    fs::rename(directory.join("mahjong.rs"), directory.join("gone.rs")).unwrap();
    checkout.write_file("tables/notes.rs", "// mine");
    checkout.run_cargo(CHECK_COMMAND);
    assert!(read_tables(&directory) == read_committed_tables());
    assert!(!directory.join("gone.rs").exists() && directory.join("notes.rs").exists());
    assert_next_build_is_up_to_date(&checkout);

    checkout.edit_file("src/mahjong/rules.rs", "tile.rank() + 1", "tile.rank() % 9 + 1");
    checkout.run_cargo(CHECK_COMMAND);
    let ([.., old], [.., new]) = (read_committed_tables(), read_tables(&directory));
    assert_eq!(old.lines().count(), new.lines().count());
    assert_eq!(old.lines().zip(new.lines()).filter(|(old, new)| old != new).count(), 36);
    assert_contains(&new, r#"class("1m 8m 9m", 18, Zero),"#);
    assert_next_build_is_up_to_date(&checkout);
}

#[test]
#[ignore = "builds the crate several times; CI runs it"]
fn failed_build_changes_no_table() {
    let checkout = Checkout::new();
    let directory = checkout.resolve_path("tables");
    checkout.run_cargo(CHECK_COMMAND);
    checkout.edit_file("src/pentomino/rules.rs", "MAY_FLIP: bool = true", "MAY_FLIP: bool = false");

    // A directory at the path of the last table makes its replacement fail.
    fs::remove_file(directory.join("mahjong.rs")).unwrap();
    fs::create_dir(directory.join("mahjong.rs")).unwrap();
    assert_contains(&checkout.run_cargo(CHECK_COMMAND), "cannot update");
    fs::remove_dir(directory.join("mahjong.rs")).unwrap();
    checkout.write_file("tables/mahjong.rs", &read_committed_tables()[2]);
    assert!(read_tables(&directory) == read_committed_tables());
    assert_eq!(fs::read_dir(&directory).unwrap().count(), TABLE_NAMES.len());

    // The last generator panics, after the others have succeeded.
    checkout.edit_file(
        "src/mahjong/generator.rs",
        "let row_count =",
        "assert!(classes.is_empty());\nlet row_count =",
    );
    assert_contains(
        &checkout.try_run_cargo(CHECK_COMMAND).stderr,
        "failed to run custom build command",
    );
    assert!(read_tables(&directory) == read_committed_tables());
}

#[test]
#[ignore = "builds the crate several times; CI runs it"]
fn tables_are_not_written_while_the_cargo_ok_marker_exists() {
    let checkout = Checkout::new();
    checkout.write_file(".cargo-ok", "");
    checkout.run_cargo(CHECK_COMMAND);
    assert!(!checkout.resolve_path("tables").exists());

    fs::remove_file(checkout.resolve_path(".cargo-ok")).unwrap();
    checkout.run_cargo(CHECK_COMMAND);
    assert!(read_tables(&checkout.resolve_path("tables")) == read_committed_tables());
}
