use std::cmp::Reverse;

use super::{Opening, System, groups::Groups};
use crate::{
    bridge::{
        Bid, Hand,
        formula::{Formula, Id},
    },
    report::{Report, Row, Source, Subject, Table},
};

impl System {
    /// Exactly how many hands make each change of bid from this system to `other`, most common
    /// first. The table `change` has values such as `1 Clubs -> 1 No Trump`, and the tables
    /// `before` and `after` have each bid's hands in the two systems.
    pub fn diff(&self, other: &Self) -> Report {
        let mut formula = Formula::new();
        let [old, new] = [self, other].map(|system| {
            system
                .narrow_without_board(&system.lowering.formula.program(&[system.opening]))
                .narrow(&mut formula, |_, _| None)[0]
        });
        let Groups(pairs) =
            self.group(&formula.program(&[Id::ALWAYS, old, new]), |pairs, class, answers| {
                pairs
                    .add([1, 2].map(|system| Opening::from_code(answers.get(system)).bid()), class);
            });
        let shares = [("before", 0), ("after", 1)].map(|(name, system)| {
            let hands = |bid| {
                pairs
                    .iter()
                    .filter(|(pair, _)| pair[system] == bid)
                    .map(|(_, hands)| hands.count)
                    .sum::<u64>()
            };
            let bids = Bid::all().filter(|&bid| self.may_bid(bid) || other.may_bid(bid));
            Table::new(name, "hands", bids.map(|bid| (bid, hands(bid)))).exact()
        });

        let changes = pairs.iter().filter(|([from, to], _)| from != to);
        let rows = changes.map(|([from, to], hands)| Row {
            example: Some(hands.example.to_string()),
            ..Row::new(format_args!("{from} -> {to}"), hands.count.into(), Hand::COUNT.into())
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_key(|row| Reverse(row.count));
        let mut options = self.assumed_options();
        if [self, other].iter().any(|system| !system.bidders().is_single()) {
            options.entry("position".to_owned()).or_insert(self.assumed.position.to_string());
            options.entry("vulnerable".to_owned()).or_insert("none".to_owned());
        }
        let subject = Subject {
            system: Some(self.id()),
            options,
            compared_with: Some(other.id()),
            ..Subject::new("bridge", "hands")
        };
        let tables = [Table::of_rows("change", "hands", rows).exact()].into_iter().chain(shares);
        Report::new(subject, Source::Exact, Hand::COUNT.into(), tables.collect())
    }
}
