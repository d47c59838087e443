//! Bids 64 hands side by side, for systems with too many classes for a table.
//!
//! Deciding one hand at a time costs a wrong guess at most branches. Here each term is a vector
//! with a lane for each hand, a condition is a bit for each hand, and every rule is tried on all.

use fearless_simd::{prelude::*, u8x64};

use super::{
    kind::Kinds,
    term::{self, Measure, ROW, ROWS, Slot},
};
use crate::{
    SimdLevel,
    bridge::{BySuit, Shape, Suit},
    simd::dispatch,
};

pub(super) const HANDS: usize = u64::BITS as usize;

/// The [profiles](term::Profile) of the hands, turned on their side.
pub(super) struct Panel {
    pub simd: SimdLevel,
    terms: [[[u8; HANDS]; ROW]; ROWS],
}

impl Panel {
    pub(super) fn new(level: SimdLevel, hands: &[Kinds]) -> Self {
        let mut panel = Self { simd: level, terms: [[[0; HANDS]; ROW]; ROWS] };
        let [suits @ .., sums, places] = &mut panel.terms;
        let measures = term::measures();
        for (suit, terms) in Suit::ALL.into_iter().zip(&mut *suits) {
            for (row, kinds) in terms.as_flattened_mut().as_chunks_mut().0.iter_mut().zip(hands) {
                *row = measures[kinds[suit].index()];
            }
        }
        dispatch!(level, simd => {
            for terms in &mut *suits {
                transpose(simd, terms);
                sums.as_flattened_mut().iter_mut().zip(terms.as_flattened()).for_each(|(sum, term)| *sum += term);
            }
            for hand in 0..HANDS {
                let length = |suit: Suit| suits[suit as usize][Measure::Length.column()][hand];
                let shape = Shape::of(BySuit::from_fn(length));
                places.iter_mut().zip(shape.lengths()).for_each(|(place, length)| place[hand] = length);
            }
        });
        panel
    }

    /// One term of each hand.
    pub(super) fn get(&self, slot: Slot) -> &[u8; HANDS] {
        &self.terms.as_flattened()[slot.index()]
    }
}

/// Turns a row for each hand into a vector for each term. Parting the even bytes from the odd ones
/// moves the lowest bit of each byte's place to the top, and a term's place has four bits.
#[inline(always)]
fn transpose<S: Simd>(simd: S, bytes: &mut [[u8; HANDS]; ROW]) {
    for _ in 0..ROW.ilog2() {
        let before = *bytes;
        for (index, [early, late]) in before.as_chunks().0.iter().enumerate() {
            let (even, odd) =
                u8x64::load_array_ref(simd, early).deinterleave(u8x64::load_array_ref(simd, late));
            (bytes[index], bytes[ROW / 2 + index]) = (even.to_array(), odd.to_array());
        }
    }
}
