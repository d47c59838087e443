//! The reports of `bridge stats` and `bridge odds`.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::{Hand, Seat, System, system::Tally, totals::Totals};
use crate::{
    SimdLevel,
    bulk::{Cases, Error, Group, Summary},
    report::{Report, Source, Strata, Subject, Table},
};

/// Counts the hands by bid, rule, points and shape, with the exact odds beside the counts.
///
/// The hands of a deal depend on each other, so the verdict tests each seat by itself too. A deal
/// that repeats the one before it is in the tables, but not in the verdict.
pub fn stats(hands: Cases<'_, Hand>, system: &System) -> Result<(Report, Summary), Error> {
    let (simd, source, picked) =
        (hands.simd_level(), hands.origin().clone().into(), hands.picked.clone());
    let (tallies, summary) = hands.fold_each(|| Tallies::new(system, simd), Tallies::add)?;
    let finished: Vec<_> = tallies
        .into_par_iter()
        .flat_map(|tallies| tallies.by_stratum)
        .map(|(stratum, tally)| (stratum, tally.finish()))
        .collect();
    let sum = |is_wanted: &dyn Fn(Stratum) -> bool| {
        let wanted = finished.iter().filter(|&&(stratum, _)| is_wanted(stratum));
        wanted.fold(Totals::new(system), |sum, (_, totals)| sum.merge(totals))
    };

    let mut strata = Strata::default();
    if finished.iter().any(|&(stratum, _)| stratum != Stratum::Loose) {
        let seats = Seat::ALL.map(|seat| (seat.to_string(), Stratum::Seat(seat)));
        for (name, wanted) in seats.into_iter().chain([(Strata::LOOSE.to_owned(), Stratum::Loose)])
        {
            let totals = sum(&|stratum| stratum == wanted);
            if totals.hands() > 0 {
                strata.insert(&name, &totals.tables(system));
            }
        }
    }

    let (totals, odds) = (sum(&|_| true), odds(system));
    let tables = totals.tables(system).into_iter().zip(odds.tables());
    let tables = tables.map(|(table, exact)| table.expecting(exact.shares())).collect();
    let mut subject = odds.subject().clone();
    subject.options.extend(picked.map(|(option, value)| (option.to_owned(), value)));
    Ok((Report::new(subject, source, totals.hands().into(), tables).stratified(strata), summary))
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stratum {
    Loose,
    Seat(Seat),
    Repeat,
}

impl Stratum {
    /// By the place in a deal, and then for a repeat.
    const OF_DEALS: [Self; 5] = {
        let [north, east, south, west] = Seat::ALL;
        [Self::Seat(north), Self::Seat(east), Self::Seat(south), Self::Seat(west), Self::Repeat]
    };
}

struct Tallies<'s> {
    system: &'s System,
    simd: SimdLevel,
    by_stratum: BTreeMap<Stratum, Tally<'s>>,
    /// A batch's hands on their way to the [strata of deals](Stratum::OF_DEALS).
    sorted: [Vec<Hand>; Stratum::OF_DEALS.len()],
}

impl<'s> Tallies<'s> {
    fn new(system: &'s System, simd: SimdLevel) -> Self {
        Self { system, simd, by_stratum: BTreeMap::new(), sorted: Default::default() }
    }

    fn add(&mut self, hands: &[Hand], deals: &[Group]) {
        let Self { system, simd, by_stratum, sorted } = self;
        let mut add_to = |stratum, hands: &[Hand]| {
            if !hands.is_empty() {
                by_stratum.entry(stratum).or_insert_with(|| Tally::new(system, *simd)).add(hands);
            }
        };
        if deals.is_empty() {
            return add_to(Stratum::Loose, hands);
        }
        Group::visit(deals, hands, |deal, place, &hand| {
            sorted[if deal.is_repeat { Stratum::OF_DEALS.len() - 1 } else { place }].push(hand);
        });
        for (stratum, hands) in Stratum::OF_DEALS.into_iter().zip(sorted) {
            add_to(stratum, hands);
            hands.clear();
        }
    }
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
