use super::{WinBy, Yaku, YakuSet, reading::Reading};
use crate::mahjong::Seat;

/// What a won hand is worth. Without a yaku that is nothing: no han, no dora, no fu and no points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HandValue {
    /// Its yakuman if it has any, or else its other yaku.
    pub yaku: YakuSet,
    /// The han, including dora. A yakuman has 13.
    pub han: u8,
    /// Ordinary dora, red fives and, after riichi, ura. A yakuman has none.
    pub dora: u8,
    /// The fu, rounded up. A yakuman has none.
    pub fu: Option<u8>,
    /// All that the winner is paid, without counters or riichi sticks.
    pub points: u32,
}

impl HandValue {
    pub(super) const NOTHING: Self =
        Self { yaku: YakuSet::EMPTY, han: 0, dora: 0, fu: None, points: 0 };
    /// Upper bounds on the han and fu of any hand.
    pub(in crate::mahjong) const MAX_HAN: u8 = 78;
    pub(in crate::mahjong) const MAX_FU: u8 = 170;

    #[inline(always)]
    pub(super) fn of(reading: &Reading<'_>, dora: u8) -> Self {
        let yaku = YakuSet::of(reading);
        let han = yaku.iter().map(|yaku| yaku.han(reading.is_closed)).sum();
        let paid = |base| payment(base, reading.how.seat == Seat::East, reading.how.by);
        if yaku.is_empty() {
            Self::NOTHING
        } else if yaku.is_yakuman() {
            Self { yaku, han, dora: 0, fu: None, points: paid(yakuman_base_points(han)) }
        } else {
            let (han, fu) = (han + dora, reading.fu());
            Self { yaku, han, dora, fu: Some(fu), points: paid(base_points(han, fu)) }
        }
    }

    /// Orders values by points, then han, then fu.
    #[inline(always)]
    pub(super) fn sort_key(&self) -> u64 {
        u64::from(self.points) << 16 | u64::from(self.han) << 8 | u64::from(self.fu.unwrap_or(0))
    }

    /// Every score that a win can have, in ascending order.
    pub(in crate::mahjong) fn possible_points() -> Vec<u32> {
        let fu = || (20..=Self::MAX_FU).step_by(10).chain([25]);
        let bases = (1..Yaku::YAKUMAN_HAN).flat_map(|han| fu().map(move |fu| base_points(han, fu)));
        let bases = bases
            .chain((0..=Self::MAX_HAN).step_by(Yaku::YAKUMAN_HAN.into()).map(yakuman_base_points));
        let winners =
            [false, true].map(|is_dealer| [(is_dealer, WinBy::Ron), (is_dealer, WinBy::Tsumo)]);
        let points = bases.flat_map(|base| {
            winners.into_iter().flatten().map(move |(is_dealer, by)| payment(base, is_dealer, by))
        });
        std::collections::BTreeSet::from_iter(points).into_iter().collect()
    }
}

#[inline(always)]
fn base_points(han: u8, fu: u8) -> u32 {
    const LIMITS: [u32; 14] =
        [2000, 2000, 2000, 2000, 2000, 2000, 3000, 3000, 4000, 4000, 4000, 6000, 6000, 8000];
    let han = han.min(Yaku::YAKUMAN_HAN);
    (u32::from(fu) << (2 + han)).min(LIMITS[usize::from(han)])
}

fn yakuman_base_points(han: u8) -> u32 {
    8000 * u32::from(han / Yaku::YAKUMAN_HAN)
}

/// Each other player owes the base, and twice that if she or the winner deals. For a ron one pays
/// all three shares. Each payment is rounded up to hundreds.
#[inline(always)]
fn payment(base: u32, is_dealer: bool, by: WinBy) -> u32 {
    let (pay, other) =
        (|shares: u32| (shares * base).div_ceil(100) * 100, 1 + u32::from(is_dealer));
    std::hint::select_unpredictable(by == WinBy::Ron, pay(2 + 2 * other), pay(2) + 2 * pay(other))
}
