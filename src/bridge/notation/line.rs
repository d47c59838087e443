//! A hand or a deal on each line.

use super::{
    case_builder::CaseBuilder,
    deal,
    error::{HandError, Result},
    fast,
    format::InputFormat,
    hand,
    lin::{self, Lin},
    pbn::Pbn,
    stray,
};
use crate::{
    SimdLevel,
    bridge::{Board, Hand, Seat, board::KnownHands},
    bulk::{
        Batch, Spanned,
        source::{lines::LineSyntax, records, text},
    },
};

/// The syntax of bridge input: recognises the notation and parses its lines.
#[derive(Clone, Copy)]
pub(super) struct BridgeSyntax<B> {
    /// The notation that was named.
    pub format: Option<InputFormat>,
    pub builder: B,
}

/// What a line or a cell is meant to be.
pub(super) enum Entry {
    Hand(Result<Hand>),
    Board(Result<Board>),
}

impl Entry {
    pub(super) fn is_valid(&self) -> bool {
        matches!(self, Self::Hand(Ok(_)) | Self::Board(Ok(_)))
    }

    #[inline(always)]
    pub(super) fn map_err(
        self,
        change: impl FnOnce(Spanned<HandError>) -> Spanned<HandError>,
    ) -> Self {
        match self {
            Self::Hand(hand) => Self::Hand(hand.map_err(change)),
            Self::Board(board) => Self::Board(board.map_err(change)),
        }
    }
}

impl<B> BridgeSyntax<B> {
    #[inline(always)]
    pub(super) fn parse(&self, simd: SimdLevel, line: &[u8]) -> Entry {
        let hand = match (self.format, fast::one_hand(simd, line.trim_ascii())) {
            (Some(InputFormat::Gib), _) => return Entry::Board(deal::gib(line)),
            (_, Some(hand)) => Ok(hand),
            (Some(InputFormat::Cards), None) => hand::parse(line),
            _ => match deal::parse(simd, line) {
                Some(board) => return Entry::Board(board),
                None => hand::parse(line),
            },
        };
        Entry::Hand(match self.format {
            Some(named) if hand.is_ok() && named != format_of(line) => {
                Err(Spanned::new(text::all_words(line), HandError::OtherNotation))
            }
            _ => hand,
        })
    }

    /// The board in a cell that is not valid as a line.
    pub(super) fn recorded(&self, cell: &[u8]) -> Option<Result<Board>> {
        matches!(self.format, None | Some(InputFormat::Pbn | InputFormat::Lin))
            .then(|| recorded_board(cell))?
    }

    /// The boards of the links in a line that is not valid otherwise.
    #[cold]
    fn links(&self, line: &[u8]) -> Option<Vec<Result<Board>>> {
        (self.format.is_none() && lin::holds_link(line)).then(|| lin::boards(line))
    }
}

/// The one board of a short text, if that is PBN, LIN or a link.
#[cold]
pub(super) fn recorded_board(text: &[u8]) -> Option<Result<Board>> {
    if Pbn::looks_like_pbn(text) {
        return Some(only_board(records::items(Pbn::default(), text), text));
    }
    (Lin::starts(text) || lin::holds_link(text)).then(|| only_board(lin::boards(text), text))
}

fn only_board(boards: Vec<Result<Board>>, text: &[u8]) -> Result<Board> {
    let boards: Vec<_> = boards.into_iter().collect::<Result<_>>()?;
    let [board] = boards.try_into().or(Err(Spanned::new(0..text.len(), HandError::NotOneBoard)))?;
    Ok(board)
}

/// The notation of a valid hand.
fn format_of(line: &[u8]) -> InputFormat {
    match text::words(line).count() {
        _ if line[text::all_words(line)].contains(&b'.') => InputFormat::Dotted,
        Hand::LEN => InputFormat::Cards,
        _ => InputFormat::BySuit,
    }
}

impl<B: CaseBuilder> LineSyntax for BridgeSyntax<B> {
    type Case = B::Case;
    type Error = HandError;

    fn read_line(&self, line: &[u8], batch: &mut Batch<'_, B::Case>) -> Result<()> {
        let all = 0..line.len();
        let entry = self.parse(batch.simd(), line);
        if !entry.is_valid() {
            if let Some(boards) = self.links(line) {
                return boards
                    .into_iter()
                    .try_for_each(|board| self.builder.try_push_board(board, all.clone(), batch));
            } else if stray::is_closing_line(line) {
                return Ok(());
            } else if deal::ben_auction(line).is_some() {
                return Err(Spanned::new(all, HandError::BenAuction));
            }
        }
        match entry {
            Entry::Hand(hand) => (self.builder.push_hand(hand?, None, batch))
                .map_err(|cause| Spanned::new(text::all_words(line), cause)),
            Entry::Board(board) => self.builder.try_push_board(board, all, batch),
        }
    }

    fn read_cell(&self, cell: &[u8], batch: &mut Batch<'_, B::Case>) -> Result<()> {
        let may_be_recorded = memchr::memchr2(b'|', b'[', cell).is_some();
        match may_be_recorded.then(|| self.recorded(cell)).flatten() {
            Some(board) if !self.parse(batch.simd(), cell).is_valid() => {
                self.builder.try_push_board(board, 0..cell.len(), batch)
            }
            _ => self.read_line(cell, batch),
        }
    }

    fn read_fast(&self, text: &mut &[u8], batch: &mut Batch<'_, B::Case>) -> u64 {
        let simd = batch.simd();
        let mut lines = self.builder.fill(batch, |hands, most| {
            *text = &text[fast::parse(simd, self.format, text, hands, most)..];
        });
        if lines > 0 || !matches!(self.format, None | Some(InputFormat::Dotted)) {
            return lines;
        }
        let mut hands = Vec::new();
        loop {
            hands.clear();
            fast::deal_lines(simd, text, &mut hands);
            let (fours, _) = hands.as_chunks();
            let before = lines;
            for hands in fours.iter().map_while(|four| KnownHands::whole_deal(four.map(Hand::bits)))
            {
                self.builder.push_board(Board { dealer: Some(Seat::North), ..hands.into() }, batch);
                *text = &text[fast::PLAIN_DEAL..];
                lines += 1;
            }
            if lines == before {
                return lines;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        bridge::{Suit, notation::case_builder::EachHand},
        bulk::source::lines::testing::{check_fast_path, fast_cases},
    };

    const LINES: BridgeSyntax<EachHand> = BridgeSyntax { format: None, builder: EachHand(None) };

    fn check(lines: usize, spell: impl Fn(&str, Hand) -> String) {
        let cards = include_str!("../../../tests/cases/bridge-every-rule.txt").lines().take(lines);
        check_fast_path(
            &LINES,
            &cards.map(|line| spell(line, line.parse().unwrap())).collect::<Vec<_>>(),
            &["\n", "\r\n"],
        );
    }

    #[test]
    fn the_fast_path_for_cards_agrees_with_the_general_reader() {
        check(400, |line, _| line.to_owned());
    }

    #[test]
    fn lines_with_other_separators_stay_on_the_fast_path() {
        let cards = include_str!("../../../tests/cases/bridge-every-rule.txt");
        let hands: Vec<Hand> = cards.lines().map(|line| line.parse().unwrap()).collect();
        for level in SimdLevel::supported().skip(1) {
            for text in [cards.replace(' ', ","), cards.replace('\n', " \r\r")] {
                assert_eq!(fast_cases(&LINES, level, text.as_bytes()), hands, "{level}");
            }
        }
    }

    #[test]
    fn the_fast_path_for_ranks_first_agrees_with_the_general_reader() {
        let cards = include_str!("../../../tests/cases/bridge-every-rule.txt").lines().take(100);
        let lines: Vec<String> = cards.map(|line| line.chars().rev().collect()).collect();
        check_fast_path(&LINES, &lines, &["\n"]);
        let lines =
            Vec::from_iter(lines.iter().map(|line| line.replace('T', "10").replace('D', "♦")));
        check_fast_path(&LINES, &lines, &["\n"]);
    }

    #[test]
    fn the_fast_path_for_dotted_hands_agrees_with_the_general_reader() {
        check(400, |_, hand| hand.to_string());
        check(400, |_, hand| {
            hand.to_string().to_lowercase().replace('t', "10").replace("..", ".-.")
        });
    }

    #[test]
    fn the_fast_path_for_tens_and_symbols_agrees_with_the_general_reader() {
        check(100, |line, _| line.replace('T', "10").replace('S', "♠").replace('H', "♡"));
        check(100, |_, hand| hand.to_string().replace('T', "10"));
        check(100, |_, hand| {
            let symbols = Suit::ALL.map(|suit| ["♤", "♥", "♢", "♣"][suit as usize]);
            Suit::ALL
                .map(|suit| format!("{}{}", symbols[suit as usize], hand.holding(suit)))
                .concat()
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
