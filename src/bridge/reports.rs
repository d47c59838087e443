//! The reports of `bridge stats` and `bridge odds`.

use super::{Hand, System, strata};
use crate::{
    bulk::{Cases, Error, Summary},
    report::{Report, Source, Subject, Table},
};

/// Counts the hands by bid, rule, points and shape, with the exact odds beside the counts.
///
/// The hands of a deal depend on each other, so the verdict tests each seat by itself too. A deal
/// that repeats another is in the tables, but not in the verdict. Among more than 100,000 deals,
/// that holds only where it follows the other.
pub fn stats(hands: Cases<'_, Hand>, system: &System) -> Result<(Report, Summary), Error> {
    let (source, picked) = (hands.origin().clone().into(), hands.picked.clone());
    let (totals, strata, summary) = strata::count(hands, system)?;
    let odds = odds(system);
    let tables = totals.tables(system).into_iter().zip(odds.tables());
    let tables = tables.map(|(table, exact)| table.expecting(exact.shares())).collect();
    let mut subject = odds.subject().clone();
    subject.options.extend(picked.map(|(option, value)| (option.to_owned(), value)));
    let report = Report::new(subject, source, totals.hands().into(), tables);
    Ok((report.stratified(strata).skipping(summary.skipped), summary))
}

/// Counts all hands that there are by bid, rule, points and shape, but for those that a
/// [filtered](System::only_where) system leaves out.
///
/// ```
/// use handmill::bridge::{self, System};
///
/// let odds = bridge::odds(&System::contest());
/// assert_eq!(odds.cases(), 635_013_559_600);
/// assert_eq!(odds.table("hcp").unwrap().count("37"), 4);
/// ```
pub fn odds(system: &System) -> Report {
    let totals = system.totals();
    let tables = totals.tables(system).into_iter().map(Table::exact).collect();
    let qualifying_share = system.is_filtered().then(|| totals.hands() as f64 / Hand::COUNT as f64);
    let subject = Subject { qualifying_share, ..system.subject() };
    Report::new(subject, Source::Exact, totals.hands().into(), tables)
}
