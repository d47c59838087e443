//! PBN text as the tokens that make up games. Comments, escaped lines, sections and the tags that
//! we don't read are checked and passed over.

use std::ops::Range;

use fearless_simd::{mask8x64, prelude::*, u8x64};

use super::tag::{self, Tag};
use crate::{
    bridge::notation::{error::HandError, stray},
    bulk::{
        Spanned,
        source::text::{self, BYTE_ORDER_MARK},
    },
    simd::{Marks, Positions},
};

pub(super) enum Token {
    /// A tag that starts at `start`, and where its value is between the quotes.
    Tag { tag: Tag, start: usize, value: Range<usize> },
    /// A game ends here: after an empty line, or before the first line of another file.
    GameEnd(usize),
    /// Text that PBN does not allow. The tokens go on at its end.
    Invalid(Spanned<HandError>),
}

pub(super) struct Tokens<'t> {
    text: &'t [u8],
    /// Whether `text` reaches the end of the input. If not, a token that may be incomplete is left
    /// out.
    at_eof: bool,
    at: usize,
    is_line_blank: bool,
    section: Section,
    breaks: Positions<'t, Breaks>,
}

/// Whether text other than tags and comments may stand here.
#[derive(Clone, Copy)]
enum Section {
    Closed,
    Open,
    /// It depends on the tag whose name starts at this byte offset.
    After(usize),
}

/// The LF that ends a line, and each sign of a line that is more than one plain tag: the byte before
/// a `[`, a `]` that ends no line, and a CR by itself.
#[derive(Clone, Copy)]
struct Breaks;

impl Marks for Breaks {
    #[inline(always)]
    fn wanted<S: Simd>(self, bytes: u8x64<S>, next: u8x64<S>) -> mask8x64<S> {
        let is_last = bytes.simd_eq(b']') & next.simd_ne(b'\r') | bytes.simd_eq(b'\r');
        bytes.simd_eq(b'\n') | next.simd_eq(b'[') | is_last & next.simd_ne(b'\n')
    }
}

/// Ends the tokens, as the text ends within one.
struct Unfinished;

type Step = Result<Option<Token>, Unfinished>;

pub(super) const VERSION_LINE: &[u8] = b"% PBN";

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        loop {
            let step = match *self.text.get(self.at)? {
                b'[' => self.plain_tag().unwrap_or_else(|| self.tag()),
                b'\n' | b'\r' => Ok(self.line_ending()),
                _ => self.other(),
            };
            if let Some(token) = step.ok()? {
                return Some(token);
            }
        }
    }
}

impl<'t> Tokens<'t> {
    pub(super) fn new(text: &'t [u8], at_eof: bool) -> Self {
        let text = if at_eof { text } else { text::whole_lines(text) };
        let breaks = Positions::new(Breaks, text);
        Self { text, at_eof, at: 0, is_line_blank: true, section: Section::Closed, breaks }
    }

    #[inline(always)]
    fn line_ending(&mut self) -> Option<Token> {
        // A program that turns LF into CRLF doubles the CR of the export format.
        self.at += match self.text[self.at..] {
            [b'\r', b'\n', ..] => 2,
            [b'\r', b'\r', b'\n', ..] => 3,
            _ => 1,
        };
        std::mem::replace(&mut self.is_line_blank, true).then(|| self.game_end(self.at))
    }

    fn game_end(&mut self, at: usize) -> Token {
        self.section = Section::Closed;
        Token::GameEnd(at)
    }

    /// The fast path: a tag that ends its line and has no bracket within. Its value runs to its last
    /// quote, as many programs don't escape theirs.
    #[inline(always)]
    fn plain_tag(&mut self) -> Option<Step> {
        let (text, start) = (self.text, self.at);
        let end = self.breaks.find(|&at| at >= start)?;
        let quote = match text[..=end] {
            [.., b'"', b']', b'\r', b'\n'] => end - 3,
            [.., b'"', b']', b'\n'] => end - 2,
            _ => return None,
        };
        let token = match Tag::at(&text[start + 1..]) {
            Some(tag) => {
                let value = start + 1 + tag.name().len() + " \"".len()..quote;
                if value.start > value.end || !matches!(text[..value.start], [.., b' ', b'"']) {
                    return None;
                }
                Some(Token::Tag { tag, start, value })
            }
            None if text[start + 1].is_ascii_alphabetic() => None,
            None => return None,
        };
        (self.at, self.is_line_blank, self.section) = (end + 1, true, Section::After(start + 1));
        Some(Ok(token))
    }

    /// The slow path: any tag, with optional whitespace or a line break between its parts.
    #[inline(never)]
    fn tag(&mut self) -> Step {
        let (text, start) = (self.text, self.at);
        let name = self.after_space(start + 1)?;
        let name = name..name + tag::name(&text[name..]).len();
        let known = Tag::at(&text[name.clone()]);
        let open = self.after_space(name.end)?;
        self.is_line_blank = false;
        self.section = Section::After(name.start);
        if text.get(open) == Some(&b'"') && !name.is_empty() {
            let line_end = text::line_end(text, open);
            let is_end =
                |at: usize| matches!(text[at..line_end].trim_ascii_start(), [] | [b']', ..]);
            let last_quote = || {
                let bracket = open + memchr::memchr2(b'[', b']', &text[open..line_end])?;
                Some(bracket - 1).filter(|&quote| quote > open && text[quote..].starts_with(b"\"]"))
            };
            let close =
                closing_quote(text, open).filter(|&close| is_end(close + 1)).or_else(last_quote);
            if let Some(close) = close {
                let bracket = self.after_space(close + 1)?;
                self.at = if text.get(bracket) == Some(&b']') { bracket + 1 } else { close + 1 };
                return Ok(known.map(|tag| Token::Tag { tag, start, value: open + 1..close }));
            }
        }
        let line = start..text::line_end(text, start);
        self.at = line.end;
        self.section = Section::Closed;
        // A malformed tag that we don't read is harmless, unless one that we do read follows on its
        // line.
        let later = memchr::memchr_iter(b'[', &text[start + 1..line.end])
            .filter_map(|at| Tag::at(&text[start + at + 2..]));
        let cause = if known.into_iter().chain(later).any(|tag| Tag::INHERITED.contains(&tag)) {
            HandError::Malformed
        } else if stray::holds_cards(&text[line.clone()]) {
            HandError::StrayCards
        } else if !text.get(name.start).is_some_and(u8::is_ascii_alphabetic) {
            HandError::NotPbn
        } else {
            return Ok(None);
        };
        Ok(Some(self.invalid(line, cause)))
    }

    /// The space within a tag does not go past an empty line: that ends a game.
    fn after_space(&self, at: usize) -> Result<usize, Unfinished> {
        let indented = |at: usize| at + tag::leading_blanks(&self.text[at..]);
        let mut at = indented(at);
        if self.text.get(at).copied().is_some_and(text::is_line_end) {
            at = indented(text::next_line(self.text, at));
        }
        if self.at_eof || at < self.text.len() { Ok(at) } else { Err(Unfinished) }
    }

    fn invalid(&mut self, span: Range<usize>, cause: HandError) -> Token {
        (self.at, self.section) = (span.end, Section::Closed);
        Token::Invalid(Spanned::new(span, cause))
    }

    /// Anything but a tag or a line ending.
    #[inline(never)]
    fn other(&mut self) -> Step {
        let (text, start) = (self.text, self.at);
        let rest = &text[start..];
        // 0x1a ends a DOS file.
        if b" \t\x0b\x0c\x1a".contains(&rest[0]) || rest.starts_with(BYTE_ORDER_MARK) {
            self.at += if rest[0].is_ascii() { 1 } else { BYTE_ORDER_MARK.len() };
            return Ok(None);
        }
        let starts_line = std::mem::replace(&mut self.is_line_blank, false);
        match rest[0] {
            b'{' => self.comment(),
            b'%' if rest.starts_with(VERSION_LINE) => {
                self.at = text::line_end(text, start);
                Ok(Some(self.game_end(start)))
            }
            b';' | b'%' if starts_line || rest[0] == b';' => {
                self.at = text::line_end(text, start);
                Ok(None)
            }
            _ => Ok(self.section_text()),
        }
    }

    /// A comment that holds a `Deal` tag and another `{` has lost its `}`. The tokens then go on
    /// with the game of that tag.
    fn comment(&mut self) -> Step {
        let (text, start) = (self.text, self.at);
        let (mut deal, mut has_another) = (None, false);
        for at in
            memchr::memchr3_iter(b'{', b'}', b'[', &text[start + 1..]).map(|at| start + 1 + at)
        {
            match text[at] {
                b'}' => {
                    self.at = at + 1;
                    return Ok(None);
                }
                b'{' => has_another = true,
                _ => deal = deal.or((Tag::at(&text[at + 1..]) == Some(Tag::Deal)).then_some(at)),
            }
            if has_another && deal.is_some() {
                break;
            }
        }
        if !(self.at_eof || has_another && deal.is_some()) {
            return Err(Unfinished);
        }
        // A chunk can end at a bad tag of that game, before its deal.
        let ends_in_tag = text[text::line_start(text, text.len())..].starts_with(b"[");
        let tag = deal.or(ends_in_tag.then_some(text.len()));
        let end = tag.map_or(text.len(), |tag| start + game_start(&text[start..tag]));
        Ok(Some(self.invalid(start..end, HandError::OpenComment)))
    }

    /// Calls, cards and tables are passed over, and so is what `dealer` prints below its games.
    fn section_text(&mut self) -> Option<Token> {
        let (text, start) = (self.text, self.at);
        if let Section::After(name) = self.section {
            let is_open = tag::may_have_section(tag::name(&text[name..]));
            self.section = if is_open { Section::Open } else { Section::Closed };
        }
        let mut end = start + 1;
        if let Section::Open = self.section {
            end = start;
            while let Some(&byte) = text.get(end).filter(|byte| !b"\r\n[{;".contains(byte)) {
                end = if byte == b'"' { closing_quote(text, end).unwrap_or(end) } else { end } + 1;
            }
            let data = &text[start..end];
            if !text::is_binary(data) && !stray::holds_hand(data) {
                self.at = end;
                return None;
            }
        }
        let span = start..text::line_end(text, end - 1);
        let line = text[span.clone()].trim_ascii_end();
        if matches!(line, b"*" | b"<PBN>" | b"</PBN>") || stray::is_statistics(line) {
            self.at = span.end;
            return None;
        }
        Some(self.invalid(
            span,
            if stray::holds_cards(line) { HandError::StrayCards } else { HandError::NotPbn },
        ))
    }
}

/// The start of the run of tag lines at the end of `text`, or `text.len()` if `text` is a single
/// line.
fn game_start(text: &[u8]) -> usize {
    let mut start = text::line_start(text, text.len());
    if start == 0 {
        return text.len();
    }
    loop {
        let ending = 1 + usize::from(text[..start].ends_with(b"\r\n"));
        match text::line_start(text, start - ending) {
            earlier if text[earlier] == b'[' => start = earlier,
            _ => return start,
        }
    }
}

/// The quote that ends the string which starts at `open`. No string passes the end of its line.
fn closing_quote(text: &[u8], open: usize) -> Option<usize> {
    let mut at = open + 1;
    loop {
        match text[at..] {
            [b'"', ..] => return Some(at),
            [b'\\', b'"' | b'\\', ..] => at += 2,
            [] | [b'\r' | b'\n', ..] => return None,
            _ => at += 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_path_takes_exported_tags_and_reads_them_as_the_slow_one_does() {
        let seen = |step: Step| match step {
            Ok(Some(Token::Tag { tag, value, .. })) => Some((tag as usize, value)),
            _ => None,
        };
        for line in ["[Board \"12\"]\n", "[Dealer \"N\"]\r\n", "[Event \"A cup\"]\n"] {
            assert!(Tokens::new(line.as_bytes(), true).plain_tag().is_some(), "{line}");
            for (at, byte) in
                (1..line.len()).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte)))
            {
                let mut text = Vec::from(line);
                text[at] = byte;
                if let Some(fast) = Tokens::new(&text, true).plain_tag() {
                    let slow = Tokens::new(&text, true).tag();
                    assert_eq!(seen(fast), seen(slow), "{}", text.escape_ascii());
                }
            }
        }
    }
}
