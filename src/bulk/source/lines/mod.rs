//! Notations with a case on each line.

mod fast_path;
#[cfg(test)]
pub(crate) mod testing;
mod tidy;

pub(super) use fast_path::FastPath;

use super::{
    ChunkOutput, InputError, Notation, error::or_binary, notation::check_len, table::EMPTY_LINE,
    text,
};
use crate::bulk::{Batch, Cause, Spanned};

/// How one game's lines are read. The cells of a sheet are read as lines too.
pub(crate) trait LineSyntax: Clone + Send + 'static {
    type Case: Clone + 'static;
    type Error: std::error::Error + Send + Sync + 'static;

    /// The general reader: it takes every spelling, and words every error. The caller gives a bad
    /// line one case number.
    fn read_line(
        &self,
        line: &[u8],
        batch: &mut Batch<'_, Self::Case>,
    ) -> Result<(), Spanned<Self::Error>>;

    /// The same for a cell, which may also hold what would take several lines in a file.
    fn read_cell(
        &self,
        cell: &[u8],
        batch: &mut Batch<'_, Self::Case>,
    ) -> Result<(), Spanned<Self::Error>> {
        self.read_line(cell, batch)
    }

    /// The fast path. It takes lines off `text` up to one that is not its own, and gives how many.
    fn read_fast(&self, _text: &mut &[u8], _batch: &mut Batch<'_, Self::Case>) -> u64 {
        0
    }

    /// How many bytes at the start of `lines` mean no more than their [words](text::words).
    fn only_words(&self, lines: &[u8]) -> usize {
        lines.len()
    }
}

/// A [`LineSyntax`] as a [`Notation`]. It skips blank lines and `#` comments.
#[derive(Clone)]
pub(super) struct Lines<S> {
    pub syntax: S,
    /// What a case is called, if the lines are a table's column. Then each must be a case.
    pub column: Option<&'static str>,
}

impl<S: LineSyntax> Notation for Lines<S> {
    type Case = S::Case;

    fn cut(&mut self, text: &[u8]) -> usize {
        text::whole_lines(text).len()
    }

    fn read(
        &mut self,
        text: &[u8],
        out: &mut ChunkOutput<'_, '_, S::Case>,
    ) -> Result<(), Spanned<Cause>> {
        let (mut rest, mut lines) = (text, 0);
        let mut fast_path = FastPath::default();
        loop {
            lines += fast_path.read(&self.syntax, &mut rest, out.batch);
            if rest.is_empty() {
                break;
            }
            let start = text.len() - rest.len();
            let line = text::take_line(&mut rest);
            lines += 1;
            check_len(start..start + line.len())?;
            let numbers = out.batch.numbers();
            let read = match self.column {
                None if text::holds_data(line) => self.syntax.read_line(line, out.batch),
                Some(_) if line != EMPTY_LINE => self.syntax.read_cell(line, out.batch),
                _ => Ok(()),
            };
            if let Err(error) = read {
                out.reject(|| or_binary(text, error.shifted(start)))?;
            }
            if let Some(case) = self.column.filter(|_| out.batch.numbers() == numbers) {
                out.reject(|| Spanned::new(start..start, InputError::EmptyCell(case)).boxed())?;
            }
        }
        out.findings.lines = Some(lines);
        Ok(())
    }
}
