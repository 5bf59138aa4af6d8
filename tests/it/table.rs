//! Tests of `prejudge table`.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use crate::{
    oracle::{self, CORRECT_RULE, mahjong::classify_hand},
    support::run_prejudge,
};

/// The rows of the table of `problem`. Asserts that the CSV, JSON and text formats agree.
fn read_rows(problem: &str, header: &str) -> Vec<Vec<String>> {
    let render_table =
        |format| run_prejudge(&format!("table {problem} --format {format}"), "").expect_success();
    let (csv, text) = (render_table("csv"), render_table("text"));
    assert!(text.split_whitespace().eq(csv.replace(',', " ").split_whitespace()));
    assert!(text.lines().all(|line| line.len() <= 80));

    fn format_cell(value: &Value) -> String {
        match value {
            Value::Array(items) => items.iter().map(format_cell).collect::<Vec<_>>().join(" "),
            Value::String(text) => text.clone(),
            number => number.to_string(),
        }
    }
    let json: Vec<Value> = serde_json::from_str(&render_table("json")).unwrap();
    let rows: Vec<Vec<_>> = json
        .iter()
        .map(|row| header.split(',').map(|key| format_cell(&row[key])).collect())
        .collect();
    assert!(
        csv.lines().eq([header.to_owned()].into_iter().chain(rows.iter().map(|row| row.join(","))))
    );
    rows
}

#[test]
fn pentomino_rows_list_shape_counts_and_partners() {
    let rows = read_rows("pentomino", "pair,shapes,partners");
    let pairs: BTreeSet<&str> = rows.iter().map(|row| row[0].as_str()).collect();
    assert_eq!((rows.len(), pairs.len()), (78, 78));
    for row in &rows {
        let pair = &row[0];
        assert_eq!(row[1], oracle::pentomino::get_shapes(pair, CORRECT_RULE).len().to_string());
        let is_partner = |other: &&str| {
            other != pair
                && oracle::pentomino::solve_pairing(&format!("{pair} {other}"), CORRECT_RULE)
                    == "YES"
        };
        assert!(row[2].split_whitespace().eq(pairs.iter().copied().filter(is_partner)), "{pair}");
    }
}

#[test]
fn mahjong_rows_list_class_sizes_and_answers() {
    let mut class_sizes: BTreeMap<_, usize> = BTreeMap::new();
    for hand in oracle::mahjong::list_standard_hands() {
        *class_sizes.entry(classify_hand(&hand)).or_default() += 1;
    }

    for row in read_rows("mahjong", "example,hands,answer") {
        assert_eq!(class_sizes.remove(&classify_hand(&row[0])).unwrap().to_string(), row[1]);
        assert_eq!(oracle::solve_query("mahjong", &row[0], CORRECT_RULE), row[2]);
    }
    assert!(class_sizes.is_empty());
}
