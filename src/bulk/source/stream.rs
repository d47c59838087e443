//! Inputs that arrive bit by bit: pipes, terminals and readers.

use std::{
    io::{self, ErrorKind, Read},
    sync::{
        Arc,
        atomic::{AtomicUsize, Ordering::Relaxed},
        mpsc::{self, Receiver, SyncSender},
    },
    thread,
};

use super::{
    CASE_LIMIT, InputSyntax,
    chunk::TextChunk,
    cutter::{ChunkSpec, Cutter, Next},
    open::Opener,
    projection::Projection,
};
use crate::stop;

type Piece<C> = (ChunkSpec<C>, Vec<u8>);

/// The chunks of a stream, which a thread of its own reads and cuts.
///
/// A read can't be interrupted, so a run that has failed leaves that thread behind. It ends when
/// its read returns.
pub(super) struct Stream<G: InputSyntax> {
    chunks: Receiver<Piece<G::Case>>,
    /// The target size of the next chunks, in bytes.
    size: Arc<AtomicUsize>,
    /// Makes the error chunk if the thread panics.
    cutter: Cutter<G>,
    /// Dropped after `chunks`, which tells the thread to end.
    _thread: stop::Helper,
}

impl<G: InputSyntax> Stream<G> {
    const CHUNKS_AHEAD: usize = 4;

    pub(super) fn spawn(
        mut cutter: Cutter<G>,
        open: Opener,
        projection: Projection,
        size: usize,
    ) -> io::Result<Self> {
        let (sender, chunks) = mpsc::sync_channel(Self::CHUNKS_AHEAD);
        let stand_in = cutter.clone();
        let size = Arc::new(AtomicUsize::new(size));
        let (its_size, thread) =
            (Arc::clone(&size), thread::Builder::new().name("handmill-reader".into()));
        let thread = stop::Helper::spawn(thread, move || {
            let fed = open(&projection).and_then(|text| {
                cutter.start(text.table, &projection)?;
                feed(text.reader, &mut cutter, &its_size, &sender)
            });
            if let Err(cause) = fed {
                let _ = sender.send((cutter.empty(Next::Unreadable(cause)), Vec::new()));
            }
        })?;
        Ok(Self { chunks, size, cutter: stand_in, _thread: thread })
    }

    pub(super) fn next_chunk<'a>(
        &self,
        size: usize,
        still_wanted: &dyn Fn() -> bool,
    ) -> Option<TextChunk<'a, G::Case>> {
        self.size.store(size, Relaxed);
        let received = match self.chunks.try_recv() {
            Ok(chunk) => Ok(chunk),
            Err(_) => still_wanted().then(|| stop::receive(&self.chunks))??,
        };
        let died = |_| {
            (
                self.cutter.empty(Next::Unreadable(io::Error::other("the reader panicked"))),
                Vec::new(),
            )
        };
        let (spec, text) = received.unwrap_or_else(died);
        Some(TextChunk::new(spec, text.into()))
    }
}

/// Sends the complete chunks after every read, so that a client that writes one line and waits gets
/// an answer.
fn feed<G: InputSyntax>(
    mut reader: impl Read,
    cutter: &mut Cutter<G>,
    size: &AtomicUsize,
    sender: &SyncSender<Piece<G::Case>>,
) -> io::Result<()> {
    let mut buffer = Vec::new();
    let mut filled = 0;
    loop {
        let end = filled + size.load(Relaxed).max(filled).min(CASE_LIMIT);
        buffer.resize(buffer.len().max(end), 0);
        let read = match reader.read(&mut buffer[filled..end]) {
            Err(error) if error.kind() == ErrorKind::Interrupted => continue,
            read => read?,
        };
        filled += read;
        while let Some(spec) = cutter.cut(&buffer[..filled], read == 0) {
            let (len, is_last) = (spec.len, spec.is_last());
            if sender.send((spec, buffer[..len].to_vec())).is_err() || is_last {
                return Ok(());
            }
            buffer.copy_within(len..filled, 0);
            filled -= len;
        }
    }
}
