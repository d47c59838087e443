//! Finds the games in PBN text, passing over comments and strings.

use std::ops::{ControlFlow, Range};

use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::{
    Game, Pbn,
    tag::{ByTag, Earlier, Tag},
};
use crate::{
    bridge::{HandError, notation::records::is_stray},
    simd::{Marks, Positions},
};

/// [Scans](super::Syntax::scan) `text`, which starts in `state`.
#[inline(always)]
pub(super) fn scan<'t>(
    state: &'t Pbn,
    text: &'t [u8],
    is_all: bool,
    visit: impl FnMut(usize, Option<Game<'t>>) -> ControlFlow<()>,
) -> Pbn {
    let earlier =
        state.earlier.map(|earlier| Earlier { value: &earlier.value[..], holds: earlier.holds });
    let game = Game { values: state.waiting.map(Vec::as_slice), ..Game::default() };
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
    Pbn {
        earlier: earlier
            .map(|earlier| Earlier { value: earlier.value.to_vec(), holds: earlier.holds }),
        waiting: waiting.map(|value| value.to_vec()),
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

struct Scanner<'t, V> {
    text: &'t [u8],
    visit: V,
    earlier: ByTag<Earlier<&'t [u8]>>,
    game: Game<'t>,
    /// Whether the game's tags all come before an empty line.
    is_waiting: bool,
    at_last_end: (ByTag<Earlier<&'t [u8]>>, ByTag<&'t [u8]>),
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
                        // Only the whole line tells whether it strays.
                        if !is_all && end == text.len() {
                            break;
                        }
                        if is_stray(&text[at..end]) {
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
            [b'B', b'o', b'a', b'r', b'd', b' ', b'"', ..] => (Tag::Board, &rest[6..]),
            [b'D', b'e', b'a', b'l', b'e', b'r', b' ', b'"', ..] => (Tag::Dealer, &rest[7..]),
            [b'D', b'e', b'a', b'l', b' ', b'"', ..] => (Tag::Deal, &rest[5..]),
            [b'D', b'a', ..] | [b'D', b'e', b'c', ..] | [b'E', b'a', ..] | [b'C', ..] => {
                return ControlFlow::Continue(());
            }
            [b'E', b'v', ..] if self.game.values.0 == [None; 3] => return ControlFlow::Continue(()),
            // The other ways to write a tag. A name that the text ends in may start a longer one.
            _ => {
                let Some((name, rest)) = name(rest).filter(|(_, rest)| is_all || !rest.is_empty())
                else {
                    return ControlFlow::Continue(());
                };
                if self.is_waiting && name.eq_ignore_ascii_case(b"event") {
                    self.game = Game::default();
                }
                let Some(tag) = Tag::named(name) else {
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
            if tag == Tag::Deal {
                (self.game.values[Tag::Deal], self.game.span, self.game.fault) =
                    (Some(rest), at..start - 1, Some(HandError::Malformed));
            }
            return ControlFlow::Continue(());
        };
        match written {
            b"#" => {}
            [b'#', b'#', value @ ..] => {
                self.earlier[tag] = Some(Earlier { value, holds: tag != Tag::Deal })
            }
            value => self.earlier[tag] = Some(Earlier { value, holds: false }),
        }
        self.game.values[tag] = Some(self.earlier[tag].map_or(&[], |earlier| earlier.value));
        if tag == Tag::Deal {
            self.game.span = start..start + written.len();
            self.game.fault =
                self.earlier[Tag::Deal].is_none().then_some(HandError::NothingToRepeat);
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
        let mut game =
            self.game.values[Tag::Deal].is_some().then(|| std::mem::take(&mut self.game));
        if let Some(game) = &mut game {
            for (value, earlier) in game.values.0.iter_mut().zip(self.earlier.0) {
                *value =
                    value.or(earlier.filter(|earlier| earlier.holds).map(|earlier| earlier.value));
            }
        }
        (self.is_waiting, self.at_last_end) = (true, (self.earlier, self.game.values));
        let is_known = |game: &Game<'_>| {
            game.fault.is_some()
                || !matches!(
                    game.values[Tag::Deal].unwrap_or_default().trim_ascii(),
                    b"" | b"?" | b"-"
                )
        };
        (self.visit)(end, game.filter(is_known))
    }
}

/// A tag's name, and what follows the space after it.
#[inline(always)]
pub(super) fn name(tag: &[u8]) -> Option<(&[u8], &[u8])> {
    let tag = after_space(tag);
    let (name, rest) = tag.split_at(
        tag.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count(),
    );
    (!name.is_empty()).then_some((name, after_space(rest)))
}

/// The space within a tag may go on to the next line, but not past an empty one: that ends a game.
fn after_space(text: &[u8]) -> &[u8] {
    let indent = |text: &[u8]| text.iter().take_while(|byte| b" \t".contains(byte)).count();
    match &text[indent(text)..] {
        [b'\r', b'\n', line @ ..] | [b'\r' | b'\n', line @ ..] => &line[indent(line)..],
        rest => rest,
    }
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
