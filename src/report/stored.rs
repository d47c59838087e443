//! Reads a report that was stored as JSON.

use serde::Deserialize;
use serde_with::{DisplayFromStr, serde_as};

use super::{Contents, Deals, Report, Source, Strata, Subject, Table, json::VERSION};
use crate::{Printable, bulk::Fingerprint};

/// Why some bytes are not a report.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// A later release wrote it.
    #[error(
        "its format version is {0}, newer than this handmill reads ({VERSION}); upgrade handmill"
    )]
    NewerVersion(u64),
    /// It is cut off, was changed, or never was a report.
    #[error("it is damaged, or not a JSON report: {}", Printable(.0))]
    Damaged(String),
}

#[derive(Deserialize)]
struct Versioned {
    format_version: u64,
}

/// Shares, intervals and the verdict follow from the rest, and are not read.
#[serde_as]
#[derive(Deserialize)]
struct Stored {
    #[serde(flatten)]
    subject: Subject,
    source: Source,
    #[serde(default)]
    contents: Contents,
    #[serde(flatten)]
    deals: Deals,
    #[serde_as(as = "DisplayFromStr")]
    cases: u128,
    #[serde_as(as = "DisplayFromStr")]
    #[serde(default)]
    skipped: u64,
    tables: Vec<Table>,
    #[serde(default)]
    strata: Strata,
}

impl Report {
    /// Reads a report that was rendered as JSON, and checks that its numbers agree.
    pub fn from_json(json: &[u8]) -> Result<Self, ReadError> {
        let damaged = |error: serde_json::Error| ReadError::Damaged(error.to_string());
        match serde_json::from_slice::<Versioned>(json).map_err(damaged)?.format_version {
            0 => return Err(ReadError::Damaged("there is no format version 0".to_owned())),
            VERSION => {}
            newer => return Err(ReadError::NewerVersion(newer)),
        }
        let Stored { subject, source, contents, deals, cases, skipped, tables, strata } =
            serde_json::from_slice(json).map_err(damaged)?;
        let mut report = Self { subject, source, contents, cases, skipped, tables, strata, deals };
        if !report.source.can_hold(cases) {
            return Err(ReadError::Damaged(format!("its source does not hold {cases} cases")));
        }
        if let Some(table) = report.tables.iter().find(|table| !report.is_sound(table)) {
            return Err(ReadError::Damaged(format!("the table `{}` does not add up", table.name)));
        }
        if report.is_sample() && report.tables.first().and_then(total) != Some(cases) {
            return Err(ReadError::Damaged(format!(
                "its first table does not count {cases} cases"
            )));
        }
        if !report.strata.fit(&report.tables) {
            return Err(ReadError::Damaged("its strata are not parts of its tables".to_owned()));
        }
        if report.contents.is_empty() {
            report.contents = report.stand_in_contents();
        }
        Ok(report)
    }

    /// For a report that was stored without fingerprints, one of the report itself. That is enough
    /// to tell when it is merged twice.
    pub(super) fn stand_in_contents(&self) -> Contents {
        let Source::Sample { files, .. } = &self.source else { return Contents::default() };
        let counts =
            self.tables.iter().flat_map(|table| &table.rows).map(|row| format!("{},", row.count));
        let text = files.join("\n") + &counts.collect::<String>();
        let hash = xxhash_rust::xxh64::xxh64(text.as_bytes(), 0);
        let fingerprint = Fingerprint { cases: self.cases.try_into().unwrap_or(u64::MAX), hash };
        Contents::new(files.first().map(|first| (first, fingerprint)))
    }

    fn is_sound(&self, table: &Table) -> bool {
        let total = total(table);
        table.rows.iter().all(|row| {
            let is_whole = !self.is_sample() || total == Some(row.out_of);
            is_whole
                && row.count <= row.out_of
                && row.expected.is_none_or(|share| (0.0..=1.0).contains(&share))
        })
    }
}

fn total(table: &Table) -> Option<u128> {
    table.rows.iter().try_fold(0u128, |sum, row| sum.checked_add(row.count))
}
