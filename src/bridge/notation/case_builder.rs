//! What a case is: every notation reads into either hands or boards.

use std::ops::Range;

use super::error::HandError;
use crate::{
    bridge::{
        Board, Hand, Seat,
        seating::{Seating, Seats},
    },
    bulk::{
        Batch, Spanned,
        source::{ChunkOutput, records::Collect},
    },
};

/// Which hand of each deal to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// The hand in this seat.
    Seat(Seat),
    /// The dealer's hand.
    Dealer,
}

/// Puts what a notation reads into a batch, as cases.
pub(super) trait CaseBuilder: Copy + Send + Sync + 'static {
    type Case: Clone + 'static;

    const CASE_NUMBERS_PER_BOARD: usize;

    /// Fails if the dealer is needed but unknown.
    fn check_dealer(self, _dealer: Option<Seat>) -> Result<(), HandError> {
        Ok(())
    }

    /// Fails if a board lacks hands that are needed.
    fn check_hands(self, _board: &Board) -> Result<(), HandError> {
        Ok(())
    }

    /// Adds a board that has passed the [dealer check](Self::check_dealer).
    fn push_board(self, board: Board, batch: &mut Batch<'_, Self::Case>);

    /// Like [`push_board`](Self::push_board), for a board that a sheet gives as one row for each of
    /// `seats`.
    fn push_rows(self, board: Board, seats: Seats, batch: &mut Batch<'_, Self::Case>);

    /// Adds a hand that has no seat. A sheet may still say something about its board.
    fn push_hand(
        self,
        hand: Hand,
        board: Option<Board>,
        batch: &mut Batch<'_, Self::Case>,
    ) -> Result<(), HandError>;

    /// The case of a hand about which nothing else is known.
    fn loose_hand(self, _hand: Hand) -> Result<Self::Case, HandError> {
        Err(HandError::NotADeal)
    }

    /// [Fills](Batch::fill) the batch with [loose hands](Self::loose_hand), if they are valid
    /// cases.
    fn fill(
        self,
        batch: &mut Batch<'_, Self::Case>,
        append: impl FnMut(&mut Vec<Hand>, usize),
    ) -> u64;

    /// Adds the board at `span`. On error, skips all but one of the board's case numbers; the
    /// caller skips the last.
    #[inline(always)]
    fn try_push_board(
        self,
        board: Result<Board, Spanned<HandError>>,
        span: Range<usize>,
        batch: &mut Batch<'_, Self::Case>,
    ) -> Result<(), Spanned<HandError>> {
        let error = match board {
            Ok(board) => match self.check_dealer(board.dealer).and(self.check_hands(&board)) {
                Ok(()) => {
                    self.push_board(board, batch);
                    return Ok(());
                }
                Err(cause) => Spanned::new(span, cause),
            },
            Err(error) => error,
        };
        (1..Self::CASE_NUMBERS_PER_BOARD).for_each(|_| batch.skip_number());
        Err(error)
    }
}

/// Takes the boards of a notation with records.
#[derive(Clone)]
pub(super) struct Collector<B>(pub B);

impl<B: CaseBuilder> Collect<Board, HandError> for Collector<B> {
    type Case = B::Case;

    #[inline(always)]
    fn collect(
        &self,
        board: Result<Board, Spanned<HandError>>,
        span: Range<usize>,
        out: &mut ChunkOutput<'_, '_, B::Case>,
    ) -> Result<(), Spanned<HandError>> {
        match self.0.try_push_board(board, span, out.batch) {
            Err(what) if what.cause == HandError::EndPosition => out.pass_over(what),
            pushed => pushed?,
        }
        Ok(())
    }
}

/// Each hand is a case, or only the one that is picked of each board.
#[derive(Clone, Copy)]
pub(super) struct EachHand(pub Option<Pick>);

impl EachHand {
    #[inline(always)]
    fn push_seats(self, board: Board, seats: Seats, batch: &mut Batch<'_, Hand>) {
        let wanted = |seat: Seat| match self.0 {
            Some(Pick::Seat(picked)) if picked != seat => None,
            Some(Pick::Dealer) if board.dealer != Some(seat) => None,
            _ => board.hand(seat),
        };
        let all = seats.as_slice().iter().flatten().copied();
        let mut hands = [None; 4];
        hands.iter_mut().zip(all.clone()).for_each(|(hand, seat)| *hand = wanted(seat));
        let seating =
            Seating { seats: all.filter(|&seat| wanted(seat).is_some()).collect(), board };
        batch.push_optional_children(seating, hands.into_iter().take(seats.as_slice().len()));
    }
}

impl CaseBuilder for EachHand {
    type Case = Hand;

    const CASE_NUMBERS_PER_BOARD: usize = Seat::ALL.len();

    #[inline(always)]
    fn check_dealer(self, dealer: Option<Seat>) -> Result<(), HandError> {
        if self.0 == Some(Pick::Dealer) && dealer.is_none() {
            Err(HandError::NoDealer)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn push_board(self, board: Board, batch: &mut Batch<'_, Hand>) {
        match board.deal() {
            Some(deal) if self.0.is_none() => {
                batch.push_children(Seating { board, seats: Seats::ALL }, deal.hands());
            }
            None if board.hands.len() == 0 => {
                (0..Self::CASE_NUMBERS_PER_BOARD).for_each(|_| batch.skip_number())
            }
            _ => self.push_seats(board, Seats::ALL, batch),
        }
    }

    fn push_rows(self, board: Board, seats: Seats, batch: &mut Batch<'_, Hand>) {
        self.push_seats(board, seats, batch);
    }

    #[inline(always)]
    fn push_hand(
        self,
        hand: Hand,
        board: Option<Board>,
        batch: &mut Batch<'_, Hand>,
    ) -> Result<(), HandError> {
        match (self.0, board) {
            (Some(_), _) => return Err(HandError::NotADeal),
            (None, Some(board)) => {
                batch.push_children(Seating { board, seats: Seats::UNKNOWN }, [hand])
            }
            (None, None) => batch.push(hand),
        }
        Ok(())
    }

    #[inline(always)]
    fn loose_hand(self, hand: Hand) -> Result<Hand, HandError> {
        if self.0.is_none() { Ok(hand) } else { Err(HandError::NotADeal) }
    }

    #[inline(always)]
    fn fill(self, batch: &mut Batch<'_, Hand>, append: impl FnMut(&mut Vec<Hand>, usize)) -> u64 {
        if self.0.is_none() { batch.fill(append) } else { 0 }
    }
}

/// Each board is a case, and must have the hands of some seats.
#[derive(Clone, Copy)]
pub(super) struct EachBoard(pub [bool; 4]);

impl CaseBuilder for EachBoard {
    type Case = Board;

    const CASE_NUMBERS_PER_BOARD: usize = 1;

    #[inline(always)]
    fn check_hands(self, board: &Board) -> Result<(), HandError> {
        if board.hands.len() == 0 { Ok(()) } else { board.check_seats(self.0) }
    }

    #[inline(always)]
    fn push_board(self, board: Board, batch: &mut Batch<'_, Board>) {
        if board.hands.len() == 0 { batch.skip_number() } else { batch.push(board) }
    }

    fn push_rows(self, board: Board, _: Seats, batch: &mut Batch<'_, Board>) {
        batch.push(board);
    }

    fn push_hand(
        self,
        _: Hand,
        _: Option<Board>,
        _: &mut Batch<'_, Board>,
    ) -> Result<(), HandError> {
        Err(HandError::NotADeal)
    }

    fn fill(self, _: &mut Batch<'_, Board>, _: impl FnMut(&mut Vec<Hand>, usize)) -> u64 {
        0
    }
}
