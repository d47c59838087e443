//! Runs that add their cases up.

use std::{io, mem, sync::Mutex};

use crate::SimdLevel;
use crate::bulk::{
    Cases, Error, Failure, Fingerprint, Origin, Parents, Summary,
    engine::{ChunkInfo, Sink},
};

/// One thread's share of a report.
pub(crate) trait Tally<C>: Send {
    /// Adds cases to the fingerprint of their input.
    fn fingerprint(simd: SimdLevel, cases: &[C], fingerprint: &mut Fingerprint);

    fn add(&mut self, cases: &[C], parents: &Parents);

    /// The first of the cases just added that fails the run.
    fn failure(&mut self) -> Option<Failure> {
        None
    }

    /// Ends a chunk of the input with this index. All threads' chunks end in the order of the
    /// input, one at a time.
    fn end_chunk(&mut self, _input: usize) {}
}

/// What a run has counted.
pub(crate) struct Tallied<T> {
    /// One for each thread.
    pub tallies: Vec<T>,
    pub counted: RunInfo,
}

/// Which cases a run has counted.
pub(crate) struct RunInfo {
    pub origin: Origin,
    /// One for each input.
    pub fingerprints: Vec<Fingerprint>,
    pub summary: Summary,
}

impl<C> Cases<'_, C> {
    /// Adds all the cases up, in no particular order.
    ///
    /// Each thread starts a total with `new` and `add`s batches of cases to it; `merge` joins the
    /// totals. `add` must not itself use the pool.
    ///
    /// # Errors
    /// At the first input that can't be read or is invalid.
    pub fn fold<T: Send>(
        self,
        new: impl Fn() -> T + Sync,
        add: impl Fn(&mut T, &[C]) + Sync,
        merge: impl Fn(T, T) -> T,
    ) -> Result<(T, Summary), Error> {
        let (folds, summary) = self.run(&mut io::sink(), || Fold { total: new(), add: &add })?;
        Ok((folds.into_iter().map(|fold| fold.total).reduce(merge).unwrap_or_else(new), summary))
    }

    pub(crate) fn tally<T: Tally<C>>(
        self,
        new: impl Fn() -> T + Sync,
    ) -> Result<Tallied<T>, Error> {
        let (origin, simd) = (self.origin().clone(), self.simd_level());
        let inputs = origin.inputs().len();
        let fingerprints = Mutex::new(vec![Fingerprint::default(); inputs]);
        let (sinks, summary) = self.run(&mut io::sink(), || TallySink {
            tally: new(),
            simd,
            chunk: (inputs > 0).then(Fingerprint::default),
            inputs: &fingerprints,
        })?;
        let tallies = sinks.into_iter().map(|sink| sink.tally).collect();
        let fingerprints = fingerprints.into_inner().expect("a panic has ended the run");
        Ok(Tallied { tallies, counted: RunInfo { origin, fingerprints, summary } })
    }
}

struct Fold<'f, T, F> {
    total: T,
    add: &'f F,
}

impl<C, T: Send, F: Fn(&mut T, &[C]) + Sync> Sink<C> for Fold<'_, T, F> {
    fn accept(&mut self, cases: &[C], _: &Parents) {
        (self.add)(&mut self.total, cases);
    }
}

struct TallySink<'r, T> {
    tally: T,
    simd: SimdLevel,
    /// The fingerprint of the current chunk. Random cases need none: their seed tells them apart.
    chunk: Option<Fingerprint>,
    inputs: &'r Mutex<Vec<Fingerprint>>,
}

impl<C, T: Tally<C>> Sink<C> for TallySink<'_, T> {
    fn accept(&mut self, cases: &[C], parents: &Parents) {
        if let Some(fingerprint) = &mut self.chunk {
            T::fingerprint(self.simd, cases, fingerprint);
        }
        self.tally.add(cases, parents);
    }

    fn failure(&mut self) -> Option<Failure> {
        self.tally.failure()
    }

    fn in_order(&mut self, info: &ChunkInfo<'_>) {
        let Some(fingerprint) = self.chunk.as_mut().map(mem::take) else { return };
        self.inputs.lock().expect("turns don't overlap")[info.input].join(fingerprint);
        self.tally.end_chunk(info.input);
    }
}
