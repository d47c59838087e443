use super::text;
use crate::bulk::{Cause, Diagnostic, Spanned};

/// The most bytes that one case may take: 1 MiB. A longer one stops the run, and is not read whole.
pub const CASE_LIMIT: usize = 1 << 20;

/// What can be wrong with an input, whichever game it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// A line or a board is longer than [`CASE_LIMIT`].
    #[error("this is longer than the limit of 1 MiB for one line or board")]
    TooLong,
    /// A line holds control characters.
    #[error("this is binary data, not text")]
    Binary,
    /// A header has no set of columns that holds a case. The text lists those that would.
    #[error("no case can be read by this header; the columns that we know are {0}")]
    UnknownColumns(&'static str),
    /// A later header has numbered columns, and is not the same as the first.
    #[error("this header differs from the one above; give each sheet as a file of its own")]
    OtherHeader,
    /// A row under a header has nothing in the column of the cases.
    #[error("this row has nothing in the column of the {0}")]
    EmptyCell(&'static str),
    /// A row has text to the right of the header's last column.
    #[error("this row has more cells than the header; a cell with a separator in it needs quotes")]
    ExtraCells,
    /// A quoted cell runs on over other rows.
    #[error("a quote in this row is not closed, and hides the rows below it")]
    OpenQuote,
    /// Columns are to be kept, but the input has none.
    #[error("there are no columns to keep: this is not a sheet with a header")]
    NothingToKeep,
    /// An array has another number of columns than a case has.
    #[error("a row has {found} numbers, but a case has {wanted}")]
    ArrayWidth {
        /// The array's number of columns.
        found: usize,
        /// The number of columns that a case has.
        wanted: usize,
    },
    /// This type of case can't be read from an array.
    #[error("these cases can't be an array of numbers; give strings or a table")]
    NotForArrays,
    /// A number in an array is negative, or far too large.
    #[error("a number is {found}, but {range}")]
    OutOfRange {
        /// The number.
        found: i128,
        /// The valid range, in words.
        range: &'static str,
    },
    /// A number in an array is masked.
    #[error("a number is missing")]
    MissingNumber,
    /// An input has text, but no case.
    #[error("the file ends, and no case was found in it")]
    NoCase,
    /// An input has nothing but comments.
    #[error("no case was found: every line is a `#` comment")]
    OnlyComments,
    /// The last input ends, and none has had a valid case.
    #[error("the input ends, and no valid case was found in it")]
    NoValidCase,
    /// More cases follow than the count line says.
    #[error("the count line says {declared}, but more cases follow")]
    MoreThanDeclared {
        /// The number on the count line.
        declared: u64,
    },
    /// The input ends with another number of cases than the count line says.
    #[error("the count line says {declared}, but the file ends after {found}")]
    WrongCount {
        /// The number on the count line.
        declared: u64,
        /// The cases in the input.
        found: u64,
    },
}

/// Where some text starts in its input.
#[derive(Clone, Copy)]
pub(super) struct Position<'n> {
    pub input: &'n str,
    pub lines_before: u64,
    /// The characters of its first line that come before it.
    pub columns_before: usize,
    pub is_in_table: bool,
}

impl<'n> Position<'n> {
    /// The start of a line of text.
    pub(super) fn new(input: &'n str, lines_before: u64) -> Self {
        Self { input, lines_before, columns_before: 0, is_in_table: false }
    }

    /// Finds the line and the column of an error in `text`, which starts here.
    pub(super) fn diagnose(self, text: &[u8], error: Spanned<impl Into<Cause>>) -> Diagnostic {
        let start = text::line_start(text, error.span.start);
        let line = &text[start..text::line_end(text, start)];
        let span = error.span.start - start..line.len().min(error.span.end - start);
        let error = Spanned::new(span, error.cause).in_line(line);
        Diagnostic {
            input: self.input.to_owned(),
            line: self.lines_before + text::count_lines(&text[..start]) + 1,
            column: error.column + if start == 0 { self.columns_before } else { 0 },
            is_in_table: self.is_in_table,
            cause: error.cause.into(),
            text: error.text,
            context: String::from_utf8_lossy(line).into_owned(),
        }
    }

    /// Diagnoses an error that spans all of `line`.
    pub(super) fn diagnose_line(self, line: &[u8], cause: InputError) -> Diagnostic {
        self.diagnose(line, Spanned::new(0..line.len(), cause))
    }
}

/// Replaces `error` if its line is binary data, which explains more than the first bad word does.
pub(super) fn or_binary(text: &[u8], error: Spanned<impl Into<Cause>>) -> Spanned<Cause> {
    let start = text::line_start(text, error.span.start);
    let line = start..text::line_end(text, start);
    if text::is_binary(&text[line.clone()]) {
        Spanned::new(line, InputError::Binary).boxed()
    } else {
        error.boxed()
    }
}
