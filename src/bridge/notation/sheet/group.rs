use crate::bridge::{Board, Hand, Seat, seating::Seats};

/// The rows so far of a board that has a row for each seat.
#[derive(Default)]
pub(in crate::bridge::notation) struct Group(pub Option<(Board, Seats)>);

impl Group {
    /// Adds a row's hand to the current board, if it can be part of that.
    #[inline(always)]
    pub(super) fn join(&mut self, seat: Seat, hand: Hand, other: &Board) -> bool {
        let Some((board, seats)) = &mut self.0 else { return false };
        let fits = (&board.label, board.dealer, board.vulnerable)
            == (&other.label, other.dealer, other.vulnerable)
            && board.hands.add(seat, hand).is_ok();
        if fits {
            seats.push(seat);
        }
        fits
    }

    #[inline(always)]
    pub(super) fn open(&mut self, seat: Seat, hand: Hand, mut board: Board) {
        board.hands.0[seat as usize] = hand.bits();
        self.0 = Some((board, Seats::from_iter([seat])));
    }
}
