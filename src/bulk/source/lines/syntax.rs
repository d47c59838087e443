use crate::bulk::{Batch, Spanned};

/// How one game's lines are read. The cells of a sheet are read as lines too.
pub(crate) trait LineSyntax: Clone + Send + 'static {
    type Case: Clone + 'static;
    type Error: std::error::Error + Send + Sync + 'static;

    /// The general reader: it accepts every spelling, and explains every error. The caller gives a
    /// bad line one case number.
    fn read_line(
        &self,
        line: &[u8],
        batch: &mut Batch<'_, Self::Case>,
    ) -> Result<(), Spanned<Self::Error>>;

    /// Like [`read_line`](Self::read_line) for a table's cell, which may also hold what would take
    /// several lines in a file.
    fn read_cell(
        &self,
        cell: &[u8],
        batch: &mut Batch<'_, Self::Case>,
    ) -> Result<(), Spanned<Self::Error>> {
        self.read_line(cell, batch)
    }

    /// The fast path. Consumes lines from the front of `text` until one needs `read_line`. Returns
    /// how many.
    fn read_fast(&self, _text: &mut &[u8], _batch: &mut Batch<'_, Self::Case>) -> u64 {
        0
    }

    /// The length of the start of `lines` in which only the
    /// [words](crate::bulk::source::text::words) matter, so that the separators may be rewritten.
    fn only_words(&self, lines: &[u8]) -> usize {
        lines.len()
    }
}
