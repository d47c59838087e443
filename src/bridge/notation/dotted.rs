//! Writes hands as `A2.KJT92.3.KQ743`.

use crate::{
    bridge::{Hand, Holding, Rank, Suit},
    bulk::{Cursor, Snippet},
};

/// Room for a hand and the padding of its last suit.
pub(in crate::bridge) const WIDEST: usize = 32;

/// Each holding's ranks and a dot.
static HOLDINGS: [Snippet<16>; Holding::COUNT] = {
    let mut table = [Snippet::EMPTY.with(b"."); Holding::COUNT];
    let mut bits = 1;
    while bits < Holding::COUNT {
        let top = bits.ilog2() as usize;
        table[bits] =
            Snippet::EMPTY.with(&[Rank::LETTERS[top]]).with(table[bits ^ 1 << top].as_bytes());
        bits += 1;
    }
    table
};

#[inline(always)]
pub(in crate::bridge) fn write(hand: Hand, row: &mut Cursor<'_>) {
    for suit in Suit::ALL {
        row.paste(&HOLDINGS[usize::from(hand.holding(suit).0) % Holding::COUNT]);
    }
    row.back_up();
}
