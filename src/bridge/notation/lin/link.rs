//! Links to Bridge Base Online's handviewer. One has LIN in its parameter `lin`, or else the hands
//! in `n`, `e`, `s` and `w`, the dealer in `d`, the vulnerability in `v` and the board in `b`.

use std::ops::Range;

use crate::{
    bridge::{
        Board, Label, Seat,
        board::KnownHands,
        notation::{deal, details, error::HandError, fast::scan},
    },
    bulk::source::text,
};

const VIEWER: &[u8] = b"handviewer.htm";

/// Where the first link to the handviewer in `text` starts.
pub(super) fn find_viewer(text: &[u8]) -> Option<usize> {
    text::find_any_case(text, VIEWER).map(|at| start(text, at))
}

/// Where the first link to anything starts.
pub(super) fn find(text: &[u8]) -> Option<usize> {
    let is_in_link = |&at: &usize| {
        let around =
            |before: usize, word| text::starts_any_case(&text[at.saturating_sub(before)..], word);
        around(0, b"://") || around(3, b"www.") || around("handviewer".len(), VIEWER)
    };
    memchr::memchr2_iter(b'.', b':', text).find(is_in_link).map(|at| start(text, at))
}

/// The start of the link whose scheme, host or path holds `at`.
fn start(text: &[u8], at: usize) -> usize {
    let is_in_address = |byte: &&u8| byte.is_ascii_alphanumeric() || b"./:_~-".contains(byte);
    let start = at - text[..at].iter().rev().take_while(is_in_address).count();
    start + text::find_any_case(&text[start..at], b"http").unwrap_or(0)
}

/// Where the links in a line are.
pub(super) fn all(line: &[u8]) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + find(&line[end..])?;
        end = start + len(&line[start..]).max(1);
        Some(start..end)
    })
}

/// The length of the link that `text` starts with.
fn len(text: &[u8]) -> usize {
    let ends_address = |byte: &u8| matches!(byte, b'?' | b' ' | b'"' | b'<' | b'>' | b'#' | b'\t');
    let query = text.iter().position(ends_address).unwrap_or(text.len());
    if text.get(query) != Some(&b'?') {
        return query;
    }
    let text = &text[..query + find_viewer(&text[query..]).unwrap_or(text.len() - query)];
    let text = &text[..memchr::memchr3(b'"', b'<', b'>', text).unwrap_or(text.len())];
    let text = &text[..memchr::memchr2(b'#', b'\t', text).unwrap_or(text.len())];
    let mut len = memchr::memchr(b' ', text).unwrap_or(text.len());
    // LIN that is pasted in unescaped has spaces, and runs to its last bar.
    if text::find_any_case(&text[..len], b"lin=").is_some() {
        let is_bar = |&end: &usize| {
            text[end - 1] == b'|' || text::starts_any_case(&text[end.saturating_sub(3)..], b"%7c")
        };
        len = (len + 1..=text.len()).rfind(is_bar).unwrap_or(len);
    }
    // Prose puts these after a link.
    text[..len].iter().rposition(|byte| !b".,;:!?)]'".contains(byte)).map_or(len, |last| last + 1)
}

/// What a link holds.
pub(super) enum Contents {
    Lin(String),
    Board(Board),
}

pub(super) fn contents(link: &[u8]) -> Result<Contents, HandError> {
    let query = memchr::memchr(b'?', link).map_or(&[][..], |mark| &link[mark + 1..]);
    let parameters: Vec<_> = form_urlencoded::parse(query).collect();
    let get = |name: &str| {
        // In a web page, `&` is written `&amp;`.
        let is_named =
            |key: &str| key.rsplit(';').next().is_some_and(|key| key.eq_ignore_ascii_case(name));
        parameters.iter().find(|(key, _)| is_named(key)).map(|(_, value)| &**value)
    };
    if let Some(lin) = get("lin") {
        return Ok(Contents::Lin(lin.to_owned()));
    }
    // In a sheet, the next cell follows the last value.
    let get = |name| {
        get(name).unwrap_or_default().split([',', ';']).next().unwrap_or_default().as_bytes()
    };
    let mut hands = KnownHands::default();
    for (seat, hand) in Seat::ALL.into_iter().zip(["n", "e", "s", "w"].map(get)) {
        deal::add(&mut hands, seat, hand, 0..hand.len(), &scan::SUITS_FIRST)
            .map_err(|error| error.cause)?;
    }
    if hands.len() == 0 {
        return Err(HandError::UrlWithoutDeal);
    }
    Ok(Contents::Board(Board {
        dealer: details::seat(get("d"))?,
        vulnerable: details::vulnerability(get("v"))?,
        label: Label::read(get("b"))?,
        ..hands.completed().into()
    }))
}
