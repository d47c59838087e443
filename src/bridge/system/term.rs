//! The numbers that a condition can ask about. Each is defined here, once.

use std::{array, sync::LazyLock};

use super::kind::{Kind, Kinds};
use crate::bridge::{BySuit, Holding, Rank, Shape, Suit, shape::Lengths};

/// A number that each suit has. A hand's is the sum over its suits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Measure {
    Length,
    Hcp,
    Controls,
    Losers,
    Stopped,
    /// How many of the top one to five honours are held.
    Top(u8),
    /// Whether this honour is held.
    Has(Rank),
}

impl Measure {
    const ALL: [Self; 15] = {
        use {Measure::*, Rank::*};
        [
            Length,
            Hcp,
            Controls,
            Losers,
            Stopped,
            Top(1),
            Top(2),
            Top(3),
            Top(4),
            Top(5),
            Has(Ten),
            Has(Jack),
            Has(Queen),
            Has(King),
            Has(Ace),
        ]
    };

    pub(super) fn of(self, holding: Holding) -> u8 {
        match self {
            Self::Length => holding.len(),
            Self::Hcp => holding.hcp(),
            Self::Controls => holding.controls(),
            Self::Losers => holding.losers(),
            Self::Stopped => holding.is_stopped().into(),
            Self::Top(n) => holding.top(n),
            Self::Has(rank) => holding.contains(rank).into(),
        }
    }

    /// No hand has a higher sum.
    pub(super) fn most_in_a_hand(self) -> u8 {
        4 * Kind::all().map(|kind| self.of(kind.example())).max().unwrap_or(0)
    }
}

/// A number that a hand has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Term {
    Suit(Measure, Suit),
    Hand(Measure),
    /// The length of the suit that has this many before it, longest first.
    Place(u8),
}

impl Term {
    /// Whether the suit lengths alone fix the value.
    pub(super) fn is_length(self) -> bool {
        matches!(self, Self::Place(_) | Self::Suit(Measure::Length, _))
    }

    pub(super) fn slot(self) -> Slot {
        let column = |measure| Measure::ALL.iter().take_while(|&&other| other != measure).count();
        let (row, column) = match self {
            Self::Suit(measure, suit) => (suit as usize, column(measure)),
            Self::Hand(measure) => (HAND_ROW, column(measure)),
            Self::Place(place) => (PLACE_ROW, place.into()),
        };
        Slot((row * ROW + column) as u8)
    }
}

/// Where a [`Profile`] keeps a term's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Slot(u8);

const ROW: usize = 16;
const HAND_ROW: usize = 4;
const PLACE_ROW: usize = 5;

/// The value of every term for one hand: a row of measures for each suit, a row with their sums,
/// and a row with the lengths in order.
pub(super) struct Profile([[u8; ROW]; 8]);

static MEASURES: LazyLock<Vec<[u8; ROW]>> = LazyLock::new(|| {
    let mut rows = vec![[0; ROW]; Kind::INDICES];
    for kind in Kind::all() {
        for (value, measure) in rows[kind.index()].iter_mut().zip(Measure::ALL) {
            *value = measure.of(kind.example());
        }
    }
    rows
});

impl Profile {
    pub(super) fn new(kinds: Kinds) -> Self {
        let measures = &*MEASURES;
        let suits = kinds.0.map(|kind| measures[kind.index()]);
        let mut rows = [[0; ROW]; 8];
        rows[..4].copy_from_slice(&suits);
        rows[HAND_ROW] = array::from_fn(|column| suits.iter().map(|row| row[column]).sum());
        rows[PLACE_ROW][..4].copy_from_slice(&Shape::of(BySuit(kinds.0.map(Kind::len))).lengths());
        Self(rows)
    }

    pub(super) fn get(&self, slot: Slot) -> u8 {
        let values = self.0.as_flattened();
        values[usize::from(slot.0) % values.len()]
    }

    pub(super) fn lengths(&self) -> Lengths {
        BySuit::from_fn(|suit| self.0[suit as usize][0])
    }
}
