//! Bridge Base Online's LIN notation, and its handviewer URLs.
//!
//! A file is a run of `key|value|` pairs, which lines have no bearing on. `md` makes a deal, `qx`
//! starts a board, and `ah` heads one.

use std::ops::{ControlFlow, Range};

use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::{
    HandError,
    board::{self, Board, DealBuilder, Hands, Result},
    fast::{self, scan},
    records::{Syntax, TAIL, is_stray},
};
use crate::{
    SimdLevel,
    bridge::Seat,
    bulk::{Flaw, GroupName},
    simd::{Marks, Positions},
};

fn is_url(text: &[u8]) -> bool {
    let text = text.strip_prefix(b"\"").unwrap_or(text);
    [&b"http://"[..], b"https://", b"www."].iter().any(|start| text.starts_with(start))
}

#[derive(Clone, Default)]
pub(super) struct Lin;

pub(super) enum Record {
    Pairs(Pairs),
    Url(Range<usize>),
    Stray(Range<usize>),
}

/// Where the values of one board are.
#[derive(Default)]
pub(super) struct Pairs {
    deal: Option<Range<usize>>,
    table: Option<Range<usize>>,
    heading: Option<Range<usize>>,
}

impl Pairs {
    fn take(&mut self) -> Option<Record> {
        Some(std::mem::take(self)).filter(|pairs| pairs.deal.is_some()).map(Record::Pairs)
    }

    fn is_empty(&self) -> bool {
        self.deal.is_none() && self.table.is_none() && self.heading.is_none()
    }
}

impl Marks for Lin {
    #[inline(always)]
    fn wanted<S: Simd>(bytes: u8x64<S>, _: u8x64<S>) -> mask8x64<S> {
        bytes.simd_eq(b'|')
    }
}

impl Syntax for Lin {
    type Record<'t> = Record;

    fn starts(text: &[u8]) -> bool {
        let text = text.trim_ascii_start();
        matches!(text, [first, second, b'|', ..] if first.is_ascii_alphabetic() && second.is_ascii_alphabetic())
            || is_url(text)
    }

    fn scan<'t>(
        &'t self,
        text: &'t [u8],
        is_all: bool,
        visit: impl FnMut(usize, Option<Self::Record<'t>>) -> ControlFlow<()>,
    ) -> Self {
        let _stopped_or_not = scan_pairs(text, is_all, visit);
        Self
    }

    /// A `qx` at the start of a line starts a board, whatever came before it.
    fn late_start(text: &[u8]) -> Option<usize> {
        Some(memchr::memmem::rfind(&text[..text.len().checked_sub(TAIL)?], b"\nqx|")? + 1)
    }

    fn boards(
        simd: SimdLevel,
        text: &[u8],
        record: &Record,
        mut visit: impl FnMut(Result<Board>, Range<usize>),
    ) {
        match record {
            Record::Pairs(pairs) => {
                visit(board(simd, text, pairs), pairs.deal.clone().unwrap_or_default())
            }
            Record::Stray(span) => {
                visit(Err(Flaw::new(span.clone(), HandError::StrayCards)), span.clone())
            }
            Record::Url(span) => {
                let boards = url_boards(simd, &text[span.clone()]).into_iter();
                boards.for_each(|board| {
                    visit(board.map_err(|flaw| Flaw::new(span.clone(), flaw.cause)), span.clone())
                });
            }
        }
    }
}

fn scan_pairs(
    text: &[u8],
    is_all: bool,
    mut visit: impl FnMut(usize, Option<Record>) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let mut bars = Positions::<Lin>::new(text);
    let mut pairs = Pairs::default();
    let mut at = 0;
    loop {
        // Almost always, a key comes next.
        if text.get(at + 2) != Some(&b'|') || !text[at].is_ascii_alphabetic() {
            let start = text.len() - text[at..].trim_ascii_start().len();
            let is_labelled =
                pairs.deal.is_some() && (pairs.table.is_some() || pairs.heading.is_some());
            if is_labelled && text[at..start].iter().any(|byte| b"\r\n".contains(byte))
                || pairs.is_empty()
            {
                visit(start, pairs.take())?;
            }
            at = start;
            if !is_all && text.len() <= at + 2 {
                break;
            }
            if text.get(at + 2) != Some(&b'|') {
                // A URL takes its line. Anything else is passed over, up to a bar or a new line.
                let is_url = is_url(&text[at..]);
                let len =
                    memchr::memchr3(if is_url { b'\n' } else { b'|' }, b'\n', b'\r', &text[at..]);
                let Some(len) = len.or((is_all && at < text.len()).then_some(text.len() - at))
                else {
                    break;
                };
                if is_url || is_stray(&text[at..at + len]) {
                    visit(at, pairs.take())?;
                    visit(
                        at + len,
                        Some(if is_url {
                            Record::Url(at..at + len)
                        } else {
                            Record::Stray(at..at + len)
                        }),
                    )?;
                }
                at += len + usize::from(text.get(at + len) == Some(&b'|'));
                continue;
            }
        }

        bars.skip_to(at + 3);
        let Some(end) = bars.next().or(is_all.then_some(text.len())) else { break };
        // A line that has lost its last bar must not swallow the start of the next.
        let (end, next) = match text[at + 3..end] {
            [.., b'\n' | b'\r', first, second]
                if matches!(&[first, second], b"md" | b"qx" | b"pn" | b"st" | b"ah") =>
            {
                (end - 3, end - 3)
            }
            _ => (end, text.len().min(end + 1)),
        };
        let key = [text[at], text[at + 1]].map(|letter| letter.to_ascii_lowercase());
        let is_next_board = match &key {
            b"qx" => true,
            b"md" => pairs.deal.is_some(),
            b"ah" => pairs.deal.is_some() && pairs.heading.is_some(),
            _ => pairs.is_empty(),
        };
        if is_next_board {
            visit(at, pairs.take())?;
        }
        let value = Some(at + 3..at + 3 + text[at + 3..end].trim_ascii_end().len())
            .filter(|value| !value.is_empty());
        match &key {
            b"qx" => pairs.table = value,
            b"md" => pairs.deal = value,
            b"ah" => pairs.heading = value,
            _ => {}
        }
        at = next;
    }
    if is_all { visit(text.len(), pairs.take()) } else { ControlFlow::Continue(()) }
}

fn board(simd: SimdLevel, text: &[u8], pairs: &Pairs) -> Result<Board> {
    let span = pairs.deal.clone().unwrap_or_default();
    let from_south = Seat::South.clockwise();
    let digit = text[span.clone()].first().filter(|digit| digit.is_ascii_digit());
    let dealer =
        digit.and_then(|digit| from_south.get(usize::from(digit.wrapping_sub(b'1'))).copied());

    let start = span.start + usize::from(digit.is_some());
    let plain = text[start..span.end]
        .strip_prefix(b"S")
        .and_then(|hands| board::plain_deal(simd, hands, Seat::South, b",S", fast::BY_SUIT));
    let hands = plain.map_or_else(|| hands(text, start, span), Ok)?;

    // `qx` often just counts the boards of the file, so a heading with a number comes first.
    let name = |label: &Option<Range<usize>>| {
        label.clone().map_or(Ok(GroupName::None), |label| {
            board::name(&text[label.clone()]).map_err(|cause| Flaw::new(label, cause))
        })
    };
    let name = match (name(&pairs.heading), name(&pairs.table)) {
        (Ok(number @ GroupName::Number(_)), _) | (_, Ok(number @ GroupName::Number(_))) => number,
        (Ok(GroupName::None), other) | (other, _) => other?,
    };
    Ok(Board { hands, dealer, name })
}

/// The hands of the deal at `span`, from `start` on. They are parted by commas, and South is first.
fn hands(text: &[u8], mut start: usize, span: Range<usize>) -> Result<Hands> {
    let mut deal = DealBuilder::default();
    for seat in Seat::South.clockwise() {
        let end = memchr::memchr(b',', &text[start..span.end]).map_or(span.end, |len| start + len);
        deal.add(seat, text, start..end, &scan::SUITS_FIRST)?;
        start = span.end.min(end + 1);
    }
    match text[start..span.end].trim_ascii() {
        [] => Ok(deal.finish()),
        _ => Err(Flaw::new(span, HandError::NotFourHands)),
    }
}

/// A URL has LIN in its `lin` parameter, or the hands in `n`, `e`, `s` and `w`, the dealer in `d`
/// and the board in `b`.
fn url_boards(simd: SimdLevel, url: &[u8]) -> Vec<Result<Board>> {
    let url = url.trim_ascii();
    let url = url.strip_suffix(b"\"").unwrap_or(url);
    let query = memchr::memchr(b'?', url).map_or(&[][..], |mark| &url[mark + 1..]);
    let parameters: Vec<_> = form_urlencoded::parse(query).collect();
    let get = |name: &str| {
        parameters
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case(name))
            .map(|(_, value)| value.as_bytes())
    };

    let mut boards = Vec::new();
    let hands = ["n", "e", "s", "w"].map(get);
    if let Some(lin) = get("lin") {
        let _to_the_end = scan_pairs(lin, true, |_, record| {
            boards.extend(if let Some(Record::Pairs(pairs)) = record {
                Some(board(simd, lin, &pairs))
            } else {
                None
            });
            ControlFlow::Continue(())
        });
    } else if hands.iter().any(Option::is_some) {
        let mut deal = DealBuilder::default();
        let added = Seat::ALL
            .into_iter()
            .zip(hands.map(Option::unwrap_or_default))
            .try_for_each(|(seat, hand)| deal.add(seat, hand, 0..hand.len(), &scan::SUITS_FIRST));
        let name =
            board::name(get("b").unwrap_or_default()).map_err(|cause| Flaw::new(0..0, cause));
        let dealer = get("d").and_then(|dealer| Seat::from_letter(*dealer.first()?));
        boards.push(added.and(name).map(|name| Board { hands: deal.finish(), dealer, name }));
    }
    if boards.is_empty() {
        boards.push(Err(Flaw::new(0..0, HandError::UrlWithoutDeal)));
    }
    boards
}
