use std::mem;

use super::{Deals, Report, Sample, Source, Strata, Subject, Table, flags};
use crate::Printable;

/// Why two reports don't add up.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MergeError {
    /// They count different things.
    #[error("different {what}: {} and {}", Printable(ours), Printable(theirs))]
    Different {
        /// `games`, `kinds of case`, `systems` or `options`.
        what: &'static str,
        /// What the report that is added to has.
        ours: String,
        /// What the other one has.
        theirs: String,
    },
    /// Both count the same random cases.
    #[error("cases {} to {} of seed {} would be counted twice", .0.first, .0.last, .0.seed)]
    CountedTwice(Sample),
    /// Both count an input with the same cases.
    #[error(
        "{} would be counted twice: its cases are there already, from {}",
        Printable(theirs),
        Printable(ours)
    )]
    SameInput {
        /// What the report that is added to calls it.
        ours: String,
        /// What the other one does.
        theirs: String,
    },
    /// One is a count of all cases.
    #[error("exact odds already count every case, and can't be added to")]
    Exact,
    /// They claim the same subject, but have other tables, rows or odds.
    #[error("their tables don't match, so one of them is damaged")]
    Mismatch,
    /// The counts have grown past all bounds.
    #[error("the counts would overflow")]
    Overflow,
}

impl Report {
    /// Adds the counts of `other`. On an error, nothing changes.
    pub fn merge(&mut self, other: &Self) -> Result<(), MergeError> {
        // Whether cases are walls or hands, and of what size, is found from the cases. An empty
        // shard or file can't tell, and must not stand in the way.
        let is_blank = |report: &Self| {
            report.cases == 0
                && report.is_sample()
                && report.subject.system.is_none()
                && report.subject.options.is_empty()
        };
        let skipped = self.skipped.checked_add(other.skipped).ok_or(MergeError::Overflow)?;
        if self.subject.game == other.subject.game && (is_blank(self) || is_blank(other)) {
            self.source.add(&other.source)?;
            if !is_blank(other) {
                *self =
                    Self { source: mem::replace(&mut self.source, Source::Exact), ..other.clone() };
            }
            self.skipped = skipped;
            return Ok(());
        }
        same_subject(&self.subject, &other.subject)?;
        if !self.is_sample() || !other.is_sample() {
            return Err(MergeError::Exact);
        }
        if !layout(&self.tables).eq(layout(&other.tables)) {
            return Err(MergeError::Mismatch);
        }
        self.contents.check_apart(&other.contents)?;
        // One of the two may be from before contents were kept.
        self.contents.check_apart(&other.stand_in_contents())?;
        self.stand_in_contents().check_apart(&other.contents)?;
        let add = |ours: u128, theirs: u128| ours.checked_add(theirs).ok_or(MergeError::Overflow);
        let mut tables = self.tables.clone();
        let rows = tables.iter_mut().flat_map(|table| &mut table.rows);
        for (row, more) in rows.zip(other.tables.iter().flat_map(|table| &table.rows)) {
            (row.count, row.out_of) = (add(row.count, more.count)?, add(row.out_of, more.out_of)?);
        }
        let strata = Strata::join([(&self.strata, &self.tables), (&other.strata, &other.tables)])?;
        let deals =
            Deals::join([&*self, other].map(|report| (&report.deals, !report.strata.is_empty())))?;
        let cases = add(self.cases, other.cases)?;
        self.source.add(&other.source)?;
        self.contents.add(&other.contents);
        (self.cases, self.skipped, self.tables) = (cases, skipped, tables);
        (self.strata, self.deals) = (strata, deals);
        Ok(())
    }
}

fn same_subject(ours: &Subject, theirs: &Subject) -> Result<(), MergeError> {
    let same = |what, describe: fn(&Subject) -> String| {
        let (ours, theirs) = (describe(ours), describe(theirs));
        if ours == theirs { Ok(()) } else { Err(MergeError::Different { what, ours, theirs }) }
    };
    same("games", |subject| subject.game.clone())?;
    same("kinds of case", |subject| subject.counted.clone())?;
    same("systems", |subject| {
        subject
            .system
            .iter()
            .map(|system| format!("{} (rules {})", system.name, system.fingerprint))
            .collect()
    })?;
    same("options", |subject| {
        if subject.options.is_empty() { "none".to_owned() } else { flags(&subject.options) }
    })
}

/// All about the tables that does not depend on the cases.
fn layout(tables: &[Table]) -> impl Iterator<Item = (&str, &str, Option<f64>)> {
    tables.iter().flat_map(|table| {
        table.rows.iter().map(|row| (table.name.as_str(), row.value.as_str(), row.expected))
    })
}
