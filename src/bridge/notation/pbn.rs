//! Portable Bridge Notation 2.1, in its import and export forms.
//!
//! Of a game, only the tags `Board`, `Dealer` and `Deal` are read. It ends at an empty line, or
//! where one of those comes again.

use std::ops::{ControlFlow, Range};

use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::{
    HandError,
    board::{self, Board, Result},
    records::{Syntax, TAIL, is_stray},
};
use crate::{
    SimdLevel,
    bridge::Seat,
    bulk::{Flaw, GroupName},
    simd::{Marks, Positions},
};

/// Whether a file's data starts like PBN: with a tag, a `{` comment or the version line.
pub(super) fn starts(text: &[u8]) -> bool {
    match text.trim_ascii_start() {
        // Only this line may decide, as the next may not have arrived.
        [b'[', tag @ ..] => {
            let end = memchr::memchr2(b'\n', b'\r', tag);
            let line = &tag[..end.unwrap_or(tag.len())];
            name(line).is_some_and(|(_, rest)| {
                rest.starts_with(b"\"") || rest.is_empty() && end.is_some()
            })
        }
        text => text.starts_with(b"{") && !text.starts_with(b"{\"") || text.starts_with(b"% PBN"),
    }
}

/// Whether a line above the first tag is one that PBN passes over.
pub(super) fn is_remark(line: &[u8]) -> bool {
    (line.starts_with(b"%") || line.starts_with(b";")) && super::general::count_cards(line) < 3
}

const BOARD: usize = 0;
const DEALER: usize = 1;
const DEAL: usize = 2;
const NAMES: [&[u8]; 3] = [b"board", b"dealer", b"deal"];

/// The values that reach from one game to later ones.
#[derive(Clone, Default)]
pub(super) struct Pbn {
    /// Each tag's last value, which `#` repeats, and whether `##` made it hold for later games.
    earlier: [Option<(Vec<u8>, bool)>; 3],
    /// The tags of a game that has had an empty line but no deal yet.
    waiting: [Option<Vec<u8>>; 3],
}

/// A game's tags.
#[derive(Clone, Default)]
pub(super) struct Game<'t> {
    values: [Option<&'t [u8]>; 3],
    /// Where the deal is written, or the `#` that stands for it.
    span: Range<usize>,
    fault: Option<HandError>,
}

impl Syntax for Pbn {
    type Record<'t> = Game<'t>;

    fn scan<'t>(
        &'t self,
        text: &'t [u8],
        is_all: bool,
        visit: impl FnMut(usize, Option<Game<'t>>) -> ControlFlow<()>,
    ) -> Self {
        let earlier = self
            .earlier
            .each_ref()
            .map(|value| value.as_ref().map(|(value, holds)| (value.as_slice(), *holds)));
        let game =
            Game { values: self.waiting.each_ref().map(Option::as_deref), ..Game::default() };
        let mut scanner = Scanner {
            text,
            visit,
            at_last_end: (earlier, game.values),
            earlier,
            game,
            is_waiting: true,
        };
        let _stopped_or_not = scanner.run(is_all);
        let (earlier, waiting) = scanner.at_last_end;
        Self {
            earlier: earlier.map(|value| value.map(|(value, holds)| (value.to_vec(), holds))),
            waiting: waiting.map(|value| value.map(<[u8]>::to_vec)),
        }
    }

    fn late_start(text: &[u8]) -> Option<usize> {
        let early = text.len().checked_sub(TAIL)?;
        let after_blank =
            |blank: &[u8]| Some(early + memchr::memmem::find(&text[early..], blank)? + blank.len());
        let start = after_blank(b"\n\n").or_else(|| after_blank(b"\n\r\n"))?;
        // A `}` closes whatever comment was open.
        memchr::memrchr2(b'{', b'}', &text[..start])
            .is_none_or(|brace| text[brace] == b'}')
            .then_some(start)
    }

    fn is_complete(&self) -> bool {
        self.earlier.iter().all(Option::is_some)
    }

    fn boards(
        simd: SimdLevel,
        _: &[u8],
        game: &Game<'_>,
        mut visit: impl FnMut(Result<Board>, Range<usize>),
    ) {
        let here = |cause| Flaw::new(game.span.clone(), cause);
        let board = || {
            game.fault.map_or(Ok(()), |fault| Err(here(fault)))?;
            let deal = game.values[DEAL].unwrap_or_default();
            let is_in_place = deal.len() == game.span.len();
            let (first, hands) = board::dotted_deal(simd, deal).map_err(|flaw| {
                if is_in_place { flaw.shifted(game.span.start) } else { here(flaw.cause) }
            })?;
            first.ok_or_else(|| here(HandError::NoFirstSeat))?;
            let dealer = game.values[DEALER]
                .and_then(|dealer| Seat::from_letter(*dealer.trim_ascii().first()?));
            let name = match game.values[BOARD] {
                Some(label) if label.contains(&b'\\') => board::name(&unescaped(label)),
                Some(label) => board::name(label),
                None => Ok(GroupName::None),
            };
            Ok(Board { hands, dealer, name: name.map_err(here)? })
        };
        visit(board(), game.span.clone());
    }
}

/// Comments, the tags that may be ours, and the ends of lines that no tag follows.
impl Marks for Pbn {
    #[inline(always)]
    fn wanted<S: Simd>(bytes: u8x64<S>, next: u8x64<S>) -> mask8x64<S> {
        let may_be_ours = ((next | 0x20) - b'b').simd_le(b'e' - b'b') | next.simd_le(b' ');
        let ends_line = bytes.simd_eq(b'\n') | bytes.simd_eq(b'\r') & next.simd_ne(b'\n');
        bytes.simd_eq(b'{')
            | bytes.simd_eq(b';')
            | bytes.simd_eq(b'[') & may_be_ours
            | ends_line & next.simd_ne(b'[')
    }
}

type Earlier<'t> = [Option<(&'t [u8], bool)>; 3];

struct Scanner<'t, V> {
    text: &'t [u8],
    visit: V,
    earlier: Earlier<'t>,
    game: Game<'t>,
    /// Whether the game's tags all come before an empty line.
    is_waiting: bool,
    at_last_end: (Earlier<'t>, [Option<&'t [u8]>; 3]),
}

impl<'t, V: FnMut(usize, Option<Game<'t>>) -> ControlFlow<()>> Scanner<'t, V> {
    fn run(&mut self, is_all: bool) -> ControlFlow<()> {
        let text = self.text;
        let is_line_end = |at: usize| matches!(text[at], b'\n' | b'\r');
        let line_end = |at: usize| {
            memchr::memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |len| at + len)
        };
        let mut marks = Positions::<Pbn>::new(text);
        // The last place that is known to lie outside a string.
        let mut outside = 0;
        let mut new_line = Some(0);
        loop {
            if let Some(start) = new_line.take() {
                match text[start..]
                    .iter()
                    .position(|byte| !b" \t".contains(byte))
                    .map(|len| (start + len, &text[start + len..]))
                {
                    Some((at, [b'\r', b'\n', ..])) => self.end_game(at + 2)?,
                    Some((at, [b'\r' | b'\n', ..])) => self.end_game(at + 1)?,
                    Some((at, [b'%', ..])) if at == start => marks.skip_to(line_end(at)),
                    Some((at, [first, ..])) if first.is_ascii_alphanumeric() || *first == b'.' => {
                        let end = line_end(at);
                        if (is_all || end < text.len()) && is_stray(&text[at..end]) {
                            self.fault(at..end, HandError::StrayCards)?;
                            marks.skip_to(end);
                        }
                    }
                    _ => {}
                }
            }
            let Some(at) = marks.next() else { break };
            if is_line_end(at) {
                new_line = Some(at + 1);
                continue;
            }
            if at > 0 && !is_line_end(at - 1) {
                let line = memchr::memrchr2(b'\n', b'\r', &text[outside..at])
                    .map_or(outside, |end| outside + end + 1);
                if let Some(end) = string_end(text, line, at) {
                    outside = end;
                    marks.skip_to(end);
                    continue;
                }
            }
            outside = at;
            match text[at] {
                b'[' => self.tag(at, is_all)?,
                b';' => marks.skip_to(line_end(at)),
                _ => match memchr::memchr(b'}', &text[at..]) {
                    Some(len) => {
                        outside = at + len;
                        marks.skip_to(outside);
                    }
                    None if is_all => return self.fault(at..text.len(), HandError::OpenComment),
                    None => return ControlFlow::Continue(()),
                },
            }
        }
        if is_all { self.end_game(text.len()) } else { ControlFlow::Continue(()) }
    }

    #[inline(always)]
    fn tag(&mut self, at: usize, is_all: bool) -> ControlFlow<()> {
        let rest = &self.text[at + 1..];
        let (tag, rest) = match rest {
            [b'B', b'o', b'a', b'r', b'd', b' ', b'"', ..] => (BOARD, &rest[6..]),
            [b'D', b'e', b'a', b'l', b'e', b'r', b' ', b'"', ..] => (DEALER, &rest[7..]),
            [b'D', b'e', b'a', b'l', b' ', b'"', ..] => (DEAL, &rest[5..]),
            [b'D', b'a', ..] | [b'D', b'e', b'c', ..] | [b'E', b'a', ..] | [b'C', ..] => {
                return ControlFlow::Continue(());
            }
            [b'E', b'v', ..] if self.game.values == [None; 3] => return ControlFlow::Continue(()),
            // The other ways to write a tag. A name that the text ends in may start a longer one.
            _ => {
                let Some((name, rest)) = name(rest).filter(|(_, rest)| is_all || !rest.is_empty())
                else {
                    return ControlFlow::Continue(());
                };
                if self.is_waiting && name.eq_ignore_ascii_case(b"event") {
                    self.game = Game::default();
                }
                let Some(tag) = NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))
                else {
                    return ControlFlow::Continue(());
                };
                (tag, rest)
            }
        };
        if self.game.values[tag].is_some() {
            self.end_game(at)?;
            self.game = Game::default();
            self.at_last_end.1 = self.game.values;
        }
        self.is_waiting = false;

        let start = self.text.len() - rest.len() + 1;
        let Some(written) =
            rest.strip_prefix(b"\"").and_then(|rest| Some(&rest[..closing_quote(rest).ok()?]))
        else {
            if tag == DEAL {
                (self.game.values[DEAL], self.game.span, self.game.fault) =
                    (Some(rest), at..start - 1, Some(HandError::Malformed));
            }
            return ControlFlow::Continue(());
        };
        match written {
            b"#" => {}
            [b'#', b'#', value @ ..] => self.earlier[tag] = Some((value, tag != DEAL)),
            value => self.earlier[tag] = Some((value, false)),
        }
        self.game.values[tag] = Some(self.earlier[tag].map_or(&[], |(value, _)| value));
        if tag == DEAL {
            self.game.span = start..start + written.len();
            self.game.fault = self.earlier[DEAL].is_none().then_some(HandError::NothingToRepeat);
        }
        ControlFlow::Continue(())
    }

    /// Ends the game at hand, and makes a bad one of `span`.
    fn fault(&mut self, span: Range<usize>, fault: HandError) -> ControlFlow<()> {
        self.end_game(span.start)?;
        (self.visit)(span.end, Some(Game { span, fault: Some(fault), ..Game::default() }))
    }

    #[inline(always)]
    fn end_game(&mut self, end: usize) -> ControlFlow<()> {
        let mut game = self.game.values[DEAL].is_some().then(|| std::mem::take(&mut self.game));
        if let Some(game) = &mut game {
            for (value, earlier) in game.values.iter_mut().zip(self.earlier) {
                *value = value.or(earlier.filter(|&(_, holds)| holds).map(|(value, _)| value));
            }
        }
        (self.is_waiting, self.at_last_end) = (true, (self.earlier, self.game.values));
        let is_known = |game: &Game<'_>| {
            game.fault.is_some()
                || !matches!(game.values[DEAL].unwrap_or_default().trim_ascii(), b"" | b"?" | b"-")
        };
        (self.visit)(end, game.filter(is_known))
    }
}

/// A tag's name, and what follows the space after it.
#[inline(always)]
fn name(tag: &[u8]) -> Option<(&[u8], &[u8])> {
    let tag = tag.trim_ascii_start();
    let (name, rest) = tag.split_at(
        tag.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count(),
    );
    (!name.is_empty()).then_some((name, rest.trim_ascii_start()))
}

/// Where the string that `at` lies in ends, if it lies in one. `outside` lies in none.
fn string_end(text: &[u8], mut outside: usize, at: usize) -> Option<usize> {
    while outside <= at {
        let start = outside + memchr::memchr(b'"', &text[outside..at])? + 1;
        outside = start
            + closing_quote(&text[start..]).map_or_else(|line_end| line_end, |quote| quote + 1);
    }
    Some(outside)
}

/// The place of the quote that ends a string; or else of the end of the line, which none passes.
#[inline(always)]
fn closing_quote(string: &[u8]) -> std::result::Result<usize, usize> {
    if let [b'0'..=b'Z', b'"', ..] = string {
        return Ok(1);
    }
    let is_escaped =
        |at: usize| string[..at].iter().rev().take_while(|&&byte| byte == b'\\').count() % 2 == 1;
    match memchr::memchr3_iter(b'"', b'\n', b'\r', string)
        .find(|&at| string[at] != b'"' || !is_escaped(at))
    {
        Some(at) if string[at] == b'"' => Ok(at),
        line_end => Err(line_end.unwrap_or(string.len())),
    }
}

fn unescaped(string: &[u8]) -> Vec<u8> {
    let mut bytes = string.iter().copied().peekable();
    std::iter::from_fn(|| {
        bytes.next().map(|byte| {
            bytes.next_if(|next| byte == b'\\' && b"\\\"".contains(next)).unwrap_or(byte)
        })
    })
    .collect()
}
