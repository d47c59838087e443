//! Saves the set-up of an analysis when a program runs the same command again and again.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::Result;

use crate::{
    SimdLevel,
    bulk::{Analysis, Column, Outcomes, Parents, Sentence},
};

/// The last analysis that was made.
pub struct Cache<A: Analysis>(Mutex<Option<Arc<Prepared<A>>>>);

/// An analysis that declares its columns only once.
pub struct Prepared<A: Analysis> {
    analysis: A,
    /// The text of the file that it was compiled from, if any.
    source: Option<String>,
    columns: OnceLock<Vec<Column<A::Case, A::Outcome>>>,
}

impl<A: Analysis> Cache<A> {
    pub fn get(
        &self,
        source: Option<String>,
        make: impl FnOnce(Option<&str>) -> Result<A>,
    ) -> Result<Arc<Prepared<A>>> {
        let last = || self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(prepared) = last().as_ref().filter(|prepared| prepared.source == source) {
            return Ok(Arc::clone(prepared));
        }
        let prepared = Arc::new(Prepared {
            analysis: make(source.as_deref())?,
            source,
            columns: OnceLock::new(),
        });
        *last() = Some(Arc::clone(&prepared));
        Ok(prepared)
    }
}

impl<A: Analysis> Default for Cache<A> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<A: Analysis> Analysis for Prepared<A> {
    type Case = A::Case;
    type Outcome = A::Outcome;

    #[inline(always)]
    fn analyse(&self, simd: SimdLevel, cases: &[A::Case], outcomes: &mut Outcomes<A::Outcome>) {
        self.analysis.analyse(simd, cases, outcomes);
    }

    #[inline(always)]
    fn analyse_with_parents(
        &self,
        simd: SimdLevel,
        cases: &[A::Case],
        parents: &Parents,
        outcomes: &mut Outcomes<A::Outcome>,
    ) {
        self.analysis.analyse_with_parents(simd, cases, parents, outcomes);
    }

    fn columns(&self) -> Vec<Column<A::Case, A::Outcome>> {
        self.columns.get_or_init(|| self.analysis.columns()).clone()
    }

    fn sentence(&self) -> Sentence<A::Case, A::Outcome> {
        self.analysis.sentence()
    }

    fn cost(&self) -> usize {
        self.analysis.cost()
    }

    fn needs_order(&self) -> bool {
        self.analysis.needs_order()
    }

    fn waits(&self) -> bool {
        self.analysis.waits()
    }
}
