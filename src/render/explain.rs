//! Writes each query of an input with its answer and its proof.

use std::io::{self, BufWriter, Read, Write};

use anstyle::Style;
use serde_core::{Serializer, ser::SerializeMap};

use crate::{
    Answer, Error, Problem, Queries,
    contract::render::{Detail, Render, SvgWriter},
    format::{AsciiString, TextBuffer},
    input::{BlockReader, decode_input, detect_problem},
    problem::with_query,
};

/// The output format of proofs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum ProofFormat {
    /// Human-readable text, within 80 columns
    #[default]
    Text,
    /// One JSON object per query, each on its own line
    Json,
    /// One image of all the queries, if the problem supports SVG
    Svg,
}

/// The options of [`explain`].
#[derive(Clone, Copy, Debug, Default)]
pub struct ProofOptions {
    /// The output format. The default is text.
    pub format: ProofFormat,
    /// Whether to show every part of a proof in which the first part is sufficient.
    pub all: bool,
    /// Whether to colour text with ANSI escape sequences.
    pub colour: bool,
    /// How your users enable [`all`](Self::all), such as `--all`. A proof that omits parts mentions
    /// it.
    pub how_to_see_all: Option<&'static str>,
}

/// Writes the proof of each query in `input` to `output`, as `options` specifies. If `problem` is
/// `None`, it is detected from the first query.
///
/// # Errors
///
/// Returns [`Error::Syntax`] at the first invalid line, after writing the preceding proofs, and
/// [`Error::Unsupported`] if SVG is requested for a problem without it. Returns [`Error::Read`] or
/// [`Error::Write`] if `input` or `output` fails.
///
/// # Examples
///
/// ```
/// use prejudge::{Problem, render::{ProofFormat, ProofOptions, explain}};
///
/// let options = ProofOptions { format: ProofFormat::Json, ..Default::default() };
/// let mut json = Vec::new();
/// explain(Problem::Pentomino, "wf ii".as_bytes(), &mut json, options)?;
/// assert_eq!(json, b"{\"query\":\"WF II\",\"answer\":\"NO\",\"shapes\":[]}\n");
/// # Ok::<(), prejudge::Error>(())
/// ```
pub fn explain(
    problem: impl Into<Option<Problem>>,
    mut input: impl Read,
    mut output: impl Write,
    options: ProofOptions,
) -> Result<(), Error> {
    // With trait objects, the rendering code is compiled once for all callers.
    let mut blocks = BlockReader::new(decode_input(&mut input as &mut dyn Read));
    let Some((problem, position)) = detect_problem(problem.into(), &mut blocks)? else {
        return Ok(());
    };
    let mut output = BufWriter::with_capacity(64 << 10, &mut output as &mut dyn Write);
    let result = with_query!(problem, Q => {
        write_proofs::<Q>(Queries::resume(blocks, position), &mut output, options)
    });
    output.flush().map_err(Error::Write)?;
    result
}

fn write_proofs<Q: Render>(
    mut queries: Queries<Q, impl Read>,
    output: &mut impl Write,
    ProofOptions { format, all, colour, how_to_see_all }: ProofOptions,
) -> Result<(), Error> {
    let detail = if all { Detail::All } else { Detail::First { how_to_see_all } };
    if format == ProofFormat::Svg {
        let write_svg =
            Q::SVG.ok_or(Error::Unsupported { problem: Q::NAME, what: "SVG pictures" })?;
        return write_svg_proofs(write_svg, queries, detail, output);
    }
    let (mut buffer, mut query_text) = (TextBuffer::default(), Vec::new());
    buffer.colour = colour;
    while let Some(query) = queries.next().transpose()? {
        query_text.clear();
        if format == ProofFormat::Json {
            query.write(&mut query_text);
            write_json_proof(&query, &query_text, detail, output).map_err(Error::Write)?;
        } else {
            query.write_truncated(&mut query_text);
            write_text_proof(&query, &query_text, detail, &mut buffer, output)
                .map_err(Error::Write)?;
        }
        if !queries.is_ready() {
            output.flush().map_err(Error::Write)?;
        }
    }
    Ok(())
}

/// Writes the text proof of `query`. A blank line stays in `buffer` to precede the next proof.
fn write_text_proof<Q: Render>(
    query: &Q,
    query_text: &[u8],
    detail: Detail,
    buffer: &mut TextBuffer,
    output: &mut impl Write,
) -> io::Result<()> {
    let answer = query.answer().as_str();
    buffer
        .push_styled(Style::new().bold(), |buffer| buffer.push(query_text).push(": ").push(answer));
    buffer.end_line();
    query.text(detail, buffer);
    output.write_all(buffer.as_bytes())?;
    buffer.clear();
    buffer.end_line();
    Ok(())
}

fn write_json_proof<Q: Render>(
    query: &Q,
    query_text: &[u8],
    detail: Detail,
    output: &mut impl Write,
) -> io::Result<()> {
    let mut serializer = serde_json::Serializer::new(&mut *output);
    let mut object = serializer.serialize_map(None)?;
    object.serialize_entry("query", &AsciiString(query_text))?;
    object.serialize_entry("answer", query.answer().as_str())?;
    query.json(detail, &mut object)?;
    object.end()?;
    output.write_all(b"\n")
}

/// Writes one image of all `queries`. An SVG file starts with its size, so all are read first.
fn write_svg_proofs<Q: Render>(
    write_svg: SvgWriter<Q>,
    queries: Queries<Q, impl Read>,
    detail: Detail,
    output: &mut impl Write,
) -> Result<(), Error> {
    let (mut valid_queries, mut result) = (Vec::new(), Ok(()));
    for query in queries {
        match query {
            Ok(query) => valid_queries.push(query),
            Err(error) => result = Err(error),
        }
    }
    if !valid_queries.is_empty() {
        write_svg(&valid_queries, detail, output).map_err(Error::Write)?;
    }
    result
}
