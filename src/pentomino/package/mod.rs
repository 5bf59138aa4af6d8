//! The files of pentomino's problem package.

use super::{Pair, Piece};
use crate::contract::{Kit, SearchSolution};

pub const KIT: Kit = Kit {
    title: "Flower Pots",
    source: "CTU Open Contest 2013",
    // The jury's solution searches at run time, and takes about 1.2 s on a full test.
    time_limit_seconds: 5,
    statement: render_statement,
    solution: render_solution,
    search_solution: Some(SearchSolution { source: include_str!("search.c"), time_multiplier: 40 }),
    wrong_solution: include_str!("wrong.c"),
    validator: render_validator,
    samples: include_str!("samples.txt"),
    handwritten_files: &["statement.tex", "samples.txt", "search.c", "wrong.c"],
    rule_statistics: || Pair::all().map(|pair| pair.shapes().len()).collect(),
    fingerprint: include_str!("fingerprint.txt"),
};

fn render_solution() -> String {
    let mut rows = String::new();
    for pair in Pair::all() {
        let matching_pairs = Pair::all().filter(|&other| pair.matches(other));
        let names: Vec<String> = matching_pairs.map(|other| other.to_string()).collect();
        rows += &format!("    {{\"{pair}\", \"{}\"}},\n", names.join(" "));
    }
    include_str!("solution.c").replace("@ROWS@\n", &rows)
}

fn render_validator() -> String {
    let letters = Piece::ALL.map(|piece| piece.to_string()).concat();
    include_str!("validator.c").replace("@LETTERS@", &letters)
}

/// The number of pieces in each row of the statement's figure.
const PIECES_PER_ROW: usize = 6;
/// The side of a drawn cell, in points.
const CELL_SIDE: i32 = 9;
/// The distance between the origins of adjacent cells, in points.
const CELL_STRIDE: i32 = 10;

fn render_statement() -> String {
    let mut rows = String::new();
    for pieces in Piece::ALL.chunks(PIECES_PER_ROW) {
        let drawings: Vec<String> = pieces.iter().map(|&piece| draw_piece(piece)).collect();
        rows += &format!("\\[\n{}\n\\]\n", drawings.join("\n\\qquad\n"));
    }
    include_str!("statement.tex").replace("@PIECES@\n", &rows)
}

/// Returns a LaTeX formula that draws `piece` after its letter. Judges render statements as PDF and
/// as HTML, and only a formula works in both without an image file.
fn draw_piece(piece: Piece) -> String {
    let mut formula = format!("\\mathtt{{{piece}}}\\;");
    let mut width = 0;
    for (row, col) in piece.cells() {
        let (left, vertical_offset) = (CELL_STRIDE * i32::from(col), -CELL_STRIDE * i32::from(row));
        let right = left + CELL_SIDE;
        // Move to the cell's column, draw the cell, and move back.
        formula += &format!(
            "\n\\hspace{{{left}pt}}\\rule[{vertical_offset}pt]{{{CELL_SIDE}pt}}{{{CELL_SIDE}pt}}\\hspace{{-{right}pt}}"
        );
        width = width.max(right);
    }
    formula + &format!("\n\\hspace{{{width}pt}}")
}
