use std::{borrow::Borrow, io::Write};

use super::columns;
use crate::{
    SimdLevel,
    bridge::{Bid, Hand, Opening, System, seating::Seating},
    bulk::{Analysis, Cases, Column, Error, Outcomes, Parents, RowFormat, Sentence, Summary},
};

/// The opening of each hand in a [`System`], which it owns or borrows. The hands that a
/// [filtered](System::only_where) system leaves out have no outcome, but keep their numbers.
///
/// Text is `Hand #1: 1 Hearts`. The columns are `case,board,seat,hand,hcp,shape,rule,bid`.
#[derive(Clone, Debug)]
pub struct Bids<S = System>(pub S);

impl<S: Borrow<System> + Sync> Analysis for Bids<S> {
    type Case = Hand;
    type Outcome = Opening;

    fn analyse(&self, simd: SimdLevel, hands: &[Hand], openings: &mut Outcomes<Opening>) {
        self.analyse_with_parents(simd, hands, &Parents::default(), openings);
    }

    fn analyse_with_parents(
        &self,
        simd: SimdLevel,
        hands: &[Hand],
        parents: &Parents,
        openings: &mut Outcomes<Opening>,
    ) {
        let system = self.0.borrow();
        let mut add = |some: &[Opening]| match system.is_filtered() {
            true => openings.extend_where(some, |opening| opening.admitted().is_some()),
            false => openings.extend(some.iter().copied()),
        };
        let (bidders, seatings) = (system.bidders(), parents.get::<Seating>());
        if bidders.is_single() || seatings.is_empty() {
            bidders.get(system.assumed.without_board()).open_each(simd, hands, add);
        } else {
            add(&bidders.open_in_situations(
                simd,
                hands,
                &Seating::situations(seatings, system.assumed),
            ));
        }
    }

    fn columns(&self) -> Vec<Column<Hand, Opening>> {
        let rules = self.0.borrow().rule_names();
        vec![
            columns::board(),
            columns::seat(),
            columns::hand(),
            columns::hcp(),
            columns::shape(),
            Column::names("rule", rules, |_, opening: &Opening| Some(opening.rule())),
            bid_column("bid"),
        ]
    }

    fn sentence(&self) -> Sentence<Hand, Opening> {
        Sentence::new("Hand #", vec![bid_column(": {}")])
    }
}

fn bid_column(name_or_template: &str) -> Column<Hand, Opening> {
    Column::names(name_or_template, Bid::all(), |_, opening: &Opening| Some(opening.bid().0.into()))
}

/// Writes the rows of [`Bids`].
///
/// # Errors
/// As for [`Cases::write`].
pub fn write_bids(
    hands: Cases<'_, Hand>,
    system: &System,
    format: RowFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    hands.write(&Bids(system), format, out)
}
