use std::{io, sync::Arc};

use super::{
    AnyNotation, CASE_LIMIT, InputSyntax,
    preamble::{Contents, Preamble, PreamblePart},
    projection::Projection,
    table::TableLayout,
    text,
};
use crate::bulk::Diagnostic;

/// Identifies one of a run's inputs.
pub(super) struct InputId {
    pub name: String,
    pub index: usize,
    pub is_last: bool,
}

/// Cuts one input into chunks, wherever its notation allows.
#[derive(Clone)]
pub(super) struct Cutter<G: InputSyntax> {
    input: Arc<InputId>,
    preamble: Preamble<G>,
    columns_before: usize,
}

/// All there is to know about a chunk before it is read.
pub(super) struct ChunkSpec<C> {
    pub input: Arc<InputId>,
    /// The state that the chunk's cases start from, unless it is all preamble.
    pub notation: Option<AnyNotation<C>>,
    pub preamble: PreamblePart,
    /// The chunk's length in bytes, with its part of the preamble.
    pub len: usize,
    /// The characters of its first line that earlier chunks hold.
    pub columns_before: usize,
    /// The number on the input's count line.
    pub count: Option<u64>,
    pub contents: Contents,
    pub next: Next,
}

/// What follows a chunk in its input.
pub(super) enum Next {
    More,
    End,
    Unreadable(io::Error),
    BadPreamble(Diagnostic),
    /// A case that exceeds the limit. This is its first line.
    TooLong(Vec<u8>),
}

impl<G: InputSyntax> Cutter<G> {
    pub(super) fn new(input: InputId, game: G) -> Self {
        Self { input: Arc::new(input), preamble: Preamble::new(game), columns_before: 0 }
    }

    /// Must be called before the first `cut`, with the input's layout if it is a table.
    pub(super) fn start(
        &mut self,
        table: Option<TableLayout>,
        projection: &Projection,
    ) -> io::Result<()> {
        projection.check(table.as_ref())?;
        if let Some(table) = table {
            self.preamble.skip(table).map_err(io::Error::other)?;
        }
        Ok(())
    }

    /// Cuts a chunk off the front of `window`, or returns `None` if that needs a longer window.
    pub(super) fn cut(&mut self, window: &[u8], at_end: bool) -> Option<ChunkSpec<G::Case>> {
        let preamble = match self.preamble.read(&self.input.name, window, at_end) {
            Ok(preamble) => preamble,
            Err(diagnostic) => return Some(self.empty(Next::BadPreamble(diagnostic))),
        };
        let mut spec = ChunkSpec { len: preamble.len, preamble, ..self.empty(Next::More) };
        if at_end {
            return Some(ChunkSpec { len: window.len(), next: Next::End, ..spec });
        }
        if let Some(notation) = &mut self.preamble.notation {
            let body = &window[spec.len..];
            let body = &body[..notation.last_boundary(body)];
            let last_line = text::line_start(body, body.len());
            self.columns_before = text::width(&body[last_line..])
                + if last_line == 0 { self.columns_before } else { 0 };
            spec.len += body.len();
        }
        if spec.len > 0 {
            return Some(spec);
        }
        // The byte past the limit may be the CR that ends a line of just the right length.
        (window.len() > CASE_LIMIT + 1)
            .then(|| self.empty(Next::TooLong(window[..text::line_end(window, 0)].to_vec())))
    }

    /// A chunk without bytes.
    pub(super) fn empty(&self, next: Next) -> ChunkSpec<G::Case> {
        ChunkSpec {
            input: Arc::clone(&self.input),
            notation: self.preamble.notation.clone(),
            preamble: PreamblePart::default(),
            len: 0,
            columns_before: self.columns_before,
            count: self.preamble.count,
            contents: self.preamble.contents,
            next,
        }
    }
}

impl<C> ChunkSpec<C> {
    pub(super) fn is_last(&self) -> bool {
        !matches!(self.next, Next::More)
    }
}
