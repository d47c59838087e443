//! Cases that are rows of numbers in memory.

use std::{ops::Range, sync::Arc};

use super::{
    InputError, InputSyntax,
    cutter::InputId,
    notation::{ChunkOutput, ReadStats},
};
use crate::bulk::{
    Batch, Cause, Diagnostic, Error, Note, Spanned,
    engine::{Chunk, Ledger, Numbering},
};

/// A table of whole numbers with a case in each row, such as a NumPy array.
///
/// | Case | Columns | Each holds |
/// |---|---|---|
/// | A bridge hand | 52: spades first, ace first | 1 if the card is held, or else 0 |
/// | A mahjong hand | 34, in mpsz order | The count of that tile |
/// | A mahjong hand with its visible tiles | 68 | Those counts, and then the visible ones |
/// | A wall | 136, in dealing order | A kind of tile, from 0 to 33 |
pub trait Array: Send + Sync {
    /// The number of rows and of columns.
    fn shape(&self) -> [usize; 2];

    /// The number in a cell, or `None` if it is missing.
    fn get(&self, row: usize, column: usize) -> Option<i128>;

    /// These rows end to end, borrowed or copied into `scratch`. A number that is missing, or does
    /// not fit in a byte, may become any value above 127.
    fn bytes<'s>(&'s self, rows: Range<usize>, scratch: &'s mut Vec<u8>) -> &'s [u8];
}

impl<const WIDTH: usize> Array for &[[u8; WIDTH]] {
    fn shape(&self) -> [usize; 2] {
        [self.len(), WIDTH]
    }

    fn get(&self, row: usize, column: usize) -> Option<i128> {
        Some(self[row][column].into())
    }

    fn bytes<'s>(&'s self, rows: Range<usize>, _: &'s mut Vec<u8>) -> &'s [u8] {
        self[rows].as_flattened()
    }
}

/// Some rows of an array.
pub(super) struct ArrayChunk<'a, G> {
    array: Arc<dyn Array + 'a>,
    input: Arc<InputId>,
    game: G,
    rows: Range<usize>,
    /// The spans of its errors are row indices, not byte offsets.
    stats: ReadStats,
    stopped_by: Option<Spanned<Cause>>,
}

impl<'a, G: InputSyntax> ArrayChunk<'a, G> {
    pub(super) fn new(array: Arc<dyn Array + 'a>, input: InputId, game: G) -> Self {
        let (rows, input) = (0..array.shape()[0], Arc::new(input));
        Self { array, input, game, rows, stats: ReadStats::default(), stopped_by: None }
    }

    /// Splits off the first rows, about `size` numbers in all. `None` if no row would be left.
    pub(super) fn split_off(&mut self, size: usize) -> Option<Self> {
        let rows = self.rows.start
            ..self.rows.start.saturating_add(size.div_ceil(self.array.shape()[1].max(1)));
        self.rows.start = Some(rows.end).filter(|&end| end < self.rows.end)?;
        let (array, input) = (Arc::clone(&self.array), Arc::clone(&self.input));
        let (stats, game) = (ReadStats::default(), self.game.clone());
        Some(Self { array, input, game, rows, stats, stopped_by: None })
    }

    fn read_rows(&self, out: &mut ChunkOutput<'_, '_, G::Case>) -> Result<(), Spanned<Cause>> {
        const BLOCK: usize = 128;
        let (width, in_row) =
            (self.array.shape()[1], |row: usize, cause| Spanned::new(row..row, cause));
        if !G::ARRAY_WIDTHS.contains(&width) {
            let wrong_width = |&wanted| InputError::ArrayWidth { found: width, wanted };
            let cause = G::ARRAY_WIDTHS.first().map_or(InputError::NotForArrays, wrong_width);
            return Err(in_row(0, cause.into()));
        } else if !out.batch.columns_to_keep().is_empty() {
            return Err(in_row(0, InputError::NothingToKeep.into()));
        }
        let mut scratch = Vec::new();
        for start in self.rows.clone().step_by(BLOCK) {
            let rows = start..self.rows.end.min(start + BLOCK);
            let mut rest = self.array.bytes(rows.clone(), &mut scratch);
            while let Err(cause) = self.game.read_numbers(&mut rest, width, out.batch) {
                let row = rows.end - rest.len() / width;
                let numbers = rest.split_off(..width).unwrap_or_default();
                out.reject(|| match numbers.iter().position(|&number| number > 127) {
                    None => in_row(row, cause.into()),
                    Some(column) => match self.array.get(row, column) {
                        Some(found) => in_row(
                            row,
                            InputError::OutOfRange { found, range: G::ARRAY_RANGE }.into(),
                        ),
                        None => in_row(row, InputError::MissingNumber.into()),
                    },
                })?;
            }
        }
        Ok(())
    }

    fn diagnose(&self, error: Spanned<Cause>) -> Diagnostic {
        let (input, line) = (self.input.name.clone(), error.span.start as u64 + 1);
        let (text, context) = Default::default();
        Diagnostic { input, line, column: 1, is_in_table: true, cause: error.cause, text, context }
    }
}

impl<G: InputSyntax> Chunk<G::Case> for ArrayChunk<'_, G> {
    fn read(&mut self, batch: &mut Batch<'_, G::Case>) {
        let mut out = ChunkOutput { batch, input: &self.input.name, stats: ReadStats::default() };
        self.stopped_by = self.read_rows(&mut out).err();
        self.stats = out.stats;
    }

    fn input(&self) -> usize {
        self.input.index
    }

    fn commit(&mut self, ledger: &mut Ledger<'_>, numbering: &mut Numbering) -> Result<(), Error> {
        let skipped = std::mem::take(&mut self.stats.skipped);
        if let Some(first) = skipped.first.filter(|_| ledger.summary.skipped == 0) {
            (ledger.on_note)(Note::FirstSkipped(self.diagnose(first)));
        }
        ledger.summary.skipped += skipped.count;
        ledger.has_text |= !self.rows.is_empty();
        ledger.has_case |= numbering.has_case;
        let is_last = self.input.is_last && self.rows.end == self.array.shape()[0];
        let no_case = (is_last && ledger.has_text && !ledger.has_case).then(|| {
            Spanned::new(self.rows.end.saturating_sub(1)..0, InputError::NoValidCase).boxed()
        });
        self.stopped_by.take().or(no_case).map_or(Ok(()), |error| Err(self.diagnose(error).into()))
    }
}
