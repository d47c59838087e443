//! Writes compact mpsz, such as `123m406p77z`, from tables of each suit's digits.

use crate::{
    SimdLevel,
    bulk::{Cursor, Render, Short, Snippet, render_short},
    mahjong::{
        Hand, Meld, Players, Suit, Tile, TileSet,
        keys::{Key, SplitKey},
        red::{Face, RedFives},
        rules::{KEY_BASE, LOW_KEYS},
    },
};

/// As much of a hand as it takes to write it.
pub(in crate::mahjong) struct Mpsz {
    /// Of the concealed tiles, with the drawn one.
    keys: [SplitKey; 4],
    red: RedFives,
    drawn: Option<Face>,
    melds: [Option<Meld>; 4],
}

impl From<&Hand> for Mpsz {
    #[inline(always)]
    fn from(hand: &Hand) -> Self {
        Self { keys: hand.keys, red: hand.red, drawn: hand.drawn, melds: hand.melds }
    }
}

impl Render for Mpsz {
    #[inline(always)]
    fn render(&self, text: &mut Cursor<'_>) {
        if self.has_only_concealed() {
            concealed(&self.keys, self.red, text);
        } else {
            self.render_parts(text);
        }
    }

    /// A hand often has many rows, and is rendered once for all of them.
    fn render_short(_: SimdLevel, hands: &[Self], shorts: &mut [Short]) -> bool {
        for (row, hand) in hands.iter().enumerate() {
            if row > 0 && hand.repeats(&hands[row - 1]) {
                shorts[row] = shorts[row - 1];
            } else if !render_short(std::slice::from_ref(hand), &mut shorts[row..], Self::render) {
                return false;
            }
        }
        true
    }
}

impl Mpsz {
    #[inline(always)]
    fn has_only_concealed(&self) -> bool {
        self.drawn.is_none() && self.melds[0].is_none()
    }

    /// A quick test, which leaves out hands with a drawn tile or melds.
    #[inline(always)]
    fn repeats(&self, other: &Self) -> bool {
        let keys = |hand: &Self| bytemuck::cast::<_, u128>(hand.keys);
        keys(self) == keys(other)
            && self.red == other.red
            && self.has_only_concealed()
            && other.has_only_concealed()
    }

    #[inline(never)]
    fn render_parts(&self, text: &mut Cursor<'_>) {
        let (mut keys, mut red) = (self.keys, self.red);
        if let Some(Face { tile, is_red }) = self.drawn {
            let (suit, key) = SplitKey::after_discard(&keys, tile, Players::Four);
            keys[suit as usize] = key;
            red.0[suit as usize % red.0.len()] -= u8::from(is_red);
        }
        concealed(&keys, red, text);
        let letter = |tile: Tile| Suit::LETTERS[tile.suit() as usize];
        self.drawn.iter().for_each(|face| text.write(&[b'+', face.digit(), letter(face.tile)]));
        for meld in self.melds.iter().map_while(|&meld| meld) {
            let [open, close] = meld.brackets().map(|bracket| bracket.as_bytes()[0]);
            text.write(&[b' ', open]);
            meld.faces().for_each(|face| text.write(&[face.digit()]));
            text.write(&[letter(meld.lowest()), close]);
        }
    }
}

#[inline(always)]
fn concealed(keys: &[SplitKey; 4], red: RedFives, text: &mut Cursor<'_>) {
    static LOW: [Snippet<16>; LOW_KEYS as usize] = digits(b'1', KEY_BASE);
    static HIGH: [Snippet<16>; (LOW_KEYS * KEY_BASE) as usize] = digits(b'5', KEY_BASE);
    suits(text, red, |suit| {
        let (key, empty) = (keys[suit as usize], SplitKey::from(Key::empty(suit)));
        [&LOW[usize::from(key.low)], &HIGH[usize::from(key.high - empty.high)]]
    });
}

impl Render for TileSet {
    #[inline(always)]
    fn render(&self, text: &mut Cursor<'_>) {
        const SETS: usize = 1 << Suit::MAX_KINDS;
        static DIGITS: [Snippet<16>; SETS] = digits(b'1', 2);
        suits(text, RedFives::default(), |suit| {
            [&DIGITS[(self.0 >> (suit as usize * Suit::MAX_KINDS)) as usize % SETS]]
        });
    }

    fn members(&self) -> u64 {
        self.0
    }
}

/// Writes each suit's `digits`, and its letter if it has any. The last of them start with the fives, of
/// which the first may be `red`.
#[inline(always)]
fn suits<const N: usize>(
    text: &mut Cursor<'_>,
    red: RedFives,
    digits: impl Fn(Suit) -> [&'static Snippet<16>; N],
) {
    text.write_with(
        #[inline(always)]
        |text| {
            let (mut len, mut fives) = (0u8, [0; 4]);
            for suit in Suit::ALL {
                let start = len;
                for digits in digits(suit) {
                    text[usize::from(len)..][..16].copy_from_slice(&digits.0);
                    (fives[suit as usize], len) = (len, len + digits.len());
                }
                text[usize::from(len)] = Suit::LETTERS[suit as usize];
                len += u8::from(len > start);
            }
            if red != RedFives::default() {
                for (first, red) in fives.into_iter().zip(red.0) {
                    (0..red).for_each(|five| text[usize::from(first.wrapping_add(five))] = b'0');
                }
            }
            len
        },
    );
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
