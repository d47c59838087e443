use std::vec;

use super::{
    Input,
    chunk::TextChunk,
    cutter::{Cutter, Next},
    input::Opened,
    memory::InMemory,
    notation::Notation,
    stream::Stream,
};
use crate::bulk::{
    Cases, Extent, Origin,
    engine::{Chunk, Source},
};

/// The cases of all the inputs, as one sequence.
pub(crate) fn read<'a, N: Notation + Clone>(
    inputs: impl IntoIterator<Item = Input<'a>>,
    notation: N,
) -> Cases<'a, N::Case> {
    let inputs = Vec::from_iter(inputs);
    let origin = Origin::Inputs(inputs.iter().map(|input| input.name.clone()).collect());
    Cases::new(TextSource { waiting: inputs.into_iter(), notation, current: None }, origin)
}

struct TextSource<'a, N> {
    waiting: vec::IntoIter<Input<'a>>,
    /// The state that each input starts from.
    notation: N,
    current: Option<Feed<'a, N>>,
}

enum Feed<'a, N> {
    Memory(InMemory<'a, N>),
    Stream(Stream<N>),
}

impl<'a, N: Notation + Clone> Source<'a, N::Case> for TextSource<'a, N> {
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
    ) -> Option<Box<dyn Chunk<N::Case> + 'a>> {
        if self.current.is_none() {
            let Input { name, location } = self.waiting.next()?;
            let cutter = || Cutter::new(&name, self.notation.clone());
            let feed = location.open().and_then(|opened| match opened {
                Opened::Memory(memory, position) => {
                    Ok(Feed::Memory(InMemory { memory, position, cutter: cutter() }))
                }
                Opened::Stream(open) => {
                    Stream::spawn(&name, self.notation.clone(), open, size).map(Feed::Stream)
                }
            });
            match feed {
                Ok(feed) => self.current = Some(feed),
                Err(cause) => {
                    return Some(Box::new(TextChunk::new(
                        cutter().empty(Next::Unreadable(cause)),
                        Vec::new().into(),
                    )));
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
