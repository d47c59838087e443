use crate::mahjong::{
    Counts, Flag, Hand, Meld, MeldKind, Tile, TileSet,
    red::{Face, RedFives},
};

/// One player's tiles, discards and riichi during a round.
#[derive(Clone, Copy)]
pub(super) struct SeatState {
    /// The concealed tiles.
    pub counts: Counts,
    /// For each kind, how many of the concealed tiles are red.
    red: [u8; Tile::KINDS],
    melds: [Meld; 4],
    meld_count: usize,
    pub discard_count: u8,
    pub discarded_kinds: TileSet,
    /// Whether another player has called one of the discards. That rules out nagashi mangan.
    pub has_called_discard: bool,
    /// Whether the next discard starts a riichi.
    pub is_declaring: bool,
    /// `Riichi` or `DoubleRiichi`, once the declaring discard is made.
    pub riichi: Option<Flag>,
    pub has_ippatsu: bool,
}

impl Default for SeatState {
    fn default() -> Self {
        Self {
            counts: Counts::EMPTY,
            red: [0; _],
            melds: [Meld::of(MeldKind::Run, Tile::ALL[0], 0); _],
            meld_count: 0,
            discard_count: 0,
            discarded_kinds: TileSet::default(),
            has_called_discard: false,
            is_declaring: false,
            riichi: None,
            has_ippatsu: false,
        }
    }
}

impl SeatState {
    #[inline(always)]
    pub(super) fn add(&mut self, Face { tile, is_red }: Face) {
        self.counts.0[tile.index()] += 1;
        self.red[tile.index()] += u8::from(is_red);
    }

    /// `None` unless the tile is held.
    #[inline(always)]
    pub(super) fn remove(&mut self, Face { tile, is_red }: Face) -> Option<()> {
        let (count, red) =
            (self.counts[tile].checked_sub(1)?, self.red[tile.index()].checked_sub(is_red.into())?);
        (red <= count).then(|| (self.counts.0[tile.index()], self.red[tile.index()]) = (count, red))
    }

    /// `has_call` says whether anyone has called in this round.
    #[inline(always)]
    pub(super) fn record_discard(&mut self, tile: Tile, has_call: bool) {
        self.has_ippatsu = std::mem::take(&mut self.is_declaring);
        if self.has_ippatsu {
            self.riichi = Some(if self.discard_count == 0 && !has_call {
                Flag::DoubleRiichi
            } else {
                Flag::Riichi
            });
        }
        self.discard_count += 1;
        self.discarded_kinds = self.discarded_kinds | tile.into();
    }

    pub(super) fn melds(&self) -> &[Meld] {
        &self.melds[..self.meld_count]
    }

    /// `None` if there are four already.
    pub(super) fn add_meld(&mut self, meld: Meld) -> Option<()> {
        *self.melds.get_mut(self.meld_count)? = meld;
        self.meld_count += 1;
        Some(())
    }

    /// `None` if there is no such triplet.
    pub(super) fn add_to_triplet(&mut self, Face { tile, is_red }: Face) -> Option<()> {
        let is_its = |meld: &&mut Meld| meld.kind() == MeldKind::Triplet && meld.lowest() == tile;
        let meld = self.melds[..self.meld_count].iter_mut().find(is_its)?;
        *meld = Meld::of(MeldKind::OpenKan, tile, meld.red_fives() + u8::from(is_red));
        Some(())
    }

    /// `drawn` is among the concealed tiles. `None` in the middle of making a kan.
    #[inline]
    pub(super) fn hand(&self, drawn: Option<Face>) -> Option<Hand> {
        let mut fives = const { TileSet::of("5m5p5s") }.iter();
        let red = RedFives(std::array::from_fn(|_| {
            fives.next().map_or(0, |five| self.red[five.index()])
        }));
        Hand::new(self.counts).and_then(|hand| hand.with_details(red, drawn, self.melds())).ok()
    }
}
