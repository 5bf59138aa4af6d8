//! The fast path for queries made of two-byte tokens: a direct-indexed cache of the problem's `phf`
//! map, filled on demand.

mod layout;

use std::marker::PhantomData;

use self::layout::{Layout, Window};
use crate::contract::{
    Query,
    fast_path::{Consumed, FastPath, Strictness, encode_answer},
};

/// A query made of `N` two-byte tokens. Its parser must accept any token at any position.
pub trait TokenSequence<const N: usize>: Query {
    type Token: Copy;

    /// The number of distinct values of [`TokenSequence::token_id`].
    const TOKEN_ID_COUNT: usize;

    fn parse_token(letters: [u8; 2]) -> Option<Self::Token>;

    /// Returns `token` as the statement spells it.
    fn format_token(token: Self::Token) -> [u8; 2];

    /// Returns an ID below [`TokenSequence::TOKEN_ID_COUNT`]. Two tokens may share an ID if
    /// exchanging them never changes an answer.
    fn token_id(token: Self::Token) -> u8;

    fn from_tokens(tokens: [Self::Token; N]) -> Self;
}

/// With fewer bytes left in the block, setting up the index costs more than it saves.
const MIN_BYTES_TO_INDEX: usize = 2048;

/// A lookup table indexed by a `u16`. Zero marks an entry that is not yet filled.
type LookupTable = [u8; 1 << 16];

/// Returns the radix in which a line's `token_count` tokens form one index into a [`LookupTable`].
/// There are `id_count` token IDs, and the digit zero is reserved for unknown tokens.
const fn choose_radix(id_count: usize, token_count: usize) -> usize {
    let min_radix = id_count + 1;
    assert!(
        min_radix <= 256 && min_radix.pow(token_count as u32) <= size_of::<LookupTable>(),
        "`WordIndex` holds at most 255 token IDs for queries of two, 39 for three and 15 for four"
    );
    // With a power of two, the multiplication compiles to a faster shift.
    let rounded_radix = min_radix.next_power_of_two();
    if rounded_radix.pow(token_count as u32) <= size_of::<LookupTable>() {
        rounded_radix
    } else {
        min_radix
    }
}

pub struct WordIndex<Q, const N: usize> {
    strictness: Strictness,
    /// The layouts seen so far, most recent first. A file may mix line ends or separator styles.
    layouts: [Option<Layout<N>>; 4],
    /// The tables are allocated on first use, so that a single query does not pay for them.
    tables: Option<Box<LookupTables<Q, N>>>,
}

struct LookupTables<Q, const N: usize> {
    /// Maps a token's two bytes to its digit, which is its ID plus one.
    digits: LookupTable,
    /// Maps the digits of a line's tokens to its answer code. No entry with a zero digit is ever
    /// filled, so one test detects both unknown tokens and unknown answers.
    codes: LookupTable,
    query: PhantomData<Q>,
}

impl<Q, const N: usize> WordIndex<Q, N> {
    pub fn new(strictness: Strictness) -> Self {
        WordIndex { strictness, layouts: [None; _], tables: None }
    }
}

impl<Q: TokenSequence<N>, const N: usize> FastPath for WordIndex<Q, N> {
    fn observe_line(&mut self, line: &[u8], rest: &[u8]) {
        if rest.len() >= MIN_BYTES_TO_INDEX
            && let Some(layout) = Layout::from_line(line)
            && !self.layouts.contains(&Some(layout))
        {
            self.layouts.rotate_right(1);
            self.layouts[0] = Some(layout);
            if self.tables.is_none() {
                self.tables = Some(Box::new(LookupTables {
                    digits: [0; _],
                    codes: [0; _],
                    query: PhantomData,
                }));
            }
        }
    }

    fn answer_lines(&mut self, lines: &[u8], codes: &mut [u8]) -> Consumed {
        let mut consumed = Consumed::default();
        let Some(tables) = &mut self.tables else { return consumed };
        while consumed.line_count < codes.len()
            && let Some(window) = lines[consumed.byte_count..].first_chunk()
            && let Some((layout, tokens)) = find_matching_layout(&self.layouts, window)
        {
            if tables.look_up_code(tokens) == 0 {
                let Ok(()) = tables.cache_answer(tokens, self.strictness) else { break };
            }
            let line_count = tables.answer_cached(
                layout,
                &lines[consumed.byte_count..],
                &mut codes[consumed.line_count..],
            );
            consumed.line_count += line_count;
            consumed.byte_count += line_count * layout.width;
        }
        consumed
    }
}

/// Returns the first of `layouts` that matches the line in `window`, and that line's tokens.
#[inline]
fn find_matching_layout<'a, const N: usize>(
    layouts: &'a [Option<Layout<N>>],
    window: &Window,
) -> Option<(&'a Layout<N>, [[u8; 2]; N])> {
    layouts.iter().flatten().find_map(|layout| Some((layout, layout.extract_tokens(window)?)))
}

/// Two bytes are not a token, or are not in the spelling that strict mode requires.
struct InvalidToken;

impl<Q: TokenSequence<N>, const N: usize> LookupTables<Q, N> {
    const RADIX: usize = choose_radix(Q::TOKEN_ID_COUNT, N);

    /// Answers leading `lines` that match `layout` and are already cached, and returns their
    /// number. This hot loop is a separate function with no calls, so that its values stay in
    /// registers.
    #[inline(never)]
    fn answer_cached(&self, layout: &Layout<N>, mut lines: &[u8], codes: &mut [u8]) -> usize {
        for (line_count, code) in codes.iter_mut().enumerate() {
            let Some(tokens) = lines.first_chunk().and_then(|window| layout.extract_tokens(window))
            else {
                return line_count;
            };
            *code = self.look_up_code(tokens);
            if *code == 0 {
                return line_count;
            }
            // A layout is never wider than its window. The `min` only removes a bounds check.
            lines = &lines[layout.width.min(size_of::<Window>())..];
        }
        codes.len()
    }

    #[inline]
    fn look_up_code(&self, tokens: [[u8; 2]; N]) -> u8 {
        self.codes[self.compute_slot(tokens)]
    }

    #[inline]
    fn compute_slot(&self, tokens: [[u8; 2]; N]) -> usize {
        let to_digit = |token| usize::from(self.digits[usize::from(u16::from_le_bytes(token))]);
        let slot = tokens.into_iter().fold(0, |slot, token| slot * Self::RADIX + to_digit(token));
        // The slot is already in range. The remainder only removes a bounds check.
        slot % size_of::<LookupTable>()
    }

    /// Computes the answer for the tokens `spellings`, and caches it under those spellings.
    #[cold]
    fn cache_answer(
        &mut self,
        spellings: [[u8; 2]; N],
        strictness: Strictness,
    ) -> Result<(), InvalidToken> {
        let mut tokens = [Q::parse_token(spellings[0]).ok_or(InvalidToken)?; N];
        for (token, letters) in tokens.iter_mut().zip(spellings) {
            *token = Q::parse_token(letters).ok_or(InvalidToken)?;
            if strictness == Strictness::Strict && Q::format_token(*token) != letters {
                return Err(InvalidToken);
            }
            assert!(usize::from(Q::token_id(*token)) < Q::TOKEN_ID_COUNT);
            self.digits[usize::from(u16::from_le_bytes(letters))] = Q::token_id(*token) + 1;
        }
        self.codes[self.compute_slot(spellings)] = encode_answer(Q::from_tokens(tokens).answer());
        Ok(())
    }
}
