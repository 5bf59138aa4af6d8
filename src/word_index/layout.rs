//! The layout of a line: the offsets of its tokens, and the bytes around them.

/// The maximum length of a line with a layout, which is the size of one `u128`.
const MAX_WIDTH: usize = size_of::<u128>();

/// The bytes at the start of a line. The extra byte lets the compiler prove that both bytes of a
/// token are in bounds at any offset below `MAX_WIDTH`.
pub type Window = [u8; MAX_WIDTH + 1];

/// The layout of a line of `N` two-byte tokens, such as `__ __\n` or `[__, __, __]\r\n`.
#[derive(Clone, Copy, PartialEq)]
pub struct Layout<const N: usize> {
    pub width: usize,
    token_offsets: [usize; N],
    /// A mask of the bytes outside the tokens, including the line end.
    delimiter_mask: u128,
    /// The expected values of the bytes that `delimiter_mask` selects.
    delimiters: u128,
}

impl<const N: usize> Layout<N> {
    /// Returns the layout of `line`, which includes its line end, or `None` unless its letters and
    /// digits form `N` two-byte tokens.
    pub fn from_line(line: &[u8]) -> Option<Self> {
        if line.len() > MAX_WIDTH || !line.ends_with(b"\n") {
            return None;
        }
        let mut alphanumeric_offsets = (0..line.len()).filter(|&i| line[i].is_ascii_alphanumeric());
        let mut delimiter_mask = u128::MAX >> (8 * (MAX_WIDTH - line.len()));
        let mut token_offsets = [0; N];
        for offset in &mut token_offsets {
            *offset = alphanumeric_offsets.next()?;
            if alphanumeric_offsets.next() != Some(*offset + 1) {
                return None;
            }
            delimiter_mask &= !(0xFFFF << (8 * *offset));
        }
        if alphanumeric_offsets.next().is_some() {
            return None;
        }
        // Read the line as one little-endian integer.
        let packed_line =
            line.iter().rfold(0, |packed_line, &byte| packed_line << 8 | u128::from(byte));
        Some(Layout {
            width: line.len(),
            token_offsets,
            delimiter_mask,
            delimiters: packed_line & delimiter_mask,
        })
    }

    /// Returns the bytes at the token offsets of `window`, or `None` if any other byte of the line
    /// differs from this layout.
    #[inline]
    pub fn extract_tokens(&self, window: &Window) -> Option<[[u8; 2]; N]> {
        let [line @ .., _] = *window;
        let is_match = u128::from_le_bytes(line) & self.delimiter_mask == self.delimiters;
        // Each offset is already below `MAX_WIDTH`. The remainder only removes a bounds check.
        is_match.then(|| {
            self.token_offsets
                .map(|offset| [window[offset % MAX_WIDTH], window[offset % MAX_WIDTH + 1]])
        })
    }
}
