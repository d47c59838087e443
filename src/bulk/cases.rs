use std::{
    collections::BTreeMap, fmt, io::Write, marker::PhantomData, num::NonZeroUsize, ops::Range,
};

use super::{
    Cursor, Error, Note, Rows,
    engine::{Engine, Sink, Source},
    ledger::Ledger,
    rows::{RowSink, Spelt},
};
use crate::SimdLevel;

/// A sequence of cases that has yet to be read, in parallel, on the current [`rayon`] pool.
///
/// ```
/// use handmill::{bridge, bulk::Input};
///
/// let text = "SA S2 HK HJ HT H9 H2 D3 CK CQ C7 C4 C3\nSA SA SA\n";
/// let (points, summary) = bridge::read_hands([Input::bytes("club night", text.as_bytes())])
///     .skip_invalid(true)
///     .fold(
///         || 0,
///         |points, hands| *points += hands.iter().map(|hand| u64::from(hand.hcp())).sum::<u64>(),
///         |left, right| left + right,
///     )?;
/// assert_eq!((points, summary.cases, summary.skipped), (13, 1, 1));
/// # Ok::<(), handmill::bulk::Error>(())
/// ```
#[must_use = "cases are read only when they are folded or written"]
pub struct Cases<'a, C> {
    source: Box<dyn Source<'a, C> + 'a>,
    origin: Origin,
    /// The options that chose these cases among others, by their names on the command line.
    pub(crate) chosen_by: BTreeMap<String, String>,
    options: Options,
    ledger: Ledger<'a>,
}

/// Where cases come from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The inputs with these names.
    Inputs(Vec<String>),
    /// A seeded generator.
    Random {
        /// The seed.
        seed: u64,
        /// The places of the cases in the seed's sequence, from 0.
        cases: Range<u64>,
    },
}

impl Origin {
    pub(crate) fn inputs(&self) -> &[String] {
        match self {
            Self::Inputs(names) => names,
            Self::Random { .. } => &[],
        }
    }

    /// The case numbers that earlier shards have used.
    pub(crate) fn cases_before(&self) -> u64 {
        match self {
            Self::Inputs(_) => 0,
            Self::Random { cases, .. } => cases.start,
        }
    }
}

/// How much a run has to do, as far as that is known before it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Extent {
    /// This many cases.
    Cases(u64),
    /// This many bytes of text.
    Bytes(u64),
    /// As much as a pipe brings, or a compressed file holds.
    Unknown,
    /// As much as someone types.
    Typed,
}

/// How much a run has done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The valid cases.
    pub cases: u64,
    /// The invalid cases that were skipped.
    pub skipped: u64,
    /// The bytes of text that were read.
    pub bytes: u64,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Options {
    pub simd: SimdLevel,
    pub skip_invalid: bool,
    pub chunk_size: Option<NonZeroUsize>,
}

impl Options {
    /// A huge page for each thread, or less where many threads would need too much memory.
    pub(super) fn chunk_size(self) -> usize {
        const KIB: usize = 1024;
        let share = || 8192 * KIB / rayon::current_num_threads().next_power_of_two();
        self.chunk_size.map_or_else(|| share().clamp(128 * KIB, 2048 * KIB), NonZeroUsize::get)
    }
}

impl<'a, C> Cases<'a, C> {
    pub(crate) fn new(source: impl Source<'a, C> + 'a, origin: Origin) -> Self {
        let ledger = Ledger { numbers: origin.cases_before(), ..Ledger::default() };
        let (chosen_by, options) = Default::default();
        Self { source: Box::new(source), origin, chosen_by, options, ledger }
    }

    /// Where the cases come from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// How much there is to do. To tell, this looks at the start of each file.
    pub fn extent(&self) -> Extent {
        self.source.extent()
    }

    pub(crate) fn simd_level(&self) -> SimdLevel {
        self.options.simd
    }

    /// Passes over invalid cases instead of stopping at the first. They keep their case numbers.
    pub fn skip_invalid(mut self, skip: bool) -> Self {
        self.options.skip_invalid = skip;
        self
    }

    /// Uses this vector level instead of the default one.
    pub fn simd(mut self, level: SimdLevel) -> Self {
        self.options.simd = level;
        self
    }

    /// Gives each thread about this many bytes at a time. Results don't depend on it.
    pub fn chunk_size(mut self, bytes: NonZeroUsize) -> Self {
        self.options.chunk_size = Some(bytes);
        self
    }

    /// Calls `on_note` with each [`Note`], in the order of the input.
    pub fn on_note(mut self, on_note: impl FnMut(Note) + Send + 'a) -> Self {
        self.ledger.on_note = Box::new(on_note);
        self
    }

    /// Calls `on_progress` after each chunk, with what has been done so far.
    pub fn on_progress(mut self, on_progress: impl FnMut(Summary) + Send + 'a) -> Self {
        self.ledger.on_progress = Box::new(on_progress);
        self
    }

    /// Lets `write` spell out each case, given its number, in at most `widest` bytes.
    pub(crate) fn write_each(
        self,
        header: &str,
        widest: usize,
        out: impl Write + Send,
        write: impl Fn(u64, &C, &mut Cursor<'_>) + Sync,
    ) -> Result<Summary, Error>
    where
        C: Clone + Send,
    {
        self.write_rows(&Spelt { header, widest, write, case: PhantomData }, out)
    }

    /// Writes a row for each case, in order. On an error, every earlier row has been written.
    pub(crate) fn write_rows<R: Rows<Case = C>>(
        self,
        rows: &R,
        mut out: impl Write + Send,
    ) -> Result<Summary, Error> {
        let simd = self.options.simd;
        out.write_all(rows.header().as_bytes()).and_then(|()| out.flush()).map_err(Error::Write)?;
        let (_, summary) = self.run(&mut out, || RowSink::new(rows, simd))?;
        Ok(summary)
    }

    pub(super) fn run<S: Sink<C>>(
        self,
        out: &mut (dyn Write + Send),
        new_sink: impl Fn() -> S + Sync,
    ) -> Result<(Vec<S>, Summary), Error> {
        Engine::new(self.options, self.source, self.ledger, out).run(new_sink)
    }
}

impl<C> fmt::Debug for Cases<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cases").field("origin", &self.origin).finish_non_exhaustive()
    }
}
