use crate::bulk::Failure;

/// Where an [`Analysis`](super::Analysis) puts the outcomes of some cases, case by case.
#[derive(Debug)]
pub struct Outcomes<O> {
    outcomes: Vec<O>,
    /// The index of each outcome's case. It is filled in lazily: the outcomes past its end belong,
    /// one each, to the latest cases.
    cases: Vec<u32>,
    /// How many cases have had their turn.
    done: u32,
    /// The first case that the analysis could not work out. Later ones still get their turn.
    pub(crate) failure: Option<Failure>,
}

impl<O> Outcomes<O> {
    /// Adds any number of outcomes for the next case, or none.
    pub fn push_all(&mut self, outcomes: impl IntoIterator<Item = O>) {
        self.fill_case_indices();
        self.outcomes.extend(outcomes);
        self.cases.resize(self.outcomes.len(), self.done);
        self.done += 1;
    }

    /// Takes one outcome for each of the next cases, and adds those that `keep` accepts.
    #[inline(always)]
    pub fn extend_where(&mut self, outcomes: &[O], keep: impl Fn(O) -> bool)
    where
        O: Copy,
    {
        self.fill_case_indices();
        let start = self.outcomes.len();
        self.outcomes.extend(outcomes);
        self.cases.resize(self.outcomes.len(), 0);
        let (kept, cases) =
            (&mut self.outcomes[start..], &mut self.cases[start..][..outcomes.len()]);
        // A filter's answers are hard to predict, so nothing branches on them.
        let mut len = 0;
        for (case, &outcome) in (self.done..).zip(outcomes) {
            (kept[len], cases[len]) = (outcome, case);
            len += usize::from(keep(outcome));
        }
        self.outcomes.truncate(start + len);
        self.cases.truncate(start + len);
        self.done += outcomes.len() as u32;
    }

    fn fill_case_indices(&mut self) {
        let unlisted = (self.outcomes.len() - self.cases.len()) as u32;
        self.cases.extend(self.done - unlisted..self.done);
    }

    pub(in crate::bulk) fn new() -> Self {
        Self { outcomes: Vec::new(), cases: Vec::new(), done: 0, failure: None }
    }

    /// Takes each outcome out, after the index of its case.
    pub(in crate::bulk) fn drain(&mut self) -> impl Iterator<Item = (usize, O)> {
        self.fill_case_indices();
        self.cases.drain(..).map(|case| case as usize).zip(self.outcomes.drain(..))
    }

    pub(super) fn clear(&mut self) {
        self.outcomes.clear();
        self.cases.clear();
        self.done = 0;
    }

    /// The outcomes, and the index of each one's case unless each of the `cases` has exactly one.
    pub(super) fn finish(&mut self, cases: usize) -> (&[O], Option<&[u32]>) {
        assert_eq!(self.done as usize, cases, "an analysis must give each case its outcomes");
        if self.cases.is_empty() && self.outcomes.len() == cases {
            return (&self.outcomes, None);
        }
        self.fill_case_indices();
        (&self.outcomes, Some(&self.cases))
    }
}

/// Adds one outcome for each of the next cases.
impl<O> Extend<O> for Outcomes<O> {
    #[inline(always)]
    fn extend<I: IntoIterator<Item = O>>(&mut self, outcomes: I) {
        let before = self.outcomes.len();
        self.outcomes.extend(outcomes);
        self.done += (self.outcomes.len() - before) as u32;
    }
}
