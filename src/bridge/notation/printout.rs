//! Deals that other programs print over several lines, with the statistics that end them.
//!
//! | From | Lines |
//! |---|---|
//! | `dealer`'s `printall` | the board's number, and a line for each suit with a column for each seat |
//! | `dealer`'s `printcompact` | `n HAND`, and the same for the other seats |
//! | Deal, and redeal's long format | a compass: North's four suits, West's beside East's, South's |
//! | BEN | a deal, and then its dealer, vulnerability and calls |
//!
//! Any deal on one line may stand among them.

use std::ops::{ControlFlow, Range};

use super::{
    deal,
    error::{HandError, Result},
    hand::{self, four},
    stray,
};
use crate::{
    SimdLevel,
    bridge::{Board, Hand, Label, Seat, Suit, board::KnownHands, hand::Cards},
    bulk::{
        Spanned,
        source::{
            records::{RecordSyntax, TAIL, Visitor},
            text,
        },
    },
};

#[derive(Clone)]
pub(super) struct Printout {
    /// Whether a deal on one line may have BEN's second line below it.
    pub is_ben: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Layout {
    Columns,
    Compact,
    Compass,
    OneLine,
}

impl Layout {
    /// The layout that a line starts.
    #[inline(always)]
    fn of(line: &[u8]) -> Self {
        match line.trim_ascii() {
            [b'n', b' ' | b'\t', hand @ ..] if hand.len() < 2 * Hand::LEN => Self::Compact,
            [digits @ .., b'.'] if Label::stated_number(digits).is_some() => Self::Columns,
            _ if line.first().is_some_and(u8::is_ascii_whitespace) && is_one_holding(line) => {
                Self::Compass
            }
            _ => Self::OneLine,
        }
    }
}

impl Printout {
    /// Whether a file that starts with this line is a printout.
    pub(super) fn starts(line: &[u8]) -> bool {
        let is_dealers = line.starts_with(b"n ") && deal::with_seats(line).is_ok();
        is_dealers
            || match Layout::of(line) {
                Layout::Compact => hand::count_cards(line) > 0,
                Layout::Columns | Layout::Compass => true,
                Layout::OneLine => false,
            }
    }
}

impl RecordSyntax for Printout {
    type Item = Board;
    type Error = HandError;

    fn scan(
        &mut self,
        text: &[u8],
        at_eof: bool,
        visitor: &mut impl Visitor<Board, HandError>,
    ) -> ControlFlow<()> {
        let text = if at_eof { text } else { text::whole_lines(text) };
        let is_rule = |line: &[u8]| line.len() > 3 && line.iter().all(|&byte| byte == b'-');
        let mut lines = text::lines(text).peekable();
        let mut block = Vec::new();
        while let Some(first) = lines.next() {
            let line = &text[first.clone()];
            let layout = Layout::of(line);
            let may_be_deal =
                layout != Layout::OneLine || line.starts_with(b"n ") && line.len() > 4 * Hand::LEN;
            if may_be_deal
                || text::holds_data(line) && !is_rule(line) && !stray::is_statistics(line)
            {
                let (len, fits): (_, fn(&[u8]) -> bool) = match layout {
                    Layout::Columns => (5, |line| {
                        Layout::of(line) == Layout::OneLine && !stray::is_closing_line(line)
                    }),
                    Layout::Compact => (4, |line| {
                        matches!(line.trim_ascii_start(), [b'e' | b's' | b'w', b' ' | b'\t', ..])
                    }),
                    Layout::Compass => (12, |line| {
                        text::first_word(line).is_some_and(|at| mark(&line[at..]).is_some())
                    }),
                    Layout::OneLine => {
                        (1 + usize::from(self.is_ben), |line| deal::ben_auction(line).is_some())
                    }
                };
                block.clear();
                block.push(first.clone());
                while block.len() < len {
                    match lines.peek().map(|line| &text[line.clone()]) {
                        None if !at_eof => return ControlFlow::Continue(()),
                        Some(line) if !text::holds_data(line) => _ = lines.next(),
                        Some(line) if fits(line) => block.extend(lines.next()),
                        _ => break,
                    }
                }
                let span = first.start..block[block.len() - 1].end;
                visitor.item(span, |simd| board(simd, layout, text, &block))?;
            }
            visitor.boundary(lines.peek().map_or(text.len(), |line| line.start))?;
        }
        ControlFlow::Continue(())
    }

    /// A line that starts a deal in one of `dealer`'s layouts is always a boundary.
    fn boundary_near_end(&self, text: &[u8]) -> Option<(usize, Self)> {
        let tail = text::next_line(text, text.len().checked_sub(TAIL)?);
        let whole = text::whole_lines(&text[tail..]);
        let starts_deal =
            |line: &[u8]| matches!(Layout::of(line), Layout::Columns | Layout::Compact);
        let line = text::lines(whole).find(|line| starts_deal(&whole[line.clone()]))?;
        Some((tail + line.start, self.clone()))
    }
}

fn board(simd: SimdLevel, layout: Layout, text: &[u8], lines: &[Range<usize>]) -> Result<Board> {
    let all = lines[0].start..lines[lines.len() - 1].end;
    let bad_layout = || Spanned::new(all.clone(), HandError::BadLayout);
    let shifted = |error: Spanned<_>| error.shifted(all.start);
    match (layout, lines) {
        (Layout::Columns, [number, suits @ ..]) if suits.len() == 4 => {
            let label = text[number.clone()]
                .trim_ascii()
                .strip_suffix(b".")
                .and_then(Label::stated_number)
                .map(Label::from);
            Ok(Board { label, ..columns(text, suits, &all)?.into() })
        }
        (Layout::Compact, [_, _, _, _]) => {
            let deal = &text[all.clone()];
            let hands = deal::plain_printout(simd, deal).map_or_else(|| deal::with_seats(deal), Ok);
            hands.map(Board::from).map_err(shifted)
        }
        (Layout::Compass, _) if lines.len() == 12 => compass(text, lines, &all).map(Board::from),
        (Layout::OneLine, [line, auction @ ..]) => {
            let board =
                deal::parse(simd, &text[line.clone()]).ok_or_else(bad_layout)?.map_err(shifted)?;
            let heading = auction.first().and_then(|line| deal::ben_auction(&text[line.clone()]));
            Ok(heading.map_or(board.clone(), |heading| Board { hands: board.hands, ..heading }))
        }
        _ => Err(bad_layout()),
    }
}

/// The four hands, if they are a deal. `all` is where they are.
fn hands(cards: [Cards; 4], all: &Range<usize>) -> Result<KnownHands> {
    KnownHands::of_cards(cards).map_err(|cause| Spanned::new(all.clone(), cause))
}

/// Reads the lines of `printall`, from spades to clubs.
fn columns(text: &[u8], lines: &[Range<usize>], all: &Range<usize>) -> Result<KnownHands> {
    /// A suit of this many cards fills its column, so that only one space separates it from the
    /// next.
    const FULL: usize = 10;
    let mut longest = [FULL; 4];
    loop {
        let mut cards = [Cards::default(); 4];
        let read = Suit::ALL.into_iter().zip(lines).try_for_each(|(suit, line)| {
            let cells = four(cells(text, line.clone(), longest[suit as usize]));
            let cells = cells.ok_or(Spanned::new(line.clone(), HandError::BadLayout))?;
            cards
                .iter_mut()
                .zip(cells)
                .try_for_each(|(cards, cell)| hand::add_ranks(cards, suit, text, cell))
        });
        let error = match read.and_then(|()| hands(cards, all)) {
            Ok(hands) => return Ok(hands),
            Err(error) => error,
        };
        // Try each length of each suit that runs into the next column.
        let runs_on = |suit: usize| {
            cells(text, lines[suit].clone(), Hand::LEN).any(|cell| cell.len() > 2 * FULL)
        };
        let Some(suit) = (0..4).find(|&suit| longest[suit] < Hand::LEN && runs_on(suit)) else {
            return Err(error);
        };
        longest[..suit].fill(FULL);
        longest[suit] += 1;
    }
}

/// The cells of a line of `printall`: up to `longest` ranks with single spaces between them, or `-`.
fn cells(text: &[u8], line: Range<usize>, longest: usize) -> impl Iterator<Item = Range<usize>> {
    let start = line.start;
    let mut words =
        text::words(&text[line]).map(move |word| start + word.start..start + word.end).peekable();
    std::iter::from_fn(move || {
        let mut cell = words.next()?;
        for _ in 1..longest {
            let goes_on = |next: &Range<usize>| {
                text[cell.end..next.start] == *b" "
                    && text[cell.start] != b'-'
                    && text[next.start] != b'-'
            };
            let Some(next) = words.next_if(goes_on) else { break };
            cell.end = next.end;
        }
        Some(cell)
    })
}

/// The suit that `word` starts with, and the bytes that it takes. Deal prints `?` for a symbol that
/// the terminal lacks.
fn mark(word: &[u8]) -> Option<(Option<Suit>, usize)> {
    let (suit, len) = match word {
        [b'?', ..] => (None, 1),
        _ => hand::suit_at(word).map(|(suit, len)| (Some(suit), len))?,
    };
    Some((suit, len + usize::from(word.get(len) == Some(&b':'))))
}

/// The ranks after each mark of `suit` in a line. `None` if it has another suit, or starts with none.
fn holdings(text: &[u8], line: Range<usize>, suit: Suit) -> Option<Vec<Range<usize>>> {
    let mut holdings: Vec<Range<usize>> = Vec::new();
    for word in
        text::words(&text[line.clone()]).map(|word| line.start + word.start..line.start + word.end)
    {
        match mark(&text[word.clone()]) {
            Some((marked, len)) if marked.is_none_or(|marked| marked == suit) => {
                holdings.push(word.start + len..word.end);
            }
            Some(_) => return None,
            None => holdings.last_mut()?.end = word.end,
        }
    }
    Some(holdings)
}

fn is_one_holding(line: &[u8]) -> bool {
    let spades = holdings(line, 0..line.len(), Suit::Spades).unwrap_or_default();
    matches!(&spades[..], [ranks] if hand::add_ranks(&mut Cards::default(), Suit::Spades, line, ranks.clone()).is_ok())
}

fn compass(text: &[u8], lines: &[Range<usize>], all: &Range<usize>) -> Result<KnownHands> {
    const SEATS: [&[Seat]; 3] = [&[Seat::North], &[Seat::West, Seat::East], &[Seat::South]];
    let mut cards = [Cards::default(); 4];
    for (seats, lines) in SEATS.into_iter().zip(lines.chunks(4)) {
        for (suit, line) in Suit::ALL.into_iter().zip(lines) {
            let holdings =
                holdings(text, line.clone(), suit).filter(|holdings| holdings.len() == seats.len());
            let holdings = holdings.ok_or(Spanned::new(line.clone(), HandError::BadLayout))?;
            for (&seat, ranks) in seats.iter().zip(holdings) {
                hand::add_ranks(&mut cards[seat as usize], suit, text, ranks)?;
            }
        }
    }
    hands(cards, all)
}
