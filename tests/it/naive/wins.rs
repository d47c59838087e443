//! Builds won hands of the rarer kinds, and scores them with `riichienv-core`.

use std::collections::BTreeSet;

use handmill::mahjong::{
    Circumstances, Counts, Flag, Hand, Indicators, MeldKind, Seat, Tile, WinBy, WonHand, Yaku,
};
use rand::{Rng, RngExt, seq::IndexedRandom};
use riichienv_core::{
    hand_evaluator::HandEvaluator,
    types::{Conditions, Meld, MeldType, Wind},
};

/// Few kinds make one suit, terminals and honors, and several readings.
const POOLS: [&str; 9] = [
    "123456789m123456789p123456789s1234567z",
    "123456789p",
    "123456789s1567z",
    "19m19p19s1234567z",
    "123789m123789p123789s15z",
    "1234m1234p1234s",
    "23468s6z",
    "1234567z",
    "19m19p19s",
];

pub fn build(rng: &mut impl Rng) -> WonHand {
    std::iter::repeat_with(|| attempt(rng)).flatten().next().unwrap()
}

fn attempt(rng: &mut impl Rng) -> Option<WonHand> {
    let pool = POOLS.choose(rng)?.parse::<Counts>().unwrap();
    let kinds = Vec::from_iter(pool.tiles());
    let (mut concealed, mut melds) = (vec![*kinds.choose(rng)?; 2], String::new());
    match rng.random_range(0..40) {
        0 => {
            concealed = POOLS[3].parse::<Counts>().unwrap().tiles().chain([concealed[0]]).collect()
        }
        1 => {
            concealed =
                "1112345678999p".parse::<Counts>().unwrap().tiles().chain([concealed[0]]).collect()
        }
        2..6 => concealed = kinds.sample(rng, 7).flat_map(|&tile| [tile; 2]).collect(),
        _ => {
            let (runs, set_aside, kans) =
                (rng.random(), *[0.0, 0.0, 0.4, 0.9].choose(rng)?, rng.random());
            for _ in 0..4 {
                let lowest = *kinds.choose(rng)?;
                let run = [0, 1, 2].map(|step| {
                    Tile::new(lowest.suit(), lowest.number() + step).filter(|&tile| pool[tile] > 0)
                });
                let is_run = lowest.index() < 27 && !run.contains(&None) && rng.random_bool(runs);
                let mut tiles =
                    if is_run { run.into_iter().flatten().collect() } else { vec![lowest; 3] };
                if !rng.random_bool(set_aside) {
                    concealed.extend(tiles);
                    continue;
                }
                tiles.extend((!is_run && rng.random_bool(kans)).then_some(lowest));
                let (is_concealed, tiles) =
                    (tiles.len() == 4 && rng.random(), Counts::from_tiles(tiles).ok()?);
                melds += &if is_concealed { format!(" ({tiles})") } else { format!(" [{tiles}]") };
            }
        }
    }
    let winning_tile = concealed.swap_remove(rng.random_range(0..concealed.len()));
    let text = format!("{}+{winning_tile}{melds}", Counts::from_tiles(concealed).ok()?);
    let hand: Hand = text.replacen("56", "06", rng.random_range(0..2)).parse().ok()?;

    let flags = [
        "",
        "",
        "",
        "riichi",
        "riichi",
        "riichi+ippatsu",
        "double-riichi",
        "rinshan",
        "chankan",
        "last-tile",
        "first-turn",
    ];
    let mut indicators = || {
        (0..rng.random_range(0..3))
            .try_fold(Indicators::default(), |all, _| all.with(*Tile::ALL.choose(rng)?))
    };
    let how = Circumstances {
        dora_indicators: indicators()?,
        ura_indicators: indicators()?,
        seat: *Seat::ALL.choose(rng)?,
        round: *Seat::ALL.choose(rng)?,
        flags: flags.choose(rng)?.parse().unwrap(),
        ..Circumstances::new(*[WinBy::Ron, WinBy::Tsumo].choose(rng)?)
    };
    WonHand::new(hand, how).ok()
}

/// A won hand in the peer's terms.
#[derive(Clone)]
pub struct Peer {
    tiles: Vec<u8>,
    melds: Vec<Meld>,
    winning_tile: u8,
    indicators: [Vec<u8>; 2],
    conditions: Conditions,
}

#[derive(Debug)]
pub struct Value {
    pub yaku: BTreeSet<Yaku>,
    pub han: u8,
    pub fu: Option<u8>,
    pub points: u32,
}

impl Peer {
    pub fn new(won: &WonHand) -> Self {
        let (hand, how) = (won.hand(), won.circumstances());
        // The peer looks only at a tile's kind, and at whether it is one of three red ids.
        let id = |tile: Tile| 4 * tile.index() as u8 + 1;
        let mut tiles = Vec::from_iter(hand.counts().tiles().map(id));
        let meld = |meld: handmill::mahjong::Meld| Meld {
            meld_type: match meld.kind() {
                MeldKind::Run => MeldType::Chi,
                MeldKind::Triplet => MeldType::Pon,
                MeldKind::OpenKan => MeldType::Daiminkan,
                MeldKind::ConcealedKan => MeldType::Ankan,
            },
            tiles: meld.tiles().map(id).collect(),
            opened: meld.is_open(),
            from_who: -1,
            called_tile: None,
        };
        let mut melds = Vec::from_iter(hand.melds().map(meld));
        let all = tiles.iter_mut().chain(melds.iter_mut().flat_map(|meld| &mut meld.tiles));
        all.filter(|id| [17, 53, 89].contains(id))
            .take(hand.red_fives().into())
            .for_each(|id| *id -= 1);

        let (has, tsumo) = (|flag| how.flags.contains(flag), how.by == WinBy::Tsumo);
        let wind = |seat: Seat| [Wind::East, Wind::South, Wind::West, Wind::North][seat as usize];
        let riichi = has(Flag::Riichi) || has(Flag::DoubleRiichi);
        let conditions = Conditions {
            tsumo,
            riichi,
            double_riichi: has(Flag::DoubleRiichi),
            ippatsu: has(Flag::Ippatsu),
            haitei: has(Flag::LastTile) && tsumo,
            houtei: has(Flag::LastTile) && !tsumo,
            rinshan: has(Flag::Rinshan),
            chankan: has(Flag::Chankan),
            tsumo_first_turn: has(Flag::FirstTurn) && tsumo,
            player_wind: wind(how.seat),
            round_wind: wind(how.round),
            ..Conditions::default()
        };
        let ura = if riichi { how.ura_indicators } else { Indicators::default() };
        let indicators =
            [how.dora_indicators, ura].map(|all| all.tiles().iter().copied().map(id).collect());
        Self { tiles, melds, winning_tile: id(hand.drawn().unwrap()), indicators, conditions }
    }

    pub fn result(self) -> riichienv_core::types::WinResult {
        let [dora, ura] = self.indicators;
        HandEvaluator::new(self.tiles, self.melds).calc(
            self.winning_tile,
            dora,
            ura,
            Some(self.conditions),
        )
    }

    /// The peer doubles four of the yakuman, which Tenhou does not.
    pub fn value(self) -> Value {
        const NAMES: &str = "- tsumo riichi chankan rinshan haitei houtei haku hatsu chun seat-wind round-wind tanyao \
            iipeikou pinfu chanta ittsu sanshoku double-riichi sanshoku-doukou sankantsu toitoi sanankou shousangen \
            honroutou chiitoitsu junchan honitsu ryanpeikou chinitsu ippatsu - - - - tenhou chiihou daisangen suuankou \
            tsuuiisou ryuuiisou chinroutou kokushi shousuushii suukantsu chuuren - chuuren suuankou kokushi daisuushii";
        let (is_dealer, tsumo) = (self.conditions.player_wind == Wind::East, self.conditions.tsumo);
        let result = self.result();
        let named = |&id: &u32| {
            Yaku::ALL
                .iter()
                .find(|yaku| Some(&*yaku.to_string()) == NAMES.split(' ').nth(id as usize))
        };
        let yaku = BTreeSet::from_iter(result.yaku.iter().filter_map(named).copied());
        let points = match (tsumo, is_dealer) {
            (false, _) => result.ron_agari,
            (true, true) => 3 * result.tsumo_agari_ko,
            (true, false) => result.tsumo_agari_oya + 2 * result.tsumo_agari_ko,
        };
        match yaku.first().map(|yaku| yaku.han(true)) {
            None => Value { yaku, han: 0, fu: None, points: 0 },
            Some(13) => Value {
                han: 13 * yaku.len() as u8,
                fu: None,
                points: yaku.len() as u32 * if is_dealer { 48000 } else { 32000 },
                yaku,
            },
            Some(_) => Value { yaku, han: result.han as u8, fu: Some(result.fu as u8), points },
        }
    }
}
