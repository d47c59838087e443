//! Deals 64 tries at once from a proposal.

use std::sync::Arc;

use super::{Diagrams, patterns::Patterns};
use crate::{
    SimdLevel,
    bits::bits,
    bridge::{
        BySuit, Hand, Holding, Seat, Suit,
        exact::{Pack, Pattern},
        formula::{DealLanes, Holdings, LANES},
        shape::Lengths,
    },
    random::{Dice, DiceCup, Stream},
    simd::dispatch,
};

/// The deals in which some seats have one of the listed patterns. If there are diagrams, the first
/// of those seats also has one of their hands.
pub(super) struct Proposal {
    pack: Pack,
    /// Here each entry's count is a running total, scaled so that the last is close to `u128::MAX`.
    patterns: Patterns,
    /// Indexed by a random number's top bits: the first entry of `patterns` that the number can
    /// select.
    guide: Vec<u32>,
    shift: u32,
    len: u128,
    diagrams: Option<Arc<Diagrams>>,
    /// The seats without a pattern that still need cards.
    others: Vec<Seat>,
}

/// A seat, and how many more cards it gets in each lane.
type Taker = (Seat, [u16; LANES]);

impl Proposal {
    /// A try with a diagram takes about three times as long, so one is used only if less than this
    /// share of the seat's hands of allowed lengths qualify.
    pub(super) const WORTH_A_DIAGRAM: f64 = 0.3;

    /// The time that it takes to try all deals of such a proposal, in some unit.
    pub(super) fn cost(patterns: &Patterns, has_diagrams: bool, pack: &Pack) -> f64 {
        let ways: u128 = patterns.list.iter().map(|(_, ways)| ways).sum();
        let each = if has_diagrams { Self::WORTH_A_DIAGRAM.recip() } else { 1.0 };
        (ways * pack.ways_without(&patterns.seats)) as f64
            * (each + 0.2 * patterns.seats.len() as f64)
    }

    pub(super) fn new(mut patterns: Patterns, diagrams: Option<Arc<Diagrams>>, pack: Pack) -> Self {
        let total: u128 = patterns.list.iter().map(|(_, ways)| ways).sum();
        let (scale, mut end) = (u128::MAX / total, 0);
        for (_, ways) in &mut patterns.list {
            end += *ways * scale;
            *ways = end;
        }
        let bits = patterns.list.len().ilog2() + 2;
        let (shift, mut first) = (u128::BITS - bits, 0);
        let guide = (0..1u128 << bits).map(|top| {
            first +=
                patterns.list[first..].iter().take_while(|&&(_, end)| end <= top << shift).count();
            first as u32
        });
        let (guide, len) = (guide.collect(), total * pack.ways_without(&patterns.seats));
        let others = pack.open_seats().filter(|seat| !patterns.seats.contains(seat)).collect();
        Self { pack, patterns, guide, shift, len, diagrams, others }
    }

    /// How many deals it has.
    pub(super) fn len(&self) -> u128 {
        self.len
    }

    /// The lengths of `seat` if it has this pattern of suits.
    #[inline]
    pub(super) fn lengths(pack: &Pack, seat: Seat, pattern: Pattern) -> Lengths {
        let held = Hand::from_bits(pack.held[seat as usize]).lengths();
        BySuit::from_fn(|suit| held[suit] + pattern.of_pile(suit as usize))
    }

    /// Fills `deals` with independent, uniform deals from the proposal.
    pub(super) fn deal(
        &self,
        simd: SimdLevel,
        stream: &mut Stream,
        cup: &mut DiceCup,
        deals: &mut DealLanes,
    ) {
        let mut patterns = [[Pattern::default(); 3]; LANES];
        if !self.patterns.seats.is_empty() {
            patterns.fill_with(|| self.pick(stream));
        }
        let first = self.diagrams.as_deref().map(|diagrams| {
            let seat = self.patterns.seats[0];
            let choices = patterns.map(|patterns| {
                let lengths = Self::lengths(&self.pack, seat, patterns[0]);
                (lengths, stream.roll(&Dice::new([diagrams.hands(lengths)]))[0])
            });
            (seat, diagrams.pick(choices))
        });
        dispatch!(simd, simd => self.deal_rest(
            &patterns,
            first.as_ref(),
            #[inline(always)]
            |faces| cup.roll(simd, faces, stream),
            deals,
        ));
    }

    #[inline(always)]
    fn pick(&self, stream: &mut Stream) -> [Pattern; 3] {
        let list = &self.patterns.list;
        loop {
            let number = u128::from(stream.word()) << 64 | u128::from(stream.word());
            let first = self.guide[(number >> self.shift) as usize] as usize;
            // Advance by one without a branch: this case is too frequent to predict.
            let first = first + usize::from(list.get(first).is_some_and(|&(_, end)| end <= number));
            if let Some(&(patterns, _)) = list.iter().skip(first).find(|&&(_, end)| number < end) {
                return patterns;
            }
        }
    }

    #[inline(always)]
    fn deal_rest(
        &self,
        patterns: &[[Pattern; 3]; LANES],
        first: Option<&(Seat, [u64; LANES])>,
        mut roll: impl FnMut(&[u16; LANES]) -> [u16; LANES],
        deals: &mut DealLanes,
    ) {
        let mut pool = BySuit([[Holding(0); LANES]; 4]);
        let all =
            deals.holdings.iter_mut().zip(self.pack.held).chain([(&mut pool, self.pack.free())]);
        for (holdings, cards) in all {
            for suit in Suit::ALL {
                holdings[suit] = [Holding::among(cards, suit); LANES];
            }
        }
        if let Some((seat, hands)) = first {
            deals.load(*seat, hands);
            for (pool, taken) in pool
                .0
                .as_flattened_mut()
                .iter_mut()
                .zip(deals.holdings[*seat as usize].0.as_flattened())
            {
                pool.0 &= !taken.0;
            }
        }

        let seats = self.patterns.seats.iter().enumerate().skip(first.is_some().into());
        for (pile, cards) in self.patterns.piles.cards().enumerate() {
            let mut takers = [(Seat::North, [0; LANES]); 3];
            for ((index, &seat), (taker, wants)) in seats.clone().zip(&mut takers) {
                *taker = seat;
                for (wants, patterns) in wants.iter_mut().zip(patterns) {
                    *wants = patterns[index].of_pile(pile).into();
                }
            }
            distribute(cards, &mut pool, &mut takers[..seats.len()], &mut roll, deals);
        }

        let Some((&last, others)) = self.others.split_last() else { return };
        let mut takers = [(Seat::North, [0; LANES]); 3];
        for (&seat, taker) in others.iter().zip(&mut takers) {
            *taker = (seat, [self.pack.vacant_places[seat as usize].into(); LANES]);
        }
        distribute(self.pack.free(), &mut pool, &mut takers[..others.len()], &mut roll, deals);
        for (holding, left) in
            deals.holdings[last as usize].0.as_flattened_mut().iter_mut().zip(pool.0.as_flattened())
        {
            holding.0 |= left.0;
        }
    }
}

/// Gives each taker what it wants of those `cards` that are in the `pool`.
///
/// In one lane: each card rolls a die with a face for each card that is still to come. The first
/// faces are the first taker's, one for each card that it wants; the next are the second's; and on
/// any other the card stays in the pool.
#[inline(always)]
fn distribute(
    cards: u64,
    pool: &mut Holdings,
    takers: &mut [Taker],
    roll: &mut impl FnMut(&[u16; LANES]) -> [u16; LANES],
    deals: &mut DealLanes,
) {
    if takers.is_empty() {
        return;
    }
    let mut faces = [0; LANES];
    for suit in Suit::ALL {
        let among = Holding::among(cards, suit).0;
        faces
            .iter_mut()
            .zip(&pool[suit])
            .for_each(|(faces, pool)| *faces += (pool.0 & among).count_ones() as u16);
    }
    for suit in Suit::ALL {
        for rank in bits(Holding::among(cards, suit).0.into()) {
            let (mut rolls, mut card) = (roll(&faces), [0; LANES]);
            for lane in 0..LANES {
                card[lane] = pool[suit][lane].0 & 1 << rank;
                faces[lane] -= card[lane] >> rank;
            }
            for (seat, wants) in &mut *takers {
                let holdings = &mut deals.holdings[*seat as usize][suit];
                for lane in 0..LANES {
                    let taken = if rolls[lane] < wants[lane] { card[lane] } else { 0 };
                    // A roll that has been used wraps round, out of the later takers' reach.
                    rolls[lane] = rolls[lane].wrapping_sub(wants[lane]);
                    wants[lane] -= taken >> rank;
                    holdings[lane].0 |= taken;
                    pool[suit][lane].0 ^= taken;
                }
            }
        }
    }
}
