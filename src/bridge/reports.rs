//! The reports of `bridge stats` and `bridge odds`.

use super::{Hand, System, system::Tally};
use crate::{
    bulk::{Cases, Error, Summary},
    report::{Report, Source, Subject, Table},
};

/// Counts the hands by bid, rule, points and shape, with the exact odds beside the counts.
pub fn stats(hands: Cases<'_, Hand>, system: &System) -> Result<(Report, Summary), Error> {
    let (simd, source) = (hands.simd_level(), hands.origin().clone().into());
    let (tallies, summary) = hands.fold_each(|| Tally::new(system, simd), Tally::add)?;
    let totals = Tally::finish(system, tallies);

    let odds = odds(system);
    let tables = totals.tables(system).into_iter().zip(odds.tables());
    let tables = tables.map(|(table, exact)| table.expecting(exact.shares())).collect();
    Ok((Report::new(odds.subject().clone(), source, totals.hands().into(), tables), summary))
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
