//! The ways to read a complete hand.

use super::{Circumstances, WinBy};
use crate::mahjong::{
    Counts, Form, Hand, MeldKind, Suit, Tile, TileSet, keys::SplitKey, rules::SuitReading,
};

/// One way to split some concealed tiles into melds and a pair.
#[derive(Clone, Copy, Default)]
pub(super) struct Split {
    /// The lowest tile of each run.
    pub runs: TileSet,
    pub triplets: TileSet,
    pub pair: TileSet,
    /// The number of pairs of identical runs.
    pub twin_runs: u8,
}

/// The part of a hand that its winning tile completed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wait {
    /// A run that could have been completed at either end.
    TwoSided,
    /// A closed wait (`13` on 2) or an edge wait (`12` on 3, `89` on 7).
    OneSided,
    Triplet,
    Pair,
}

/// A won hand, read in one way: all that its yaku and fu depend on. The special forms have no melds.
pub(super) struct Reading<'w> {
    pub how: &'w Circumstances,
    pub form: Form,
    pub wait: Wait,
    /// The concealed tiles, and how they are split.
    pub counts: &'w Counts,
    pub split: Split,
    /// The kinds in the whole hand.
    pub tiles: TileSet,
    /// Whether no meld has a called tile.
    pub is_closed: bool,
    /// Unlike `split`, these include the melds that are set aside. A kan also counts as a triplet.
    pub runs: TileSet,
    pub triplets: TileSet,
    pub kans: TileSet,
    /// The triplets that have no tile of another player, the winning tile included.
    pub concealed_triplets: TileSet,
}

impl Split {
    /// All splits of `hand`. There are none unless it is complete in the standard form.
    #[inline(always)]
    pub(super) fn all(hand: &Hand) -> impl Iterator<Item = Self> {
        let [a, b, c, d] = hand.keys;
        let suits = [readings(a), readings(b), readings(c), readings(d)];
        // A suit with several readings has eight tiles or more, so at most one suit has several.
        let splits = suits.iter().map(|readings| readings.len()).product();
        (0..splits)
            .map(move |index| Self::of_suits(&suits, index))
            .filter(|split| split.pair.0.is_power_of_two())
    }

    #[inline(always)]
    fn of_suits(suits: &[&[[u8; 4]]; 4], index: usize) -> Self {
        let mut split = Self::default();
        for (suit, readings) in suits.iter().enumerate() {
            let reading = SuitReading(u32::from_le_bytes(readings[index.min(readings.len() - 1)]));
            let [runs, triplets, pair] =
                reading.indices().map(|indices| TileSet(indices << (suit * Suit::MAX_KINDS)));
            split = Self {
                runs: split.runs | runs,
                triplets: split.triplets | triplets,
                pair: split.pair | pair,
                twin_runs: split.twin_runs + reading.twin_runs(),
            };
        }
        split
    }

    /// A bit for each [`Wait`] that `tile` may have completed.
    #[inline(always)]
    fn waits(&self, tile: Tile) -> u64 {
        const FIRST_RUNS: TileSet = TileSet::of("1m1p1s");
        const LAST_RUNS: TileSet = TileSet::of("7m7p7s");
        let (tile, runs) = (TileSet::from(tile).0, self.runs.0);
        let two_sided = runs & !LAST_RUNS.0 | (runs & !FIRST_RUNS.0) << 2;
        let one_sided = runs << 1 | runs & LAST_RUNS.0 | (runs & FIRST_RUNS.0) << 2;
        let by_wait = [two_sided, one_sided, self.triplets.0, self.pair.0];
        by_wait.iter().rev().fold(0, |waits, tiles| 2 * waits + u64::from(tiles & tile != 0))
    }
}

/// The readings of one suit, from a table that the build script computes.
#[inline(always)]
fn readings(key: SplitKey) -> &'static [[u8; 4]] {
    static STARTS: &[u8; 1 << 20] = include_bytes!(concat!(env!("OUT_DIR"), "/reading_starts.bin"));
    static LISTS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/readings.bin"));
    let (start, lists) =
        (usize::from(u16::from_le_bytes(key.look_up(STARTS))), LISTS.as_chunks().0);
    &lists[start + 1..][..usize::from(lists[start][0])]
}

impl<'w> Reading<'w> {
    /// Calls `visit` with each reading of a complete `hand`.
    #[inline(always)]
    pub(super) fn each(
        hand: &'w Hand,
        winning_tile: Tile,
        how: &'w Circumstances,
        mut visit: impl FnMut(&Self),
    ) {
        const WAITS: [Wait; 4] = [Wait::TwoSided, Wait::OneSided, Wait::Triplet, Wait::Pair];
        let base = Self::shared(hand, how);
        let mut has_split = false;
        for split in Split::all(hand) {
            has_split = true;
            for wait in
                crate::bits::bits(split.waits(winning_tile)).map(|index| WAITS[index % WAITS.len()])
            {
                let is_opened = (wait == Wait::Triplet) & (how.by == WinBy::Ron);
                let concealed =
                    TileSet(split.triplets.0 & !(u64::from(is_opened) << winning_tile.0));
                visit(&Self {
                    wait,
                    split,
                    runs: base.runs | split.runs,
                    triplets: base.triplets | split.triplets,
                    concealed_triplets: base.concealed_triplets | concealed,
                    ..base
                });
            }
        }
        // Seven pairs that are also melds are ryanpeikou, which is always worth more.
        if !has_split {
            let is_orphans = base.tiles == TileSet::ORPHANS;
            visit(&Self {
                form: if is_orphans { Form::ThirteenOrphans } else { Form::SevenPairs },
                ..base
            });
        }
    }

    /// What all the readings of `hand` share.
    #[inline(always)]
    fn shared(hand: &'w Hand, how: &'w Circumstances) -> Self {
        let mut by_kind = [TileSet::default(); 4];
        for meld in hand.melds.iter().map_while(|&meld| meld) {
            by_kind[meld.kind() as usize].0 |= TileSet::from(meld.lowest()).0;
        }
        let [runs, triplets, open_kans, concealed_kans] =
            [MeldKind::Run, MeldKind::Triplet, MeldKind::OpenKan, MeldKind::ConcealedKan]
                .map(|kind| by_kind[kind as usize]);
        let kans = open_kans | concealed_kans;
        Self {
            how,
            form: Form::Standard,
            wait: Wait::Pair,
            counts: hand.counts(),
            split: Split::default(),
            tiles: hand.counts().kinds()
                | TileSet(runs.0 | runs.0 << 1 | runs.0 << 2)
                | triplets
                | kans,
            is_closed: (runs | triplets | open_kans).is_empty(),
            runs,
            triplets: triplets | kans,
            kans,
            concealed_triplets: concealed_kans,
        }
    }

    /// How many of these the pair is: dragons, the seat's wind, the round's wind.
    #[inline(always)]
    pub(super) fn pair_value(&self) -> u8 {
        let valued = [TileSet::DRAGONS, self.how.seat.wind().into(), self.how.round.wind().into()];
        valued.map(|tiles| u8::from(self.split.pair.meets(tiles))).iter().sum()
    }

    /// Whether the melds, the pair and the wait all earn no fu.
    #[inline(always)]
    pub(super) fn has_pinfu_shape(&self) -> bool {
        self.triplets.is_empty() & (self.pair_value() == 0) & (self.wait == Wait::TwoSided)
    }
}
