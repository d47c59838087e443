//! Reads a report that was stored as JSON.

use serde::Deserialize;
use serde_with::{DisplayFromStr, serde_as};

use super::{
    Contents, DealChecks, Report, Selectivity, Source, Subject, Table, json::VERSION, strata,
};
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

/// Shares, means, intervals and the verdict follow from the rest, and are not read.
#[serde_as]
#[derive(Deserialize)]
struct Stored {
    #[serde(flatten)]
    subject: Subject,
    source: Source,
    #[serde(default)]
    contents: Contents,
    #[serde(flatten)]
    deals: DealChecks,
    #[serde(flatten)]
    selectivity: Selectivity,
    #[serde_as(as = "DisplayFromStr")]
    cases: u128,
    #[serde_as(as = "DisplayFromStr")]
    #[serde(default)]
    skipped: u64,
    tables: Vec<Table>,
    #[serde(default)]
    strata: strata::Stored,
}

impl Report {
    /// Reads a report that was rendered as JSON, and checks that its numbers agree.
    ///
    /// # Errors
    /// If it is damaged, or from a later release.
    pub fn from_json(json: &[u8]) -> Result<Self, ReadError> {
        let damaged = |error: serde_json::Error| ReadError::Damaged(error.to_string());
        match serde_json::from_slice::<Versioned>(json).map_err(damaged)?.format_version {
            0 => return Err(ReadError::Damaged("there is no format version 0".to_owned())),
            VERSION => {}
            newer => return Err(ReadError::NewerVersion(newer)),
        }
        let Stored {
            subject,
            source,
            contents,
            deals,
            selectivity,
            cases,
            skipped,
            tables,
            strata,
        } = serde_json::from_slice(json).map_err(damaged)?;
        let mut report =
            Self { subject, source, contents, cases, skipped, tables, deals, selectivity };
        if !report.source.can_hold(cases) {
            return Err(ReadError::Damaged(format!("its source does not hold {cases} cases")));
        }
        if let Some(table) = report.tables.iter().find(|table| !report.is_sound(table)) {
            return Err(ReadError::Damaged(format!("the table `{}` does not add up", table.name)));
        }
        if report.is_sample()
            && report
                .tables
                .first()
                .is_none_or(|first| first.total() != first.cases.or(Some(cases)))
        {
            return Err(ReadError::Damaged(format!(
                "its first table does not count {cases} cases"
            )));
        }
        if !strata.restore(&mut report.tables) {
            return Err(ReadError::Damaged("its strata are not parts of its tables".to_owned()));
        }
        report.tables.iter_mut().filter(|table| table.counted.is_none()).for_each(find_numbers);
        if report.contents.is_empty() {
            report.contents = report.stand_in_contents();
        }
        Ok(report)
    }

    /// For a report that was stored without fingerprints, a fingerprint of the report itself. That
    /// is enough to tell when it is merged twice.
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
        let total = table.total();
        table.cases.is_none_or(|cases| cases <= self.cases)
            && table.rows.iter().all(|row| {
                let is_whole = !self.is_sample() || total == Some(row.out_of);
                is_whole
                    && row.count <= row.out_of
                    && row.expected.is_none_or(|share| (0.0..=1.0).contains(&share))
            })
    }
}

/// Older reports don't mark which values are numbers. In those, a table of integers always is
/// numeric.
fn find_numbers(table: &mut Table) {
    let numbers: Option<Vec<i64>> = table.rows.iter().map(|row| row.value.parse().ok()).collect();
    table
        .rows
        .iter_mut()
        .zip(numbers.unwrap_or_default())
        .for_each(|(row, number)| row.number = Some(number));
}
