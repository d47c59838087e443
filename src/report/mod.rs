//! Reports: named tables of counts, which can be rendered, stored and added up. They know no game's
//! rules, though a few labels and checks are specific to bridge.
//!
//! ```
//! use handmill::random::{Run, Shard};
//! use handmill::report::{Report, ReportFormat};
//! use handmill::bridge;
//!
//! let system = bridge::System::contest();
//! let report = |run| bridge::stats(bridge::random_hands(run), &system).map(|(report, _)| report);
//! let [first, second] = [1, 2].map(|part| Run::new(7, 10_000).shard(Shard::new(part, 2).unwrap()));
//!
//! let stored = report(first)?.render(ReportFormat::Json);
//! let mut merged = Report::from_json(stored.as_bytes())?;
//! merged.merge(&report(second)?)?;
//! assert_eq!(merged, report(Run::new(7, 10_000))?);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[cfg(feature = "parquet")]
mod arrow;
mod contents;
mod csv;
mod deals;
pub(crate) mod distinct;
mod html;
mod json;
mod merge;
mod merge_error;
mod sample;
mod selectivity;
mod source;
pub(crate) mod statistics;
mod stored;
pub(crate) mod strata;
mod subject;
mod table;
mod text;
mod words;

use contents::Contents;
pub(crate) use deals::{DealChecks, DealCounts};
pub use merge_error::MergeError;
pub use sample::Sample;
pub(crate) use selectivity::Selectivity;
pub use source::Source;
use statistics::Mean;
pub use statistics::Verdict;
pub use stored::ReadError;
#[cfg(feature = "cli")]
pub(crate) use subject::flag;
pub(crate) use subject::flags;
pub use subject::{Subject, SystemId};
pub use table::{Row, Table};

use crate::bulk::RunInfo;

/// What a run counted.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    subject: Subject,
    source: Source,
    contents: Contents,
    /// The cases counted, or all that there are.
    cases: u128,
    /// The invalid cases that were passed over.
    skipped: u64,
    tables: Vec<Table>,
    deals: DealChecks,
    selectivity: Selectivity,
}

/// How a report is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum ReportFormat {
    /// Aligned tables with bars.
    #[default]
    Text,
    /// The columns table, value, count, share and expected. Own tables over a sample add low, high,
    /// mean, mean_low and mean_high.
    Csv,
    /// For storing and merging.
    Json,
    /// One self-contained page with charts.
    Html,
}

impl Report {
    pub(crate) fn new(subject: Subject, source: Source, cases: u128, tables: Vec<Table>) -> Self {
        let (contents, deals, selectivity) = Default::default();
        Self { subject, source, contents, cases, skipped: 0, tables, deals, selectivity }
    }

    /// The report of a run. `cases` is how many of its cases are in the tables.
    pub(crate) fn of_sample(
        subject: Subject,
        counted: &RunInfo,
        cases: u64,
        tables: Vec<Table>,
    ) -> Self {
        let RunInfo { origin, fingerprints, summary } = counted;
        Self {
            contents: Contents::new(origin.inputs().iter().zip(fingerprints.iter().copied())),
            skipped: summary.skipped,
            ..Self::new(subject, origin.clone().into(), cases.into(), tables)
        }
    }

    pub(crate) fn with_deal_checks(self, deals: DealChecks) -> Self {
        Self { deals, ..self }
    }

    /// Also estimates the qualifying share from the tries, if there are any.
    pub(crate) fn with_selectivity(mut self, selectivity: Selectivity) -> Self {
        self.subject.qualifying_share =
            selectivity.estimate(self.cases).or(self.subject.qualifying_share);
        Self { selectivity, ..self }
    }

    /// What kind of thing was counted, and how.
    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// Which cases were counted.
    pub fn source(&self) -> &Source {
        &self.source
    }

    /// How many cases were counted; 0 for exact odds whose rows have different totals.
    pub fn cases(&self) -> u128 {
        self.cases
    }

    /// The tables.
    pub fn tables(&self) -> &[Table] {
        &self.tables
    }

    /// The table with this name.
    pub fn table(&self, name: &str) -> Option<&Table> {
        self.tables.iter().find(|table| table.name == name)
    }

    /// Whether the counts fit the exact odds. `None` unless they are a sample and odds are known,
    /// for deals that were [dealt to order](Self::dealt_to_order), and for files that were counted by
    /// user-defined tables.
    pub fn verdict(&self) -> Option<Verdict> {
        if self.deals.repeated.is_some() {
            return Some(Verdict::Suspicious { p: 0.0, table: "deals".to_owned() });
        }
        let is_testable =
            self.is_sample() && self.deals.dealt_to_order.is_empty() && !self.deals.may_repeat;
        is_testable.then(|| statistics::verdict(&self.tables, self.contents.inflation()))?
    }

    /// If the files say that `bridge gen` dealt them to a condition, its options: those of the
    /// first four runs that differ.
    pub fn dealt_to_order(&self) -> &[String] {
        &self.deals.dealt_to_order
    }

    /// How many different deals were read, if there were any. Among more than 131,072 it is an
    /// estimate. Repeats between merged reports go unnoticed.
    pub fn distinct_deals(&self) -> Option<u64> {
        self.deals.counts.map(|counts| counts.distinct)
    }

    /// The whole report in `format`.
    pub fn render(&self, format: ReportFormat) -> String {
        match format {
            ReportFormat::Text => text::render(self),
            ReportFormat::Csv => csv::render(self),
            ReportFormat::Json => json::render(self),
            ReportFormat::Html => html::render(self),
        }
    }

    fn is_sample(&self) -> bool {
        self.source != Source::Exact
    }

    /// The mean of one of its tables, and where the true one lies with 95% confidence.
    fn mean(&self, table: &Table) -> Option<Mean> {
        let moments = table.moments(|row| Some(row.count as f64))?;
        let expected = table.moments(|row| row.expected).map(|exact| exact.mean);
        // The mean of a condition is a share, for which Student's interval is poor near 0 and 1.
        let interval = match table.true_row() {
            Some(truth) => self.interval(truth),
            None => statistics::mean_interval(moments).filter(|_| self.is_sample()),
        };
        Some(Mean { value: moments.mean, interval, expected })
    }

    /// Where the true share of a sampled row lies, with 95% confidence.
    fn interval(&self, row: &Row) -> Option<[f64; 2]> {
        (self.is_sample() && row.out_of > 0).then(|| statistics::interval(row.count, row.out_of))
    }
}
