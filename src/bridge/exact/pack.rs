use crate::{
    binomial::{binomial, ways_to_take},
    bits::bits,
    bridge::{
        BySuit, Hand, Holding, Seat, Suit,
        formula::{Bounds, Measure, Program, Term},
        shape::Lengths,
    },
};

/// The cards that each seat is known to hold, and how many more it gets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::bridge) struct Pack {
    /// As the bits of a hand.
    pub held: [u64; 4],
    pub vacant_places: [u8; 4],
}

/// How many free cards of one suit each seat takes, a byte for each.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::bridge) struct Taken(u32);

impl Taken {
    /// Sets the count of `seat`, which must still be 0.
    pub(in crate::bridge) fn with(self, seat: Seat, cards: u8) -> Self {
        Self(self.0 | u32::from(cards) << (8 * seat as u32))
    }

    pub(super) fn by_seat(self) -> [u8; 4] {
        self.0.to_le_bytes()
    }
}

/// Ways to distribute one suit that differ only in cards which the program ignores.
#[derive(Clone, Copy)]
pub(in crate::bridge) struct Split {
    pub example: [Holding; 4],
    pub ways: u64,
}

impl Pack {
    /// Only North gets cards.
    pub(in crate::bridge) const ONE_HAND: Self =
        Self { held: [0; 4], vacant_places: [Hand::LEN as u8, 0, 0, 0] };

    /// For whole deals that meet `condition`. `None` if it wants a card twice, or too many for a seat.
    pub(in crate::bridge) fn for_condition(condition: &Program) -> Option<Self> {
        let held = condition.needed_cards();
        let lens = held.map(|cards| cards.count_ones() as u8);
        let pack =
            Self { held, vacant_places: lens.map(|len| (Hand::LEN as u8).saturating_sub(len)) };
        (pack.free().count_ones() == u32::from(pack.vacant_places.iter().sum::<u8>())
            && lens.iter().all(|&len| usize::from(len) <= Hand::LEN))
        .then_some(pack)
    }

    /// The cards that are still to be dealt.
    pub(in crate::bridge) fn free(&self) -> u64 {
        self.held.iter().fold(Hand::PACK, |free, held| free & !held)
    }

    /// The seats that still need cards.
    pub(in crate::bridge) fn open_seats(&self) -> impl Iterator<Item = Seat> {
        Seat::ALL.into_iter().filter(|&seat| self.vacant_places[seat as usize] > 0)
    }

    /// Narrows `program` by the cards that are held.
    pub(in crate::bridge) fn narrow(&self, program: &Program) -> Program {
        program.narrowed(|seat, term| {
            let held = self.held[seat as usize];
            match term {
                _ if held.count_ones() as usize == Hand::LEN => term.of_hand(Hand::from_bits(held)),
                Term::Suit(Measure::Has(_), _) if term.cards() & self.free() == 0 => {
                    Some(Bounds::exactly(term.cards() & held != 0))
                }
                _ => None,
            }
        })
    }

    /// The number of ways to deal the other seats once the `dealt` seats have their hands.
    pub(in crate::bridge) fn ways_without(&self, dealt: &[Seat]) -> u128 {
        let vacant_places = |seat: &Seat| u32::from(self.vacant_places[*seat as usize]);
        let left = self.free().count_ones() - dealt.iter().map(vacant_places).sum::<u32>();
        let others = Seat::ALL.iter().filter(|seat| !dealt.contains(seat)).map(vacant_places);
        others
            .fold((1, left), |(ways, left), vacant_places| {
                (ways * binomial(left, vacant_places), left - vacant_places)
            })
            .0
    }

    /// The lengths that `seat` can have, each with the free cards of each suit that it takes.
    pub(in crate::bridge) fn lengths(&self, seat: Seat) -> Vec<(Lengths, BySuit<u8>)> {
        let [held, free] =
            [self.held[seat as usize], self.free()].map(|cards| Hand::from_bits(cards).lengths());
        let possible = Lengths::all().filter(|lengths| {
            Suit::ALL
                .iter()
                .all(|&suit| (held[suit]..=held[suit] + free[suit]).contains(&lengths[suit]))
        });
        possible
            .map(|lengths| (lengths, BySuit::from_fn(|suit| lengths[suit] - held[suit])))
            .collect()
    }

    /// The splits in which each seat takes the number of free cards of `suit` given by `taken`.
    /// Only the `named` cards are told apart, and a seat's sets of those come in the order of their
    /// bits.
    pub(in crate::bridge) fn splits(&self, suit: Suit, named: u64, taken: Taken) -> Vec<Split> {
        let [named, free] = [named, self.free()].map(|cards| Holding::among(cards, suit).0);
        let example = self.held.map(|held| Holding::among(held, suit));
        let mut splits = vec![(Split { example, ways: 1 }, free)];
        for (seat, taken) in taken.by_seat().into_iter().enumerate().filter(|&(_, taken)| taken > 0)
        {
            let mut longer = Vec::new();
            for (split, left) in splits {
                for set in subsets(left & named) {
                    let plain = left & !named;
                    let more = u32::from(taken).wrapping_sub(set.count_ones());
                    if more <= plain.count_ones() {
                        let (mut example, cards) = (split.example, set | middling(plain, more));
                        example[seat].0 |= cards;
                        let ways = split.ways * ways_to_take(plain.count_ones() as u8, more as u8);
                        longer.push((Split { example, ways }, left & !cards));
                    }
                }
            }
            splits = longer;
        }
        splits.into_iter().map(|(split, _)| split).collect()
    }
}

/// The subsets of `set`, in ascending order.
fn subsets(set: u16) -> impl Iterator<Item = u16> {
    std::iter::successors(Some(0), move |&last: &u16| {
        (last != set).then(|| last.wrapping_sub(set) & set)
    })
}

/// Picks `wanted` of `cards`, evenly spread, so that an example hand looks ordinary.
fn middling(cards: u16, wanted: u32) -> u16 {
    let due = |passed: u32| (2 * passed * wanted + cards.count_ones()) / (2 * cards.count_ones());
    let chosen = (0..).zip(bits(cards.into())).filter(|&(index, _)| due(index + 1) > due(index));
    chosen.fold(0, |chosen, (_, bit)| chosen | 1 << bit)
}
