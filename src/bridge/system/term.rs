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

    fn of(self, holding: Holding) -> u8 {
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

    pub(super) fn of_kind(self, kind: Kind) -> u8 {
        measures()[kind.index()][self.column()]
    }

    /// The least and the most that a suit of this length can have.
    pub(super) fn bounds(self, length: u8) -> [u8; 2] {
        TABLES.bounds[usize::from(length)][self.column()]
    }

    /// The most that any suit can have.
    pub(super) fn most(self) -> u8 {
        TABLES.bounds.iter().map(|bounds| bounds[self.column()][1]).max().unwrap_or(0)
    }

    /// The place in [`ALL`](Self::ALL).
    pub(super) const fn column(self) -> usize {
        match self {
            Self::Length => 0,
            Self::Hcp => 1,
            Self::Controls => 2,
            Self::Losers => 3,
            Self::Stopped => 4,
            Self::Top(n) => 4 + n as usize,
            Self::Has(rank) => 10 + rank as usize - Rank::Ten as usize,
        }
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
    /// The least and the most that a hand with these lengths can have, or a little beyond.
    pub(super) fn bounds(self, lengths: Lengths) -> [u8; 2] {
        match self {
            Self::Suit(measure, suit) => measure.bounds(lengths[suit]),
            Self::Hand(measure) => {
                [0, 1].map(|end| lengths.0.iter().map(|&length| measure.bounds(length)[end]).sum())
            }
            Self::Place(place) => [Shape::of(lengths).lengths()[usize::from(place)]; 2],
        }
    }

    pub(super) const fn slot(self) -> Slot {
        let (row, column) = match self {
            Self::Suit(measure, suit) => (suit as usize, measure.column()),
            Self::Hand(measure) => (HAND_ROW, measure.column()),
            Self::Place(place) => (PLACE_ROW, place as usize),
        };
        Slot((row * ROW + column) as u8)
    }
}

/// Where a [`Profile`] keeps a term's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Slot(u8);

impl Slot {
    pub(super) fn index(self) -> usize {
        self.0.into()
    }
}

pub(super) const ROW: usize = 16;
pub(super) const ROWS: usize = PLACE_ROW + 1;
const HAND_ROW: usize = 4;
const PLACE_ROW: usize = 5;

/// The value of every term for one hand: a row of measures for each suit, a row with their sums,
/// and a row with the lengths in order.
pub(in crate::bridge) struct Profile([[u8; ROW]; 8]);

struct Tables {
    /// By kind.
    measures: [[u8; ROW]; Kind::INDICES],
    /// By length.
    bounds: [[[u8; 2]; ROW]; Lengths::RADIX],
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let mut tables = Tables {
        measures: [[0; ROW]; Kind::INDICES],
        bounds: [[[u8::MAX, 0]; ROW]; Lengths::RADIX],
    };
    for (kind, measure) in Kind::all().flat_map(|kind| Measure::ALL.map(|measure| (kind, measure)))
    {
        let value = measure.of(kind.example());
        tables.measures[kind.index()][measure.column()] = value;
        let [least, most] = &mut tables.bounds[usize::from(kind.len())][measure.column()];
        (*least, *most) = (value.min(*least), value.max(*most));
    }
    tables
});

/// A row of measures for each kind.
#[inline(always)]
pub(super) fn measures() -> &'static [[u8; ROW]; Kind::INDICES] {
    &TABLES.measures
}

impl Profile {
    #[inline(always)]
    pub(super) fn new(kinds: Kinds) -> Self {
        let measures = measures();
        let suits = kinds.0.map(|kind| measures[kind.index()]);
        let mut rows = [[0; ROW]; 8];
        rows[..4].copy_from_slice(&suits);
        rows[HAND_ROW] = array::from_fn(|column| suits.iter().map(|row| row[column]).sum());
        rows[PLACE_ROW][..4].copy_from_slice(&Shape::of(BySuit(kinds.0.map(Kind::len))).lengths());
        Self(rows)
    }

    pub(super) fn get(&self, slot: Slot) -> u8 {
        let values = self.0.as_flattened();
        values[slot.index() % values.len()]
    }

    pub(in crate::bridge) fn hcp(&self) -> u8 {
        self.get(Term::Hand(Measure::Hcp).slot())
    }

    pub(in crate::bridge) fn lengths(&self) -> Lengths {
        BySuit::from_fn(|suit| self.get(Term::Suit(Measure::Length, suit).slot()))
    }
}
