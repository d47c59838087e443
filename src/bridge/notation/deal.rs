//! Deals on one line, as PBN's `Deal` tag and other programs write them.
//!
//! | From | Line |
//! |---|---|
//! | PBN, handmill, redeal | `N:` or no seat, and four hands clockwise |
//! | `dealer` | `n HAND e HAND s HAND w HAND` |
//! | BEN | the dealer, the vulnerability, four hands from North, and perhaps the calls |
//! | GIB | four hands from West, and `:` with twenty counts of tricks |
//! | Deal | four hands from North with `\|` between them, and perhaps their tricks |

use std::ops::Range;

use super::{
    error::{HandError, Result},
    fast::{self, Dividers, scan},
    hand::{self, four},
    stray,
};
use crate::{
    SimdLevel,
    bridge::{Bid, Board, Seat, Vulnerability, board::KnownHands},
    bulk::{Spanned, source::text},
};

/// The deal on a line, unless the line is not meant as one.
#[inline(always)]
pub(super) fn parse(simd: SimdLevel, line: &[u8]) -> Option<Result<Board>> {
    if let Some(hands) = plain_printout(simd, line.trim_ascii_end()) {
        return Some(Ok(hands.into()));
    }
    let (first, start) = first_seat(line);
    let from = first.unwrap_or(Seat::North);
    let Some(hands) = plain(simd, &line[start..], from, b" ", fast::DOTS) else {
        return general(line);
    };
    // As in PBN, the first hand is assumed to be the dealer's.
    Some(Ok(Board { dealer: Some(from), ..hands.into() }))
}

fn general(line: &[u8]) -> Option<Result<Board>> {
    let is_short = line.iter().filter(|&&byte| byte != b' ').count() < 2 * fast::PLAIN_HAND;
    if is_short && memchr::memchr2(b'.', b'|', line).is_none() {
        return None;
    }
    let all = text::all_words(line);
    if memchr::memchr_iter(b'|', &line[all.clone()]).nth(2).is_some() {
        return Some(with_bars(line));
    }
    let words = || text::words(line).map(|word| &line[word]);
    let is_dotted = |word: &[u8]| word.iter().filter(|&&byte| byte == b'.').count() >= 3;
    let has_more = || words().nth(1).is_some() || line[all.clone()].contains(&b':');
    let is_meant = words().take(8).any(is_dotted) && has_more()
        || words().filter(|word| word.len() >= fast::PLAIN_HAND).count() > 1
            && hand::parse(line).is_err();
    if !is_meant {
        return None;
    }
    if before_tricks(&line[..all.end]).is_some() {
        return Some(gib(line));
    }
    let mut words = text::words(line);
    if let Some(board) =
        ben_heading(line, &mut words).filter(|_| !is_seat(line, words.clone().next()))
    {
        let hands = clockwise(line, words.by_ref().take(4), Seat::North, &scan::DOTTED);
        let extra = words.find(|word| !is_call(&line[word.clone()]));
        let extra = extra.map_or(Ok(()), |word| Err(Spanned::new(word, HandError::NotFourHands)));
        return Some(hands.and_then(|hands| extra.map(|()| Board { hands, ..board })));
    }
    let has_seats = text::words(line).filter(|word| seat_before(&line[word.clone()]).is_some());
    if has_seats.count() > 1 || is_seat(line, text::words(line).next()) {
        return Some(with_seats(line).map(Board::from));
    }
    let deal = from_first_seat(line);
    Some(deal.map(|(first, hands)| Board { dealer: first.or(Some(Seat::North)), ..hands.into() }))
}

/// The seat in `N:`, if the text starts so, and where the hands start.
#[inline(always)]
fn first_seat(text: &[u8]) -> (Option<Seat>, usize) {
    let start = text::first_word(text).unwrap_or(0);
    match text[start..] {
        [letter, b':', ..] if Seat::from_letter(letter).is_some() => {
            (Seat::from_letter(letter), start + 2)
        }
        _ => (None, start),
    }
}

/// Reads the value of PBN's `Deal` tag.
#[inline(always)]
pub(super) fn pbn(simd: SimdLevel, value: &[u8]) -> Result<KnownHands> {
    let (Some(first), start) = first_seat(value) else {
        return Err(Spanned::new(text::all_words(value), HandError::NoFirstSeat));
    };
    if let Some(hands) = plain(simd, &value[start..], first, b" ", fast::DOTS) {
        return Ok(hands);
    }
    from_first_seat(value).map(|(_, hands)| hands).map_err(|error| {
        match is_end_position(&value[start..]) {
            true => Spanned::new(text::all_words(value), HandError::EndPosition),
            false => error,
        }
    })
}

#[cold]
fn is_end_position(hands: &[u8]) -> bool {
    let add = |all: u64, word: Range<usize>| {
        let cards = if is_unknown(&hands[word.clone()]) {
            Default::default()
        } else {
            hand::cards(&hands[word]).ok()?
        };
        (cards.len() < crate::bridge::Hand::LEN && cards.0 & all == 0).then_some(all | cards.0)
    };
    four(text::words(hands)).and_then(|words| words.into_iter().try_fold(0, add)).is_some()
}

fn from_first_seat(text: &[u8]) -> Result<(Option<Seat>, KnownHands)> {
    let (first, start) = first_seat(text);
    if let [_, b':', ..] = text[start..] {
        return Err(Spanned::new(start..start + 2, HandError::NoFirstSeat));
    }
    let words = text::words(&text[start..]).map(|word| start + word.start..start + word.end);
    Ok((first, clockwise(text, words, first.unwrap_or(Seat::North), &scan::DOTTED)?))
}

/// Reads a line of GIB's, whose tricks may be missing.
pub(super) fn gib(line: &[u8]) -> Result<Board> {
    let line = &line[..text::all_words(line).end];
    let hands = before_tricks(line).unwrap_or(line);
    clockwise(line, text::words(hands), Seat::West, &scan::DOTTED).map(Board::from)
}

fn before_tricks(line: &[u8]) -> Option<&[u8]> {
    let (hands, tricks) = line.split_last_chunk::<20>()?;
    let are_tricks = tricks.iter().all(|&byte| byte.is_ascii_hexdigit() || byte == b'-');
    hands.trim_ascii_end().strip_suffix(b":").filter(|_| are_tricks)
}

fn with_bars(line: &[u8]) -> Result<Board> {
    let ends = memchr::memchr_iter(b'|', line).chain([line.len()]);
    let parts = ends.scan(0, |start, end| Some(std::mem::replace(start, end + 1)..end));
    let are_tricks = |part: Range<usize>| {
        let mut counts = text::words(&line[part]);
        counts.all(|count| count.len() <= 2)
    };
    let hands =
        parts.clone().enumerate().filter(|(index, part)| *index < 4 || !are_tricks(part.clone()));
    clockwise(line, hands.map(|(_, part)| part), Seat::North, &scan::DOTTED).map(Board::from)
}

/// Takes the dealer and the vulnerability off the words of a line of BEN's.
fn ben_heading(line: &[u8], words: &mut impl Iterator<Item = Range<usize>>) -> Option<Board> {
    let dealer = Some(Seat::named(&line[words.next()?])?);
    let vulnerable = Some(Vulnerability::named(&line[words.next()?])?);
    Some(Board { dealer, vulnerable, ..Board::default() })
}

/// The dealer and the vulnerability in `N None 1S P ...`, which BEN writes below a deal.
pub(super) fn ben_auction(line: &[u8]) -> Option<Board> {
    let mut words = text::words(line);
    ben_heading(line, &mut words).filter(|_| words.all(|word| is_call(&line[word])))
}

fn is_call(word: &[u8]) -> bool {
    let word = String::from_utf8_lossy(word).to_lowercase();
    matches!(&*word, "p" | "x" | "xx" | "pad_start") || word.parse::<Bid>().is_ok()
}

fn is_seat(line: &[u8], word: Option<Range<usize>>) -> bool {
    word.is_some_and(|word| Seat::named(&line[word]).is_some())
}

/// The seat in `n`, `North:` or `N:HAND`, and the bytes that it takes.
fn seat_before(word: &[u8]) -> Option<(Seat, usize)> {
    match word.iter().take("North:".len()).position(|&byte| byte == b':') {
        Some(colon) => Some((Seat::named(&word[..colon])?, colon + 1)),
        None => Some((Seat::named(word)?, word.len())),
    }
}

/// Reads hands that each follow their seat. They may stand on several lines.
pub(super) fn with_seats(text: &[u8]) -> Result<KnownHands> {
    let (mut hands, mut seats) = (KnownHands::default(), 0u8);
    let unclear = || Spanned::new(text::all_words(text), HandError::UnclearSeats);
    let mut words = text::words(text);
    while let Some(word) = words.next() {
        // `dealer` can print a value after a deal.
        if seats == 0b1111 && stray::is_number(&text[word.start..]) {
            break;
        }
        let (seat, len) = seat_before(&text[word.clone()]).ok_or_else(unclear)?;
        let hand = Some(word.start + len..word.end).filter(|rest| !rest.is_empty());
        add(
            &mut hands,
            seat,
            text,
            hand.or_else(|| words.next()).ok_or_else(unclear)?,
            &scan::DOTTED,
        )?;
        seats |= 1 << seat as u8;
    }
    if seats == 0b1111 { Ok(hands.completed()) } else { Err(unclear()) }
}

/// Reads exactly four hands, which are `likely` to have that spelling.
pub(super) fn clockwise(
    text: &[u8],
    spans: impl Iterator<Item = Range<usize>>,
    first: Seat,
    likely: &scan::Spelling,
) -> Result<KnownHands> {
    let spans =
        four(spans).ok_or_else(|| Spanned::new(text::all_words(text), HandError::NotFourHands))?;
    let mut hands = KnownHands::default();
    for (seat, span) in first.clockwise().into_iter().zip(spans) {
        add(&mut hands, seat, text, span, likely)?;
    }
    Ok(hands.completed())
}

/// Gives `seat` the hand at `span` of `text`, unless the text marks it as unknown.
#[inline(always)]
pub(super) fn add(
    hands: &mut KnownHands,
    seat: Seat,
    text: &[u8],
    span: Range<usize>,
    likely: &scan::Spelling,
) -> Result<()> {
    let written = &text[span.clone()];
    let hand = match likely.whole(written).or_else(|| scan::SUITS_FIRST.whole(written)) {
        Some(hand) => hand,
        None if is_unknown(written) => return Ok(()),
        None => hand::parse(written).map_err(|error| error.shifted(span.start))?,
    };
    hands.add(seat, hand).map_err(|cause| Spanned::new(span, cause))
}

fn is_unknown(hand: &[u8]) -> bool {
    hand.iter().all(|byte| b"-.SHDCshdc ".contains(byte))
}

/// The fast path: four hands from `first` on, with `between` them, and nothing more than ranks and
/// `dividers` within them.
#[inline(always)]
pub(super) fn plain(
    simd: SimdLevel,
    text: &[u8],
    first: Seat,
    between: &[u8],
    dividers: &Dividers,
) -> Option<KnownHands> {
    let stride = fast::PLAIN_HAND + between.len();
    if text.len() != 4 * stride - between.len()
        || !(1..4).all(|hand| text[..hand * stride].ends_with(between))
    {
        return None;
    }
    KnownHands::whole_deal(fast::four_hands(simd, text, stride, dividers, first)?)
}

/// The fast path for `n HAND e HAND s HAND w HAND`, on one line or four.
#[inline(always)]
pub(super) fn plain_printout(simd: SimdLevel, text: &[u8]) -> Option<KnownHands> {
    const STRIDE: usize = fast::PLAIN_HAND + " e ".len();
    let hands =
        text.strip_prefix(b"n ").filter(|hands| hands.len() == 3 * STRIDE + fast::PLAIN_HAND)?;
    let has_seat = |(hand, seat): (usize, &u8)| matches!(hands[..hand * STRIDE], [.., b' ' | b'\n', letter, b' '] if letter == *seat);
    let hands = Some(hands).filter(|_| (1..).zip(b"esw").all(has_seat))?;
    KnownHands::whole_deal(fast::four_hands(simd, hands, STRIDE, fast::DOTS, Seat::North)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_paths_for_deals_agree_with_the_general_reader() {
        let clockwise = b"W:.AQJ85.986.JT973 A8643.97642.Q.Q8 KT9.K3.K75.AK652 QJ752.T.AJT432.4";
        let printout =
            b"n .AQJ85.986.JT973 e A8643.97642.Q.Q8 s KT9.K3.K75.AK652 w QJ752.T.AJT432.4";
        let scalar = SimdLevel::at_most("scalar").unwrap();
        for level in SimdLevel::supported().skip(1) {
            assert!(plain(level, &clockwise[2..], Seat::West, b" ", fast::DOTS).is_some());
            assert!(plain_printout(level, printout).is_some());
            for deal in [&clockwise[..], printout] {
                for (at, byte) in
                    (0..deal.len()).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte)))
                {
                    let mut changed = deal.to_vec();
                    changed[at] = byte;
                    assert_eq!(parse(level, &changed), general(&changed));
                    assert_eq!(pbn(level, &changed), pbn(scalar, &changed));
                }
            }
        }
    }
}
