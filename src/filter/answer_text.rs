//! Converts answer codes to lines of text, several lines per memory store.
//!
//! This is a separate pass because an answer's output offset depends on the lengths of the
//! preceding answers. In the loop over input lines, that dependency would serialize the lookups.

use crate::contract::Answer;

/// The number of bytes that one store instruction writes.
const STORE_SIZE: usize = 16;

/// The output lines for the codes that are packed into one byte.
#[derive(Clone, Copy)]
struct PackedLines {
    padded: [u8; STORE_SIZE],
    len: u8,
}

impl PackedLines {
    /// Appends `token` as a line. The padding already supplies the line feed.
    const fn push_line(&mut self, token: &str) {
        let (_, unused) = self.padded.split_at_mut(self.len as usize);
        let (destination, _) = unused.split_at_mut(token.len());
        destination.copy_from_slice(token.as_bytes());
        self.len += token.len() as u8 + 1;
    }
}

/// Returns how many answers one store writes: the largest of 4, 2 and 1 for which the codes fit in
/// one byte and the lines fit in [`STORE_SIZE`] bytes.
const fn count_answers_per_store(tokens: &[&str]) -> usize {
    let (mut max_line_length, mut i) = (0, 0);
    while i < tokens.len() {
        if tokens[i].len() + 1 > max_line_length {
            max_line_length = tokens[i].len() + 1;
        }
        i += 1;
    }
    let mut answer_count = 4;
    while tokens.len() >= 1 << (8 / answer_count) || max_line_length * answer_count > STORE_SIZE {
        assert!(answer_count > 1, "a problem may have 255 answers, of up to 15 bytes each");
        answer_count /= 2;
    }
    answer_count
}

/// Builds the table that maps each byte of packed codes to its output lines.
const fn build_line_table(tokens: &[&str]) -> [PackedLines; 256] {
    let answer_count = count_answers_per_store(tokens);
    let bits_per_code = 8 / answer_count;
    let mut table = [PackedLines { padded: [b'\n'; _], len: 0 }; _];
    let mut byte = 0;
    while byte < table.len() {
        let mut code_index = 0;
        while code_index < answer_count {
            let code = (byte >> (code_index * bits_per_code)) % (1 << bits_per_code);
            if 0 < code && code <= tokens.len() {
                table[byte].push_line(tokens[code - 1]);
            }
            code_index += 1;
        }
        byte += 1;
    }
    table
}

/// Packs up to four `codes` into one byte with one multiplication. Each term of the multiplier
/// shifts one code to its bit offset in the top byte, and no other partial product reaches that
/// byte. See "Kindergarten Bitboards" in the Chess Programming Wiki.
#[inline(always)]
fn pack_codes(codes: &[u8]) -> usize {
    let mut bytes = [0; 4];
    bytes[..codes.len()].copy_from_slice(codes);
    let bits_per_code = 8 / codes.len();
    let multiplier: u32 = (0..codes.len()).map(|i| 1 << (24 + bits_per_code * i - 8 * i)).sum();
    (u32::from_le_bytes(bytes).wrapping_mul(multiplier) >> 24) as usize
}

/// Writes one line for each of `codes` into `buffer`, and returns the text. `buffer` never shrinks,
/// because growing it again would zero it again.
pub fn format_answers<'a, A: Answer>(codes: &[u8], buffer: &'a mut Vec<u8>) -> &'a [u8] {
    const GROUP_SIZE: usize = 16;
    let answer_count = const { count_answers_per_store(A::WORDS) };
    let table = &const { build_line_table(A::WORDS) };
    buffer.resize(buffer.len().max((codes.len() + GROUP_SIZE) * STORE_SIZE / answer_count), 0);
    let text = &mut buffer[..];

    // Fixed-size groups let the compiler unroll the loop. The last group is padded with the code
    // zero, which produces no output.
    let (groups, rest) = codes.as_chunks::<GROUP_SIZE>();
    let mut last_group = [0; GROUP_SIZE];
    last_group[..rest.len()].copy_from_slice(rest);

    let mut len = 0;
    for group in groups.iter().chain([&last_group]) {
        for lines in group.chunks_exact(answer_count).map(|codes| &table[pack_codes(codes)]) {
            text[len..][..STORE_SIZE].copy_from_slice(&lines.padded);
            len += usize::from(lines.len);
        }
    }
    &text[..len]
}
