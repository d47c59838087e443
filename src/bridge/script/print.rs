//! The layouts in which `dealer` prints deals.

use std::{
    io::{self, Write},
    time::SystemTime,
};

use super::action::{Item, Layout, Value};
use crate::{
    bridge::{Board, Deal, Hand, Holding, Query, Rank, Seat, Suit, notation::write::dotted},
    bulk::{Buffer, Cursor, ROOM_FOR_A_CASE, Render, Snippet},
};

/// The width of a hand's column.
const COLUMN: u32 = 20;

const LOW_RANKS: usize = 6;

/// The two parts of a holding, with a space after each rank.
static LOW: [Snippet<16>; 1 << LOW_RANKS] = spaced(0);
static HIGH: [Snippet<16>; Holding::COUNT >> LOW_RANKS] = spaced(LOW_RANKS);

const fn spaced<const N: usize>(lowest: usize) -> [Snippet<16>; N] {
    let (mut table, mut bits) = ([Snippet::EMPTY; N], 1);
    while bits < N {
        let top = bits.ilog2() as usize;
        table[bits] = Snippet::EMPTY
            .with(&[Rank::LETTERS[lowest + top], b' '])
            .with(table[bits ^ 1 << top].as_bytes());
        bits += 1;
    }
    table
}

/// Prints each deal in some layouts.
pub(super) struct Printer<'s> {
    layouts: Vec<&'s Layout>,
    /// Who deals and who is vulnerable in PBN.
    query: &'s Query,
    /// The PBN tags that come before the board's number.
    event: String,
    /// The most bytes for a deal.
    room: usize,
    buffer: Buffer,
}

impl<'s> Printer<'s> {
    pub(super) fn new(layouts: Vec<&'s Layout>, query: &'s Query, origin: &str, seed: u64) -> Self {
        let file =
            origin.replace(|letter: char| letter.is_control() || "\"\\".contains(letter), "?");
        let date = humantime::format_rfc3339(SystemTime::now()).to_string()[..10].replace('-', ".");
        let event = format!(
            "[Event \"Hand simulated by dealer with file {file}, seed {seed}\"]\n[Site \"-\"]\n[Date \"{date}\"]\n[Board \""
        );
        let room = layouts.iter().map(|layout| match layout {
            Layout::Items(items) => items
                .iter()
                .map(|item| if let Item::Text(text) = item { text.len() } else { 32 })
                .sum(),
            _ => ROOM_FOR_A_CASE + event.len(),
        });
        Self { room: room.sum(), layouts, query, event, buffer: Buffer::default() }
    }

    pub(super) fn is_idle(&self) -> bool {
        self.layouts.is_empty()
    }

    /// Prints the deal with this number, from 1, whose values `value_of` gives.
    #[inline]
    pub(super) fn print(
        &mut self,
        number: u64,
        deal: &Deal,
        value_of: impl Fn(Value) -> i32,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        self.buffer.append(self.room, |text| {
            for layout in &self.layouts {
                match layout {
                    Layout::All => {
                        heading(number, text);
                        text.write(b"\n");
                        side_by_side(&deal.hands(), text);
                    }
                    Layout::EastWest => side_by_side(&[deal[Seat::West], deal[Seat::East]], text),
                    Layout::Pbn => pbn(number, deal, (&self.event, self.query), text),
                    Layout::Compact(value) => {
                        by_seat(deal, b"\n", text);
                        value.iter().for_each(|&value| line(Some(value_of(value)), text));
                    }
                    Layout::OneLine(value) => {
                        by_seat(deal, b" ", text);
                        line(value.map(&value_of), text);
                    }
                    Layout::Items(items) => items.iter().for_each(|item| match item {
                        Item::Text(string) => text.write(string.as_bytes()),
                        Item::Value(value) => signed(value_of(*value), text),
                    }),
                }
            }
        });
        if self.buffer.len() > 1 << 16 { self.flush(out) } else { Ok(()) }
    }

    /// A page for one seat, with its `hands` four abreast.
    pub(super) fn page(
        &mut self,
        seat: Seat,
        hands: &[Hand],
        out: &mut dyn Write,
    ) -> io::Result<()> {
        write!(out, "\n\n{seat} hands:\n\n\n\n")?;
        for (first, hands) in (1..).step_by(4).zip(hands.chunks(4)) {
            self.buffer.append(ROOM_FOR_A_CASE, |text| {
                for number in (first..).take(hands.len()) {
                    heading(number, text);
                    text.write(&[b' '; 15]);
                }
                text.write(b"\n");
                side_by_side(hands, text);
            });
            if self.buffer.len() > 1 << 16 {
                self.flush(out)?;
            }
        }
        self.flush(out)?;
        out.write_all(b"\x0c")
    }

    pub(super) fn flush(&mut self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(self.buffer.take())
    }
}

/// A line for each suit, and an empty one. A long suit pushes the next hand along.
fn side_by_side(hands: &[Hand], text: &mut Cursor<'_>) {
    for suit in Suit::ALL {
        let mut gap = 0;
        for holding in hands.iter().map(|hand| usize::from(hand.holding(suit).0)) {
            let [high, low] =
                [&HIGH[(holding >> LOW_RANKS) % HIGH.len()], &LOW[holding % LOW.len()]];
            text.put(&[b' '; COLUMN as usize], gap);
            text.paste(high);
            text.paste(low);
            text.put(b"- ", if holding == 0 { 2 } else { 0 });
            gap = COLUMN.saturating_sub((high.len() + low.len()).max(2).into());
        }
        text.write(b"\n");
    }
    text.write(b"\n");
}

#[inline(always)]
fn by_seat(deal: &Deal, ending: &[u8; 1], text: &mut Cursor<'_>) {
    for (seat, hand) in [b"n ", b"e ", b"s ", b"w "].into_iter().zip(deal.hands()) {
        text.write(seat);
        dotted(hand, text);
        text.write(ending);
    }
}

/// A deal's number, four columns wide.
fn heading(number: u64, text: &mut Cursor<'_>) {
    text.put(b"   ", 3u32.saturating_sub(number.ilog10()));
    text.number(number);
    text.write(b".");
}

fn pbn(number: u64, deal: &Deal, (event, query): (&str, &Query), text: &mut Cursor<'_>) {
    text.write(event.as_bytes());
    text.number(number);
    text.write(b"\"]\n[West \"-\"]\n[North \"-\"]\n[East \"-\"]\n[South \"-\"]\n[Dealer \"");
    text.write(&[query.dealer().dealer(number).letter() as u8]);
    text.write(b"\"]\n[Vulnerable \"");
    text.write(query.vulnerable().vulnerability(number).name().as_bytes());
    text.write(b"\"]\n[Deal \"");
    Board::from(*deal).hands.render(text);
    text.write(b"\"]\n[Declarer \"?\"]\n[Contract \"?\"]\n[Result \"?\"]\n\n");
}

#[inline(always)]
fn line(value: Option<i32>, text: &mut Cursor<'_>) {
    value.iter().for_each(|&value| signed(value, text));
    text.write(b"\n");
}

#[inline(always)]
fn signed(value: i32, text: &mut Cursor<'_>) {
    text.put(b"-", (value < 0).into());
    text.number(value.unsigned_abs().into());
}
