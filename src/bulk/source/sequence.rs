//! Several inputs as one sequence of chunks.

use std::{mem, sync::Arc};

use super::{
    CASE_LIMIT, Input, InputSyntax,
    array::ArrayChunk,
    chunk::TextChunk,
    columns_read,
    cutter::{Cutter, InputId, Next},
    memory::{Memory, Slice},
    open::{Location, Opened},
    projection::Projection,
    queue::{Queue, ReadAhead},
    stream::Stream,
};
use crate::bulk::{
    Cases, ColumnType, Extent, Origin,
    engine::{Chunk, ChunkSource, PrefetchJob},
};

/// The cases of all the inputs.
pub(crate) fn read<'a, G: InputSyntax>(
    inputs: impl IntoIterator<Item = Input<'a>>,
    game: G,
) -> Cases<'a, G::Case> {
    let inputs = Vec::from_iter(inputs);
    let origin = Origin::Inputs(inputs.iter().map(|input| input.name.clone()).collect());
    let projection = Projection::new(columns_read::<G>);
    Cases::new(Sequence { inputs, queue: None, game, projection, current: None }, origin)
}

struct Sequence<'a, G: InputSyntax> {
    /// They go into the queue when the run starts.
    inputs: Vec<Input<'a>>,
    queue: Option<Queue<'a>>,
    game: G,
    projection: Projection,
    current: Option<Feed<'a, G>>,
}

enum Feed<'a, G: InputSyntax> {
    Memory(InMemory<'a, G>),
    Stream(Stream<G>),
    Array(ArrayChunk<'a, G>),
}

impl<'a, G: InputSyntax> ChunkSource<'a, G::Case> for Sequence<'a, G> {
    fn extent(&self) -> Extent {
        let extents = self.inputs.iter().map(|input| input.location.extent());
        extents.fold(Extent::Bytes(0), |sum, next| match (sum, next) {
            (Extent::Bytes(sum), Extent::Bytes(more)) => Extent::Bytes(sum.saturating_add(more)),
            (Extent::Typed, _) | (_, Extent::Typed) => Extent::Typed,
            _ => Extent::Unknown,
        })
    }

    fn kept_column_types(&mut self, names: &[String]) -> Vec<ColumnType> {
        self.projection.keep = names.to_vec();
        let first = self.inputs.first_mut();
        let table = first.and_then(|input| input.peek_with(0, &self.projection).table);
        self.projection.types = self.projection.types_in(table.as_ref());
        self.projection.types.clone()
    }

    fn next_prefetch(&mut self, size: usize, workers: usize) -> Option<PrefetchJob<'a>> {
        self.queue.as_mut()?.next_prefetch(2 * workers, || read_ahead::<G>(&self.projection, size))
    }

    fn next_chunk(
        &mut self,
        size: usize,
        still_wanted: &dyn Fn() -> bool,
    ) -> Option<Box<dyn Chunk<G::Case> + 'a>> {
        if self.current.is_none() {
            let queue = self.queue.get_or_insert_with(|| Queue::new(mem::take(&mut self.inputs)));
            let (input, location) = queue.next(|| read_ahead::<G>(&self.projection, size))?;
            match self.open(input, location, size) {
                Ok(feed) => self.current = Some(feed),
                Err(unreadable) => return Some(unreadable),
            }
        }
        let chunk = match self.current.as_mut()? {
            Feed::Memory(memory) => memory.next_chunk(size),
            Feed::Stream(stream) => stream.next_chunk(size, still_wanted)?,
            Feed::Array(rest) => {
                let first = rest.split_off(size).map(Feed::Array);
                let Feed::Array(chunk) = first.or_else(|| self.current.take())? else {
                    return None;
                };
                return Some(Box::new(chunk));
            }
        };
        if chunk.is_last() {
            self.current = None;
        }
        Some(Box::new(chunk))
    }
}

fn read_ahead<G: InputSyntax>(projection: &Projection, chunk_size: usize) -> ReadAhead {
    ReadAhead {
        projection: projection.clone(),
        max_len: chunk_size.saturating_mul(4).max(CASE_LIMIT),
        detects_truncation: G::DETECTS_TRUNCATION,
    }
}

impl<'a, G: InputSyntax> Sequence<'a, G> {
    /// On failure, returns an empty chunk that carries the error.
    fn open(
        &self,
        input: InputId,
        location: Location<'a>,
        size: usize,
    ) -> Result<Feed<'a, G>, Box<TextChunk<'a, G::Case>>> {
        let (game, opened) = (self.game.clone(), location.open());
        if let Ok(Opened::Array(array)) = opened {
            return Ok(Feed::Array(ArrayChunk::new(array, input, game)));
        }
        let mut cutter = Cutter::new(input, game);
        let feed = opened.and_then(|opened| match opened {
            Opened::Memory { bytes: memory, start: position, table } => {
                cutter.start(table, &self.projection)?;
                Ok(Feed::Memory(InMemory { memory, position, cutter: cutter.clone() }))
            }
            Opened::Stream(open) => {
                Stream::spawn(cutter.clone(), open, self.projection.clone(), size).map(Feed::Stream)
            }
            Opened::Array(_) => unreachable!("an array has no text"),
        });
        feed.map_err(|cause| {
            Box::new(TextChunk::new(cutter.empty(Next::Unreadable(cause)), Vec::new().into()))
        })
    }
}

/// Cuts an input that is in memory.
struct InMemory<'a, G: InputSyntax> {
    memory: Arc<dyn Memory + 'a>,
    position: usize,
    cutter: Cutter<G>,
}

impl<'a, G: InputSyntax> InMemory<'a, G> {
    fn next_chunk(&mut self, size: usize) -> TextChunk<'a, G::Case> {
        let bytes = (*self.memory).as_ref();
        let start = self.position.min(bytes.len());
        // Chunks end near multiples of their size, so that threads don't fault on the same pages.
        let mut end = start.saturating_add(size / 2 + 1).next_multiple_of(size);
        loop {
            end = end.min(bytes.len());
            if let Some(spec) = self.cutter.cut(&bytes[start..end], end == bytes.len()) {
                self.position = start + spec.len;
                let text = Slice { memory: Arc::clone(&self.memory), range: start..self.position };
                return TextChunk::new(spec, text);
            }
            end += end - start;
        }
    }
}
