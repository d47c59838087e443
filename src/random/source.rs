use std::sync::Arc;

use super::{Run, Stream};
use crate::{
    SimdLevel,
    bulk::{Batch, Cases, Chunk, Extent, Origin, Source},
};

const BLOCK: u64 = 1024;

/// The cases of `run`. `make` appends the number of cases that it is told, and must make the same
/// ones however they are split among calls. `width` is about the bytes of a case as text.
pub(crate) fn generate<'a, C: 'a, F>(run: Run, width: usize, make: F) -> Cases<'a, C>
where
    F: Fn(SimdLevel, &mut Stream, usize, &mut Vec<C>) + Send + Sync + 'a,
{
    let origin = Origin::Random { seed: run.seed, cases: run.cases.clone() };
    Cases::new(Part { run, width, make: Arc::new(make) }, origin)
}

/// What is left of a run, or one chunk of it.
struct Part<F> {
    run: Run,
    width: usize,
    make: Arc<F>,
}

impl<'a, C, F> Source<'a, C> for Part<F>
where
    F: Fn(SimdLevel, &mut Stream, usize, &mut Vec<C>) + Send + Sync + 'a,
{
    fn extent(&self) -> Extent {
        Extent::Cases(self.run.len())
    }

    fn next_chunk(&mut self, size: usize, _: &dyn Fn() -> bool) -> Option<Box<dyn Chunk<C> + 'a>> {
        let start = self.run.cases.start;
        let blocks = ((size / self.width) as u64).div_ceil(BLOCK).max(1);
        let end = (start / BLOCK + blocks).saturating_mul(BLOCK).min(self.run.cases.end);
        if start >= end {
            return None;
        }
        self.run.cases.start = end;
        let run = Run { seed: self.run.seed, cases: start..end };
        Some(Box::new(Self { run, width: self.width, make: Arc::clone(&self.make) }))
    }
}

impl<C, F: Fn(SimdLevel, &mut Stream, usize, &mut Vec<C>)> Chunk<C> for Part<F> {
    fn read(&mut self, batch: &mut Batch<'_, C>) {
        let (simd, cases) = (batch.simd(), &self.run.cases);
        for block in cases.start / BLOCK..cases.end.div_ceil(BLOCK) {
            let mut stream = Stream::new(self.run.seed, block);
            let unwanted = cases.start.saturating_sub(block * BLOCK) as usize;
            (self.make)(simd, &mut stream, unwanted, &mut Vec::new());

            let mut wanted = (cases.end - block * BLOCK).min(BLOCK) as usize - unwanted;
            batch.fill(|cases, room| {
                let count = room.min(wanted);
                (self.make)(simd, &mut stream, count, cases);
                wanted -= count;
            });
        }
    }
}
