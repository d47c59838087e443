//! Runs that hand their outcomes to the caller.

use std::{io, sync::Mutex};

use super::offsets::{self, Offsets};
use crate::{
    SimdLevel,
    bulk::{
        Analysis, Cases, Error, Failure, Outcomes, Parents, Summary, analysis,
        engine::{ChunkInfo, Numbering, Sink},
    },
};

impl<C: Clone + Send> Cases<'_, C> {
    /// Analyses the cases in parallel, and calls `visit` with each outcome in the order of the
    /// input, preceded by its case's number and the case. Memory does not grow with the input.
    ///
    /// # Errors
    /// At the first input that can't be read or is invalid. Every earlier outcome has been visited.
    pub fn for_each<A: Analysis<Case = C>>(
        self,
        analysis: &A,
        visit: impl FnMut(u64, &C, A::Outcome) + Send,
    ) -> Result<Summary, Error> {
        let (simd, visit) = (self.simd_level(), Mutex::new(visit));
        let new = || Visitor {
            analysis,
            simd,
            visit: &visit,
            outcomes: Outcomes::new(),
            offsets: Offsets::default(),
            row_offsets: Vec::new(),
            rows: Vec::new(),
        };
        Ok(self.paced_for(analysis).run(&mut io::sink(), new)?.1)
    }

    /// Every outcome with its case's number, in the order of the input.
    ///
    /// ```
    /// use handmill::{bulk::Cases, mahjong};
    ///
    /// let hands: [mahjong::Hand; 2] = ["1112345678999m".parse()?, "147m258p369s1234z".parse()?];
    /// let (outcomes, _) = Cases::from_slice(&hands).outcomes(&mahjong::Distances::default())?;
    /// let shanten = outcomes.iter().map(|(case, distance)| (*case, distance.shanten().get()));
    /// assert!(shanten.eq([(1, 0), (2, 6)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// At the first input that can't be read or is invalid.
    #[expect(clippy::type_complexity, reason = "a name would hide more than it saves")]
    pub fn outcomes<A: Analysis<Case = C>>(
        self,
        analysis: &A,
    ) -> Result<(Vec<(u64, A::Outcome)>, Summary), Error> {
        let mut outcomes = Vec::new();
        let summary =
            self.for_each(analysis, |number, _, outcome| outcomes.push((number, outcome)))?;
        Ok((outcomes, summary))
    }
}

struct Visitor<'r, A: Analysis, F> {
    analysis: &'r A,
    simd: SimdLevel,
    visit: &'r Mutex<F>,
    outcomes: Outcomes<A::Outcome>,
    offsets: Offsets,
    /// For each row of the current chunk, the offset of its case number.
    row_offsets: Vec<u64>,
    rows: Vec<(A::Case, A::Outcome)>,
}

impl<A, F> Sink<A::Case> for Visitor<'_, A, F>
where
    A: Analysis<Case: Clone + Send>,
    F: FnMut(u64, &A::Case, A::Outcome) + Send,
{
    fn accept(&mut self, cases: &[A::Case], parents: &Parents) {
        let batch = analysis::analyse(self.analysis, self.simd, cases, parents, &mut self.outcomes);
        self.offsets.add(&batch);
        self.rows
            .extend(self.outcomes.drain().map(|(case, outcome)| (cases[case].clone(), outcome)));
    }

    fn failure(&mut self) -> Option<Failure> {
        self.outcomes.failure.take()
    }

    fn end_chunk(&mut self, numbering: &Numbering) {
        self.row_offsets.clear();
        self.offsets.finish(numbering, &mut self.row_offsets);
    }

    fn in_order(&mut self, info: &ChunkInfo<'_>) {
        let len = offsets::rows_left(self.rows.len(), &self.row_offsets, info.numbering);
        let visit = &mut *self.visit.lock().expect("turns don't overlap");
        for (row, (case, outcome)) in self.rows.drain(..).take(len).enumerate() {
            let offset = self.row_offsets.get(row).copied().unwrap_or(row as u64);
            visit(info.first_case_number + offset, &case, outcome);
        }
    }
}
