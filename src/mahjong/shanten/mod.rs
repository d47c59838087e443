//! How far a hand is from a win, and which tiles bring it closer.

pub(super) mod classes;
mod outlook;
mod useful;

use std::fmt;

use classes::SuitClass;
pub use outlook::{Discard, Useful};
pub(super) use useful::Ranking;
pub use useful::Review;

use super::{
    Form, Hand, Players, Suit,
    keys::{Key, SplitKey},
    rules::{SpecialCounts, SuitMeld},
};

/// The least number of tiles to draw to complete a hand, minus one: -1 is a win, and 0 is ready.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shanten {
    /// The tiles to draw.
    missing: u8,
}

impl Shanten {
    /// A complete hand.
    pub const WIN: Self = Self { missing: 0 };

    /// Every [index](Self::index) is below this; thirteen orphans can lack all fourteen tiles.
    pub(super) const INDICES: usize = Hand::MOST + 1;

    /// From a win to 6, the furthest that a hand can be from its nearest form.
    pub(super) fn overall() -> impl Iterator<Item = Self> {
        Self::all().take(8)
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (0..Self::INDICES as u8).map(|missing| Self { missing })
    }

    /// The number.
    #[inline(always)]
    pub const fn get(self) -> i8 {
        self.missing as i8 - 1
    }

    pub(super) const fn index(self) -> usize {
        self.missing as usize
    }

    /// The shanten of thirteen or fourteen tiles.
    #[inline(always)]
    pub(super) fn of_full_hand(keys: [SplitKey; 4]) -> Self {
        ByForm::of(SuitClass::of_each(keys), SuitMeld::IN_A_HAND).least()
    }
}

impl fmt::Display for Shanten {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// How far a hand is from each form.
#[derive(Clone, Copy, Debug)]
pub(super) struct ByForm {
    standard: Shanten,
    /// `None` for a hand too short for the special forms.
    special: Option<SpecialCounts>,
}

impl ByForm {
    #[inline(always)]
    fn of(suits: [SuitClass; 4], melds: u8) -> Self {
        let [a, b, c, d] = suits;
        Self::of_halves(classes::Part::from(a).with(b), classes::Part::from(c).with(d), melds)
    }

    #[inline(always)]
    pub(super) fn of_halves(left: classes::Part, right: classes::Part, melds: u8) -> Self {
        Self {
            standard: Shanten { missing: left.missing_with(melds)[usize::from(right.distances)] },
            special: (melds == SuitMeld::IN_A_HAND).then(|| left.special + right.special),
        }
    }

    #[inline(always)]
    pub(super) fn least(self) -> Shanten {
        let Some(special) = self.special else { return self.standard };
        Shanten {
            missing: self.standard.missing.min(classes::SPECIAL_MISSING[usize::from(special.0)]),
        }
    }

    #[inline(always)]
    pub(super) fn get(self, form: Form) -> Option<Shanten> {
        let missing = match form {
            Form::Standard => self.standard.missing,
            Form::SevenPairs => self.special?.to_seven_pairs(),
            Form::ThirteenOrphans => self.special?.to_thirteen_orphans(),
        };
        Some(Shanten { missing })
    }
}

impl Hand {
    /// The shanten toward the nearest form. No target holds five of a kind.
    ///
    /// ```
    /// use handmill::mahjong::{Form, Hand};
    ///
    /// let hand: Hand = "123456789m1111p".parse()?;
    /// assert_eq!(hand.shanten().get(), 1);
    /// assert_eq!(hand.shanten_toward(Form::SevenPairs).map(|shanten| shanten.get()), Some(5));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline(always)]
    pub fn shanten(&self) -> Shanten {
        self.by_form().least()
    }

    /// The shanten toward one form. `None` for a special form, if there are under thirteen tiles.
    #[inline(always)]
    pub fn shanten_toward(&self, form: Form) -> Option<Shanten> {
        self.by_form().get(form)
    }

    #[inline(always)]
    pub(super) fn by_form(&self) -> ByForm {
        ByForm::of(SuitClass::of_each(self.shanten_keys()), self.melds_wanted())
    }

    /// With three players no run has a character, so 1m and 9m are looked up as two honors.
    #[inline(always)]
    fn shanten_keys(&self) -> [SplitKey; 4] {
        let mut keys = self.keys;
        if self.players() == Players::Three {
            let [one, .., nine] = self.counts().in_suit(Suit::Characters).0;
            keys[Suit::Characters as usize] = Key::of_terminals([one, nine]).into();
        }
        keys
    }
}
