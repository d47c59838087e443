//! Notations in which a board can span lines, or share one.

use std::ops::{ControlFlow, Range};

use super::{
    board::{Board, Boards, Hands, Result},
    fast::{PLAIN_HAND, scan},
};
use crate::{
    SimdLevel,
    bridge::Hand,
    bulk::{Batch, CASE_LIMIT, Flaw, InputError, Notation, Reading, lines},
};

/// A notation's syntax. Its value is what earlier records mean for later ones.
pub(super) trait Syntax: Clone + Default + Send + 'static {
    /// What it takes to read the boards of one record.
    type Record<'t>;

    /// Whether a file's data starts like this notation.
    fn starts(text: &[u8]) -> bool;

    /// Calls `visit` with the end of each whole record, and what it holds if that may be a deal.
    /// Where `text` is all that is left, its rest is a record too. Gives the state at the last end.
    fn scan<'t>(
        &'t self,
        text: &'t [u8],
        is_all: bool,
        visit: impl FnMut(usize, Option<Self::Record<'t>>) -> ControlFlow<()>,
    ) -> Self;

    /// A place near the end of `text` where a record surely starts, if one is easy to find.
    fn late_start(_text: &[u8]) -> Option<usize> {
        None
    }

    /// The state after a scan that started from nothing, once it knows the state `before` the text
    /// that it `skipped`. `None` if that text has a bearing on it.
    fn completed(self, _before: &Self, _skipped: &[u8]) -> Option<Self> {
        Some(self)
    }

    /// Calls `visit` with each board of the record, and where it is in `text`.
    fn boards(
        simd: SimdLevel,
        text: &[u8],
        record: &Self::Record<'_>,
        visit: impl FnMut(Result<Board>, Range<usize>),
    );
}

/// A [late start](Syntax::late_start) is about this far from the end.
pub(super) const TAIL: usize = 8 << 10;

/// Whether a line that a notation would pass over holds a deal or a hand of another.
pub(super) fn is_stray(line: &[u8]) -> bool {
    let is_hand = |text| scan::DOTTED.scan(text).or_else(|| scan::SUITS_FIRST.scan(text)).is_some();
    let has = |part: &[u8]| line.windows(part.len()).any(|window| window == part);
    line.len() >= PLAIN_HAND
        && (is_hand(line)
            || line[1] == b':' && is_hand(&line[2..])
            || line[2] == b'|' && has(b"md|")
            || line[..6].ends_with(b"Deal ")
            || line.starts_with(b"Deal \""))
}

/// A [`Syntax`] as a [`Notation`].
#[derive(Clone)]
pub(super) struct ByRecord<S> {
    syntax: S,
    boards: Boards,
    /// The characters of its first line that come before a chunk.
    column: usize,
}

impl<S: Syntax> ByRecord<S> {
    pub(super) fn new(boards: Boards) -> Self {
        Self { syntax: S::default(), boards, column: 0 }
    }
}

impl<S: Syntax> Notation for ByRecord<S> {
    type Case = Hand;

    fn cut(&mut self, text: &[u8]) -> usize {
        // A last CR may yet turn out to be half of a CRLF.
        let text = text.strip_suffix(b"\r").unwrap_or(text);
        // Cutting is serial, so if the last few records tell all, the others are not looked at.
        let shortcut = S::late_start(text).and_then(|start| {
            let (len, syntax, last) = skim(&S::default(), &text[start..]);
            let last = last.filter(|&hands| hands != Hands::UNKNOWN)?;
            Some((start + len, syntax.completed(&self.syntax, &text[..start])?, Some(last)))
        });
        let (len, syntax, last) = shortcut.unwrap_or_else(|| skim(&self.syntax, text));
        (self.syntax, self.boards.last) = (syntax, last.unwrap_or(self.boards.last));
        let line_start = memchr::memrchr2(b'\n', b'\r', &text[..len]).map(|end| end + 1);
        self.column = lines::width(&text[line_start.unwrap_or(0)..len])
            + if line_start.is_none() { self.column } else { 0 };
        len
    }

    fn read(&mut self, text: &[u8], batch: &mut Batch<'_, Hand>) -> Reading {
        let mut reading = Reading::default();
        let mut start = 0;
        self.syntax.scan(text, true, |end, record| {
            if end - start > CASE_LIMIT {
                reading.stopped_by = Some(lines::diagnose(
                    text,
                    self.column,
                    Flaw::new(start..end, InputError::TooLong),
                ));
            }
            start = end;
            if let Some(record) = record {
                S::boards(batch.simd(), text, &record, |board, span| {
                    if reading.stopped_by.is_none()
                        && let Err(flaw) = self.boards.push(board, span, batch)
                    {
                        let _goes_on =
                            reading.reject(batch, || lines::diagnose(text, self.column, flaw));
                    }
                });
            }
            if reading.stopped_by.is_some() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        Reading { lines: lines::count(text), ..reading }
    }
}

/// The end of the last whole record, the state there, and the hands of the last board before it.
fn skim<S: Syntax>(syntax: &S, text: &[u8]) -> (usize, S, Option<Hands>) {
    let (mut len, mut last, mut hands) = (0, None, None);
    let after = syntax.scan(text, false, |end, record| {
        len = end;
        if record.is_some() {
            last = record;
        }
        ControlFlow::Continue(())
    });
    if let Some(record) = last {
        S::boards(SimdLevel::default(), text, &record, |board, _| {
            hands = Some(board.map_or(Hands::UNKNOWN, |board| board.hands))
        });
    }
    (len, after, hands)
}
