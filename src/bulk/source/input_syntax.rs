use super::{
    AnyNotation, InputError,
    columns::{Columns, Header},
    lines::LineSyntax,
};
use crate::bulk::{Batch, Cause, Spanned};

/// How a game tells its notations apart.
pub(crate) trait InputSyntax: LineSyntax {
    type Columns: Columns<Self>;

    /// Whether its notations have an ending, and so notice by themselves that an input is cut off.
    const DETECTS_TRUNCATION: bool = false;

    /// The notation that surely starts here, at the start of a line. The line need not be whole.
    fn notation_at(&self, _text: &[u8]) -> Option<AnyNotation<Self::Case>> {
        None
    }

    /// The notation of a column of strings, unless each is one case.
    fn notation_of_strings(&self) -> Option<AnyNotation<Self::Case>> {
        None
    }

    /// Says what a whole line above the first case is. It is neither blank nor a comment.
    fn top_line(&self, line: &[u8]) -> TopLine<Self::Case>;

    /// How many numbers a case may have in an [array](super::Array), and what they can be.
    const ARRAY_WIDTHS: &[usize] = &[];
    const ARRAY_RANGE: &str = "";

    /// Takes rows of one of those widths off the bytes, up to one that is no case.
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
    /// Too like a case to be a title.
    BadCase,
    /// The start of a notation that is not lines.
    Starts(AnyNotation<C>),
    /// A comment in one of the game's own notations.
    Comment,
    /// The number of cases that follow, and perhaps what to say instead if none does.
    Count(u64, Option<Spanned<Cause>>),
    /// Nothing like a case. If no case follows, it is an error after all, for this reason.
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
