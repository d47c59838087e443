//! Notations with a case on each line.

mod fast_path;
mod syntax;
#[cfg(test)]
pub(crate) mod testing;
mod tidy;

pub(super) use fast_path::FastPath;
pub(crate) use syntax::LineSyntax;

use super::{
    ChunkOutput, InputError, Notation, error::or_binary, notation::check_len, table::EMPTY_LINE,
    text,
};
use crate::bulk::{Cause, Spanned};

/// A [`LineSyntax`] as a [`Notation`]. It skips blank lines and `#` comments.
#[derive(Clone)]
pub(super) struct Lines<S> {
    pub syntax: S,
    /// What a case is called, if the lines are a table's column. Then each must be a case.
    pub column: Option<&'static str>,
}

impl<S: LineSyntax> Notation for Lines<S> {
    type Case = S::Case;

    fn last_boundary(&mut self, text: &[u8]) -> usize {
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
            let numbers = out.batch.numbers_used();
            let read = match self.column {
                None if text::holds_data(line) => self.syntax.read_line(line, out.batch),
                Some(_) if line != EMPTY_LINE => self.syntax.read_cell(line, out.batch),
                _ => Ok(()),
            };
            if let Err(error) = read {
                out.reject(|| or_binary(text, error.shifted(start)))?;
            }
            if let Some(case) = self.column.filter(|_| out.batch.numbers_used() == numbers) {
                out.reject(|| Spanned::new(start..start, InputError::EmptyCell(case)).boxed())?;
            }
        }
        out.stats.lines = Some(lines);
        Ok(())
    }
}
