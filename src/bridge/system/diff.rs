use std::cmp::Reverse;

use super::{System, census, groups::Groups};
use crate::{
    bridge::Hand,
    report::{Report, Row, Source, Subject, Table},
};

impl System {
    /// Exactly how many hands make each change of bid from this system to `other`, most common
    /// first. The report has one table, `change`, with values such as `1 Clubs -> 1 No Trump`.
    pub fn diff(&self, other: &Self) -> Report {
        let Groups(changes) = census::fold(Groups::new, Groups::merge, |changes, lengths| {
            let [ours, theirs] = [self, other].map(|system| system.unfiltered_decision(lengths));
            census::visit(
                lengths,
                ours.conditions().chain(theirs.conditions()),
                |class, profile| {
                    let (from, to) = (ours.decide(profile).bid(), theirs.decide(profile).bid());
                    if from != to {
                        changes.add((from, to), class);
                    }
                },
            );
        });
        let rows = changes.into_iter().map(|((from, to), hands)| Row {
            example: Some(hands.example.to_string()),
            ..Row::new(format_args!("{from} -> {to}"), hands.count.into(), Hand::COUNT.into())
        });
        let mut rows: Vec<_> = rows.collect();
        rows.sort_by_key(|row| Reverse(row.count));
        let subject = Subject {
            system: Some(self.id()),
            compared_with: Some(other.id()),
            ..Subject::new("bridge", "hands")
        };
        Report::new(
            subject,
            Source::Exact,
            Hand::COUNT.into(),
            vec![Table::of_rows("change", "hands", rows).exact()],
        )
    }
}
