//! Draws a shared shape for a terminal, with an outline around each piece.

use anstyle::{AnsiColor, Style};

use crate::{
    format::{LINE_WIDTH, TextBuffer},
    pentomino::{Part, SharedShape, Tiling},
};

/// Box-drawing characters, indexed by a bit mask of the lines that meet: 1 up, 2 down, 4 left and 8
/// right.
#[rustfmt::skip]
const JUNCTIONS: [&str; 16] =
    [" ", "│", "│", "│", "─", "┘", "┐", "┤", "─", "└", "┌", "├", "─", "┴", "┬", "┼"];

/// The number of columns between the yellow and red drawings.
const DRAWING_GAP: usize = 4;

struct Drawing<'a> {
    name: &'static str,
    tiling: &'a Tiling,
    /// The colours of the first and second pieces.
    colours: [AnsiColor; 2],
}

pub fn draw_shared_shape(SharedShape { yellow, red }: &SharedShape, buffer: &mut TextBuffer) {
    use AnsiColor::{BrightRed, BrightYellow, Red, Yellow};
    let drawings = [
        Drawing { name: "yellow", tiling: yellow, colours: [BrightYellow, Yellow] },
        Drawing { name: "red", tiling: red, colours: [BrightRed, Red] },
    ];
    // A cell of four columns by two rows looks square. A wide shape gets narrower cells, down to
    // two columns, so that both drawings fit in the line width.
    let available_width = (LINE_WIDTH - DRAWING_GAP) / 2 - 1;
    let cell_width = (available_width / yellow.width().max(1)).clamp(2, 4);
    let width = cell_width * yellow.width() + 1;

    for Drawing { name, tiling, colours } in &drawings {
        buffer.push_styled(colours[1].on_default(), |buffer| {
            buffer.push(name).push(" ").push(tiling.pair().letters())
        });
        buffer.push_spaces((width + DRAWING_GAP).saturating_sub(name.len() + " PU".len()));
    }
    buffer.end_line();
    for y in 0..=2 * yellow.height() {
        for drawing in &drawings {
            drawing.draw_line(y, cell_width, buffer);
            buffer.push_spaces(DRAWING_GAP);
        }
        buffer.end_line();
    }
}

impl Drawing<'_> {
    /// Draws text line `y`, with cells that are `cell_width` columns wide. An even line is the
    /// border between two rows of cells. An odd line crosses one row, so `row_above == row_below`.
    fn draw_line(&self, y: usize, cell_width: usize, buffer: &mut TextBuffer) {
        let row_below = y / 2;
        // Above the first row the index wraps around, to a cell that is out of bounds.
        let row_above = if y.is_multiple_of(2) { row_below.wrapping_sub(1) } else { row_below };
        // The four cells around a grid point, named by compass direction. A line separates adjacent
        // cells that differ.
        let (mut nw, mut sw) = (None, None);
        for column in 0..=self.tiling.width() {
            let (ne, se) =
                (self.tiling.part(row_above, column), self.tiling.part(row_below, column));
            let [up, down, left, right] = [nw != ne, sw != se, nw != sw, ne != se].map(usize::from);
            let junction = up + 2 * down + 4 * left + 8 * right;
            if junction == 0 {
                buffer.push_styled(self.fill_style(se), |buffer| buffer.push(" "));
            } else {
                buffer.push(JUNCTIONS[junction]);
            }

            // Draw the segment between this grid point and the next.
            if ne != se {
                for _ in 1..cell_width {
                    buffer.push("─");
                }
            } else if column < self.tiling.width() {
                let mut interior = *b"   ";
                if se.is_some() && row_above == row_below {
                    interior[cell_width / 2 - 1] = self.tiling.letter(row_below, column) as u8;
                }
                buffer.push_styled(self.fill_style(se), |buffer| {
                    buffer.push(&interior[..cell_width - 1])
                });
            }
            (nw, sw) = (ne, se);
        }
    }

    fn fill_style(&self, part: Option<Part>) -> Style {
        part.map_or(Style::new(), |part| AnsiColor::Black.on(self.colours[part as usize]))
    }
}
