//! Builds terminal text, with or without colour. One buffer is reused for many proofs, and keeps
//! its allocations. `explain` spends most of its time here, and general-purpose libraries for
//! tables and wrapping are several times slower.

use core::fmt::NumBuffer;
use std::{io::Write, mem};

use anstyle::Style;

/// The maximum width of an output line, in columns.
pub const LINE_WIDTH: usize = 80;
/// The number of spaces between table columns.
const COLUMN_GAP: usize = 2;

#[derive(Default)]
pub struct TextBuffer {
    text: Vec<u8>,
    /// Whether styles are written as ANSI escape sequences.
    pub colour: bool,
    table: TableCells,
}

/// The cells of a table, before they are aligned.
#[derive(Default)]
struct TableCells {
    /// The text of all cells, concatenated in row-major order.
    text: Vec<u8>,
    /// The offset in `text` of each cell, followed by the end offset of the last cell.
    offsets: Vec<usize>,
    row_styles: Vec<Style>,
    column_count: usize,
}

impl TableCells {
    fn get_cell(&self, row: usize, column: usize) -> &[u8] {
        let cell_index = row * self.column_count + column;
        &self.text[self.offsets[cell_index]..self.offsets[cell_index + 1]]
    }

    fn measure_column(&self, column: usize) -> usize {
        let rows = 0..self.row_styles.len();
        rows.map(|row| self.get_cell(row, column).len()).max().unwrap_or(0)
    }
}

impl TextBuffer {
    pub fn as_bytes(&self) -> &[u8] {
        &self.text
    }

    pub fn clear(&mut self) {
        self.text.clear();
    }

    #[inline]
    pub fn push(&mut self, text: impl AsRef<[u8]>) -> &mut TextBuffer {
        self.text.extend_from_slice(text.as_ref());
        self
    }

    pub fn push_number(&mut self, number: impl Into<usize>) -> &mut TextBuffer {
        self.push(number.into().format_into(&mut NumBuffer::new()))
    }

    /// Appends `items`, with `separator` between adjacent items.
    #[inline]
    pub fn push_joined(
        &mut self,
        items: impl IntoIterator<Item: AsRef<[u8]>>,
        separator: &str,
    ) -> &mut TextBuffer {
        for (index, item) in items.into_iter().enumerate() {
            if index > 0 {
                self.push(separator);
            }
            self.push(item);
        }
        self
    }

    pub fn push_spaces(&mut self, count: usize) {
        self.text.resize(self.text.len() + count, b' ');
    }

    /// Applies `style` to the text that `write` appends.
    #[inline]
    pub fn push_styled(
        &mut self,
        style: Style,
        write: impl FnOnce(&mut TextBuffer) -> &mut TextBuffer,
    ) {
        if self.colour && !style.is_plain() {
            // Writing to memory cannot fail.
            _ = write!(self.text, "{style}");
            write(self);
            _ = write!(self.text, "{}", style.render_reset());
        } else {
            write(self);
        }
    }

    pub fn end_line(&mut self) {
        self.trim_end();
        self.text.push(b'\n');
    }

    /// Ends the current line, which must be unstyled, and wraps it at [`LINE_WIDTH`].
    pub fn end_paragraph(&mut self) {
        let mut start = memchr::memrchr(b'\n', &self.text).map_or(0, |newline| newline + 1);
        loop {
            let (line, rest) = split_at_width(&self.text[start..], LINE_WIDTH);
            if rest.is_empty() {
                return self.end_line();
            }
            let space_offset = start + line.len();
            self.text[space_offset] = b'\n';
            start = space_offset + 1;
        }
    }

    /// Appends a table with aligned columns under `header`. The last column wraps. `write_rows`
    /// appends the cells, ending a row's last cell with [`end_row`](Self::end_row) and each other
    /// cell with [`end_cell`](Self::end_cell).
    pub fn push_table(&mut self, header: &[&str], write_rows: impl FnOnce(&mut TextBuffer)) {
        self.table.text.clear();
        self.table.offsets.clear();
        self.table.offsets.push(0);
        self.table.row_styles.clear();
        self.table.column_count = header.len();

        // Between the two swaps, appended text goes to the table's cells.
        mem::swap(&mut self.text, &mut self.table.text);
        for name in header {
            self.push(name).end_cell();
        }
        self.table.row_styles.push(Style::new().bold());
        write_rows(self);
        mem::swap(&mut self.text, &mut self.table.text);

        let cells = mem::take(&mut self.table);
        self.align_cells(&cells);
        self.table = cells;
    }

    fn align_cells(&mut self, cells: &TableCells) {
        let last_column = cells.column_count - 1;
        let widths: Vec<usize> =
            (0..last_column).map(|column| cells.measure_column(column) + COLUMN_GAP).collect();
        let indent = widths.iter().sum();
        for (row, &style) in cells.row_styles.iter().enumerate() {
            self.push_styled(style, |buffer| {
                for (column, width) in widths.iter().enumerate() {
                    let cell = cells.get_cell(row, column);
                    buffer.push(cell).push_spaces(width - cell.len());
                }
                buffer.push_wrapped(cells.get_cell(row, last_column), indent).trim_end()
            });
            self.end_line();
        }
    }

    /// Appends `text`, which starts at column `indent`, and indents each wrapped line to that
    /// column.
    fn push_wrapped(&mut self, mut text: &[u8], indent: usize) -> &mut TextBuffer {
        loop {
            let (line, rest) = split_at_width(text, LINE_WIDTH.saturating_sub(indent));
            if rest.is_empty() {
                return self.push(line);
            }
            self.push(line).push("\n").push_spaces(indent);
            text = rest;
        }
    }

    pub fn end_cell(&mut self) -> &mut TextBuffer {
        self.table.offsets.push(self.text.len());
        self
    }

    pub fn end_row(&mut self, style: Style) {
        self.end_cell();
        self.table.row_styles.push(style);
    }

    fn trim_end(&mut self) -> &mut TextBuffer {
        while self.text.last() == Some(&b' ') {
            self.text.pop();
        }
        self
    }
}

/// Splits `text` at the last space that leaves at most `width` bytes before it. The second part is
/// empty if `text` fits or has no such space.
pub fn split_at_width(text: &[u8], width: usize) -> (&[u8], &[u8]) {
    match text.get(..=width).and_then(|start| memchr::memrchr(b' ', start)) {
        Some(space_offset) => (&text[..space_offset], &text[space_offset + 1..]),
        None => (text, &[]),
    }
}
