//! Draws pentomino proofs as one standalone SVG image.
//!
//! The background is transparent, so holes show the page behind the image. All text is built from
//! piece letters and numbers, so it needs no escaping.

use std::io::{self, Write};

use super::{select_shapes, write_summary};
use crate::{
    Query,
    contract::render::Detail,
    format::{TextBuffer, split_at_width},
    pentomino::{Pairing, Part, Tiling},
};

const CELL_SIZE: usize = 32;
const MARGIN: usize = 16;
/// The horizontal distance between the yellow and red drawings, in pixels.
const DRAWING_GAP: usize = 64;
const LINE_HEIGHT: usize = 22;
const CHARACTERS_PER_LINE: usize = 60;
/// The width in pixels that fits a line of capitals in any common sans-serif font.
const TEXT_WIDTH: usize = 500;

/// The image's CSS. The grey text has a contrast ratio above 4:1 against both white and black.
const STYLESHEET: &str = "\
text{font:14px system-ui,'Segoe UI',Helvetica,Arial,sans-serif;fill:#777}\
.heading{font-size:20px;font-weight:700}\
.mark{font-size:24px;text-anchor:middle}\
.letter{font-weight:700;text-anchor:middle}\
path{stroke-linecap:square}";

/// A piece's fill colour and text colour.
type PieceColours = (&'static str, &'static str);
const YELLOW: [PieceColours; 2] = [("#ffdd55", "#4a3500"), ("#e8a800", "#4a3500")];
const RED: [PieceColours; 2] = [("#f7877c", "#4d0a05"), ("#c9302c", "#fff")];

pub fn write_svg(pairings: &[Pairing], detail: Detail, out: &mut dyn Write) -> io::Result<()> {
    // The size precedes the content in the file, so a first pass into a sink measures it.
    let (width, height) = write_body(pairings, detail, &mut io::sink())?;
    writeln!(
        out,
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">"#
    )?;
    match pairings {
        [pairing] => writeln!(out, "<title>{pairing}: {}</title>", pairing.answer())?,
        _ => writeln!(out, "<title>Pentomino proofs</title>")?,
    }
    writeln!(out, "<style>{STYLESHEET}</style>")?;
    write_body(pairings, detail, out)?;
    writeln!(out, "</svg>")
}

/// Writes the proofs of `pairings`, and returns their total width and height in pixels.
fn write_body(
    pairings: &[Pairing],
    detail: Detail,
    out: &mut dyn Write,
) -> io::Result<(usize, usize)> {
    let (mut width, mut y) = (TEXT_WIDTH, 0);
    for &pairing in pairings {
        let mut summary = TextBuffer::default();
        write_summary(pairing, detail, &mut summary, TextBuffer::end_line);
        y += MARGIN + LINE_HEIGHT;
        write_text(out, "heading", MARGIN, y, &format!("{pairing}: {}", pairing.answer()))?;
        for mut remaining_text in summary.as_bytes().split(|&byte| byte == b'\n') {
            while !remaining_text.is_empty() {
                let (line, rest) = split_at_width(remaining_text, CHARACTERS_PER_LINE);
                remaining_text = rest;
                y += LINE_HEIGHT;
                write_text(out, "note", MARGIN, y, &String::from_utf8_lossy(line))?;
            }
        }
        let shapes: Vec<_> = select_shapes(pairing, detail).collect();
        let column_width =
            shapes.iter().map(|shape| shape.yellow.width() * CELL_SIZE).max().unwrap_or(0);
        for shape in &shapes {
            let (top, height) = (y + MARGIN, shape.yellow.height() * CELL_SIZE);
            write_tiling(out, &shape.yellow, YELLOW, MARGIN, top)?;
            write_text(
                out,
                "mark",
                MARGIN + column_width + DRAWING_GAP / 2,
                top + height / 2 + 8,
                "=",
            )?;
            write_tiling(out, &shape.red, RED, MARGIN + column_width + DRAWING_GAP, top)?;
            y = top + height + 4;
        }
        width = width.max(2 * column_width + DRAWING_GAP);
    }
    Ok((width + 2 * MARGIN, y + MARGIN))
}

fn write_text(out: &mut dyn Write, class: &str, x: usize, y: usize, text: &str) -> io::Result<()> {
    writeln!(out, r#"<text class="{class}" x="{x}" y="{y}">{text}</text>"#)
}

fn write_tiling(
    out: &mut dyn Write,
    tiling: &Tiling,
    colours: [PieceColours; 2],
    left: usize,
    top: usize,
) -> io::Result<()> {
    writeln!(out, r#"<g transform="translate({left} {top})">"#)?;
    let mut outline = String::new();
    for (part, (fill, text_colour)) in [Part::First, Part::Second].into_iter().zip(colours) {
        let is_covered = |row, column| tiling.part(row, column) == Some(part);
        let cells = (0..tiling.height())
            .flat_map(|row| (0..tiling.width()).map(move |column| (row, column)));
        let (mut cell_path, mut letters) = (String::new(), String::new());
        for (row, column) in cells.filter(|&(row, column)| is_covered(row, column)) {
            let (x, y) = (column * CELL_SIZE, row * CELL_SIZE);
            cell_path += &format!("M{x} {y}h{CELL_SIZE}v{CELL_SIZE}h-{CELL_SIZE}z");
            let (centre_x, baseline) = (x + CELL_SIZE / 2, y + CELL_SIZE / 2 + 5);
            let letter = tiling.letter(row, column);
            letters += &format!(
                r#"<text class="letter" x="{centre_x}" y="{baseline}" style="fill:{text_colour}">{}</text>"#,
                letter.to_ascii_uppercase()
            );
            let edges = [
                (is_covered(row.wrapping_sub(1), column), x, y, 'h'),
                (is_covered(row + 1, column), x, y + CELL_SIZE, 'h'),
                (is_covered(row, column.wrapping_sub(1)), x, y, 'v'),
                (is_covered(row, column + 1), x + CELL_SIZE, y, 'v'),
            ];
            for (is_inside_piece, x, y, direction) in edges {
                if !is_inside_piece {
                    outline += &format!("M{x} {y}{direction}{CELL_SIZE}");
                }
            }
        }
        writeln!(
            out,
            r##"<path d="{cell_path}" fill="{fill}" stroke="#000" stroke-opacity=".12"/>"##
        )?;
        writeln!(out, "{letters}")?;
    }
    writeln!(out, r##"<path d="{outline}" fill="none" stroke="#332211" stroke-width="2.5"/></g>"##)
}
