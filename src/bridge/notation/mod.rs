//! Hands and boards as text.

mod case_builder;
mod deal;
mod details;
mod fast;
mod format;
mod hand;
mod hand_records;
mod lin;
mod line;
mod machine;
pub(super) mod parse;
mod pbn;
mod printout;
mod recognise;
mod sheet;
mod stray;
pub(super) mod write;
pub(super) mod write_boards;

pub use case_builder::Pick;
use case_builder::{EachBoard, EachHand};
pub use format::InputFormat;
use line::BridgeSyntax;

use super::{Board, Hand, error};
use crate::{
    NonExhaustive,
    bulk::{Cases, Input, source},
};

/// How hands are read. By default, each input's notation is recognised from its content.
///
/// ```
/// use handmill::bridge::{self, Pick, Reader, Seat, System};
/// use handmill::bulk::{Input, RowFormat};
///
/// let pbn = br#"[Board "7"] [Deal "W:- A8643.97642.Q.Q8 KT9.K3.K75.AK652 -"]"#;
/// let east = Reader { seat: Some(Pick::Seat(Seat::East)), ..Reader::default() };
/// let mut rows = Vec::new();
/// bridge::write_bids(east.hands([Input::bytes("club", pbn)]), &System::contest(), RowFormat::Csv, &mut rows)?;
/// assert!(rows.ends_with(b"\n2,7,East,KT9.K3.K75.AK652,16,5-3-3-2,6,1 No Trump\n"));
/// # Ok::<(), handmill::bulk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reader {
    /// The notation that every input must be in.
    pub format: Option<InputFormat>,
    /// Only this hand of each deal. A hand that is not part of a deal is then an error.
    pub seat: Option<Pick>,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl Reader {
    /// The hands in `inputs`, as one sequence. A deal takes four case numbers, for North, East,
    /// South and West, whichever hands are known or picked.
    pub fn hands<'a>(self, inputs: impl IntoIterator<Item = Input<'a>>) -> Cases<'a, Hand> {
        let mut cases = source::read(
            inputs,
            BridgeSyntax { format: self.format, builder: EachHand(self.seat) },
        );
        cases.chosen_by.extend(self.seat.map(|pick| match pick {
            Pick::Seat(seat) => ("seat".to_owned(), seat.to_string().to_lowercase()),
            Pick::Dealer => ("seat".to_owned(), "dealer".to_owned()),
        }));
        cases
    }

    /// The boards in `inputs`, as one sequence, with all their known hands whatever the
    /// [`seat`](Self::seat). A hand that is not part of a deal is an invalid case.
    ///
    /// ```
    /// use handmill::bridge::{self, Seat};
    /// use handmill::bulk::Input;
    ///
    /// let sheet = b"board,south,north\n7,KT9.K3.K75.AK652,A8643.97642.Q.Q8\n";
    /// let (boards, _) = bridge::read_boards([Input::bytes("pairs", sheet)])
    ///     .fold(Vec::new, Vec::extend_from_slice, |left, right| [left, right].concat())?;
    /// assert_eq!(boards[0].label, Some(7.into()));
    /// assert_eq!(boards[0].hand(Seat::South).unwrap().hcp(), 16);
    /// # Ok::<(), handmill::bulk::Error>(())
    /// ```
    pub fn boards<'a>(self, inputs: impl IntoIterator<Item = Input<'a>>) -> Cases<'a, Board> {
        self.boards_with([false; 4], inputs)
    }

    /// Like [`boards`](Self::boards), but a board with fewer than three known hands is an invalid
    /// case.
    pub fn whole_boards<'a>(self, inputs: impl IntoIterator<Item = Input<'a>>) -> Cases<'a, Board> {
        self.boards_with([true; 4], inputs)
    }

    /// Like [`boards`](Self::boards), but a board without the hands of these seats is an invalid
    /// case.
    pub(super) fn boards_with<'a>(
        self,
        seats: [bool; 4],
        inputs: impl IntoIterator<Item = Input<'a>>,
    ) -> Cases<'a, Board> {
        source::read(inputs, BridgeSyntax { format: self.format, builder: EachBoard(seats) })
    }
}

/// The hands in `inputs`, in any notation, as one sequence.
pub fn read_hands<'a>(inputs: impl IntoIterator<Item = Input<'a>>) -> Cases<'a, Hand> {
    Reader::default().hands(inputs)
}

/// The boards in `inputs`, in any notation, as one sequence.
pub fn read_boards<'a>(inputs: impl IntoIterator<Item = Input<'a>>) -> Cases<'a, Board> {
    Reader::default().boards(inputs)
}
