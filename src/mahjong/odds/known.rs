//! What [`odds`](super::odds) computes, stored so that a small sample need not wait for it.

use super::{seen_by, sets};
use crate::mahjong::{DeadWall, HandSize, Players, Seat, Turn};

const WINS_BY_TURN: [u128; 21] = [
    12_859_078_207_674,
    1_249_477_814_146_480,
    59_271_775_308_713_953,
    1_825_111_836_476_125_236,
    40_962_878_368_689_731_104,
    714_017_024_183_761_803_584,
    10_064_255_518_530_036_393_168,
    117_988_428_324_936_658_040_128,
    1_174_573_507_207_641_695_789_472,
    10_084_702_378_824_878_367_971_520,
    75_547_722_372_056_799_385_707_656,
    497_991_415_294_644_341_529_724_800,
    2_906_537_203_631_931_296_701_788_480,
    15_100_884_238_029_538_138_382_013_568,
    70_261_362_857_769_398_200_652_788_832,
    295_180_926_708_379_210_392_401_678_976,
    1_132_407_883_254_606_846_508_364_269_120,
    4_021_883_596_737_187_393_078_380_370_304,
    13_412_341_447_124_520_820_241_611_646_892,
    42_493_763_009_113_632_136_803_245_744_608,
    128_885_516_290_345_974_537_908_826_371_984,
];

/// The number of hands at each shanten, starting with a win.
const SHANTEN_13: [u128; 8] = [
    0,
    39_270_395_383_132,
    3_006_175_115_638_776,
    45_249_205_945_148_216,
    175_141_291_509_958_900,
    192_909_046_305_573_888,
    63_384_201_353_756_672,
    4_045_365_540_028_416,
];
const SHANTEN_14: [u128; 8] = [
    12_859_078_207_674,
    2_966_241_795_738_948,
    99_154_452_630_748_356,
    828_714_358_375_292_670,
    1_867_404_976_243_926_528,
    1_211_948_980_271_480_832,
    233_501_763_289_743_360,
    6_601_397_483_077_632,
];

/// The counts for thirteen and for fourteen tiles in a three-player game.
const OF_THREE_PLAYERS: [[u128; 8]; 2] = [
    [
        0,
        4_248_510_347_840,
        243_214_955_934_944,
        2_732_462_104_034_240,
        8_169_994_696_659_840,
        7_581_335_897_696_256,
        1_820_816_976_642_048,
        40_884_598_996_992,
    ],
    [
        1_321_887_397_648,
        229_204_302_023_024,
        5_666_836_324_035_120,
        35_089_291_127_101_440,
        61_289_092_707_873_792,
        33_570_528_047_677_440,
        3_878_645_818_982_400,
        13_007_308_455_936,
    ],
];

/// The share of the hands at each shanten, from a win up.
pub(in crate::mahjong) fn shanten_shares(size: HandSize, players: Players) -> [f64; 8] {
    let by_size =
        if players == Players::Three { OF_THREE_PLAYERS } else { [SHANTEN_13, SHANTEN_14] };
    let counts = by_size[usize::from(size == HandSize::Fourteen)];
    counts.map(|count| count as f64 / counts.iter().sum::<u128>() as f64)
}

/// The share of the seats whose own first win is at each turn, and then of those that never win.
pub(in crate::mahjong) fn own_turn_shares(dead_wall: DeadWall) -> Vec<f64> {
    let mut shares = Vec::new();
    let mut earlier = 0.0;
    for (turn, wins) in Turn::all().zip(WINS_BY_TURN) {
        let by_now = wins as f64 / sets(seen_by(turn)) as f64;
        let drawing = Seat::ALL.iter().filter(|&&seat| dead_wall.allows(seat, turn)).count();
        shares.push((by_now - earlier) * drawing as f64 / Seat::ALL.len() as f64);
        earlier = by_now;
    }
    shares.push(1.0 - shares.iter().sum::<f64>());
    shares
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_constants_are_what_odds_computes() {
        let counts = |players| {
            let odds = crate::mahjong::odds_for(players);
            Vec::from_iter(odds.tables().iter().flat_map(|table| &table.rows).map(|row| row.count))
        };
        assert_eq!(counts(Players::Four), [&WINS_BY_TURN[..], &SHANTEN_13, &SHANTEN_14].concat());
        assert_eq!(counts(Players::Three), OF_THREE_PLAYERS.concat());
    }
}
