use crate::bulk::{Analysed, engine::Numbering};

/// Keeps track of which case each row of a chunk belongs to.
#[derive(Default)]
pub(super) struct Offsets {
    pub rows: usize,
    cases: u64,
    /// For each row, how many of the chunk's cases come before its own. Empty while each case has
    /// had one row.
    list: Vec<u64>,
}

impl Offsets {
    pub(super) fn add<C, O>(&mut self, batch: &Analysed<'_, C, O>) {
        if batch.indices.is_some() || !self.list.is_empty() || self.rows as u64 != self.cases {
            self.list_all();
            match batch.indices {
                Some(indices) => {
                    self.list.extend(indices.iter().map(|&index| self.cases + u64::from(index)))
                }
                None => self.list.extend(self.cases..self.cases + batch.cases.len() as u64),
            }
        }
        self.rows += batch.outcomes.len();
        self.cases += batch.cases.len() as u64;
    }

    /// Moves each row's case-number offset into `offsets`, which must be empty, and resets `self`.
    /// `offsets` stays empty if row `i` has offset `i`.
    pub(super) fn finish(&mut self, numbering: &Numbering, offsets: &mut Vec<u64>) {
        if numbering.has_gaps() {
            self.list_all();
            let (mut rows, mut cases) = (self.list.iter_mut().peekable(), 0);
            for run in numbering.runs() {
                let skipped = run.start - cases;
                cases += run.end - run.start;
                while let Some(offset) = rows.next_if(|offset| **offset < cases) {
                    *offset += skipped;
                }
            }
        }
        std::mem::swap(&mut self.list, offsets);
        (self.rows, self.cases) = (0, 0);
    }

    fn list_all(&mut self) {
        self.list.extend(self.list.len() as u64..self.rows as u64);
    }
}

/// How many of a chunk's `rows` are left, now that an error may have truncated its `numbering`.
pub(super) fn rows_left(rows: usize, offsets: &[u64], numbering: &Numbering) -> usize {
    match offsets {
        [] => rows.min(numbering.len as usize),
        _ => offsets.partition_point(|&offset| offset < numbering.len),
    }
}
