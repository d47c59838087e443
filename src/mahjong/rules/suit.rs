/// A suit of tiles. The honors count as one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    /// `1m` to `9m`.
    Characters,
    /// `1p` to `9p`.
    Circles,
    /// `1s` to `9s`.
    Bamboo,
    /// `1z` to `7z`: East, South, West, North, and the white, green and red dragons.
    Honors,
}

impl Suit {
    /// The suits in mpsz order.
    pub const ALL: [Self; 4] = [Self::Characters, Self::Circles, Self::Bamboo, Self::Honors];

    /// The most kinds of tile in a suit.
    pub(crate) const MAX_KINDS: usize = 9;

    pub(crate) const LETTERS: [u8; 4] = *b"mpsz";

    /// `m`, `p`, `s` or `z`.
    pub const fn letter(self) -> char {
        Self::LETTERS[self as usize] as char
    }

    /// How many kinds of tile the suit has.
    pub(crate) const fn len(self) -> usize {
        if self.is_numbered() { Self::MAX_KINDS } else { 7 }
    }

    pub(crate) const fn is_numbered(self) -> bool {
        !matches!(self, Self::Honors)
    }

    /// Whether the kind at `index`, from 0, is a one, a nine or an honor.
    pub(crate) const fn is_orphan(self, index: usize) -> bool {
        !self.is_numbered() || index == 0 || index == self.len() - 1
    }
}
