//! Rows that name their hand's board and seat, as our own CSV does.

use std::ops::Range;

use super::{
    HandError, Pick,
    board::{self, Result},
};
use crate::{
    bridge::{Hand, Seat},
    bulk::{Batch, Flaw, Group, GroupName, lines},
};

#[derive(Clone, Default)]
pub(super) struct SeatedRows {
    /// What the row at hand names.
    seat: Option<Seat>,
    board: GroupName,
    /// The rows before it, latest first.
    earlier: [Option<(Seat, Hand)>; 4],
}

impl SeatedRows {
    /// Hears the cells of the next row.
    pub(super) fn label(&mut self, board: &[u8], seat: &[u8]) {
        self.seat = lines::trimmed(seat).first().and_then(|&letter| Seat::from_letter(letter));
        self.board = board::name(lines::trimmed(board)).unwrap_or_default();
    }

    pub(super) fn is_seated(&self) -> bool {
        self.seat.is_some()
    }

    /// Enters a row, and says whether it repeats its seat's hand in the deal before.
    pub(super) fn pass(&mut self, hand: Option<Hand>) -> bool {
        let row = self.seat.zip(hand);
        let is_repeat = row.is_some() && self.earlier.contains(&row);
        let [first, second, third, _] = self.earlier;
        self.earlier = if self.is_seated() { [row, first, second, third] } else { [None; 4] };
        is_repeat
    }

    /// Puts the row's hand, which is at `span`, in the batch.
    pub(super) fn push(
        &mut self,
        hand: Result<Hand>,
        pick: Option<Pick>,
        span: Range<usize>,
        batch: &mut Batch<'_, Hand>,
    ) -> Result<()> {
        let is_repeat = self.pass(hand.as_ref().ok().copied());
        match (pick, self.seat, hand?) {
            (Some(Pick::Dealer), ..) => return Err(Flaw::new(span, HandError::NoDealer)),
            (_, Some(seat), hand) if pick.is_none_or(|pick| pick == Pick::Seat(seat)) => {
                let group = Group { name: self.board.clone(), places: 1 << seat as u8, is_repeat };
                batch.push_group(group, [Some(hand)]);
            }
            _ => batch.skip_number(),
        }
        Ok(())
    }
}
