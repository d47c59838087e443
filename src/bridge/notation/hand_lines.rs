//! A hand, or a dotted deal, on each line.

use super::{
    HandError, InputFormat, Reader,
    board::{self, Board, Boards, Hands, Result},
    fast, general,
    seated_rows::SeatedRows,
};
use crate::{
    SimdLevel,
    bridge::{Hand, Seat},
    bulk::{Batch, Flaw, GroupName, LineNotation, lines},
};

#[derive(Clone)]
pub(super) struct HandLines {
    reader: Reader,
    boards: Boards,
    rows: SeatedRows,
}

impl HandLines {
    pub(super) fn new(reader: Reader) -> Self {
        Self { reader, boards: Boards::new(reader.seat), rows: SeatedRows::default() }
    }

    fn allows(&self, format: InputFormat) -> bool {
        self.reader.format.is_none_or(|named| named == format)
    }

    #[inline(always)]
    fn deal(&self, simd: SimdLevel, line: &[u8]) -> Option<Result<Board>> {
        let is_one_hand = || lines::words(line).nth(1).is_none() && !line.contains(&b':');
        if !self.allows(InputFormat::Dotted)
            || memchr::memchr(b'.', line).is_none()
            || line.len() < 2 * fast::PLAIN_HAND && is_one_hand()
        {
            return None;
        }
        let deal = board::dotted_deal(simd, line);
        let is_meant = deal.as_ref().is_ok_and(|(_, hands)| *hands != Hands::UNKNOWN)
            || is_dotted(line)
                && (line[lines::all_words(line)].contains(&b':')
                    || lines::words(line).nth(1).is_some());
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
    const LINES_IN_A_GROUP: usize = Seat::ALL.len();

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
        match self.reader.seat {
            None => fast::parse(level, self.reader.format, text, hands, most),
            Some(_) => 0,
        }
    }

    fn read_usual_groups(&mut self, text: &mut &[u8], batch: &mut Batch<'_, Hand>) -> u64 {
        let (mut hands, mut lines) = (Vec::new(), 0);
        while self.allows(InputFormat::Dotted) {
            hands.clear();
            fast::deal_lines(batch.simd(), text, &mut hands);
            let (fours, _) = hands.as_chunks();
            let deals = fours.iter().map_while(|four| Hands::whole_deal(four.map(Hand::bits)));
            let before = lines;
            for hands in deals {
                let board = Board { hands, dealer: Some(Seat::North), name: GroupName::None };
                let _a_dealer_is_known = self.boards.push(Ok(board), 0..0, batch);
                *text = &text[fast::PLAIN_DEAL..];
                lines += 1;
            }
            if lines == before {
                break;
            }
            self.rows = SeatedRows::default();
        }
        lines
    }

    fn is_nearly_a_case(&self, line: &[u8]) -> bool {
        general::count_cards(line) >= 3
            || is_made_of_cards(line)
            || self.deal(SimdLevel::default(), line).is_some_and(|deal| deal.is_ok())
    }

    fn read_line(&mut self, line: &[u8], batch: &mut Batch<'_, Hand>) -> Result<()> {
        if self.rows.is_seated() {
            let hand = hand(batch.simd(), line);
            return self.rows.push(hand, self.reader.seat, 0..line.len(), batch);
        }
        self.rows.pass(None);
        if let Some(deal) = self.deal(batch.simd(), line) {
            return self.boards.push(deal, 0..line.len(), batch);
        }
        self.boards.last = Hands::UNKNOWN;
        let hand = hand(batch.simd(), line)?;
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
        self.rows.label(board, seat);
    }

    fn pass(&mut self, line: &[u8]) {
        let simd = SimdLevel::default();
        self.rows.pass(self.rows.is_seated().then(|| hand(simd, line).ok()).flatten());
        self.boards.last =
            self.deal(simd, line).and_then(Result::ok).map_or(Hands::UNKNOWN, |deal| deal.hands);
    }
}

#[inline(always)]
fn hand(simd: SimdLevel, line: &[u8]) -> Result<Hand> {
    fast::one_hand(simd, lines::trimmed(line)).map_or_else(|| general::parse(line), Ok)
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
            &["\n", "\r\n"],
        );
    }

    #[test]
    fn the_fast_path_for_cards_agrees_with_the_general_reader() {
        check(400, |line, _| line.to_owned());
    }

    #[test]
    fn the_fast_path_for_ranks_first_agrees_with_the_general_reader() {
        let cards = include_str!("../../../tests/cases/bridge-every-rule.txt").lines().take(100);
        let lines: Vec<String> = cards.map(|line| line.chars().rev().collect()).collect();
        check_fast_path(&HandLines::new(Reader::default()), &lines, &["\n"]);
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
        check(100, |line, _| line.to_lowercase());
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
