use std::ops::{Index, IndexMut};

use crate::bulk::source::text;

/// The tags that are read. Later games can inherit the values of the first four.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Tag {
    Board,
    Dealer,
    Vulnerable,
    Deal,
    Generator,
    /// Only a sign that a game starts.
    Event,
}

impl Tag {
    pub(super) const ALL: [Self; 6] =
        [Self::Board, Self::Dealer, Self::Vulnerable, Self::Deal, Self::Generator, Self::Event];
    pub(super) const INHERITED: [Self; 4] =
        [Self::Board, Self::Dealer, Self::Vulnerable, Self::Deal];

    /// In lower case.
    pub(super) fn name(self) -> &'static [u8] {
        ["board", "dealer", "vulnerable", "deal", "generator", "event"][self as usize].as_bytes()
    }

    /// The tag whose name, in any case, `text` starts with.
    #[inline(always)]
    pub(super) fn at(text: &[u8]) -> Option<Self> {
        let tag = match text {
            [b'A' | b'C' | b'F' | b'H'..=b'U' | b'W'..=b'Z', ..] => return None,
            [b'B', b'o', b'a', b'r', b'd', b' ', ..] => return Some(Self::Board),
            [b'D', b'e', b'a', b'l', b' ', ..] => return Some(Self::Deal),
            [b'D', b'e', b'a', b'l', b'e', b'r', b' ', ..] => return Some(Self::Dealer),
            [b'E', b'v', b'e', b'n', b't', b' ', ..] => return Some(Self::Event),
            [b'V', b'u', b'l', b'n', b'e', b'r', b'a', b'b', b'l', b'e', b' ', ..] => {
                return Some(Self::Vulnerable);
            }
            _ => match &text.first_chunk::<3>()?.map(|letter| letter | 0x20) {
                b"boa" => Self::Board,
                b"dea" if name(text).len() > Self::Deal.name().len() => Self::Dealer,
                b"dea" => Self::Deal,
                b"vul" => Self::Vulnerable,
                b"gen" => Self::Generator,
                b"eve" => Self::Event,
                _ => return None,
            },
        };
        name(text).eq_ignore_ascii_case(tag.name()).then_some(tag)
    }

    /// Whether the tag's name is anywhere in `text`.
    pub(super) fn may_be_in(self, text: &[u8]) -> bool {
        // Few other words have "vu", and many end in "e".
        text::find_any_case(text, if self == Self::Vulnerable { b"vu" } else { self.name() })
            .is_some()
    }
}

/// The number of spaces and tabs that `text` starts with.
#[inline]
pub(super) fn leading_blanks(text: &[u8]) -> usize {
    text.iter().take_while(|byte| b" \t".contains(byte)).count()
}

/// The name that `text` starts with.
#[inline]
pub(super) fn name(text: &[u8]) -> &[u8] {
    &text[..text.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()]
}

/// Whether a section can follow the tag with this name: any can but the fifteen that identify a game.
pub(super) fn may_have_section(name: &[u8]) -> bool {
    const OTHERS: [&str; 10] = [
        "site", "date", "west", "north", "east", "south", "scoring", "declarer", "contract",
        "result",
    ];
    Tag::at(name).is_none()
        && !OTHERS.iter().any(|other| name.eq_ignore_ascii_case(other.as_bytes()))
}

/// A value for each tag that has one.
#[derive(Clone)]
pub(super) struct ByTag<T>(pub [Option<T>; Tag::ALL.len()]);

impl<T> Default for ByTag<T> {
    fn default() -> Self {
        Self([const { None }; _])
    }
}

impl<T> Index<Tag> for ByTag<T> {
    type Output = Option<T>;

    #[inline(always)]
    fn index(&self, tag: Tag) -> &Option<T> {
        &self.0[tag as usize]
    }
}

impl<T> IndexMut<Tag> for ByTag<T> {
    #[inline(always)]
    fn index_mut(&mut self, tag: Tag) -> &mut Option<T> {
        &mut self.0[tag as usize]
    }
}
