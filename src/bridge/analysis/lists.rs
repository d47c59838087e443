//! Rows that are the cases themselves.

use super::columns;
use crate::{
    SimdLevel,
    bridge::{Deal, Hand, Seat, Vulnerability},
    bulk::{Analysis, Column, Kind, Outcomes},
};

/// A row for each hand, with the columns `case,hand`.
#[derive(Clone, Copy, Debug)]
pub struct ListHands;

impl Analysis for ListHands {
    type Case = Hand;
    type Outcome = ();

    fn analyse(&self, _: SimdLevel, hands: &[Hand], rows: &mut Outcomes<()>) {
        rows.extend(hands.iter().map(drop));
    }

    fn columns(&self) -> Vec<Column<Hand, ()>> {
        vec![columns::hand()]
    }
}

/// A row for each deal, with the columns `case,board,dealer,vulnerable,deal`. Its case number is
/// its board number, North deals, and no one is vulnerable.
#[derive(Clone, Copy, Debug)]
pub struct ListDeals;

impl Analysis for ListDeals {
    type Case = Deal;
    type Outcome = ();

    fn analyse(&self, _: SimdLevel, deals: &[Deal], rows: &mut Outcomes<()>) {
        rows.extend(deals.iter().map(drop));
    }

    fn columns(&self) -> Vec<Column<Deal, ()>> {
        vec![
            Column::case_number("board", Kind::Text),
            Column::names("dealer", [Seat::North], |_, ()| Some(0)),
            Column::names("vulnerable", [Vulnerability::None], |_, ()| Some(0)),
            Column::spelt("deal", Kind::Text, |&deal, ()| deal),
        ]
    }
}
