//! Several inputs as one sequence of chunks.

use std::{sync::Arc, vec};

use super::{
    Game, Input,
    chunk::TextChunk,
    cutter::{Cutter, InputId, Next},
    input::Opened,
    memory::{Memory, Slice},
    stream::Stream,
};
use crate::bulk::{
    Cases, Extent, Origin,
    engine::{Chunk, Source},
};

/// The cases of all the inputs.
pub(crate) fn read<'a, G: Game>(
    inputs: impl IntoIterator<Item = Input<'a>>,
    game: G,
) -> Cases<'a, G::Case> {
    let inputs = Vec::from_iter(inputs);
    let origin = Origin::Inputs(inputs.iter().map(|input| input.name.clone()).collect());
    Cases::new(Sequence { waiting: inputs.into_iter(), opened: 0, game, current: None }, origin)
}

struct Sequence<'a, G: Game> {
    waiting: vec::IntoIter<Input<'a>>,
    opened: usize,
    game: G,
    current: Option<Feed<'a, G>>,
}

enum Feed<'a, G: Game> {
    Memory(InMemory<'a, G>),
    Stream(Stream<G>),
}

impl<'a, G: Game> Source<'a, G::Case> for Sequence<'a, G> {
    fn extent(&self) -> Extent {
        let extents = self.waiting.as_slice().iter().map(|input| input.location.extent());
        extents.fold(Extent::Bytes(0), |sum, next| match (sum, next) {
            (Extent::Bytes(sum), Extent::Bytes(more)) => Extent::Bytes(sum.saturating_add(more)),
            (Extent::Typed, _) | (_, Extent::Typed) => Extent::Typed,
            _ => Extent::Unknown,
        })
    }

    fn next_chunk(
        &mut self,
        size: usize,
        still_wanted: &dyn Fn() -> bool,
    ) -> Option<Box<dyn Chunk<G::Case> + 'a>> {
        if self.current.is_none() {
            let Input { name, location } = self.waiting.next()?;
            let input = InputId { name, index: self.opened, is_last: self.waiting.len() == 0 };
            self.opened += 1;
            let cutter = Cutter::new(input, self.game.clone());
            let feed = location.open().and_then(|opened| match opened {
                Opened::Memory(memory, position) => {
                    Ok(Feed::Memory(InMemory { memory, position, cutter: cutter.clone() }))
                }
                Opened::Stream(open) => Stream::spawn(cutter.clone(), open, size).map(Feed::Stream),
            });
            match feed {
                Ok(feed) => self.current = Some(feed),
                Err(cause) => {
                    let cut = cutter.empty(Next::Unreadable(cause));
                    return Some(Box::new(TextChunk::new(cut, Vec::new().into())));
                }
            }
        }
        let chunk = match self.current.as_mut()? {
            Feed::Memory(memory) => memory.next_chunk(size),
            Feed::Stream(stream) => stream.next_chunk(still_wanted)?,
        };
        if chunk.is_last() {
            self.current = None;
        }
        Some(Box::new(chunk))
    }
}

/// Cuts an input that is in memory.
struct InMemory<'a, G: Game> {
    memory: Arc<dyn Memory + 'a>,
    position: usize,
    cutter: Cutter<G>,
}

impl<'a, G: Game> InMemory<'a, G> {
    fn next_chunk(&mut self, size: usize) -> TextChunk<'a, G::Case> {
        let bytes = (*self.memory).as_ref();
        let start = self.position.min(bytes.len());
        // Chunks end near multiples of their size, so that threads don't fault on the same pages.
        let mut end = start.saturating_add(size / 2 + 1).next_multiple_of(size);
        loop {
            end = end.min(bytes.len());
            if let Some(cut) = self.cutter.cut(&bytes[start..end], end == bytes.len()) {
                self.position = start + cut.len;
                let text = Slice { memory: Arc::clone(&self.memory), range: start..self.position };
                return TextChunk::new(cut, text);
            }
            end += end - start;
        }
    }
}
