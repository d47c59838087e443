//! Rows that are the cases themselves.

use super::columns;
use crate::{
    SimdLevel,
    bulk::{Analysis, Column, ColumnType, Outcomes},
    mahjong::{Hand, Wall},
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

/// A row for each wall, with the columns `case,wall`.
#[derive(Clone, Copy, Debug)]
pub struct ListWalls;

impl Analysis for ListWalls {
    type Case = Wall;
    type Outcome = ();

    fn analyse(&self, _: SimdLevel, walls: &[Wall], rows: &mut Outcomes<()>) {
        rows.extend(walls.iter().map(drop));
    }

    fn columns(&self) -> Vec<Column<Wall, ()>> {
        vec![Column::rendered("wall", ColumnType::Text, |wall: &Wall, ()| *wall.tiles())]
    }
}
