//! Portable Bridge Notation 2.1, in its import and export forms.
//!
//! Of a game, only the tags `Board`, `Dealer` and `Deal` are read. It ends at an empty line, or
//! where one of those comes again.

mod scanner;
mod tag;

use std::ops::{ControlFlow, Range};

use tag::{ByTag, Earlier, Tag};

use super::{
    HandError,
    board::{self, Board, Result},
    records::{Syntax, TAIL},
};
use crate::{
    SimdLevel,
    bridge::Seat,
    bulk::{Flaw, GroupName},
};

/// Whether a line above the first tag is one that PBN passes over.
pub(super) fn is_remark(line: &[u8]) -> bool {
    (line.starts_with(b"%") || line.starts_with(b";")) && super::general::count_cards(line) < 3
}

/// The values that reach from one game to later ones.
#[derive(Clone, Default)]
pub(super) struct Pbn {
    earlier: ByTag<Earlier<Vec<u8>>>,
    /// The tags of a game that has had an empty line but no deal yet.
    waiting: ByTag<Vec<u8>>,
}

/// A game's tags.
#[derive(Clone, Default)]
pub(super) struct Game<'t> {
    values: ByTag<&'t [u8]>,
    /// Where the deal is written, or the `#` that stands for it.
    span: Range<usize>,
    fault: Option<HandError>,
}

impl Syntax for Pbn {
    type Record<'t> = Game<'t>;

    /// With a tag, a `{` comment or the version line.
    fn starts(text: &[u8]) -> bool {
        match text.trim_ascii_start() {
            // Only this line may decide, as the next may not have arrived.
            [b'[', tag @ ..] => {
                let end = memchr::memchr2(b'\n', b'\r', tag);
                let line = &tag[..end.unwrap_or(tag.len())];
                scanner::name(line).is_some_and(|(_, rest)| {
                    rest.starts_with(b"\"") || rest.is_empty() && end.is_some()
                })
            }
            text => {
                text.starts_with(b"{") && !text.starts_with(b"{\"") || text.starts_with(b"% PBN")
            }
        }
    }

    fn scan<'t>(
        &'t self,
        text: &'t [u8],
        is_all: bool,
        visit: impl FnMut(usize, Option<Game<'t>>) -> ControlFlow<()>,
    ) -> Self {
        scanner::scan(self, text, is_all, visit)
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

    fn completed(self, before: &Self, skipped: &[u8]) -> Option<Self> {
        let is_unused = |tag: Tag| before.earlier[tag].is_none() && !tag.may_be_in(skipped);
        let is_complete =
            Tag::ALL.into_iter().all(|tag| self.earlier[tag].is_some() || is_unused(tag));
        is_complete.then_some(self)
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
            let deal = game.values[Tag::Deal].unwrap_or_default();
            let is_in_place = deal.len() == game.span.len();
            let (first, hands) = board::dotted_deal(simd, deal).map_err(|flaw| {
                if is_in_place { flaw.shifted(game.span.start) } else { here(flaw.cause) }
            })?;
            first.ok_or_else(|| here(HandError::NoFirstSeat))?;
            let dealer = game.values[Tag::Dealer]
                .and_then(|dealer| Seat::from_letter(*dealer.trim_ascii().first()?));
            let name = match game.values[Tag::Board] {
                Some(label) if label.contains(&b'\\') => board::name(&unescaped(label)),
                Some(label) => board::name(label),
                None => Ok(GroupName::None),
            };
            Ok(Board { hands, dealer, name: name.map_err(here)? })
        };
        visit(board(), game.span.clone());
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
