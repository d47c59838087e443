use handmill::mahjong::{Counts, Form, Hand, Tile, TileError};
use proptest::prelude::*;
use xiangting::{PlayerCount::Four, calculate_necessary_tiles, calculate_replacement_number};

use crate::{naive::mahjong as naive, seeded};

fn hand(text: &str) -> Hand {
    text.parse().unwrap()
}

fn useful(text: &str) -> (String, u8) {
    let useful = hand(text).useful().unwrap();
    (useful.tiles.to_string(), useful.copies)
}

#[test]
fn a_wait_on_a_fifth_copy_is_no_wait() {
    assert_eq!(hand("123456789m1111p").shanten().get(), 1);
    assert_eq!(hand("11112222333444z").shanten().get(), 1);
}

#[test]
fn four_alike_are_one_pair() {
    assert_eq!(hand("1111m2222p3333s11z").shanten_toward(Form::SevenPairs).unwrap().get(), 5);
}

#[test]
fn copies_in_the_hand_are_not_live() {
    assert_eq!(useful("1112345678999m"), ("123456789m".to_owned(), 23));
}

#[test]
fn thirteen_orphans_wait_on_all_thirteen() {
    assert_eq!(hand("19m19p19s1234567z").shanten().get(), 0);
    assert_eq!(useful("19m19p19s1234567z"), ("19m19p19s1234567z".to_owned(), 39));
}

#[test]
fn every_spelling_is_the_same_hand() {
    for text in [
        "123m456p789s東東南南",
        "🀇🀈🀉🀜🀝🀞🀖🀗🀘🀀\u{fe0f}🀀🀁🀁",
        "123m456p\u{3000}789s1122h",
        "[123m456p789s1122z]",
        "('1m', '23m', '456p789s1122z'),",
        "1122z 789s 4p 5p 6p 321m",
        "1N 2N 3N 4B 5B 6B 7S 8S 9S EH EH SH SH",
        "123M456P789S1122Z",
    ] {
        assert_eq!(hand(text), hand("123m456p789s1122z"), "{text}");
    }
}

#[test]
fn short_hands_have_no_special_forms() {
    for (text, shanten) in [("11m", -1), ("1z", 0), ("1234m", 0)] {
        assert_eq!(
            Form::ALL.map(|form| hand(text).shanten_toward(form).map(|shanten| shanten.get())),
            [Some(shanten), None, None]
        );
    }
}

#[test]
fn bad_hands_say_what_is_wrong() {
    for (text, cause) in [
        ("11111m", TileError::FifthCopy),
        ("05555p", TileError::FifthCopy),
        ("8z", TileError::UnknownTile),
        ("0z", TileError::UnknownTile),
        ("12m34", TileError::NoSuit),
        ("123m", TileError::HandSize { found: 3 }),
        ("", TileError::HandSize { found: 0 }),
        ("123456789m1234567z", TileError::HandSize { found: 16 }),
    ] {
        assert_eq!(text.parse::<Hand>().unwrap_err().cause, cause, "{text}");
    }
}

/// Hands of every size, drawn from a few neighbouring kinds, from the orphans, or from all.
fn skewed_hand() -> impl Strategy<Value = [u8; 34]> {
    let sizes = prop::sample::select(&[1, 2, 4, 5, 7, 8, 10, 11, 13, 13, 13, 14, 14, 14][..]);
    (sizes, 4..44usize, 0..34usize, prop::collection::vec(0..1000usize, 100)).prop_map(
        |(size, kinds, first, draws)| {
            let mut counts = [0; 34];
            for draw in draws.into_iter().chain(0..1000) {
                let tile = if kinds > 34 && draw % 9 > 0 {
                    naive::ORPHANS[draw % 13]
                } else {
                    (first + draw % kinds) % 34
                };
                counts[tile] += u8::from(counts[tile] < 4 && counts.iter().sum::<u8>() < size);
            }
            counts
        },
    )
}

fn live(tiles: u64, seen: &[u8; 34]) -> (u64, u8) {
    let live = (0..34).filter(|&tile| tiles >> tile & 1 == 1);
    live.fold((0, 0), |(tiles, copies), tile| (tiles | 1 << tile, copies + 4 - seen[tile]))
}

fn bits(useful: handmill::mahjong::Useful) -> (u64, u8) {
    (useful.tiles.iter().map(|tile| 1 << tile.index()).sum(), useful.copies)
}

proptest! {
    #![proptest_config(seeded(20_000))]

    #[test]
    fn shanten_useful_tiles_and_discards_agree_with_xiangting(counts in skewed_hand()) {
        let hand = Hand::new(counts.try_into().unwrap()).unwrap();
        let missing = calculate_replacement_number(&counts, Four).unwrap();
        prop_assert_eq!(hand.shanten().get(), missing as i8 - 1, "{}", hand);
        if !hand.must_discard() {
            prop_assert_eq!(bits(hand.useful().unwrap()), live(calculate_necessary_tiles(&counts, Four).unwrap().1, &counts), "{}", hand);
            prop_assert!(hand.discards().is_empty() && hand.best_discard().is_none());
            return Ok(());
        }

        let mut expected: Vec<_> = (0..34).filter(|&tile| counts[tile] > 0).map(|tile| {
            let mut rest = counts;
            rest[tile] -= 1;
            let (missing, tiles) = calculate_necessary_tiles(&rest, Four).unwrap();
            (missing as i8 - 1, live(tiles, &counts), tile)
        }).collect();
        expected.sort_by_key(|&(shanten, (_, copies), tile)| (shanten, -i32::from(copies), tile));
        let discards = hand.discards();
        let found: Vec<_> = discards.iter().map(|discard| (discard.shanten.get(), bits(discard.useful), discard.tile.index())).collect();
        prop_assert_eq!(found, expected, "{}", hand);
        prop_assert_eq!(hand.best_discard(), Some(discards[0]).filter(|_| missing > 0));
    }

    #[test]
    fn counts_are_checked_and_measured_as_a_loop_would(mut counts in prop::array::uniform::<_, 34>(0..=4u8), place in 0..34usize, count in prop_oneof![0..=6u8, any::<u8>()]) {
        counts[place] = count;
        let checked = Counts::try_from(counts);
        prop_assert_eq!(Hand::from_slots(&counts) == Err(TileError::FifthCopy), count > 4);
        prop_assert_eq!(checked.is_ok(), count <= 4);
        if let Ok(checked) = checked {
            prop_assert_eq!(checked.len(), counts.iter().map(|&count| usize::from(count)).sum::<usize>());
            prop_assert_eq!(checked.to_string().parse(), Ok(checked));
            prop_assert!(Tile::ALL.iter().all(|&tile| checked.kinds().contains(tile) == (counts[tile.index()] > 0)));
        }
    }
}

#[test]
fn rows_rank_every_discard_below_the_better_ones() {
    use handmill::{
        bulk::{Cases, RowFormat},
        mahjong::{self, HandSize},
        random::Run,
    };
    let mut hands = crate::collect(mahjong::random_hands(Run::new(1, 2000), HandSize::Fourteen));
    let mut expected = "case,hand,rank,shanten,discard,useful,useful_count\n".to_owned();
    for (hand, case) in hands.iter().zip(1..) {
        let merit = |discard: &mahjong::Discard| (-discard.shanten.get(), discard.useful.copies);
        for discard in hand.discards() {
            let rank =
                1 + hand.discards().iter().filter(|other| merit(other) > merit(&discard)).count();
            let mahjong::Discard { tile, shanten, useful } = discard;
            expected += &format!(
                "{case},{hand},{rank},{shanten},{tile},{},{}\n",
                useful.tiles, useful.copies
            );
        }
    }
    hands.extend([hand("11m"), hand("1m")]);
    expected += "2001,11m,1,-1,,,\n2002,1m,1,0,,1m,3\n";
    for level in handmill::SimdLevel::supported() {
        let (hands, mut rows) = (Cases::from_slice(&hands).simd(level), Vec::new());
        mahjong::write_discards(hands, RowFormat::Csv, &mut rows).unwrap();
        assert!(rows == expected.as_bytes(), "{level}");
    }
}
