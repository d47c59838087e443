//! Notations in which a case can span lines, or share one.

use std::ops::{ControlFlow, Range};

use super::{ChunkOutput, Notation, error::or_binary, notation::check_len};
use crate::{
    SimdLevel,
    bulk::{Cause, Spanned},
};

/// How a notation's records are found. A value holds the state that earlier records pass to later
/// ones.
pub(crate) trait RecordSyntax: Clone + Send + 'static {
    type Item;
    type Error: std::error::Error + Send + Sync + 'static;

    /// Whether control characters are invalid.
    const IS_TEXT: bool = true;

    /// Passes `visitor` the items in `text`, and the boundaries between its records. With `at_eof`,
    /// the text after the last boundary is a record too. Advances `self` to the state at the last
    /// boundary.
    fn scan(
        &mut self,
        text: &[u8],
        at_eof: bool,
        visitor: &mut impl Visitor<Self::Item, Self::Error>,
    ) -> ControlFlow<()>;

    /// A boundary about [`TAIL`] bytes from the end of `text`, and the state there, if they are
    /// easy to find. Cutting is serial, so it should not have to scan every record.
    fn boundary_near_end(&self, _text: &[u8]) -> Option<(usize, Self)> {
        None
    }
}

pub(crate) const TAIL: usize = 4 << 10;

/// Receives what a [scan](RecordSyntax::scan) finds, and may stop the scan.
pub(crate) trait Visitor<T, E> {
    /// If not, a scan need only find the boundaries.
    const WANTS_ITEMS: bool = true;

    /// The item at `span`, which is parsed only if it is wanted.
    fn item(
        &mut self,
        span: Range<usize>,
        parse: impl FnOnce(SimdLevel) -> Result<T, Spanned<E>>,
    ) -> ControlFlow<()>;

    /// An offset where a chunk may end: each item so far lies before it, and no other.
    fn boundary(&mut self, at: usize) -> ControlFlow<()>;

    fn error(&mut self, span: Range<usize>, cause: E) -> ControlFlow<()> {
        self.item(span.clone(), |_| Err(Spanned::new(span, cause)))
    }
}

/// Turns a notation's items into cases.
pub(crate) trait Collect<T, E>: Clone + Send + 'static {
    type Case;

    /// An error is an invalid case, which gets one case number from the caller.
    fn collect(
        &self,
        item: Result<T, Spanned<E>>,
        span: Range<usize>,
        out: &mut ChunkOutput<'_, '_, Self::Case>,
    ) -> Result<(), Spanned<E>>;
}

/// A [`RecordSyntax`] as a [`Notation`].
#[derive(Clone)]
pub(crate) struct Records<S, K> {
    pub syntax: S,
    pub collector: K,
}

impl<S: RecordSyntax, K: Collect<S::Item, S::Error>> Notation for Records<S, K> {
    type Case = K::Case;

    fn last_boundary(&mut self, text: &[u8]) -> usize {
        // A last CR may yet turn out to be half of a CRLF.
        let text = text.strip_suffix(b"\r").unwrap_or(text);
        let (start, syntax) =
            self.syntax.boundary_near_end(text).unwrap_or_else(|| (0, self.syntax.clone()));
        self.syntax = syntax;
        start + skim(&mut self.syntax, &text[start..])
    }

    fn read(
        &mut self,
        text: &[u8],
        out: &mut ChunkOutput<'_, '_, K::Case>,
    ) -> Result<(), Spanned<Cause>> {
        let (collector, is_text) = (&self.collector, S::IS_TEXT);
        let mut visitor = CollectVisitor { text, is_text, collector, out, start: 0, end: Ok(()) };
        let _ = self.syntax.scan(text, true, &mut visitor);
        visitor.end
    }
}

/// The last boundary in `text`, which more input may follow. Advances `syntax` to the state there.
pub(crate) fn skim(syntax: &mut impl RecordSyntax, text: &[u8]) -> usize {
    let mut last = LastBoundary(0);
    let _ = syntax.scan(text, false, &mut last);
    last.0
}

struct LastBoundary(usize);

impl<T, E> Visitor<T, E> for LastBoundary {
    const WANTS_ITEMS: bool = false;

    fn item(
        &mut self,
        _: Range<usize>,
        _: impl FnOnce(SimdLevel) -> Result<T, Spanned<E>>,
    ) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn boundary(&mut self, at: usize) -> ControlFlow<()> {
        self.0 = at;
        ControlFlow::Continue(())
    }
}

struct CollectVisitor<'v, 'r, 'b, K, C> {
    text: &'v [u8],
    is_text: bool,
    collector: &'v K,
    out: &'v mut ChunkOutput<'r, 'b, C>,
    /// The last boundary.
    start: usize,
    end: Result<(), Spanned<Cause>>,
}

impl<K, C> CollectVisitor<'_, '_, '_, K, C> {
    #[inline(always)]
    fn break_on_error(&mut self, step: Result<(), Spanned<Cause>>) -> ControlFlow<()> {
        let Err(error) = step else { return ControlFlow::Continue(()) };
        self.end = Err(error);
        ControlFlow::Break(())
    }
}

impl<T, E: Into<Cause>, K: Collect<T, E>> Visitor<T, E> for CollectVisitor<'_, '_, '_, K, K::Case> {
    #[inline(always)]
    fn item(
        &mut self,
        span: Range<usize>,
        parse: impl FnOnce(SimdLevel) -> Result<T, Spanned<E>>,
    ) -> ControlFlow<()> {
        self.break_on_error(check_len(self.start..span.end))?;
        let item = parse(self.out.batch.simd());
        let Err(error) = self.collector.collect(item, span, self.out) else {
            return ControlFlow::Continue(());
        };
        let (text, is_text) = (self.text, self.is_text);
        let step = self.out.reject(|| match error.span.clone() {
            // A chunk can start or end within a line, so only the error's own text counts.
            span if is_text => {
                let in_span = Spanned::new(0..span.len(), error.cause);
                or_binary(&text[span.clone()], in_span).shifted(span.start)
            }
            _ => error.boxed(),
        });
        self.break_on_error(step)
    }

    #[inline(always)]
    fn boundary(&mut self, at: usize) -> ControlFlow<()> {
        let record = std::mem::replace(&mut self.start, at)..at;
        self.break_on_error(check_len(record))
    }
}

/// The items in a short text.
pub(crate) fn items<S: RecordSyntax>(
    mut syntax: S,
    text: &[u8],
) -> Vec<Result<S::Item, Spanned<S::Error>>> {
    let mut items = Vec::new();
    let _ = syntax.scan(text, true, &mut items);
    items
}

impl<T, E> Visitor<T, E> for Vec<Result<T, Spanned<E>>> {
    fn item(
        &mut self,
        _: Range<usize>,
        parse: impl FnOnce(SimdLevel) -> Result<T, Spanned<E>>,
    ) -> ControlFlow<()> {
        self.push(parse(SimdLevel::default()));
        ControlFlow::Continue(())
    }

    fn boundary(&mut self, _: usize) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }
}
