use std::{ops::Range, sync::Arc};

use super::{Run, Stream};
use crate::{
    SimdLevel,
    bulk::{Batch, Cases, Chunk, ChunkSource, Error, Extent, Ledger, Numbering, Origin},
};

/// How a run is cut up.
#[derive(Clone, Copy)]
pub(crate) struct Blocks {
    /// The cases that share a stream.
    pub len: u64,
    /// About how many bytes could be read in the time that a case takes.
    pub width: usize,
}

impl Blocks {
    pub(crate) const USUAL_LEN: u64 = 1024;
}

/// The cases of one stream, by their indices in the seed's sequence.
pub(crate) struct Block {
    pub stream: Stream,
    /// The cases that are made only to advance the stream, and then dropped.
    pub unwanted: Range<u64>,
    pub wanted: Range<u64>,
}

/// The cases of `run`. `make` appends those at the indices that it is told, and must make the same
/// ones however they are split among calls. `width` is about the bytes of a case as text.
pub(crate) fn generate<'a, C: 'a, F>(run: Run, width: usize, make: F) -> Cases<'a, C>
where
    F: Fn(SimdLevel, &mut Stream, Range<u64>, &mut Vec<C>) + Send + Sync + 'a,
{
    let blocks = Blocks { len: Blocks::USUAL_LEN, width };
    generate_blocks(run, blocks, move |Block { mut stream, unwanted, wanted }, batch| {
        let (simd, mut next) = (batch.simd(), wanted.start);
        make(simd, &mut stream, unwanted, &mut Vec::new());
        batch.fill(|cases, room| {
            let indices = next..next.saturating_add(room as u64).min(wanted.end);
            next = indices.end;
            make(simd, &mut stream, indices, cases);
        });
        Ok(())
    })
}

/// The cases of `run`, of which `make` adds those that are wanted of one block.
pub(crate) fn generate_blocks<'a, C: 'a, F>(run: Run, blocks: Blocks, make: F) -> Cases<'a, C>
where
    F: Fn(Block, &mut Batch<'_, C>) -> Result<(), Error> + Send + Sync + 'a,
{
    let origin = Origin::Random { seed: run.seed, cases: run.cases.clone() };
    Cases::new(Part { run, blocks, make: Arc::new(make), error: None }, origin)
}

/// What is left of a run, or one chunk of it.
struct Part<F> {
    run: Run,
    blocks: Blocks,
    make: Arc<F>,
    error: Option<Error>,
}

impl<'a, C, F> ChunkSource<'a, C> for Part<F>
where
    F: Fn(Block, &mut Batch<'_, C>) -> Result<(), Error> + Send + Sync + 'a,
{
    fn extent(&self) -> Extent {
        Extent::Cases(self.run.len())
    }

    fn next_chunk(&mut self, size: usize, _: &dyn Fn() -> bool) -> Option<Box<dyn Chunk<C> + 'a>> {
        let (start, Blocks { len, width }) = (self.run.cases.start, self.blocks);
        let cases = (size / width).max(1) as u64;
        // A part of a block has to make the start of that again, so only tiny chunks cut one.
        let end = match cases < len / 16 {
            true => start.saturating_add(cases),
            false => (start / len).saturating_add(cases.div_ceil(len)).saturating_mul(len),
        };
        let end = end.min(self.run.cases.end);
        if start >= end {
            return None;
        }
        self.run.cases.start = end;
        let run = Run { seed: self.run.seed, cases: start..end };
        Some(Box::new(Self { run, blocks: self.blocks, make: Arc::clone(&self.make), error: None }))
    }
}

impl<C, F: Fn(Block, &mut Batch<'_, C>) -> Result<(), Error>> Chunk<C> for Part<F> {
    fn read(&mut self, batch: &mut Batch<'_, C>) {
        let (cases, len) = (&self.run.cases, self.blocks.len);
        let made = (cases.start / len..cases.end.div_ceil(len)).try_for_each(|index| {
            let (first, stream) = (index * len, Stream::new(self.run.seed, index));
            let wanted = first.max(cases.start)..first.saturating_add(len).min(cases.end);
            (self.make)(Block { stream, unwanted: first..wanted.start, wanted }, batch)
        });
        self.error = made.err();
    }

    fn commit(&mut self, _: &mut Ledger<'_>, _: &mut Numbering) -> Result<(), Error> {
        self.error.take().map_or(Ok(()), Err)
    }
}
