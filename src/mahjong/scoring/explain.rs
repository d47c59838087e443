//! A won hand, explained for a terminal.

use std::fmt::{self, Display};

use super::{
    WonHand,
    fu::FuSource,
    reading::{Reading, Split, Wait},
};
use crate::mahjong::{Counts, Form, Hand, Meld, MeldKind, Shanten, Tile};

impl Hand {
    /// Each way to split it into its parts, as `123m 456p 777s 11z [789s]`. There is none unless it is
    /// complete.
    pub fn readings(&self) -> Vec<String> {
        let standard = Split::all(self).map(|split| (Form::Standard, split));
        let is_won = |&form: &Form| self.shanten_toward(form) == Some(Shanten::WIN);
        let special = [Form::SevenPairs, Form::ThirteenOrphans].into_iter().filter(is_won);
        let all = standard.chain(special.map(|form| (form, Split::default())));
        all.map(|(form, split)| self.parts(form, split)).collect()
    }

    fn parts(&self, form: Form, split: Split) -> String {
        let alike = |tile: Tile, copies| Counts::from_tiles(std::iter::repeat_n(tile, copies)).ok();
        let mut parts = Vec::from_iter(split.triplets.iter().filter_map(|tile| alike(tile, 3)));
        let pairs = if form == Form::SevenPairs { self.counts().kinds() } else { split.pair };
        let pairs = Vec::from_iter(pairs.iter().filter_map(|tile| alike(tile, 2)));
        let mut rest = parts
            .iter()
            .chain(&pairs)
            .try_fold(*self.counts(), |rest, part| rest.without(part))
            .unwrap_or_default();
        for run in split.runs.iter().map(|lowest| Meld::of(MeldKind::Run, lowest, 0).counts()) {
            while let Some(less) = rest.without(run) {
                rest = less;
                parts.push(*run);
            }
        }
        parts.sort_by_key(|part| part.tiles().next());
        let concealed = parts.iter().chain(&pairs).chain([&rest]).filter(|part| !part.is_empty());
        let melds = self.melds().map(|meld| meld.to_string());
        Vec::from_iter(concealed.map(Counts::to_string).chain(melds)).join(" ")
    }
}

impl WonHand {
    /// The reading that counts, its yaku, and where each fu comes from.
    pub fn explain(&self) -> impl Display {
        let (best, mut text) = (self.value(), None);
        self.each_value(|reading, value| {
            if value == best {
                text.get_or_insert_with(|| {
                    fmt::from_fn(|f| self.explain_reading(reading, f)).to_string()
                });
            }
        });
        text.unwrap_or_default()
    }

    fn explain_reading(&self, reading: &Reading<'_>, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (how, value) = (&self.how, self.value());
        writeln!(f, "{}: {} by {}, in the {} round", self.hand, how.by, how.seat, how.round)?;
        writeln!(f, "  {}\n", self.hand.parts(reading.form, reading.split))?;
        if value.yaku.is_empty() {
            return write!(f, "It has no yaku, so it can't win.");
        }
        writeln!(f, "han")?;
        value
            .yaku
            .iter()
            .try_for_each(|yaku| writeln!(f, "{:>3}  {yaku}", yaku.han(reading.is_closed)))?;
        if value.dora > 0 {
            writeln!(f, "{:>3}  dora", value.dora)?;
        }
        let Some(total) = value.fu else { return write!(f, "\nYakuman: {} points", value.points) };

        let mut sources = Vec::new();
        reading.each_fu(|source, fu| sources.extend((fu > 0).then_some((source, fu))));
        writeln!(f, "\n fu")?;
        sources.iter().try_for_each(|&(source, fu)| {
            writeln!(f, "{fu:>3}  {}", self.words(source, reading))
        })?;
        let rounding = total - sources.iter().map(|&(_, fu)| fu).sum::<u8>();
        if rounding > 0 {
            writeln!(f, "{rounding:>3}  rounding up")?;
        }
        write!(f, "\n{} han {total} fu: {} points", value.han, value.points)
    }

    fn words(&self, source: FuSource, reading: &Reading<'_>) -> String {
        match source {
            FuSource::Win => "the win".to_owned(),
            FuSource::SevenPairs => "seven pairs".to_owned(),
            FuSource::ClosedRon => "ron with a closed hand".to_owned(),
            FuSource::Tsumo => "tsumo".to_owned(),
            FuSource::OpenRuns => "an open hand with no other fu".to_owned(),
            FuSource::Wait if reading.wait == Wait::Pair => {
                format!("the wait for the pair, on {}", self.winning_tile)
            }
            FuSource::Wait => format!("the one-sided wait, on {}", self.winning_tile),
            FuSource::Pair => format!("the pair of {}", reading.split.pair),
            FuSource::Triplet(tile) => {
                let openness =
                    if reading.concealed_triplets.contains(tile) { "concealed" } else { "open" };
                format!(
                    "the {openness} {} of {tile}",
                    if reading.kans.contains(tile) { "kan" } else { "triplet" }
                )
            }
        }
    }
}
