//! The reports of `bridge stats` and `bridge odds`.

use super::{
    Hand, System,
    strata::{self, Stratified},
};
use crate::{
    bulk::{Cases, Error, Summary},
    report::{self, Report, Source, Subject, Table},
};

/// Counts the hands by bid, rule, points and shape, with the exact odds beside the counts where
/// those are quick to work out. Bids have none if the boards put hands in situations that the system
/// treats differently.
///
/// The hands of a deal depend on each other, so the verdict tests each seat by itself too. A deal
/// that repeats another is in the tables, but not in the verdict. If it comes as another board, that
/// is suspicious by itself. Deals that we dealt to a condition get no verdict.
///
/// # Errors
/// At the first input that can't be read or is invalid.
pub fn stats(hands: Cases<'_, Hand>, system: &System) -> Result<(Report, Summary), Error> {
    let chosen_by = hands.chosen_by.clone();
    let Stratified { totals, strata, mut deals, has_other_situations, counted } =
        strata::count(hands, system)?;
    let mut tables = totals.tables(system);
    let mut subject = system.subject();
    if let Some((exact, has_openings)) = system.cheap_totals(has_other_situations) {
        subject.qualifying_share = exact.qualifying_share(system);
        for (table, exact) in tables.iter_mut().zip(exact.tables(system)) {
            if has_openings || !matches!(&*table.name, "bid" | "rule") {
                table.set_expected(exact.shares());
            }
        }
    }
    for (name, part) in strata {
        report::strata::insert(&mut tables, &name, &part.tables(system));
    }

    // North's hands can be tested against the very condition that they were dealt to.
    if system.is_filtered() && chosen_by.get("seat").is_some_and(|seat| seat == "north") {
        let condition = report::flags(&system.dealing_options());
        deals.dealt_to_order.retain(|options| options.splitn(3, ' ').last() != Some(&condition));
    }
    subject.options.extend(chosen_by);
    let report = Report::of_sample(subject, &counted, totals.hands(), tables);
    Ok((report.with_deal_checks(deals), counted.summary))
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
    let subject = Subject { qualifying_share: totals.qualifying_share(system), ..system.subject() };
    Report::new(subject, Source::Exact, totals.hands().into(), tables)
}
