use std::{io, sync::Arc};

use super::{
    AnyNotation, CASE_LIMIT, InputSyntax,
    preamble::{Contents, Heading, Preamble},
    table::Table,
    text,
    wanted::Wanted,
};
use crate::bulk::Diagnostic;

/// Which of a run's inputs something is about.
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
pub(super) struct Cut<C> {
    pub input: Arc<InputId>,
    /// The state that the chunk's cases start from, unless it is all preamble.
    pub notation: Option<AnyNotation<C>>,
    pub heading: Heading,
    /// The chunk's bytes, its heading included.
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
    /// A case without an end, which starts like this.
    TooLong(Vec<u8>),
}

impl<G: InputSyntax> Cutter<G> {
    pub(super) fn new(input: InputId, game: G) -> Self {
        Self { input: Arc::new(input), preamble: Preamble::new(game), columns_before: 0 }
    }

    /// Hears whether the input has turned out to be a table, before the first cut.
    pub(super) fn start(&mut self, table: Option<Table>, wanted: &Wanted) -> io::Result<()> {
        wanted.check(table.as_ref())?;
        table.into_iter().try_for_each(|table| self.preamble.skip(table)).map_err(io::Error::other)
    }

    /// Cuts a chunk off the front of `window`, or gives `None` if that takes a longer window.
    pub(super) fn cut(&mut self, window: &[u8], at_end: bool) -> Option<Cut<G::Case>> {
        let heading = match self.preamble.read(&self.input.name, window, at_end) {
            Ok(heading) => heading,
            Err(diagnostic) => return Some(self.empty(Next::BadPreamble(diagnostic))),
        };
        let mut cut = Cut { len: heading.len, heading, ..self.empty(Next::More) };
        if at_end {
            return Some(Cut { len: window.len(), next: Next::End, ..cut });
        }
        if let Some(notation) = &mut self.preamble.notation {
            let body = &window[cut.len..];
            let body = &body[..notation.cut(body)];
            let last_line = text::line_start(body, body.len());
            self.columns_before = text::width(&body[last_line..])
                + if last_line == 0 { self.columns_before } else { 0 };
            cut.len += body.len();
        }
        if cut.len > 0 {
            return Some(cut);
        }
        // The byte past the limit may be the CR that ends a line of just the right length.
        (window.len() > CASE_LIMIT + 1)
            .then(|| self.empty(Next::TooLong(window[..text::line_end(window, 0)].to_vec())))
    }

    /// A chunk without bytes.
    pub(super) fn empty(&self, next: Next) -> Cut<G::Case> {
        Cut {
            input: Arc::clone(&self.input),
            notation: self.preamble.notation.clone(),
            heading: Heading::default(),
            len: 0,
            columns_before: self.columns_before,
            count: self.preamble.count,
            contents: self.preamble.contents,
            next,
        }
    }
}

impl<C> Cut<C> {
    pub(super) fn is_last(&self) -> bool {
        !matches!(self.next, Next::More)
    }
}
