use std::{fmt, io, ops::Range};

use crate::escape::Printable;

/// Why a run stopped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// An input could not be opened or read.
    #[error("{}: {cause}", Printable(input))]
    Read {
        /// The name of the input.
        input: String,
        /// What the system said.
        cause: io::Error,
    },
    /// The output could not be written.
    #[error("cannot write the output: {0}")]
    Write(io::Error),
    /// An input holds something that is not a case.
    #[error("{0}")]
    Invalid(Box<Diagnostic>),
    /// A valid case could not be worked out, or a random one could not be made.
    #[error("case {number}: {cause}")]
    Case {
        /// Its case number.
        number: u64,
        /// What went wrong.
        cause: Cause,
    },
    /// The rows would have two columns of this name.
    #[error("the rows would have two columns called `{}`; rename yours, or leave it out", Printable(.0))]
    RepeatedColumn(String),
    /// The run was asked to [stop](crate::Stop).
    #[error("stopped")]
    Stopped,
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self::Invalid(Box::new(diagnostic))
    }
}

/// Something that a run passed over, and that its user should know.
#[derive(Debug)]
#[non_exhaustive]
pub enum Note {
    /// A line above the data was taken for a title.
    Title {
        /// The name of the input.
        input: String,
        /// The line, from 1.
        line: u64,
        /// What the line says.
        text: String,
    },
    /// The first of the invalid cases that were skipped.
    FirstSkipped(Diagnostic),
    /// A count line is wrong, in a run that skips what is invalid.
    WrongCount(Diagnostic),
    /// An input has text but no case, and the run goes on with the others.
    NoCase(Diagnostic),
    /// An input holds something that its notation allows but that is no case, such as an end
    /// position in PBN.
    PassedOver {
        /// The first such thing.
        first: Diagnostic,
        /// How many the input has.
        count: u64,
    },
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Title { input, line, text } => {
                write!(f, "{}:{line}: skipped as a title: {}", Printable(input), Excerpt(text))
            }
            Self::FirstSkipped(case) => write!(f, "first invalid case: {case}"),
            Self::WrongCount(diagnostic) | Self::NoCase(diagnostic) => diagnostic.fmt(f),
            Self::PassedOver { first, count: 1 } => write!(f, "{first}; skipped"),
            Self::PassedOver { first, count } => {
                write!(f, "{first}; skipped, like {} more", count - 1)
            }
        }
    }
}

/// What is wrong at one position in an input. It prints as `FILE:LINE:COLUMN: cause: text`, or for
/// a table as `FILE: row ROW: cause: text`.
#[derive(Debug)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The name of the input.
    pub input: String,
    /// The line or the row, from 1.
    pub line: u64,
    /// The column in characters, from 1.
    pub column: usize,
    /// Whether the input has rows instead of lines, as Parquet and arrays do.
    pub is_in_table: bool,
    /// An [`InputError`](super::InputError), or the game's own error.
    pub cause: Cause,
    /// The offending text.
    pub text: String,
    /// The line that holds the offending text. If no case was found, the lines passed over too.
    pub context: String,
}

/// A case that fails the run, by its index in the batch.
#[derive(Debug)]
pub(crate) struct Failure {
    pub index: usize,
    pub cause: Cause,
}

pub(crate) type Cause = Box<dyn std::error::Error + Send + Sync>;

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { input, line, column, cause, text, .. } = self;
        if self.is_in_table {
            write!(f, "{}: row {line}: {cause}", Printable(input))?;
        } else {
            write!(f, "{}:{line}:{column}: {cause}", Printable(input))?;
        }
        if text.is_empty() { Ok(()) } else { write!(f, ": {}", Excerpt(text)) }
    }
}

impl std::error::Error for Diagnostic {}

/// Why a string is not a hand or a wall.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("column {column}: {cause}: {}", Excerpt(text))]
#[non_exhaustive]
pub struct ParseError<E> {
    /// The column in characters, from 1.
    pub column: usize,
    /// What is wrong.
    pub cause: E,
    /// The offending text.
    pub text: String,
}

/// An error and the bytes that it is about. It allocates nothing, so skipping bad cases is cheap.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spanned<E> {
    pub span: Range<usize>,
    pub cause: E,
}

impl<E> Spanned<E> {
    pub(crate) fn new(span: Range<usize>, cause: E) -> Self {
        Self { span, cause }
    }

    /// Moves the span forward by `offset` bytes.
    pub(crate) fn shifted(self, offset: usize) -> Self {
        Self::new(self.span.start + offset..self.span.end + offset, self.cause)
    }

    /// Converts the cause to a more general error type.
    pub(crate) fn widened<F: From<E>>(self) -> Spanned<F> {
        Spanned::new(self.span, self.cause.into())
    }

    pub(crate) fn boxed(self) -> Spanned<Cause>
    where
        E: Into<Cause>,
    {
        Spanned::new(self.span, self.cause.into())
    }

    /// Finds the error's column and text in `line`, which contains its span.
    pub(crate) fn in_line(self, line: &[u8]) -> ParseError<E> {
        ParseError {
            column: String::from_utf8_lossy(&line[..self.span.start]).chars().count() + 1,
            text: String::from_utf8_lossy(&line[self.span]).into_owned(),
            cause: self.cause,
        }
    }
}

/// Displays input text in backticks, escaped and cut to 60 characters.
struct Excerpt<'a>(&'a str);

impl fmt::Display for Excerpt<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const MAX_CHARACTERS: usize = 60;
        match self.0.char_indices().nth(MAX_CHARACTERS) {
            Some((end, _)) => write!(f, "`{}`...", Printable(&self.0[..end])),
            None => write!(f, "`{}`", Printable(self.0)),
        }
    }
}
