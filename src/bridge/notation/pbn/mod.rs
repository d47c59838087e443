//! Portable Bridge Notation 2.1, in its import and export formats: first [`tokens`], then [`games`].

mod games;
mod tag;
mod tokens;

use std::ops::ControlFlow;

use games::{Games, LastValue};
use tag::{ByTag, Tag, leading_blanks};
use tokens::{Tokens, VERSION_LINE};

use super::{error::HandError, hand};
use crate::{
    bridge::{Board, Hand},
    bulk::source::records::{self, RecordSyntax, TAIL, Visitor},
};

/// The PBN scanner. Its state is the tag values that later games can inherit with `#` or `##`.
#[derive(Clone, Default)]
pub(super) struct Pbn(ByTag<LastValue<'static>>);

impl Pbn {
    /// Whether a line starts with a tag, a `{` comment or the version. The line may be truncated.
    pub(super) fn looks_like_pbn(text: &[u8]) -> bool {
        match &text[leading_blanks(text)..] {
            [b'[', tag @ ..] => {
                let tag = &tag[leading_blanks(tag)..];
                let (name, rest) = tag.split_at(tag::name(tag).len());
                !name.is_empty()
                    && matches!(rest[leading_blanks(rest)..], [b'"' | b'\r' | b'\n', ..])
            }
            [b'{', next, ..] => *next != b'"',
            text => text.starts_with(VERSION_LINE) || text.starts_with(b"<PBN>"),
        }
    }

    /// Whether a line above the first tag is one that PBN passes over. A row of a sheet can start
    /// with `;` too.
    pub(super) fn is_comment(line: &[u8]) -> bool {
        let cards = || hand::count_cards(line);
        match line {
            [b'%', ..] => true,
            [b';', rest @ ..] => cards() < 3 || !rest.contains(&b';') && cards() < Hand::LEN / 2,
            _ => false,
        }
    }
}

impl RecordSyntax for Pbn {
    type Item = Board;
    type Error = HandError;

    fn scan(
        &mut self,
        text: &[u8],
        at_eof: bool,
        visitor: &mut impl Visitor<Board, HandError>,
    ) -> ControlFlow<()> {
        let mut games = Games::new(text, std::mem::take(&mut self.0), visitor);
        for token in Tokens::new(text, at_eof) {
            games.add(token)?;
        }
        if at_eof {
            games.end(text.len())?;
        }
        let owned = |LastValue { value, is_sticky }: LastValue<'_>| LastValue {
            value: value.into_owned().into(),
            is_sticky,
        };
        self.0 = ByTag(games.last_values.0.map(|last| last.map(owned)));
        ControlFlow::Continue(())
    }

    /// Rebuilds the inherited values from the last few games. Gives up if those lack a tag that an
    /// earlier game may have set.
    fn boundary_near_end(&self, text: &[u8]) -> Option<(usize, Self)> {
        let early = text.len().checked_sub(TAIL)?;
        let after_blank =
            |blank: &[u8]| Some(early + memchr::memmem::find(&text[early..], blank)? + blank.len());
        let start = after_blank(b"\n\n").or_else(|| after_blank(b"\n\r\n"))?;
        // A `}` closes whatever comment was open.
        if memchr::memrchr2(b'{', b'}', &text[..start]).is_some_and(|brace| text[brace] == b'{') {
            return None;
        }
        let mut state = Self::default();
        let end = start + records::skim(&mut state, &text[start..]);
        let is_known = |tag: Tag| {
            state.0[tag].is_some() || self.0[tag].is_none() && !tag.may_be_in(&text[..start])
        };
        Tag::INHERITED.into_iter().all(is_known).then_some((end, state))
    }
}
