//! Answers a block of lines, with the problem's fast path where possible and its parser otherwise.

use std::marker::PhantomData;

use super::{Worker, answer_text::format_answers};
use crate::{
    contract::{
        Contract,
        fast_path::{Consumed, FastPath, Strictness, encode_answer},
    },
    input::{self, Scan, Visitor},
};

pub struct AnswerWorker<Q> {
    fast_path: Box<dyn FastPath>,
    /// The answer codes, of which the first `code_count` are in use. The vector never shrinks,
    /// because growing it again would zero it again.
    codes: Vec<u8>,
    code_count: usize,
    text: Vec<u8>,
    query: PhantomData<Q>,
}

impl<Q: Contract> Default for AnswerWorker<Q> {
    fn default() -> Self {
        let fast_path = Q::fast_path(Strictness::Lenient);
        AnswerWorker {
            fast_path,
            codes: Vec::new(),
            code_count: 0,
            text: Vec::new(),
            query: PhantomData,
        }
    }
}

impl<Q: Contract> Worker for AnswerWorker<Q> {
    #[inline(never)]
    fn process_block<'a>(&mut self, block: &'a [u8]) -> (Scan<'a>, &[u8]) {
        self.code_count = 0;
        let scan = input::scan_block(block, self);
        (scan, format_answers::<Q::Answer>(&self.codes[..self.code_count], &mut self.text))
    }
}

impl<Q: Contract> Visitor<Q> for AnswerWorker<Q> {
    #[inline]
    fn run_fast_path(&mut self, lines: &[u8]) -> Consumed {
        let consumed = self.fast_path.answer_lines(lines, &mut self.codes[self.code_count..]);
        self.code_count += consumed.line_count;
        consumed
    }

    #[inline]
    fn visit(&mut self, query: Q, raw_line: &[u8], rest: &[u8]) {
        // The fast path stops when `codes` is full, so the next line arrives here and grows it.
        if self.code_count == self.codes.len() {
            self.codes.resize(2 * self.code_count + 256, 0);
        }
        self.codes[self.code_count] = encode_answer(query.answer());
        self.code_count += 1;
        self.fast_path.observe_line(raw_line, rest);
    }
}
