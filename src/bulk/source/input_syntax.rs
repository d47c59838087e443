use super::{
    AnyNotation, InputError,
    columns::{Columns, Header},
    lines::LineSyntax,
};
use crate::bulk::{Batch, Cause, Spanned};

/// Recognises the notation of an input, for one type of case.
pub(crate) trait InputSyntax: LineSyntax {
    type Columns: Columns<Self>;

    /// Whether the notations have an end marker, and so report a truncated input themselves.
    const DETECTS_TRUNCATION: bool = false;

    /// The notation that `text` unmistakably starts with, if any. `text` begins at the start of a
    /// line, and may end within it.
    fn notation_at(&self, _text: &[u8]) -> Option<AnyNotation<Self::Case>> {
        None
    }

    /// The notation of a column of strings. `None` if each string is one case.
    fn notation_of_strings(&self) -> Option<AnyNotation<Self::Case>> {
        None
    }

    /// Classifies a complete line above the first case. The line is neither blank nor a comment.
    fn top_line(&self, line: &[u8]) -> TopLine<Self::Case>;

    /// How many numbers a case may have in an [array](super::Array), and their valid range in
    /// words.
    const ARRAY_WIDTHS: &[usize] = &[];
    const ARRAY_RANGE: &str = "";

    /// Consumes rows of `width` numbers, one of `ARRAY_WIDTHS`. Stops before the first invalid row.
    fn read_numbers(
        &self,
        _rows: &mut &[u8],
        _width: usize,
        _batch: &mut Batch<'_, Self::Case>,
    ) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// What a line at the top of an input can be.
pub(crate) enum TopLine<C> {
    /// A valid case.
    Case,
    /// Invalid, but too much like a case to be a title.
    BadCase,
    /// The start of a notation that is not lines.
    Starts(AnyNotation<C>),
    /// A comment in one of the game's own notations.
    Comment,
    /// The number of cases that follow, and the error to report instead if none does.
    Count(u64, Option<Spanned<Cause>>),
    /// Nothing like a case. If no case follows, this error is reported.
    Title(Spanned<Cause>),
}

/// The columns of a table that a game reads.
pub(crate) fn columns_read<G: InputSyntax>(header: &Header) -> Result<Vec<usize>, InputError> {
    let is_numbered = |name: &str| name.ends_with(|last: char| last.is_ascii_digit());
    let choices = [false, true].into_iter().map(|with_numbered| {
        header.only(|name| G::Columns::knows(name) || with_numbered && is_numbered(name))
    });
    let mut usable = choices.filter(|(_, header)| G::Columns::find(header).is_some());
    usable.next().map(|(indices, _)| indices).ok_or(InputError::UnknownColumns(G::Columns::KNOWN))
}
