//! The files of dealing machines. They deal duplicate boards, whose number fixes the dealer and the
//! vulnerability. Cards count from the ace of spades down to the two of clubs.

use std::ops::ControlFlow;

use super::{error::HandError, stray};
use crate::{
    bridge::{Board, Card, Hand, Label, Rank, Seat, Suit, board::KnownHands, hand::Cards},
    bulk::{
        Spanned,
        source::{
            records::{RecordSyntax, Visitor},
            text,
        },
    },
};

/// The card with this number, from 0.
fn card(number: usize) -> Option<Card> {
    let suit = *Suit::ALL.get(number / Rank::ALL.len())?;
    Some(Card { suit, rank: Rank::ALL[Rank::ALL.len() - 1 - number % Rank::ALL.len()] })
}

/// BRI and DUP files, which are records of one length without line endings.
///
/// ```text
/// 0                                                78         128    146  148         156
/// BRI: two digits for each card of North, East, South | padding |
/// DUP: the same                                       | the hands as text | YN | first board ... |
/// ```
#[derive(Clone, Default)]
pub(super) struct Bri {
    records_before: u64,
    /// The first board's number in a DUP file. Only the first record need give it.
    first_board: Option<u64>,
}

impl Bri {
    const DIGITS: usize = 2 * 3 * Hand::LEN;
    const BRI_LEN: usize = 128;
    const DUP_LEN: usize = 156;

    pub(super) fn starts(text: &[u8]) -> bool {
        text.get(..Self::DIGITS).is_some_and(|digits| digits.iter().all(u8::is_ascii_digit))
    }

    /// `None` unless `record` is one of a DUP file, whose text starts with the DOS symbol for spades.
    fn first_board(record: &[u8]) -> Option<u64> {
        let has_flags = matches!(record.get(146..148), Some([b'Y' | b'N', b'Y' | b'N']));
        let first = record.get(148..151).and_then(|first| Label::stated_number(first.trim_ascii()));
        (has_flags || record.get(Self::DIGITS) == Some(&6))
            .then(|| first.filter(|_| has_flags).unwrap_or(1).max(1))
    }

    fn board(record: &[u8], number: u64) -> Result<Board, HandError> {
        let is_whole = [Self::BRI_LEN, Self::DUP_LEN].contains(&record.len());
        let (numbers, _) = record.as_chunks::<2>();
        let mut hands = KnownHands::default();
        for (seat, numbers) in Seat::ALL.into_iter().zip(numbers.chunks(Hand::LEN)).take(3) {
            let card =
                |digits: &[u8; 2]| card((Label::stated_number(digits)? as usize).checked_sub(1)?);
            let cards: Option<Vec<_>> = numbers.iter().map(card).collect();
            hands.add(
                seat,
                Hand::from_cards(cards.filter(|_| is_whole).ok_or(HandError::BadRecord)?)?,
            )?;
        }
        let board = Board::numbered(number, hands.completed());
        if is_whole { Ok(board) } else { Err(HandError::BadRecord) }
    }
}

impl RecordSyntax for Bri {
    type Item = Board;
    type Error = HandError;

    const IS_TEXT: bool = false;

    fn scan(
        &mut self,
        text: &[u8],
        at_eof: bool,
        visitor: &mut impl Visitor<Board, HandError>,
    ) -> ControlFlow<()> {
        let mut start = 0;
        loop {
            // Copying may add a line ending, or the mark that ends a DOS file.
            start += text[start..].iter().take_while(|byte| b"\0\r\n\x1a".contains(byte)).count();
            let rest = &text[start..];
            if rest.is_empty() || !at_eof && rest.len() < Self::DUP_LEN {
                return ControlFlow::Continue(());
            }
            self.first_board = self.first_board.or_else(|| Self::first_board(rest));
            let (is_dup, number) =
                (self.first_board.is_some(), self.first_board.unwrap_or(1) + self.records_before);
            let end = start + rest.len().min(if is_dup { Self::DUP_LEN } else { Self::BRI_LEN });
            // A damaged record may not end within a CRLF, which would then count as two lines.
            let end = end - text[..end].iter().rev().take_while(|&&byte| byte == b'\r').count();
            let error = |cause| Spanned::new(start..end.min(start + Self::DIGITS), cause);
            visitor.item(start..end, |_| Self::board(&text[start..end], number).map_err(error))?;
            self.records_before += 1;
            visitor.boundary(end)?;
            start = end;
        }
    }
}

/// DLM files, whose lines are `key=value`. `Board 07=` has a letter for the seats of each two
/// cards, and a checksum. All 99 boards are there, but only those from `From board` to `To board`
/// are real.
#[derive(Clone)]
pub(super) struct Dlm {
    first: u64,
    last: u64,
    is_encrypted: bool,
}

impl Dlm {
    pub(super) const NEW: Self = Self { first: 0, last: u64::MAX, is_encrypted: false };
    pub(super) const HEADING: &[u8] = b"[Document]";

    fn board(&self, number: u64, value: &[u8]) -> Result<Board, HandError> {
        if self.is_encrypted {
            return Err(HandError::Encrypted);
        }
        let (letters, checksum) = value.split_first_chunk::<26>().ok_or(HandError::BadRecord)?;
        let expected = letters.iter().fold(number, |sum, &letter| sum ^ u64::from(letter));
        if Label::stated_number(checksum) != Some(expected)
            || !letters.iter().all(|letter| (b'a'..=b'p').contains(letter))
        {
            return Err(HandError::BadRecord);
        }
        let mut cards = [Cards::default(); 4];
        let seats = letters.iter().flat_map(|letter| [(letter - b'a') / 4, (letter - b'a') % 4]);
        for (seat, card) in seats.zip((0..).map_while(card)) {
            cards[usize::from(seat)].add(card)?;
        }
        Ok(Board::numbered(number, KnownHands::of_cards(cards)?))
    }
}

impl RecordSyntax for Dlm {
    type Item = Board;
    type Error = HandError;

    fn scan(
        &mut self,
        text: &[u8],
        at_eof: bool,
        visitor: &mut impl Visitor<Board, HandError>,
    ) -> ControlFlow<()> {
        let text = if at_eof { text } else { text::whole_lines(text) };
        for span in text::lines(text) {
            let line = &text[span.clone()];
            let line = line.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(line).trim_ascii();
            let mut parts = line.splitn(2, |&byte| byte == b'=').map(<[u8]>::trim_ascii);
            let (key, value) = (parts.next().unwrap_or_default(), parts.next());
            match (key, value, value.and_then(Label::stated_number)) {
                (Self::HEADING, None, _) => *self = Self::NEW,
                (b"From board", _, Some(first)) => self.first = first,
                (b"To board", _, Some(last)) => self.last = last,
                (b"Crypto key", Some(_), key) => self.is_encrypted = key != Some(0),
                (_, Some(value), _) if key.starts_with(b"Board ") => {
                    match Label::stated_number(key) {
                        Some(number) if !(self.first..=self.last).contains(&number) => {}
                        number => visitor.item(span.clone(), |_| {
                            let board = number
                                .ok_or(HandError::BadRecord)
                                .and_then(|number| self.board(number, value));
                            board.map_err(|cause| Spanned::new(span.clone(), cause))
                        })?,
                    }
                }
                (b"" | b"\x1a", None, _) => {}
                (_, Some(_), _)
                    if !matches!(key, b"From board" | b"To board") && !stray::holds_cards(line) => {
                }
                _ => visitor.error(span.clone(), HandError::BadRecord)?,
            }
            visitor.boundary(text::next_line(text, span.end))?;
        }
        ControlFlow::Continue(())
    }
}
