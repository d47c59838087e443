//! Reports: named tables of counts, which can be rendered, stored and added up. They know no game's
//! rules.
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

mod csv;
mod html;
mod json;
mod merge;
mod source;
mod statistics;
mod stored;
mod strata;
mod subject;
mod table;
mod text;
pub(crate) mod words;

pub use merge::MergeError;
pub use source::{Sample, Source};
pub use statistics::Verdict;
pub use stored::ReadError;
pub(crate) use strata::Strata;
pub use subject::{Subject, SystemId};
pub use table::{Row, Table};

/// What a run counted.
#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    subject: Subject,
    source: Source,
    /// The cases counted, or all that there are.
    cases: u128,
    /// The invalid cases that were passed over.
    skipped: u64,
    tables: Vec<Table>,
    strata: Strata,
}

/// How a report is written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum ReportFormat {
    /// Aligned tables with bars.
    #[default]
    Text,
    /// The columns table, value, count, share and expected.
    Csv,
    /// For storing and merging.
    Json,
    /// One self-contained page with charts.
    Html,
}

impl Report {
    pub(crate) fn new(subject: Subject, source: Source, cases: u128, tables: Vec<Table>) -> Self {
        Self { subject, source, cases, skipped: 0, tables, strata: Strata::default() }
    }

    pub(crate) fn stratified(self, strata: Strata) -> Self {
        Self { strata, ..self }
    }

    pub(crate) fn skipping(self, skipped: u64) -> Self {
        Self { skipped, ..self }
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

    /// Whether the counts fit the exact odds. `None` unless they are a sample and odds are known.
    pub fn verdict(&self) -> Option<Verdict> {
        self.is_sample().then(|| statistics::verdict(&self.tables, &self.strata))?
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

    /// Where the true share of a sampled row lies, with 95% confidence.
    fn interval(&self, row: &Row) -> Option<[f64; 2]> {
        (self.is_sample() && row.out_of > 0).then(|| statistics::interval(row.count, row.out_of))
    }
}
