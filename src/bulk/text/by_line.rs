//! Notations with a case, or a group of cases, on each line.

use std::ops::Range;

use super::{
    CASE_LIMIT, InputError,
    fast_lane::FastLane,
    header::Header,
    lines::{self, Place},
    notation::{Notation, Reading, TopLine},
};
use crate::{
    SimdLevel,
    bulk::{Batch, Flaw},
};

/// How one game's lines are read. It has a fast path for the usual ones.
pub(crate) trait LineNotation: Clone + Send + 'static {
    type Case;
    type Error: std::error::Error + Send + Sync + 'static;

    /// The column that holds the cases in a file with a header.
    const COLUMN: &str;

    /// The columns that hold a case's group and its place in it.
    const LABEL_COLUMNS: Option<[&str; 2]> = None;

    /// The most lines that one group's cases can take.
    const LINES_IN_A_GROUP: usize = 1;

    /// Whether a count line above no case is more likely a bad case than a wrong count.
    const LONE_NUMBER_IS_A_BAD_CASE: bool = false;

    /// The general reader: it takes every spelling, and words every error.
    fn parse(&self, line: &[u8]) -> Result<Self::Case, Flaw<Self::Error>>;

    /// The fast path. It appends the cases of up to about `most` lines at the start of `text`, and
    /// gives the bytes that they took. It stops, without complaint, at a line that is not its own.
    fn parse_usual(
        &self,
        simd: SimdLevel,
        text: &[u8],
        cases: &mut Vec<Self::Case>,
        most: usize,
    ) -> usize;

    /// Takes as many lines off `text` as the fast path can read, and gives their number.
    fn read_usual(&mut self, text: &mut &[u8], batch: &mut Batch<'_, Self::Case>) -> u64 {
        let simd = batch.simd();
        let lines =
            batch.fill(|cases, most| *text = &text[self.parse_usual(simd, text, cases, most)..]);
        if lines == 0 {
            return self.read_usual_groups(text, batch);
        }
        self.label(&[], &[]);
        self.pass(&[]);
        lines
    }

    /// The same for lines that hold a group each.
    fn read_usual_groups(&mut self, _text: &mut &[u8], _batch: &mut Batch<'_, Self::Case>) -> u64 {
        0
    }

    /// Whether an invalid line is so like a case that it can't be a title.
    fn is_nearly_a_case(&self, line: &[u8]) -> bool;

    /// The number of cases that the line announces, if it is a count line.
    fn count(&self, _line: &[u8]) -> Option<u64> {
        None
    }

    /// Reads a line that the fast path has left. A bad line gets one case number from the caller.
    fn read_line(
        &mut self,
        line: &[u8],
        batch: &mut Batch<'_, Self::Case>,
    ) -> Result<(), Flaw<Self::Error>> {
        self.parse(line).map(|case| batch.push(case))
    }

    /// Hears the label cells of a row, before [`read_line`](Self::read_line) or
    /// [`pass`](Self::pass) gets its case.
    fn label(&mut self, _group: &[u8], _place: &[u8]) {}

    /// Takes on the state that reading `line` would leave; the fast path's lines come as empty.
    fn pass(&mut self, _line: &[u8]) {}
}

/// A [`LineNotation`] as a [`Notation`].
#[derive(Clone)]
pub(crate) struct ByLine<N> {
    notation: N,
    header: Option<Header>,
}

impl<N: LineNotation> ByLine<N> {
    pub(crate) fn new(notation: N) -> Self {
        Self { notation, header: None }
    }

    fn header(line: &[u8]) -> Option<Header> {
        Header::new(line, N::COLUMN, N::LABEL_COLUMNS)
    }

    /// Tells the notation the line's labels, and gives the place of its case.
    #[inline(always)]
    fn start_line(&mut self, line: &[u8]) -> Range<usize> {
        let Some(row) = self.header.map(|header| header.row(line)) else { return 0..line.len() };
        if let Some([group, place]) = row.labels {
            self.notation.label(&line[group], &line[place]);
        }
        row.case
    }
}

impl<N: LineNotation> Notation for ByLine<N> {
    type Case = N::Case;

    /// Headers and rows that start with `#` must not pass for comments.
    fn claims_comment(&mut self, line: &[u8]) -> bool {
        if matches!(line, [b'#', b',' | b';' | b'\t', ..]) && self.header.is_none() {
            self.header = Self::header(line);
        }
        self.header.is_some()
            && line.starts_with(b"#")
            && self.holds_data(line)
            && Self::header(line).is_none()
    }

    fn top_line(&mut self, line: &[u8]) -> TopLine {
        if self.header.is_some() {
            return TopLine::Data;
        }
        let flaw =
            || self.notation.parse(line).err().map(|flaw| Flaw::new(flaw.span, flaw.cause.into()));
        if let Some(count) = self.notation.count(line) {
            return TopLine::Count(
                count,
                flaw().filter(|_| N::LONE_NUMBER_IS_A_BAD_CASE && count > 0),
            );
        }
        let Some(flaw) = flaw().filter(|_| !self.notation.is_nearly_a_case(line)) else {
            return TopLine::Data;
        };
        self.header = Self::header(line);
        if self.header.is_some() { TopLine::Header } else { TopLine::Title(flaw) }
    }

    /// Under a header, `#7` is a cell like any other.
    #[inline(always)]
    fn holds_data(&self, line: &[u8]) -> bool {
        let has_case = |header: Header| lines::holds_data(&line[header.row(line).case]);
        lines::holds_data(line)
            || line.starts_with(b"#")
                && !line.starts_with(b"# ")
                && self.header.is_some_and(has_case)
    }

    fn cut(&mut self, text: &[u8]) -> usize {
        let text = lines::whole(text);
        let last: Vec<_> = text
            .rsplit(|byte| b"\r\n".contains(byte))
            .filter(|line| self.holds_data(line))
            .take(N::LINES_IN_A_GROUP)
            .collect();
        for line in last.into_iter().rev() {
            let cell = self.start_line(line);
            self.notation.pass(&line[cell]);
        }
        text.len()
    }

    fn read(&mut self, mut text: &[u8], batch: &mut Batch<'_, N::Case>) -> Reading {
        let mut reading = Reading::default();
        let mut fast_lane = FastLane::default();
        while !text.is_empty() {
            reading.lines += fast_lane.read(&mut self.notation, self.header, &mut text, batch);
            if text.is_empty() {
                break;
            }

            let line = lines::take(&mut text);
            reading.lines += 1;
            let place = Place { number: reading.lines, line };
            if line.len() > CASE_LIMIT {
                reading.stopped_by = Some(place.diagnose_line(InputError::TooLong));
                break;
            }
            let cell = self.start_line(line);
            if self.holds_data(line)
                && let Err(flaw) = self.notation.read_line(&line[cell.clone()], batch)
                && !reading.reject(batch, || match lines::holds_data(&line[cell.clone()]) {
                    true => place.diagnose_case(flaw.shifted(cell.start)),
                    false => place.diagnose_line(InputError::EmptyCell(N::COLUMN)),
                })
            {
                break;
            }
        }
        reading
    }
}
