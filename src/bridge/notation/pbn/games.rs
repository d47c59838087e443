//! Puts PBN's tokens together as games.

use std::{
    borrow::Cow,
    mem,
    ops::{ControlFlow, Range},
    sync::Arc,
};

use super::{
    tag::{ByTag, Tag},
    tokens::Token,
};
use crate::{
    SimdLevel,
    bridge::{
        Board, Label,
        notation::{
            deal, details,
            error::{HandError, Result},
            write_boards::GENERATOR,
        },
    },
    bulk::{Spanned, source::records::Visitor},
};

/// A tag's last value, which `#` repeats.
#[derive(Clone)]
pub(super) struct LastValue<'t> {
    pub value: Cow<'t, [u8]>,
    /// Whether `##` made it apply to later games that lack the tag.
    pub is_sticky: bool,
}

/// The spans of a game's values. If a tag is repeated, the first counts.
type Game = ByTag<Range<usize>>;

pub(super) struct Games<'t, 'v, V> {
    text: &'t [u8],
    visitor: &'v mut V,
    pub last_values: ByTag<LastValue<'t>>,
    game: Game,
    /// Tags after this game's `Deal` that may start a new game without an empty line, and their
    /// offset. They form a new game if another `Deal` follows; otherwise they join this one.
    next: Option<(usize, Game)>,
}

impl<'t, 'v, V: Visitor<Board, HandError>> Games<'t, 'v, V> {
    pub(super) fn new(
        text: &'t [u8],
        last_values: ByTag<LastValue<'t>>,
        visitor: &'v mut V,
    ) -> Self {
        Self { text, visitor, last_values, game: Game::default(), next: None }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, token: Token) -> ControlFlow<()> {
        match token {
            Token::Tag { tag, start, value } if self.game[Tag::Deal].is_some() => {
                self.add_after_deal(tag, start, value)
            }
            Token::Tag { tag, value, .. } => {
                self.game[tag].get_or_insert(value);
                ControlFlow::Continue(())
            }
            Token::GameEnd(end) => self.end(end),
            Token::Invalid(Spanned { span, cause }) => {
                self.end(span.start)?;
                self.visitor.error(span.clone(), cause)?;
                self.visitor.boundary(span.end)
            }
        }
    }

    fn add_after_deal(&mut self, tag: Tag, start: usize, value: Range<usize>) -> ControlFlow<()> {
        if self.next.is_none() {
            match &self.game[tag] {
                Some(first)
                    if tag == Tag::Deal && self.text[first.clone()] == self.text[value.clone()] =>
                {
                    return ControlFlow::Continue(());
                }
                None if tag != Tag::Event => {
                    self.game[tag] = Some(value);
                    return ControlFlow::Continue(());
                }
                _ => {}
            }
        }
        self.next.get_or_insert((start, Game::default())).1[tag].get_or_insert(value);
        if let Some((start, next)) = self.next.take_if(|_| tag == Tag::Deal) {
            self.end(start)?;
            self.game = next;
        }
        ControlFlow::Continue(())
    }

    /// Ends the current game.
    #[inline(always)]
    pub(super) fn end(&mut self, end: usize) -> ControlFlow<()> {
        let mut game = mem::take(&mut self.game);
        if let Some((_, later)) = self.next.take() {
            game.0
                .iter_mut()
                .zip(later.0)
                .for_each(|(first, later)| *first = first.take().or(later));
        }
        for tag in Tag::INHERITED {
            let last = &mut self.last_values[tag];
            match game[tag].clone().map(|span| &self.text[span]) {
                None => {}
                Some(b"#") => {
                    if let Some(last) = last {
                        last.is_sticky = false;
                    }
                }
                Some([b'#', b'#', value @ ..]) => {
                    *last = Some(LastValue { value: value.into(), is_sticky: tag != Tag::Deal });
                }
                Some(value) => *last = Some(LastValue { value: value.into(), is_sticky: false }),
            }
        }
        let is_unknown =
            |deal: &LastValue<'_>| matches!(deal.value.trim_ascii(), b"" | b"?" | b"-");
        if let Some(span) = game[Tag::Deal].clone()
            && !self.last_values[Tag::Deal].as_ref().is_some_and(is_unknown)
        {
            let (text, last_values) = (self.text, &self.last_values);
            self.visitor.item(
                span.clone(),
                #[inline(always)]
                |simd| board(simd, text, &game, last_values, span),
            )?;
        }
        self.visitor.boundary(end)
    }
}

/// Builds the board of `game`. `last_values` must already include its tags. `span` is its `Deal`
/// value.
#[inline(always)]
fn board(
    simd: SimdLevel,
    text: &[u8],
    game: &Game,
    last_values: &ByTag<LastValue<'_>>,
    span: Range<usize>,
) -> Result<Board> {
    let at = |tag: Tag| {
        let span = game[tag].clone().unwrap_or(span.clone());
        move |cause| Spanned::new(span, cause)
    };
    let value = |tag: Tag| {
        let last = last_values[tag].as_ref().filter(|last| last.is_sticky || game[tag].is_some());
        last.map_or(&[][..], |last| &last.value)
    };
    let deal =
        last_values[Tag::Deal].as_ref().ok_or(HandError::NothingToRepeat).map_err(at(Tag::Deal))?;
    let hands = deal::pbn(simd, &deal.value).map_err(|error| match text[span.start] {
        b'#' => at(Tag::Deal)(error.cause),
        _ => error.shifted(span.start),
    })?;
    let generator = game[Tag::Generator].clone().map(|span| &text[span]);
    let options = generator.and_then(|generator| generator.strip_prefix(GENERATOR.as_bytes()));
    let options = options.map(|options| options.strip_prefix(b"gen ").unwrap_or(options));
    Ok(Board {
        hands,
        dealer: details::seat(value(Tag::Dealer)).map_err(at(Tag::Dealer))?,
        vulnerable: details::vulnerability(value(Tag::Vulnerable)).map_err(at(Tag::Vulnerable))?,
        label: Label::read(&unescaped(value(Tag::Board))).map_err(at(Tag::Board))?,
        dealt_to_order: options
            .map(|options| Arc::new(String::from_utf8_lossy(&unescaped(options)).into())),
    })
}

#[inline(always)]
fn unescaped(string: &[u8]) -> Cow<'_, [u8]> {
    if string.iter().all(|&byte| byte != b'\\') {
        return string.into();
    }
    let mut bytes = string.iter().copied().peekable();
    std::iter::from_fn(|| {
        let byte = bytes.next()?;
        Some(bytes.next_if(|next| byte == b'\\' && b"\\\"".contains(next)).unwrap_or(byte))
    })
    .collect()
}
