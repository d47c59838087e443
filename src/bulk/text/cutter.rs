use std::{io, sync::Arc};

use super::{
    CASE_LIMIT, InputError, lines,
    notation::Notation,
    preamble::{Heading, Preamble},
};
use crate::bulk::{Diagnostic, Flaw};

/// Cuts one input into chunks, wherever its notation allows.
pub(super) struct Cutter<N> {
    input: Arc<str>,
    notation: N,
    preamble: Preamble,
}

/// All there is to know about a chunk before it is read.
pub(super) struct Cut<N> {
    pub input: Arc<str>,
    /// The state that the chunk's cases start from.
    pub notation: N,
    pub heading: Heading,
    /// The chunk's bytes, its heading included.
    pub len: usize,
    /// The number on the input's count line.
    pub count: Option<u64>,
    /// Whether the input has more than a preamble.
    pub has_data: bool,
    pub next: Next,
}

/// What follows a chunk in its input.
pub(super) enum Next {
    More,
    End,
    Unreadable(io::Error),
    /// A fault above the first case; its line counts from the top of the input.
    BadPreamble(Diagnostic),
    /// A case without an end; its line counts from the end of the chunk.
    TooLong(Diagnostic),
}

impl<N: Notation + Clone> Cutter<N> {
    pub(super) fn new(input: &str, notation: N) -> Self {
        Self { input: input.into(), notation, preamble: Preamble::default() }
    }

    /// Cuts a chunk off the front of `window`, or gives `None` if that takes a longer window.
    pub(super) fn cut(&mut self, window: &[u8], at_end: bool) -> Option<Cut<N>> {
        let heading = match self.preamble.read(&mut self.notation, window, at_end) {
            Ok(heading) => heading,
            Err(fault) => return Some(self.empty(Next::BadPreamble(fault))),
        };
        let mut cut = Cut { len: heading.len, heading, ..self.empty(Next::More) };
        if at_end {
            return Some(Cut { len: window.len(), next: Next::End, ..cut });
        }
        if self.preamble.is_over {
            cut.len += self.notation.cut(&window[cut.len..]);
        }
        if cut.len > 0 {
            return Some(cut);
        }
        // The byte past the limit may be the CR that ends a line of just the right length.
        let too_long =
            || lines::diagnose(window, 0, Flaw::new(0..window.len(), InputError::TooLong));
        (window.len() > CASE_LIMIT + 1).then(|| self.empty(Next::TooLong(too_long())))
    }

    /// A chunk without bytes.
    pub(super) fn empty(&self, next: Next) -> Cut<N> {
        Cut {
            input: Arc::clone(&self.input),
            notation: self.notation.clone(),
            heading: Heading::default(),
            len: 0,
            count: self.preamble.count,
            has_data: self.preamble.is_over,
            next,
        }
    }
}

impl<N> Cut<N> {
    pub(super) fn is_last(&self) -> bool {
        !matches!(self.next, Next::More)
    }
}
