use crate::{SimdLevel, bulk::Parents};

/// A batch of cases and their outcomes, from which columns take their cells.
pub(crate) struct Analysed<'b, C, O> {
    pub simd: SimdLevel,
    pub cases: &'b [C],
    pub parents: &'b Parents,
    /// One for each row.
    pub outcomes: &'b [O],
    /// The index of each row's case, unless each case has one row.
    pub indices: Option<&'b [u32]>,
    /// The rows of the chunk that come before these.
    pub rows_before: usize,
}

impl<C, O> Analysed<'_, C, O> {
    /// Appends what `cell` makes of each row.
    #[inline(always)]
    pub(crate) fn map_into<T>(&self, cells: &mut impl Extend<T>, cell: impl Fn(&C, &O) -> T) {
        match self.indices {
            None => cells.extend(
                self.cases.iter().zip(self.outcomes).map(|(case, outcome)| cell(case, outcome)),
            ),
            // With an index that can't fail, a cell that needs no case costs no look-up.
            Some(indices) => {
                let Some(last) = self.cases.len().checked_sub(1) else { return };
                let case = |index: u32| &self.cases[last.min(index as usize)];
                let rows = indices.iter().zip(self.outcomes);
                cells.extend(rows.map(|(&index, outcome)| cell(case(index), outcome)));
            }
        }
    }

    /// The index of each row's case.
    #[inline(always)]
    pub(crate) fn case_indices(&self) -> impl Iterator<Item = usize> {
        (0..self.outcomes.len())
            .map(|row| self.indices.map_or(row, |indices| indices[row] as usize))
    }
}
