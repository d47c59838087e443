//! A hand's parts: its concealed tiles, the drawn one after `+`, and its melds in brackets.

use std::ops::Range;

use super::{
    error::{Result, TileError},
    tiles::{Line, Named},
};
use crate::{
    bulk::{Spanned, source::text},
    mahjong::{
        Counts, Hand, Meld,
        red::{Face, RedFives},
    },
};

pub(super) fn parse(text: &[u8], named: Named) -> Result<Hand> {
    // A wall shows the loss of its letter case by a fifth copy, but a hand need not.
    if let Some(word) = memchr::memchr(b'w', text)
        .filter(|_| !text[text::all_words(text)].contains(&b'W'))
        .and_then(|_| text::words(text).find(|word| text[word.clone()] == *b"wh"))
    {
        return Err(Spanned::new(word, TileError::WestOrWhite));
    }
    let mut parts = Parts::new(Line::new(text, named));
    let inner = without_outer_brackets(text);
    let mark = |from: usize| (from..inner.end).find(|&at| b"[]()+".contains(&text[at]));
    let mut at = inner.start;
    let mut is_after_plus = false;
    loop {
        let end = mark(at).unwrap_or(inner.end);
        parts.add_concealed(at..end, is_after_plus)?;
        let Some(&open) = text[..inner.end].get(end) else { break };
        is_after_plus = open == b'+';
        at = end + 1;
        if !is_after_plus {
            let close = mark(at).filter(|&close| matches!(&[open, text[close]], b"[]" | b"()"));
            let close = close.ok_or(Spanned::new(end..inner.end, TileError::OpenBracket))?;
            parts.add_meld(end..close + 1, open == b'[')?;
            at = close + 1;
        }
    }
    let Parts { concealed, red, drawn, melds, .. } = parts;
    let hand = Hand::new(concealed).and_then(|hand| hand.with_details(red, drawn, &melds));
    hand.map_err(|cause| Spanned::new(inner, cause))
}

/// A meld by itself.
pub(super) fn meld(text: &[u8]) -> Result<Meld> {
    let [open @ (b'[' | b'('), .., b']' | b')'] = *text else {
        return Err(Spanned::new(0..text.len(), TileError::OpenBracket));
    };
    let mut parts = Parts::new(Line::new(text, None));
    parts.add_meld(0..text.len(), open == b'[').map(|()| parts.melds[0])
}

/// A line up to its comment, without the brackets of a list around it. A meld at either end keeps
/// its own.
fn without_outer_brackets(text: &[u8]) -> Range<usize> {
    let words = text::all_words(text);
    let is_round = |byte: &u8| b"()".contains(byte);
    let is_frame = |at: &usize| is_round(&text[*at]) || text::SEPARATORS.contains(&text[*at]);
    let start = words.clone().find(|at| !is_frame(at)).unwrap_or(words.start);
    let end = words.clone().rfind(|at| !is_frame(at)).map_or(start, |last| last + 1);
    let mut brackets = text[start..end].iter().filter(|byte| b"[]()".contains(byte));
    let (first, last) = (brackets.clone().next(), brackets.next_back());
    let open = text[..start].iter().rposition(|byte| b"[(".contains(byte));
    let close =
        text[end..].iter().take_while(|&&byte| byte != b'#').position(|byte| b"])".contains(byte));
    open.filter(|_| matches!(first, Some(b']' | b')'))).unwrap_or(start)
        ..close.filter(|_| matches!(last, Some(b'[' | b'('))).map_or(end, |close| end + close + 1)
}

/// How many bytes of `lines` come before the first that may have a meld in square brackets.
pub(super) fn before_melds(lines: &[u8]) -> usize {
    let is_in_line = |byte: &&u8| !text::is_line_end(**byte);
    let is_word = |byte: &u8| !text::SEPARATORS.contains(byte);
    let is_inner = |&at: &usize| {
        let (before, after) = lines.split_at(at);
        before.iter().rev().take_while(is_in_line).any(is_word)
            && after.iter().take_while(is_in_line).any(is_word)
    };
    memchr::memchr2_iter(b'[', b']', lines)
        .find(is_inner)
        .map_or(lines.len(), |at| text::line_start(lines, at))
}

struct Parts<'t> {
    line: Line<'t>,
    /// All the tiles so far, so that a fifth copy is found wherever it is.
    all: Counts,
    concealed: Counts,
    red: RedFives,
    drawn: Option<Face>,
    melds: Vec<Meld>,
}

impl<'t> Parts<'t> {
    fn new(line: Line<'t>) -> Self {
        let (red, drawn, melds) = Default::default();
        Self { line, all: Counts::EMPTY, concealed: Counts::EMPTY, red, drawn, melds }
    }

    fn add_concealed(&mut self, part: Range<usize>, is_drawn: bool) -> Result<()> {
        let (before, mut last) = (self.concealed.len(), None);
        self.line.for_each(part.clone(), |face, span| {
            self.line.add(&mut self.all, face.tile, span.clone())?;
            self.red.add(face);
            last = Some(face);
            self.line.add(&mut self.concealed, face.tile, span)
        })?;
        if is_drawn
            && (self.concealed.len() != before + 1
                || std::mem::replace(&mut self.drawn, last).is_some())
        {
            return Err(Spanned::new(part.start - "+".len()..part.end, TileError::NotOneDrawn));
        }
        Ok(())
    }

    /// `part` has the brackets.
    fn add_meld(&mut self, part: Range<usize>, is_open: bool) -> Result<()> {
        let (mut tiles, mut red) = (Counts::EMPTY, RedFives::default());
        self.line.for_each(part.start + 1..part.end - 1, |face, span| {
            self.line.add(&mut self.all, face.tile, span.clone())?;
            red.add(face);
            self.line.add(&mut tiles, face.tile, span)
        })?;
        self.melds
            .push(Meld::new(&tiles, red, is_open).map_err(|cause| Spanned::new(part, cause))?);
        Ok(())
    }
}
