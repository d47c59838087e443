//! The inputs that a run has yet to read. Small files are read and unpacked ahead, on all threads.

use std::{
    collections::VecDeque,
    fs::{self, File},
    io::{self, Cursor, Read},
    path::Path,
    sync::{Arc, Mutex, PoisonError},
};

use super::{
    Input,
    cutter::InputId,
    decode,
    open::{Location, Opened},
    projection::Projection,
};
use crate::bulk::engine::PrefetchJob;

pub(super) struct Queue<'a> {
    /// The files that are not yet in `ahead`, each with the index of its input.
    files: Box<dyn Iterator<Item = (usize, Input<'a>)> + Send + 'a>,
    ahead: VecDeque<Entry<'a>>,
    /// How many entries at the front of `ahead` have been given to a prefetch job.
    prefetched: usize,
    is_first: bool,
}

struct Entry<'a> {
    name: String,
    index: usize,
    /// A prefetch job may replace a path with the file's contents. `None` once the entry has left
    /// the queue.
    location: Arc<Mutex<Option<Location<'a>>>>,
}

/// How files are read ahead.
#[derive(Clone)]
pub(super) struct ReadAhead {
    pub projection: Projection,
    /// The limit on a file's unpacked size.
    pub max_len: usize,
    /// Whether the notation reports a truncated input itself.
    pub detects_truncation: bool,
}

impl<'a> Queue<'a> {
    pub(super) fn new(inputs: Vec<Input<'a>>) -> Self {
        let files = inputs
            .into_iter()
            .enumerate()
            .flat_map(|(index, input)| input.into_files().map(move |file| (index, file)));
        Self { files: Box::new(files), ahead: VecDeque::new(), prefetched: 0, is_first: true }
    }

    /// Returns a job that reads the next file into memory, or `None` if `max_ahead` files have a
    /// job already.
    pub(super) fn next_prefetch(
        &mut self,
        max_ahead: usize,
        how: impl FnOnce() -> ReadAhead,
    ) -> Option<PrefetchJob<'a>> {
        self.look_ahead(max_ahead);
        let location =
            Arc::clone(&self.ahead.get(self.prefetched).filter(|_| !self.is_first)?.location);
        self.prefetched += 1;
        let how = how();
        Some(Box::new(move || {
            if let Some(location) = &mut *location.lock().unwrap_or_else(PoisonError::into_inner) {
                how.read(location);
            }
        }))
    }

    pub(super) fn next(
        &mut self,
        how: impl FnOnce() -> ReadAhead,
    ) -> Option<(InputId, Location<'a>)> {
        self.look_ahead(2);
        let Entry { name, index, location } = self.ahead.pop_front()?;
        let mut location = location
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
            .expect("an entry leaves the queue once");
        let (is_last, how) = (self.ahead.is_empty(), how());
        // A lone file is unpacked by a thread of its own, while the workers read it.
        if !(is_last && self.is_first) || how.detects_truncation {
            how.read(&mut location);
        }
        (self.prefetched, self.is_first) = (self.prefetched.saturating_sub(1), false);
        Some((InputId { name, index, is_last }, location))
    }

    fn look_ahead(&mut self, len: usize) {
        while self.ahead.len() < len {
            let Some((index, Input { name, location })) = self.files.next() else { return };
            self.ahead.push_back(Entry {
                name,
                index,
                location: Arc::new(Mutex::new(Some(location))),
            });
        }
    }
}

impl ReadAhead {
    /// A file that is large, or fails, is left to be opened in its turn.
    fn read(&self, location: &mut Location<'_>) {
        if let Location::Path(path) = location
            && let Ok(Some(opened)) = self.contents(path)
        {
            *location = Location::Opened(Ok(opened));
        }
    }

    fn contents(&self, path: &Path) -> io::Result<Option<Opened<'static>>> {
        /// Larger files are mapped, unless they are packed.
        const MAX_PREFETCH_COPY: u64 = 256 << 10;
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() || !(1..=self.max_len as u64).contains(&metadata.len()) {
            return Ok(None);
        }
        let is_small = metadata.len() <= MAX_PREFETCH_COPY;
        let (file, mut bytes) = (
            File::open(path)?,
            Vec::with_capacity(metadata.len().min(MAX_PREFETCH_COPY) as usize + 1),
        );
        (&file)
            .take(if is_small { u64::MAX } else { decode::MAGIC_LEN })
            .read_to_end(&mut bytes)?;
        if decode::is_plain(&bytes) {
            return Ok(is_small.then(|| Opened::Memory {
                bytes: Arc::new(bytes),
                start: 0,
                table: None,
            }));
        }

        let mut unpacked = Vec::with_capacity(self.max_len.min(5 * metadata.len() as usize));
        let text = decode::decoded(Box::new(Cursor::new(bytes).chain(file)), &self.projection);
        let unpack_result = text.and_then(|text| {
            text.reader.take(self.max_len as u64).read_to_end(&mut unpacked).map(|_| text.table)
        });
        let (text, table) = match unpack_result {
            Ok(table) if unpacked.len() < self.max_len => (unpacked, table),
            // Pass on the truncated text. The notation reports it as an invalid case, which can be
            // skipped; an I/O error would end the run.
            Err(error)
                if self.detects_truncation && error.kind() == io::ErrorKind::UnexpectedEof =>
            {
                (if unpacked.is_empty() { fs::read(path)? } else { unpacked }, None)
            }
            _ => return Ok(None),
        };
        Ok(Some(Opened::Memory { bytes: Arc::new(text), start: 0, table }))
    }
}
