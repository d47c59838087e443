//! Writes hands and deals.

use std::{collections::BTreeMap, io::Write};

use fearless_simd::{mask8x64, prelude::*, u8x16, u8x64};

use crate::{
    SimdLevel,
    bridge::{Deal, Hand, Holding, Rank, Seat, Suit},
    bulk::{Cases, Cursor, Error, Origin, Short, Snippet, Spell, Summary},
    report,
    simd::dispatch,
};

/// How single hands are written, one on each line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum HandFormat {
    /// `SA S2 HK HJ HT H9 H2 D3 CK CQ C7 C4 C3`
    #[default]
    Cards,
    /// `A2.KJT92.3.KQ743`
    Dotted,
}

/// How deals are written. North deals every board, and no one is vulnerable.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DealFormat {
    /// Portable Bridge Notation 2.1, in its export format. It records the seed of random deals,
    /// and the condition that they were dealt to.
    #[default]
    Pbn,
    /// Bridge Base Online's notation, one board on each line.
    Lin,
    /// The dotted hands of North, East, South and West on one line.
    Dotted,
}

/// Writes each hand in order.
///
/// # Errors
/// If `out` fails, and at the first input that can't be read or is invalid.
pub fn write_hands(
    hands: Cases<'_, Hand>,
    format: HandFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    match format {
        HandFormat::Cards => hands.write_each("", out, |_, &hand, row| cards(hand, row)),
        HandFormat::Dotted => hands.write_each("", out, |_, &hand, row| {
            dotted(hand, row);
            row.write(b"\n");
        }),
    }
}

/// Writes each deal in order. Its case number is its board number.
///
/// # Errors
/// If `out` fails.
pub fn write_deals(
    deals: Cases<'_, Deal>,
    format: DealFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    match format {
        DealFormat::Pbn => {
            let (heading, generator) = pbn_record(deals.origin(), &deals.chosen_by);
            deals.write_each(&heading, out, |board, deal, row| {
                pbn(board, deal, generator.as_bytes(), row)
            })
        }
        DealFormat::Lin => deals.write_each("", out, lin),
        DealFormat::Dotted => deals.write_each("", out, |_, deal, row| {
            dotted_deal(deal, row);
            row.write(b"\n");
        }),
    }
}

impl Spell for Hand {
    const LEN: Option<usize> = Some(DOTTED_LEN);

    #[inline(always)]
    fn spell(&self, text: &mut Cursor<'_>) {
        dotted(*self, text);
    }

    fn spell_short(level: SimdLevel, hands: &[Self], shorts: &mut [Short]) -> bool {
        dispatch!(level, simd => write_all_dotted(simd, hands, shorts));
        true
    }
}

impl Spell for Deal {
    #[inline(always)]
    fn spell(&self, text: &mut Cursor<'_>) {
        text.write(b"N:");
        dotted_deal(self, text);
    }
}

/// Each holding's ranks, from the top down. The padding starts with a dot.
static RANKS: [Snippet<16>; Holding::COUNT] = {
    let mut table = [Snippet::EMPTY; Holding::COUNT];
    let mut bits = 1;
    while bits < Holding::COUNT {
        let top = bits.ilog2() as usize;
        table[bits] =
            Snippet::EMPTY.with(&[Rank::LETTERS[top]]).with(table[bits ^ 1 << top].as_bytes());
        bits += 1;
    }
    while bits > 0 {
        bits -= 1;
        table[bits].0[table[bits].len() as usize] = b'.';
    }
    table
};

#[inline(always)]
fn ranks(hand: Hand, suit: Suit) -> &'static Snippet<16> {
    &RANKS[usize::from(hand.holding(suit).0) % Holding::COUNT]
}

/// Thirteen ranks and three dots.
const DOTTED_LEN: usize = Hand::LEN + 3;

#[inline(always)]
fn dotted(hand: Hand, row: &mut Cursor<'_>) {
    row.spell(|text| {
        look_up_dotted(hand, &mut text.as_chunks_mut().0[0]);
        DOTTED_LEN as u8
    });
}

#[inline(always)]
fn look_up_dotted(hand: Hand, text: &mut [u8; 32]) {
    let mut len = 0;
    for suit in Suit::ALL {
        let ranks = ranks(hand, suit);
        text[usize::from(len.min(16))..][..16].copy_from_slice(&ranks.0);
        len += ranks.len() + 1;
    }
}

/// With vectors of 64 bytes, a hand's bits pick its letters out of the whole pack, last first.
#[inline(always)]
fn write_all_dotted<S: Simd>(simd: S, hands: &[Hand], shorts: &mut [Short]) {
    const DOTS: u64 = 0x0000_8000_8000_8000;
    let pack = u8x64::from_fn(simd, |lane| *Rank::LETTERS.get(lane % 16).unwrap_or(&b'.'));
    let backwards = u8x16::from_fn(simd, |lane| 15 - lane as u8);
    // Some processors make each `compress` wait for the last one into the same register.
    let (fours, _) = if S::u8s::LEN == 64 { hands.as_chunks::<4>() } else { (&[][..], hands) };
    for (hands, shorts) in fours.iter().zip(shorts.as_chunks_mut::<4>().0) {
        let mut letters = [pack; 4];
        for (letters, &hand) in letters.iter_mut().zip(hands) {
            *letters = pack.compress(mask8x64::from_bitmask(simd, clubs_first(hand) | DOTS));
        }
        for (letters, short) in letters.into_iter().zip(shorts) {
            let dotted = letters.split().0.split().0.swizzle_dyn_within_blocks(backwards);
            dotted.store_slice(&mut short.0[..DOTTED_LEN]);
            short.0[Short::MOST] = DOTTED_LEN as u8;
        }
    }
    for (&hand, short) in hands[4 * fours.len()..].iter().zip(&mut shorts[4 * fours.len()..]) {
        look_up_dotted(hand, &mut short.0);
        short.0[Short::MOST] = DOTTED_LEN as u8;
    }
}

/// A hand's bits, with the suits in reverse.
#[inline(always)]
fn clubs_first(hand: Hand) -> u64 {
    const EVERY_OTHER_SUIT: u64 = 0x0000_ffff_0000_ffff;
    let bits = hand.bits().rotate_left(32);
    (bits & EVERY_OTHER_SUIT) << Hand::SUIT_BITS | bits >> Hand::SUIT_BITS & EVERY_OTHER_SUIT
}

#[inline(always)]
fn cards(hand: Hand, row: &mut Cursor<'_>) {
    /// Each card and a space, by its bit when the suits are in reverse.
    static CARDS: [[u8; 4]; 64] = {
        let mut table = [[0; 4]; 64];
        let mut bit = 0;
        while bit < table.len() {
            table[bit] =
                [Suit::LETTERS[3 - bit / 16], Rank::LETTERS[bit % 16 % Rank::ALL.len()], b' ', 0];
            bit += 1;
        }
        table
    };
    // The lowest set bit is the cheapest to find, so the line is written from its end.
    let mut left = clubs_first(hand);
    let line = row.next::<{ 3 * Hand::LEN }>();
    for card in line.as_chunks_mut::<3>().0.iter_mut().rev() {
        card.copy_from_slice(&CARDS[left.trailing_zeros() as usize % 64][..3]);
        left &= left.wrapping_sub(1);
    }
    line[3 * Hand::LEN - 1] = b'\n';
}

#[inline(always)]
fn dotted_deal(deal: &Deal, row: &mut Cursor<'_>) {
    for hand in deal.hands() {
        dotted(hand, row);
        row.write(b" ");
    }
    row.back_up();
}

/// How the value of a `Generator` tag starts if we dealt its game to order. The options follow.
pub(super) const GENERATOR: &str = "handmill bridge gen ";

/// The first lines of a file, and the tag that each game gets if it was `chosen_by` a condition. So
/// a game says that wherever it is copied.
fn pbn_record(origin: &Origin, chosen_by: &BTreeMap<String, String>) -> (String, String) {
    /// A line has at most 255 bytes, and these leave room for what stands around them.
    const WIDTH: usize = 200;
    let mut heading = "% PBN 2.1\r\n% EXPORT\r\n".to_owned();
    let Origin::Random { seed, cases } = origin else { return (heading, String::new()) };
    let options = format!("--seed {seed} {}", report::flags(chosen_by));
    let options = options
        .trim_end()
        .replace(|letter| !matches!(letter, ' '..='~') || "\"\\".contains(letter), "?");
    let command = format!("{GENERATOR}{options}");
    for start in (0..command.len()).step_by(WIDTH) {
        heading += &format!("% {:.WIDTH$}\r\n", &command[start..]);
    }
    let tag = match command.len() {
        _ if chosen_by.is_empty() => String::new(),
        ..=WIDTH => format!("[Generator \"{command}\"]\r\n"),
        _ => format!("[Generator \"{command:.WIDTH$}...\"]\r\n"),
    };
    // Only the first shard has the heading, so that shards can be joined end to end.
    (if cases.start == 0 { heading } else { String::new() }, tag)
}

/// The export format has these fifteen tags first, in this order, and ends its lines with CRLF.
#[inline(always)]
fn pbn(board: u64, deal: &Deal, more_tags: &[u8], row: &mut Cursor<'_>) {
    row.write(b"[Event \"?\"]\r\n[Site \"?\"]\r\n[Date \"????.??.??\"]\r\n[Board \"");
    row.number(board);
    row.write(b"\"]\r\n[West \"?\"]\r\n[North \"?\"]\r\n[East \"?\"]\r\n[South \"?\"]\r\n");
    row.write(b"[Dealer \"N\"]\r\n[Vulnerable \"None\"]\r\n[Deal \"N:");
    dotted_deal(deal, row);
    row.write(
        b"\"]\r\n[Scoring \"?\"]\r\n[Declarer \"?\"]\r\n[Contract \"?\"]\r\n[Result \"?\"]\r\n",
    );
    if !more_tags.is_empty() {
        row.write(more_tags);
    }
    row.write(b"\r\n");
}

/// The hands start with South, and the 3 says that North deals. Some readers find a board only
/// by its players' names.
#[inline(always)]
fn lin(board: u64, deal: &Deal, row: &mut Cursor<'_>) {
    row.write(b"qx|o");
    row.number(board);
    row.write(b"|pn|South,West,North,East|md|3");
    for seat in [Seat::South, Seat::West, Seat::North, Seat::East] {
        for suit in Suit::ALL {
            row.write(&[Suit::LETTERS[suit as usize]]);
            row.paste(ranks(deal[seat], suit));
        }
        row.write(b",");
    }
    row.back_up();
    row.write(b"|rh||ah|Board ");
    row.number(board);
    row.write(b"|sv|o|pg||\n");
}
