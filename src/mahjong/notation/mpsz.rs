//! Writes compact mpsz, such as `123m406p77z`, from tables of each suit's digits.

use crate::{
    bulk::{Cursor, Snippet, Spell},
    mahjong::{
        Hand, Suit, TileSet,
        keys::{Key, SplitKey},
        red::RedFives,
        rules::{KEY_BASE, LOW_KEYS},
    },
};

/// As much of a hand as it takes to write it.
pub(in crate::mahjong) enum Mpsz {
    Plain([SplitKey; 4], RedFives),
    Other(Box<Hand>),
}

impl From<&Hand> for Mpsz {
    #[inline(always)]
    fn from(hand: &Hand) -> Self {
        if hand.is_plain() {
            Self::Plain(hand.keys, hand.red)
        } else {
            Self::Other(Box::new(*hand))
        }
    }
}

impl Spell for Mpsz {
    #[inline(always)]
    fn spell(&self, text: &mut Cursor<'_>) {
        static LOW: [Snippet<16>; LOW_KEYS as usize] = digits(b'1', KEY_BASE);
        static HIGH: [Snippet<16>; (LOW_KEYS * KEY_BASE) as usize] = digits(b'5', KEY_BASE);
        let (keys, red) = match self {
            Self::Plain(keys, red) => (keys, *red),
            Self::Other(hand) => return text.write(hand.to_string().as_bytes()),
        };
        suits(text, red, |suit| {
            let (key, empty) = (keys[suit as usize], SplitKey::from(Key::empty(suit)));
            [&LOW[usize::from(key.low)], &HIGH[usize::from(key.high - empty.high)]]
        });
    }
}

impl Spell for TileSet {
    #[inline(always)]
    fn spell(&self, text: &mut Cursor<'_>) {
        const SETS: usize = 1 << Suit::MOST_KINDS;
        static DIGITS: [Snippet<16>; SETS] = digits(b'1', 2);
        suits(text, RedFives::default(), |suit| {
            [&DIGITS[(self.0 >> (suit as usize * Suit::MOST_KINDS)) as usize % SETS]]
        });
    }

    fn members(&self) -> u64 {
        self.0
    }
}

/// Writes each suit's `digits`, and its letter if it has any.
#[inline(always)]
fn suits<const N: usize>(
    text: &mut Cursor<'_>,
    red: RedFives,
    digits: impl Fn(Suit) -> [&'static Snippet<16>; N],
) {
    text.spell(|text| {
        let mut len = 0u8;
        for suit in Suit::ALL {
            let start = len;
            for digits in digits(suit) {
                text[usize::from(len)..][..16].copy_from_slice(&digits.0);
                len += digits.len();
            }
            text[usize::from(len)] = Suit::LETTERS[suit as usize];
            len += u8::from(len > start);
        }
        if red != RedFives::default() {
            redden(&mut text[..usize::from(len)], red);
        }
        len
    });
}

/// Turns the first fives of each suit into zeros.
#[inline(never)]
fn redden(mpsz: &mut [u8], red: RedFives) {
    for tiles in mpsz.split_inclusive_mut(u8::is_ascii_alphabetic) {
        let suit =
            Suit::ALL.into_iter().find(|&suit| tiles.ends_with(&[Suit::LETTERS[suit as usize]]));
        let fives = tiles.iter_mut().filter(|digit| **digit == b'0' + RedFives::NUMBER);
        fives.take(suit.map_or(0, |suit| red.of(suit)).into()).for_each(|five| *five = b'0');
    }
}

/// For each number, the tiles from `first` on that its digits in `base` count. Those that would be
/// more than a hand are cut short.
const fn digits<const LEN: usize>(first: u8, base: u32) -> [Snippet<16>; LEN] {
    let mut table = [Snippet::EMPTY; LEN];
    let mut key = 1;
    while key < LEN {
        let top = key.ilog(base as usize);
        let without_top = table[key - (base as usize).pow(top)];
        if (without_top.len() as usize) < Hand::MOST {
            table[key] = without_top.with(&[first + top as u8]);
        } else {
            table[key] = without_top;
        }
        key += 1;
    }
    table
}
