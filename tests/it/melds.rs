//! Hands with melds, red fives and a drawn tile.

use handmill::{
    SimdLevel,
    bulk::{Cases, Input, RowFormat},
    mahjong::{self, Hand, ShantenOptions, TileError, TileFormat},
};
use proptest::prelude::*;
use xiangting::{PlayerCount::Four, calculate_necessary_tiles};

use crate::{collect, seeded};

fn hand(text: &str) -> Hand {
    text.parse().unwrap()
}

#[test]
fn a_hand_keeps_its_melds_red_fives_and_drawn_tile() {
    let spellings = [
        ("1122m3344p55s[666z]", "1122m3344p55s [666z]"),
        ("[789m] 5m r5m 4m 6m", "4056m [789m]"),
        ("[[3m, 5mr, 4m], 1z, [P, P, P]]", "1z [340m] [555z]"),
        ("(5055p) 11s23s+ 1s # (a remark)", "1123s+1s (0555p)"),
        ("46m55p+0m [中中中]", "46m55p+0m [777z]"),
        ("1N 1N [EH EH EH EH]", "11m [1111z]"),
        ("[123m406p789s1122z]", "123m406p789s1122z"),
        ("0005m", "0005m"),
    ];
    for (written, printed) in spellings {
        assert_eq!(hand(written).to_string(), printed);
        assert_eq!(hand(printed), hand(written));
    }

    // The fast paths must leave brackets alone, in a sheet too.
    let lines =
        spellings.map(|(written, printed)| (format!("{}\n", written), format!("{printed}\n")));
    let (text, expected): (String, String) =
        lines.into_iter().flat_map(|line| vec![line; 100]).unzip();
    let sheet = format!(
        "id,hand\n{}",
        text.lines().map(|line| format!("1,\"{line}\"\n")).collect::<String>()
    );
    for (level, text) in SimdLevel::supported().flat_map(|level| [(level, &text), (level, &sheet)])
    {
        let mut out = Vec::new();
        let hands = mahjong::read_hands([Input::bytes("a", text.as_bytes())]).simd(level);
        mahjong::write_hands(hands, TileFormat::Mpsz, &mut out).unwrap();
        assert!(out == expected.as_bytes(), "{level}");
    }

    let mut contest = Vec::new();
    mahjong::write_hands(
        Cases::from_slice(&[hand("11m [789p] (5555z)")]),
        TileFormat::Contest,
        &mut contest,
    )
    .unwrap();
    assert_eq!(
        collect(mahjong::read_hands([Input::bytes("a", &contest)])),
        [hand("11m [789p] (5555z)")]
    );
}

#[test]
fn bad_melds_say_what_is_wrong() {
    for (text, cause) in [
        ("11m [124p]", TileError::NotAMeld),
        ("11m [123z]", TileError::NotAMeld),
        ("11m [9m12p]", TileError::NotAMeld),
        ("123m456p789s1122z[2z]", TileError::NotAMeld),
        ("11m (777z)", TileError::NotAKan),
        ("11m [123p 22s", TileError::OpenBracket),
        ("11m [123p) 2s", TileError::OpenBracket),
        ("11m [111m]", TileError::FifthCopy),
        ("123m456p789s1122z [333z]", TileError::TooManyMelds { found: 16 }),
        ("123m [456p]", TileError::HandSize { found: 3 }),
        ("123m+4m", TileError::NotOneDrawn),
        ("123m+44m", TileError::NotOneDrawn),
        ("123m+4m+4m", TileError::NotOneDrawn),
    ] {
        assert_eq!(text.parse::<Hand>().unwrap_err().cause, cause, "{text}");
    }
}

#[test]
fn a_useful_tile_with_no_live_copy_is_listed() {
    let mut rows = Vec::new();
    let hands = [hand("13m55p [2222m]")];
    mahjong::write_shanten(
        Cases::from_slice(&hands),
        ShantenOptions { useful: true, ..Default::default() },
        RowFormat::Csv,
        &mut rows,
    )
    .unwrap();
    assert!(rows.ends_with(b"\n1,13m55p [2222m],0,0,,,,2m,0\n"));
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn melds_are_not_discarded_and_not_live(
        melds in prop::collection::vec((1..8u8, 0..3usize), 1..5),
        tiles in prop::collection::vec((1..10u8, 0..2usize), 14),
    ) {
        let concealed: String = tiles[3 * melds.len()..].iter().map(|&(number, suit)| format!("{number}{}", ["m", "p"][suit])).collect();
        let melds = melds.iter().map(|&(n, kind)| [format!("[{n}{}{}m]", n + 1, n + 2), format!("[{n}{n}{n}p]"), format!("({n}{n}{n}{n}m)")][kind].clone());
        let text = concealed.clone() + &melds.collect::<String>();
        let Ok(all) = text.replace(['(', ')'], " ").parse::<mahjong::Counts>() else {
            prop_assert_eq!(text.parse::<Hand>().unwrap_err().cause, TileError::FifthCopy);
            return Ok(());
        };
        let counts = *hand(&concealed).counts();
        let discards = hand(&text).discards();
        prop_assert_eq!(discards.len(), counts.kinds().len());
        for discard in discards {
            let mut rest: [u8; 34] = counts.into();
            rest[discard.tile.index()] -= 1;
            let (missing, useful) = calculate_necessary_tiles(&rest, Four).unwrap();
            let useful = mahjong::Tile::ALL.into_iter().filter(|tile| useful >> tile.index() & 1 == 1);
            let expected = (missing as i8 - 1, useful.clone().collect(), useful.map(|tile| 4 - all[tile]).sum());
            prop_assert_eq!((discard.shanten.get(), discard.useful.tiles, discard.useful.copies), expected, "{}", text);
        }
    }
}
