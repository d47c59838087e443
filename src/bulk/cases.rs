use std::{collections::BTreeMap, fmt, io::Write, num::NonZeroUsize, sync::Arc};

use super::{
    Analysis, Error, Extent, Note, Origin, Summary, TryCounter,
    engine::{ChunkSource, Engine, Ledger, Options, Sink},
    rows::Field,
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
    source: Box<dyn ChunkSource<'a, C> + 'a>,
    origin: Origin,
    /// The options that selected these cases, by their names on the command line.
    pub(crate) chosen_by: BTreeMap<String, String>,
    /// Set if a generator rejects some of its tries. The counts grow during the run.
    pub(crate) tries: Option<Arc<[TryCounter]>>,
    pub(super) options: Options,
    ledger: Ledger<'a>,
}

impl<'a, C> Cases<'a, C> {
    pub(crate) fn new(source: impl ChunkSource<'a, C> + 'a, origin: Origin) -> Self {
        let ledger = Ledger::new(origin.cases_before());
        let (chosen_by, options) = Default::default();
        Self { source: Box::new(source), origin, chosen_by, tries: None, options, ledger }
    }

    /// Where the cases come from.
    pub fn origin(&self) -> &Origin {
        &self.origin
    }

    /// How much input there is. This reads the start of each file.
    pub fn extent(&self) -> Extent {
        self.source.extent()
    }

    pub(crate) fn simd_level(&self) -> SimdLevel {
        self.options.simd
    }

    /// Skips invalid cases instead of stopping at the first. They keep their case numbers.
    pub fn skip_invalid(mut self, skip: bool) -> Self {
        self.options.skip_invalid = skip;
        self
    }

    /// Copies these columns of a sheet or a table into the rows, before all others. A table's
    /// numbers and booleans keep their type; everything else is text. An input without one of them
    /// fails the run.
    pub fn keep(mut self, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.options.keep = columns.into_iter().map(Into::into).collect();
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

    /// Does all the work on the calling thread. For a few cases that is quicker than waking a pool.
    pub fn on_this_thread(mut self) -> Self {
        self.options.is_serial = true;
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

    /// The columns to keep. If there are any, this opens the first input to find their types.
    pub(super) fn kept_fields(&mut self) -> Vec<Field> {
        let names = &self.options.keep;
        let types =
            if names.is_empty() { Vec::new() } else { self.source.kept_column_types(names) };
        names.iter().zip(types).map(|(name, kind)| Field { name: name.clone(), kind }).collect()
    }

    pub(super) fn paced_for(mut self, analysis: &impl Analysis) -> Self {
        self.options.cost = analysis.cost();
        self.options.is_serial |= analysis.needs_order();
        self.waiting(analysis.waits())
    }

    /// Sets whether the workers mostly wait for other threads, such as a solver's.
    pub(crate) fn waiting(mut self, waits: bool) -> Self {
        self.options.waits |= waits;
        self
    }

    /// Leaves the column `case` out of the rows.
    #[cfg(feature = "solver")]
    pub(crate) fn unnumbered(mut self) -> Self {
        self.options.is_unnumbered = true;
        self
    }

    pub(super) fn run<S: Sink<C>>(
        self,
        out: &mut (dyn Write + Send),
        new_sink: impl Fn() -> S + Sync,
    ) -> Result<(Vec<S>, Summary), Error> {
        Engine::new(&self.options, self.source, self.ledger, out).run(new_sink)
    }
}

impl<C> fmt::Debug for Cases<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cases").field("origin", &self.origin).finish_non_exhaustive()
    }
}
