//! Bridge Base Online's LIN notation, and its handviewer links.
//!
//! A file is a run of `key|value|` pairs, which make up [`boards`]. Between pairs there may be
//! links, and any other text that holds no cards.

mod boards;
mod link;

use std::ops::{ControlFlow, Range};

use boards::{Boards, Detail, Key};
use fearless_simd::{mask8x64, prelude::*, u8x64};
use link::Contents;

use super::{
    error::{HandError, Result},
    stray,
};
use crate::{
    bridge::Board,
    bulk::{
        Spanned,
        source::{
            records::{self, RecordSyntax, TAIL, Visitor},
            text::{self, BYTE_ORDER_MARK},
        },
    },
    simd::{Marks, Positions},
};

#[derive(Clone, Default)]
pub(super) struct Lin {
    /// Links don't nest.
    is_in_link: bool,
}

/// Whether a line has a link to the handviewer, or starts with any link.
pub(super) fn holds_link(line: &[u8]) -> bool {
    if link::find(line).is_none() {
        return false;
    }
    let words = text::all_words(line);
    link::find_viewer(&line[..words.end]).is_some()
        || link::find(&line[words.clone()]).is_some_and(|start| start <= "<".len())
}

/// The boards in a short text.
pub(super) fn boards(text: &[u8]) -> Vec<Result<Board>> {
    records::items(Lin::default(), text)
}

#[derive(Clone, Copy)]
struct Bars;

impl Marks for Bars {
    #[inline(always)]
    fn wanted<S: Simd>(self, bytes: u8x64<S>, _: u8x64<S>) -> mask8x64<S> {
        bytes.simd_eq(b'|')
    }
}

/// The key that `text` starts with, in lower case.
#[inline(always)]
fn key(text: &[u8]) -> Option<[u8; 2]> {
    let &[first, second, b'|'] = text.first_chunk()? else { return None };
    (first.is_ascii_alphabetic() && second.is_ascii_alphanumeric())
        .then_some([first | 0x20, second | 0x20])
}

#[inline(always)]
fn ends_with_deal_key(text: &[u8]) -> bool {
    matches!(text, [.., b'm' | b'M', b'd' | b'D'])
}

impl Lin {
    /// Whether a line starts with a pair. The line may be truncated.
    pub(super) fn starts(text: &[u8]) -> bool {
        key(text.trim_ascii_start()).is_some()
    }

    /// Handles text at `start` that is not a pair. It runs to the next bar or, if it has a link, to
    /// the end of its line. Returns its end, or `None` if that needs more text.
    #[cold]
    fn other_text<V: Visitor<Board, HandError>>(
        &self,
        text: &[u8],
        start: usize,
        at_eof: bool,
        boards: &mut Boards<'_, '_, V>,
    ) -> ControlFlow<(), Option<usize>> {
        let until = |from: usize, bar: u8| {
            let len = memchr::memchr3(bar, b'\n', b'\r', &text[from..]);
            len.map(|len| from + len).or(at_eof.then_some(text.len()))
        };
        let after = |end: usize| end + usize::from(text.get(end) == Some(&b'|'));
        let Some(end) = until(start, b'|') else { return ControlFlow::Continue(None) };
        let has_link = link::find(&text[start..end]).is_some() && !self.is_in_link;
        let has_deal = after(end) > end && ends_with_deal_key(&text[start..end]);
        let end = match (has_link, has_deal) {
            (true, _) => until(end, b'\n'),
            (_, true) => until(end + 1, b'|'),
            _ => Some(end),
        };
        let Some(end) = end else { return ControlFlow::Continue(None) };
        if !has_link && problem(&text[start..end]).is_none() {
            return ControlFlow::Continue(Some(after(end)));
        }

        boards.end(start)?;
        let mut at = start;
        let links = link::all(&text[start..end]).filter(|_| has_link);
        for link in
            links.map(|link| start + link.start..start + link.end).chain(std::iter::once(end..end))
        {
            if let Some(cause) = problem(&text[at..link.start]) {
                boards.visitor.error(at..link.start, cause)?;
            }
            if V::WANTS_ITEMS && !link.is_empty() {
                for board in linked_boards(&text[link.clone()]) {
                    let board = board.map_err(|cause| Spanned::new(link.clone(), cause));
                    boards.visitor.item(link.clone(), |_| board)?;
                }
            }
            at = link.end;
        }
        boards.visitor.boundary(after(end))?;
        ControlFlow::Continue(Some(after(end)))
    }
}

/// The error for text between pairs and links that must not be ignored.
fn problem(text: &[u8]) -> Option<HandError> {
    if text.is_empty() {
        None
    } else if text::find_any_case(text, b"md|").is_some() {
        Some(HandError::LostDeal)
    } else if link::find_viewer(text).is_some() {
        Some(HandError::StrayLink)
    } else {
        (stray::holds_cards(text) || text::is_binary(text.strip_suffix(b"\x1a").unwrap_or(text)))
            .then_some(HandError::StrayCards)
    }
}

/// The error for the value of a key that we don't read, if it must not be ignored. A value that has
/// lost its last bar swallows the lines below.
#[inline(always)]
fn value_problem(value: &[u8]) -> Option<HandError> {
    /// Every hand and link is at least this long.
    const SHORT: usize = 16;
    if value.len() < SHORT {
        return None;
    }
    memchr::memchr3(b'?', b'\n', b'\r', value)?;
    let has_hand = || text::lines(value).skip(1).any(|line| stray::holds_hand(&value[line]));
    link::find_viewer(value)
        .map(|_| HandError::StrayLink)
        .or_else(|| has_hand().then_some(HandError::StrayCards))
}

fn linked_boards(link: &[u8]) -> Vec<std::result::Result<Board, HandError>> {
    let lin = match link::contents(link) {
        Ok(Contents::Lin(lin)) => lin,
        Ok(Contents::Board(board)) => return vec![Ok(board)],
        Err(cause) => return vec![Err(cause)],
    };
    let boards = records::items(Lin { is_in_link: true }, lin.as_bytes());
    if boards.is_empty() {
        return vec![Err(HandError::UrlWithoutDeal)];
    }
    boards.into_iter().map(|board| board.map_err(|error| error.cause)).collect()
}

impl RecordSyntax for Lin {
    type Item = Board;
    type Error = HandError;

    fn scan(
        &mut self,
        text: &[u8],
        at_eof: bool,
        visitor: &mut impl Visitor<Board, HandError>,
    ) -> ControlFlow<()> {
        let mut boards = Boards::new(text, visitor);
        let mut bars = Positions::new(Bars, text);
        let mut at = 0;
        while at < text.len() {
            let Some(key) = key(&text[at..]) else {
                at = match text[at..] {
                    [b'\r' | b'\n', ..] => {
                        let next = at + 1 + usize::from(text[at..].starts_with(b"\r\n"));
                        boards.new_line(next)?;
                        next
                    }
                    [b' ' | b'\t', ..] => at + 1,
                    _ if text[at..].starts_with(BYTE_ORDER_MARK) => at + BYTE_ORDER_MARK.len(),
                    _ => match self.other_text(text, at, at_eof, &mut boards)? {
                        Some(end) => end,
                        None => break,
                    },
                };
                continue;
            };
            let start = at;
            bars.seek(start + 3);
            let Some(end) = bars.next().or(at_eof.then_some(text.len())) else { break };
            let mut value = start + 3..end;
            at = text.len().min(end + 1);

            let mut problem = None;
            if let [.., before, first, second] = text[start + 2..end] {
                if text::is_line_end(before) && STARTS_LINE.contains(&&[first, second]) {
                    // A line that has lost its last bar must not swallow the start of the next.
                    at = end - 3 - usize::from(text[..end - 2].ends_with(b"\r\n"));
                    value.end = at;
                } else if ends_with_deal_key(&[first, second]) {
                    let Some(lost) = lost_deal(text, at, at_eof) else { break };
                    if !lost.is_empty() {
                        (problem, at) = (Some(HandError::LostDeal), text.len().min(lost.end + 1));
                    }
                }
            }
            value.end = value.start + text[value.clone()].trim_ascii_end().len();
            let key = match &key {
                b"qx" => Some(Key::Table),
                b"md" => Some(Key::Deal),
                b"ah" => Some(Key::Detail(Detail::Heading)),
                b"sv" => Some(Key::Detail(Detail::Vulnerable)),
                _ => None,
            };
            let is_deal = matches!(key, Some(Key::Deal));
            match (
                problem.or_else(|| value_problem(&text[value.clone()]).filter(|_| !is_deal)),
                key,
            ) {
                (Some(cause), _) => {
                    boards.end(start)?;
                    boards.visitor.error(start..at, cause)?;
                    boards.visitor.boundary(at)?;
                }
                (None, Some(key)) => boards.add(key, start, value)?,
                (None, None) => boards.offer_boundary(at)?,
            }
        }
        if at_eof { boards.end(text.len()) } else { ControlFlow::Continue(()) }
    }

    /// A `qx` at the start of a line starts a board, whatever came before it.
    fn boundary_near_end(&self, text: &[u8]) -> Option<(usize, Self)> {
        let ends = memchr::memrchr_iter(b'\n', &text[..text.len().checked_sub(TAIL)?]);
        let start = ends.map(|end| end + 1).find(|&start| text[start..].starts_with(b"qx|"))?;
        Some((start, self.clone()))
    }
}

/// The keys that lines of LIN start with.
const STARTS_LINE: [&[u8; 2]; 6] = [b"md", b"qx", b"pn", b"st", b"ah", b"sv"];

/// After a value that ends in `md`: the text at `start`, or none of it if a pair or a line starts
/// there. `None` if that takes more text.
#[cold]
fn lost_deal(text: &[u8], start: usize, at_eof: bool) -> Option<Range<usize>> {
    let len = memchr::memchr3(b'|', b'\n', b'\r', &text[start..])
        .or(at_eof.then_some(text.len() - start))?;
    let is_pair = key(text[start..].trim_ascii_start()).is_some()
        || text[start..start + len].trim_ascii().is_empty();
    Some(start..if is_pair { start } else { start + len })
}
