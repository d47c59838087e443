//! What a question's program needs from a hand or a board.

use std::fmt::Display;

use crate::{
    SimdLevel,
    bridge::{
        Board, Hand, HandError, Label, Seat, Situation, seating::Seating, situation::Assumed,
    },
    bulk::{Fingerprint, Parents},
};

/// A hand, which sits North, or a deal.
pub(in crate::bridge) trait Case: Display + Sized {
    /// The cards of `seat`, as the bits of a hand.
    fn cards(&self, seat: Seat) -> u64;

    /// Distinguishes cases with the same cards, so that their dice differ.
    fn number(&self) -> u64 {
        0
    }

    fn check_seats(&self, _needed: [bool; 4]) -> Result<(), HandError> {
        Ok(())
    }

    /// The situation of each seat in each case.
    fn situations(cases: &[Self], parents: &Parents, assumed: Assumed) -> Vec<[Situation; 4]> {
        let mut situations = Seating::situations(parents.get(), assumed);
        situations.resize(cases.len(), assumed.without_board());
        situations.into_iter().map(|situation| [situation; 4]).collect()
    }
}

/// A case that a report can count.
pub(super) trait Tabulable: Case {
    const PLURAL: &str;

    fn visit_boards(cases: &[Self], parents: &Parents, visit: impl FnMut(&Board));

    fn fingerprint(simd: SimdLevel, cases: &[Self], fingerprint: &mut Fingerprint);
}

impl Case for Hand {
    #[inline]
    fn cards(&self, _: Seat) -> u64 {
        self.bits()
    }
}

impl Tabulable for Hand {
    const PLURAL: &str = "hands";

    fn visit_boards(_: &[Self], parents: &Parents, visit: impl FnMut(&Board)) {
        parents.get().iter().map(|seating: &Seating| &seating.board).for_each(visit);
    }

    fn fingerprint(simd: SimdLevel, hands: &[Self], fingerprint: &mut Fingerprint) {
        fingerprint.add(simd, hands, |hand| [hand.bits()]);
    }
}

impl Case for Board {
    #[inline]
    fn cards(&self, seat: Seat) -> u64 {
        self.hands.0[seat as usize]
    }

    fn number(&self) -> u64 {
        self.label.as_ref().and_then(Label::number).unwrap_or(0)
    }

    #[inline]
    fn check_seats(&self, needed: [bool; 4]) -> Result<(), HandError> {
        Board::check_seats(self, needed)
    }

    fn situations(boards: &[Self], _: &Parents, assumed: Assumed) -> Vec<[Situation; 4]> {
        boards.iter().map(|board| Seat::ALL.map(|seat| assumed.at(board, Some(seat)))).collect()
    }
}

impl Tabulable for Board {
    const PLURAL: &str = "deals";

    fn visit_boards(boards: &[Self], _: &Parents, visit: impl FnMut(&Board)) {
        boards.iter().for_each(visit);
    }

    fn fingerprint(simd: SimdLevel, boards: &[Self], fingerprint: &mut Fingerprint) {
        fingerprint.add(simd, boards, |board| board.hands.0);
    }
}
