//! A hand, or a dotted deal, on each line.

use super::{
    HandError, InputFormat, Pick, Reader,
    board::{self, Board, Boards, Hands, Result},
    contest, general, scan,
};
use crate::{
    SimdLevel,
    bridge::{Hand, Seat},
    bulk::{Batch, Flaw, GroupName, Label, LineNotation, lines},
    simd::dispatch,
};

#[derive(Clone)]
pub(super) struct HandLines {
    reader: Reader,
    boards: Boards,
    /// The seat and board that the row at hand names, and the rows before it, latest first.
    label: Option<(Seat, GroupName)>,
    rows: [Option<(Seat, Hand)>; 4],
}

impl HandLines {
    pub(super) fn new(reader: Reader) -> Self {
        Self { reader, boards: Boards::new(reader.seat), label: None, rows: [None; 4] }
    }

    /// Enters a row, and says whether it repeats its seat's hand in the deal before.
    fn remember(&mut self, hand: Option<Hand>) -> bool {
        let row = self.label.as_ref().map(|&(seat, _)| seat).zip(hand);
        let is_repeat = row.is_some() && self.rows.contains(&row);
        self.rows.rotate_right(1);
        self.rows[0] = row;
        is_repeat
    }

    /// Reads a row of our own CSV that came from a deal.
    fn read_seated(
        &mut self,
        cell: &[u8],
        seat: Seat,
        group: GroupName,
        batch: &mut Batch<'_, Hand>,
    ) -> Result<()> {
        let hand = scan::DOTTED.whole(cell).map_or_else(|| general::parse(cell), Ok);
        let is_repeat = self.remember(hand.as_ref().ok().copied());
        match (self.reader.seat, hand?) {
            (Some(Pick::Dealer), _) => return Err(Flaw::new(0..cell.len(), HandError::NoDealer)),
            (Some(Pick::Seat(picked)), _) if picked != seat => batch.skip_number(),
            (_, hand) => batch.push_labelled(hand, Label { group, place: seat as u8, is_repeat }),
        }
        Ok(())
    }

    fn allows(&self, format: InputFormat) -> bool {
        self.reader.format.is_none_or(|named| named == format)
    }

    fn deal(&self, line: &[u8]) -> Option<Result<Board>> {
        if !self.allows(InputFormat::Dotted) || memchr::memchr(b'.', line).is_none() {
            return None;
        }
        let deal = board::dotted_deal(line);
        let is_meant = deal.as_ref().is_ok_and(|(_, hands)| hands.iter().any(Option::is_some))
            || is_dotted(line) && (line.contains(&b':') || lines::words(line).nth(1).is_some());
        // The hand that is written first is taken for the dealer's, as in PBN.
        is_meant.then(|| {
            deal.map(|(first, hands)| Board {
                hands,
                dealer: first.or(Some(Seat::North)),
                name: GroupName::None,
            })
        })
    }
}

/// Whether one of the first words has the three dots of a hand.
fn is_dotted(line: &[u8]) -> bool {
    lines::words(line)
        .take(5)
        .any(|word| line[word].iter().filter(|&&byte| byte == b'.').count() >= 3)
}

/// Whether a line has a hand's worth of letters and digits, of which all but two could be cards.
fn is_made_of_cards(line: &[u8]) -> bool {
    let symbols = || line.iter().map(u8::to_ascii_uppercase).filter(u8::is_ascii_alphanumeric);
    let strangers =
        symbols().filter(|symbol| !symbol.is_ascii_digit() && !b"AKQJTXSHDC".contains(symbol));
    symbols().count() >= Hand::LEN - 1
        && strangers.count() <= 2
        && symbols().filter(|symbol| b"AKQJX".contains(symbol)).count() >= 2
}

/// The notation of a valid hand.
fn notation(line: &[u8]) -> InputFormat {
    match lines::words(line).count() {
        _ if is_dotted(line) => InputFormat::Dotted,
        Hand::LEN => InputFormat::Cards,
        _ => InputFormat::BySuit,
    }
}

impl LineNotation for HandLines {
    type Case = Hand;
    type Error = HandError;

    const COLUMN: &str = "hand";
    const LABEL_COLUMNS: Option<[&str; 2]> = Some(["board", "seat"]);

    fn parse(&self, line: &[u8]) -> Result<Hand> {
        general::parse(line)
    }

    fn parse_usual(
        &self,
        level: SimdLevel,
        text: &[u8],
        hands: &mut Vec<Hand>,
        most: usize,
    ) -> usize {
        if self.reader.seat.is_some() {
            return 0;
        }
        let mut taken = 0;
        if self.allows(InputFormat::Cards) && text.get(2) == Some(&b' ') {
            taken = dispatch!(level, simd => contest::parse(simd, text, hands, most), else 0);
        }
        if taken == 0 && self.allows(InputFormat::Dotted) {
            taken = scan::DOTTED.lines(text, hands, most);
        }
        // A few lines only, as the vector path may well want the next ones.
        if taken == 0 && self.reader.format.is_none() {
            taken = scan::SUITS_FIRST.lines(text, hands, most.min(16));
        }
        taken
    }

    fn is_nearly_a_case(&self, line: &[u8]) -> bool {
        general::count_cards(line) >= 3
            || is_made_of_cards(line)
            || self.deal(line).is_some_and(|deal| deal.is_ok())
    }

    fn read_line(&mut self, line: &[u8], batch: &mut Batch<'_, Hand>) -> Result<()> {
        if let Some((seat, board)) = self.label.clone() {
            return self.read_seated(line, seat, board, batch);
        }
        self.remember(None);
        let bare = lines::trimmed(line);
        let quick = scan::DOTTED.whole(bare).or_else(|| scan::SUITS_FIRST.whole(bare));
        if quick.is_none()
            && let Some(deal) = self.deal(line)
        {
            return self.boards.push(deal, 0..line.len(), batch);
        }
        self.boards.last = Hands::default();
        let hand = quick.map_or_else(|| general::parse(line), Ok)?;
        let whole_line = |cause| Err(Flaw::new(lines::all_words(line), cause));
        match self.reader {
            Reader { seat: Some(_), .. } => return whole_line(HandError::NotADeal),
            Reader { format: Some(named), .. } if named != notation(line) => {
                return whole_line(HandError::OtherNotation);
            }
            _ => batch.push(hand),
        }
        Ok(())
    }

    fn label(&mut self, board: &[u8], seat: &[u8]) {
        let seat = lines::trimmed(seat).first().and_then(|&letter| Seat::from_letter(letter));
        self.label =
            seat.map(|seat| (seat, board::name(lines::trimmed(board)).unwrap_or_default()));
    }

    fn pass(&mut self, line: &[u8]) {
        self.remember(self.label.as_ref().and_then(|_| general::parse(line).ok()));
        self.boards.last =
            self.deal(line).and_then(Result::ok).map_or(Hands::default(), |deal| deal.hands);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{bridge::Suit, bulk::testing::check_fast_path};

    fn check(lines: usize, spell: impl Fn(&str, Hand) -> String) {
        let cards = include_str!("../../../tests/cases/bridge-every-rule.txt").lines().take(lines);
        check_fast_path(
            &HandLines::new(Reader::default()),
            &cards.map(|line| spell(line, line.parse().unwrap())).collect::<Vec<_>>(),
        );
    }

    #[test]
    fn the_fast_path_for_cards_agrees_with_the_general_reader() {
        check(400, |line, _| line.to_owned());
    }

    #[test]
    fn the_fast_path_for_dotted_hands_agrees_with_the_general_reader() {
        check(400, |_, hand| hand.to_string());
        check(400, |_, hand| {
            hand.to_string().to_lowercase().replace('t', "10").replace("..", ".-.")
        });
    }

    #[test]
    fn the_fast_path_for_suits_first_agrees_with_the_general_reader() {
        check(100, |line, _| line.to_lowercase().replace(' ', ","));
        check(100, |_, hand| {
            Suit::ALL.map(|suit| format!("{}{}", suit.letter(), hand.holding(suit))).concat()
        });
        check(100, |_, hand| {
            Suit::ALL
                .map(|suit| {
                    format!("{}{:-<1}", ["♠", "♡", "♦", "♧"][suit as usize], hand.holding(suit))
                })
                .join(" ")
                .replace('T', "10")
        });
    }
}
