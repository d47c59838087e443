//! Puts LIN's pairs together as boards.
//!
//! `qx` starts a board, and so does a second `md`. The heading (`ah`) and the vulnerability (`sv`)
//! may come before or after their deal: they belong to the deal on their own line, or else to the
//! one before them, unless that has its own.

use std::{
    mem,
    ops::{ControlFlow, Range},
};

use crate::{
    SimdLevel,
    bridge::{
        Board, Label, Seat,
        board::KnownHands,
        notation::{
            deal, details,
            error::{HandError, Result},
            fast::{self, scan},
        },
    },
    bulk::{Spanned, source::records::Visitor},
};

/// The keys that are read.
#[derive(Clone, Copy)]
pub(super) enum Key {
    Table,
    Deal,
    Detail(Detail),
}

#[derive(Clone, Copy)]
pub(super) enum Detail {
    Heading,
    Vulnerable,
}

/// Where the values of one board are.
#[derive(Default)]
struct Values {
    table: Option<Range<usize>>,
    deal: Option<Range<usize>>,
    details: [Option<Range<usize>>; 2],
    /// Which details stand on an earlier line than the deal.
    are_above: [bool; 2],
}

impl Values {
    fn is_empty(&self) -> bool {
        self.table.is_none() && self.deal.is_none() && self.details == [None, None]
    }
}

pub(super) struct Boards<'t, 'v, V> {
    text: &'t [u8],
    pub visitor: &'v mut V,
    board: Values,
    /// Whether the line of the board's deal has ended.
    is_below_deal: bool,
    /// Details that may belong to the next deal, and their offset.
    next: Option<(usize, Values)>,
}

impl<'t, 'v, V: Visitor<Board, HandError>> Boards<'t, 'v, V> {
    pub(super) fn new(text: &'t [u8], visitor: &'v mut V) -> Self {
        Self { text, visitor, board: Values::default(), is_below_deal: false, next: None }
    }

    /// Adds the pair that starts at `start`.
    #[inline(always)]
    pub(super) fn add(&mut self, key: Key, start: usize, value: Range<usize>) -> ControlFlow<()> {
        match key {
            Key::Table => {
                self.end(start)?;
                self.board.table = Some(value);
            }
            _ if value.is_empty() => {}
            Key::Deal => {
                if self.board.deal.is_some() {
                    let (start, next) = self.next.take().unwrap_or((start, Values::default()));
                    self.end(start)?;
                    self.board = next;
                }
                (self.board.deal, self.is_below_deal) = (Some(value), false);
            }
            Key::Detail(detail) => {
                let (board, index) = (&mut self.board, detail as usize);
                let own = board.details[index].clone().filter(|_| board.deal.is_some());
                if self.next.is_none()
                    && !self.is_below_deal
                    && (own.is_none() || board.are_above[index])
                {
                    (board.details[index], board.are_above[index]) = (Some(value), false);
                } else {
                    let (_, next) = self.next.get_or_insert((start, Values::default()));
                    (next.details[index], next.are_above[index]) = (Some(value), false);
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// Called when a new line starts at `start`.
    #[inline(always)]
    pub(super) fn new_line(&mut self, start: usize) -> ControlFlow<()> {
        if self.board.deal.is_none() {
            self.board.are_above = [true; 2];
            return self.offer_boundary(start);
        }
        self.is_below_deal = true;
        self.take_back();
        match &mut self.next {
            Some((_, next)) => next.are_above = [true; 2],
            None if !self.board.details.contains(&None) => self.end(start)?,
            None => {}
        }
        ControlFlow::Continue(())
    }

    /// Gives the board the details that follow its deal, if it has none of its own.
    #[inline(always)]
    fn take_back(&mut self) {
        let details = &mut self.board.details;
        let fits = |(_, next): &mut (usize, Values)| {
            next.details.iter().zip(&*details).all(|(next, own)| next.is_none() || own.is_none())
        };
        if let Some((_, next)) = self.next.take_if(fits) {
            details.iter_mut().zip(next.details).for_each(|(own, next)| *own = own.take().or(next));
        }
    }

    /// Lets a chunk end here, unless a board has begun.
    #[inline(always)]
    pub(super) fn offer_boundary(&mut self, at: usize) -> ControlFlow<()> {
        if self.board.is_empty() { self.visitor.boundary(at) } else { ControlFlow::Continue(()) }
    }

    /// Ends the current board.
    #[inline(always)]
    pub(super) fn end(&mut self, end: usize) -> ControlFlow<()> {
        self.take_back();
        let (values, text) = (mem::take(&mut self.board), self.text);
        (self.next, self.is_below_deal) = (None, false);
        if let Some(deal) = values.deal.clone() {
            self.visitor.item(
                deal.clone(),
                #[inline(always)]
                |simd| board(simd, text, deal, &values),
            )?;
        }
        self.visitor.boundary(end)
    }
}

/// A deal is the dealer's digit and the hands, both counted from South.
#[inline(always)]
fn board(simd: SimdLevel, text: &[u8], span: Range<usize>, values: &Values) -> Result<Board> {
    let digit = Some(text[span.start]).filter(u8::is_ascii_digit);
    let dealer = digit.and_then(|digit| {
        Seat::South.clockwise().get(usize::from(digit.wrapping_sub(b'1'))).copied()
    });
    let start = span.start + usize::from(digit.is_some());
    let plain = (text[start..span.end].strip_prefix(b"S"))
        .and_then(|hands| deal::plain(simd, hands, Seat::South, b",S", fast::BY_SUIT));
    let hands = plain.map_or_else(|| hands(text, start..span.end), Ok)?;

    let [heading, vulnerable] = values.details.clone().map(Option::unwrap_or_default);
    let vulnerable = details::vulnerability(&text[vulnerable.clone()])
        .map_err(|cause| Spanned::new(vulnerable, cause))?;
    let label = label(text, heading, values.table.clone().unwrap_or_default())?;
    Ok(Board { hands, dealer, vulnerable, label, dealt_to_order: None })
}

/// `qx` often just counts the boards of the file, so a heading that names its board comes first.
#[inline(always)]
fn label(text: &[u8], heading: Range<usize>, table: Range<usize>) -> Result<Option<Label>> {
    let words = &text[heading.clone()];
    let is_no_year = |&number: &u64| number < 1900 || !words[0].is_ascii_digit();
    if let Some(number) =
        Label::stated_number(words).filter(is_no_year).or_else(|| Label::named_number(words))
    {
        return Ok(Some(number.into()));
    }
    let read = |span: Range<usize>| {
        Label::read(&text[span.clone()]).map_err(|cause| Spanned::new(span, cause))
    };
    // The letter is for the open or the closed room.
    let number = text[table.clone()].get(1..).filter(|_| !text[table.start].is_ascii_digit());
    match number
        .and_then(Label::stated_number)
        .map_or_else(|| read(table), |number| Ok(Some(number.into())))
    {
        Ok(Some(table)) if table.number().is_some() => Ok(Some(table)),
        table => read(heading)?.map_or(table, |heading| Ok(Some(heading))),
    }
}

/// Hands are separated by commas. Those at the end may be left out.
fn hands(text: &[u8], span: Range<usize>) -> Result<KnownHands> {
    let (mut hands, mut start) = (KnownHands::default(), span.start);
    for seat in Seat::South.clockwise() {
        let end = memchr::memchr(b',', &text[start..span.end]).map_or(span.end, |len| start + len);
        deal::add(&mut hands, seat, text, start..end, &scan::SUITS_FIRST)?;
        start = span.end.min(end + 1);
    }
    match text[start..span.end].trim_ascii() {
        [] => Ok(hands.completed()),
        _ => Err(Spanned::new(span, HandError::NotFourHands)),
    }
}
