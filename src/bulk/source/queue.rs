//! The inputs that a run has yet to read. Small files are read and unpacked ahead, on all threads.

use std::{
    collections::VecDeque,
    fs::{self, File},
    io::{self, Cursor, Read},
    iter::Enumerate,
    mem,
    path::Path,
    sync::{Arc, Mutex, PoisonError},
    vec,
};

use super::{
    Input,
    cutter::InputId,
    decode,
    folder::Folder,
    input::{Location, Opened},
    wanted::Wanted,
};
use crate::bulk::engine::Errand;

pub(super) struct Queue<'a> {
    /// Those that have not been looked at.
    inputs: Enumerate<vec::IntoIter<Input<'a>>>,
    /// What is left of the one at hand, with its index.
    folder: Option<(usize, Folder)>,
    ahead: VecDeque<Entry<'a>>,
    /// How many of those have had their errands.
    sent: usize,
    is_first: bool,
}

struct Entry<'a> {
    name: String,
    index: usize,
    /// An errand may put the contents of a file in the place of its path.
    location: Arc<Mutex<Location<'a>>>,
}

/// How files are read ahead.
#[derive(Clone)]
pub(super) struct ReadAhead {
    pub wanted: Wanted,
    /// The most bytes for one, unpacked.
    pub most: usize,
    /// Whether the notation notices by itself that its text is cut off.
    pub detects_truncation: bool,
}

impl<'a> Queue<'a> {
    pub(super) fn new(inputs: Vec<Input<'a>>) -> Self {
        let inputs = inputs.into_iter().enumerate();
        Self { inputs, folder: None, ahead: VecDeque::new(), sent: 0, is_first: true }
    }

    /// Reads one more file ahead, unless so many are waiting already.
    pub(super) fn errand(
        &mut self,
        max_ahead: usize,
        how: impl FnOnce() -> ReadAhead,
    ) -> Option<Errand<'a>> {
        self.look_ahead(max_ahead);
        let location = Arc::clone(&self.ahead.get(self.sent).filter(|_| !self.is_first)?.location);
        self.sent += 1;
        let how = how();
        Some(Box::new(move || {
            how.read(&mut location.lock().unwrap_or_else(PoisonError::into_inner))
        }))
    }

    pub(super) fn next(
        &mut self,
        how: impl FnOnce() -> ReadAhead,
    ) -> Option<(InputId, Location<'a>)> {
        self.look_ahead(2);
        let Entry { name, index, location } = self.ahead.pop_front()?;
        let mut location = mem::replace(
            &mut *location.lock().unwrap_or_else(PoisonError::into_inner),
            Location::Stdin,
        );
        let (is_last, how) = (self.ahead.is_empty(), how());
        // A lone file is unpacked by a thread of its own, while the workers read it.
        if !(is_last && self.is_first) || how.detects_truncation {
            how.read(&mut location);
        }
        (self.sent, self.is_first) = (self.sent.saturating_sub(1), false);
        Some((InputId { name, index, is_last }, location))
    }

    fn look_ahead(&mut self, len: usize) {
        while self.ahead.len() < len {
            let in_folder = self
                .folder
                .as_mut()
                .and_then(|(index, files)| Some((*index, Input::in_folder(files.next()?))));
            let is_named = in_folder.is_none();
            let Some((index, input)) = in_folder.or_else(|| self.inputs.next()) else { return };
            match is_named.then(|| input.folder()).flatten() {
                Some(files) => self.folder = Some((index, files)),
                None => self.ahead.push_back(Entry {
                    name: input.name,
                    index,
                    location: Arc::new(Mutex::new(input.location)),
                }),
            }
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
        const MAX_COPIED: u64 = 256 << 10;
        let metadata = fs::metadata(path)?;
        if !metadata.is_file() || !(1..=self.most as u64).contains(&metadata.len()) {
            return Ok(None);
        }
        let is_small = metadata.len() <= MAX_COPIED;
        let (file, mut start) =
            (File::open(path)?, Vec::with_capacity(metadata.len().min(MAX_COPIED) as usize + 1));
        (&file)
            .take(if is_small { u64::MAX } else { decode::MAGIC_LEN })
            .read_to_end(&mut start)?;
        if decode::is_plain(&start) {
            return Ok(is_small.then(|| Opened::Memory(Arc::new(start), 0, None)));
        }

        let mut unpacked = Vec::with_capacity(self.most.min(5 * metadata.len() as usize));
        let text = decode::decoded(Box::new(Cursor::new(start).chain(file)), &self.wanted);
        let end = text.and_then(|text| {
            text.reader.take(self.most as u64).read_to_end(&mut unpacked).map(|_| text.table)
        });
        let (text, table) = match end {
            Ok(table) if unpacked.len() < self.most => (unpacked, table),
            // The notation then has an invalid case, which can be skipped as a failed read can't.
            Err(error)
                if self.detects_truncation && error.kind() == io::ErrorKind::UnexpectedEof =>
            {
                (if unpacked.is_empty() { fs::read(path)? } else { unpacked }, None)
            }
            _ => return Ok(None),
        };
        Ok(Some(Opened::Memory(Arc::new(text), 0, table)))
    }
}
