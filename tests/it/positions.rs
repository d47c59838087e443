//! Visible tiles and three players, against `xiangting`; and tiles as numbers.

use handmill::{
    bulk::Input,
    mahjong::{self, Counts, Hand, HandSize, InputFormat, Players, Reader, Tile, TileError},
    random::Run,
};
use rand::{RngExt, seq::SliceRandom};
use xiangting::{PlayerCount, calculate_necessary_tiles};

use crate::{collect, rng};

/// The shanten, and the useful tiles with their live copies.
fn by_xiangting(hand: Counts, seen: [u8; 34], players: Players) -> (i8, u64, u8) {
    let count = if players == Players::Three { PlayerCount::Three } else { PlayerCount::Four };
    let (missing, tiles) = calculate_necessary_tiles(&hand.into(), count).unwrap();
    (
        missing as i8 - 1,
        tiles,
        (0..34).filter(|kind| tiles >> kind & 1 == 1).map(|kind| 4 - seen[kind]).sum(),
    )
}

#[test]
fn every_discard_is_as_xiangting_has_it() {
    let rng = &mut rng(1);
    for round in 0..6000 {
        let players = [Players::Three, Players::Four][round % 2];
        // Few kinds make kans, and hands near a win.
        let mut kinds = Vec::from_iter(
            players.kinds().iter().filter(|tile| tile.index() < 9 || rng.random_bool(0.7)),
        );
        kinds.truncate(rng.random_range(5..34));
        let mut wall = kinds.repeat(4);
        wall.shuffle(rng);
        let (held, rest) = wall.split_at([14, 14, 11, 8, 5, 2][round / 2 % 6]);
        let visible = &rest[..rng.random_range(0..rest.len())];
        let [counts, visible] =
            [held, visible].map(|tiles| Counts::from_tiles(tiles.iter().copied()).unwrap());
        let hand =
            Hand::new(counts).unwrap().for_players(players).unwrap().seeing(&visible).unwrap();
        let (seen, discards) = (counts.with(&visible).unwrap().into(), hand.discards());

        assert_eq!(hand.shanten().get(), by_xiangting(counts, seen, players).0, "{hand}");
        for discard in &discards {
            let rest = counts.without(&Counts::from_tiles([discard.tile]).unwrap()).unwrap();
            let tiles = discard.useful.tiles.iter().map(|tile| 1 << tile.index()).sum();
            assert_eq!(
                (discard.shanten.get(), tiles, discard.useful.copies),
                by_xiangting(rest, seen, players),
                "{hand} {players:?}"
            );

            let is_better = |other: &&mahjong::Discard| {
                (other.shanten, discard.useful.copies) < (discard.shanten, other.useful.copies)
            };
            let review = hand.review(discard.tile).unwrap();
            assert_eq!(
                (review.made, review.best, usize::from(review.rank)),
                (*discard, discards[0], 1 + discards.iter().filter(is_better).count())
            );
        }
        assert!(hand.best_discard().is_none_or(|best| best == discards[0]));
    }
}

#[test]
fn tiles_that_can_not_be_on_the_table_are_errors() {
    let (hand, tiles) = ("11m [111z]".parse::<Hand>().unwrap(), |text: &str| text.parse().unwrap());
    assert_eq!(hand.seeing(&tiles("11z")), Err(TileError::FifthCopyInSight));
    assert_eq!(
        hand.seeing(&tiles("2m")).unwrap().for_players(Players::Three),
        Err(TileError::NotForThreePlayers)
    );
    assert_eq!(
        hand.for_players(Players::Three).unwrap().seeing(&tiles("8m")),
        Err(TileError::NotForThreePlayers)
    );
    assert_eq!(hand.seeing(&tiles("11m1z9s")).unwrap().visible(), tiles("11m9s1z"));
}

#[test]
fn hands_for_three_players_fit_their_exact_odds() {
    let hands =
        || mahjong::random_hands_for(Run::new(1, 200_000), HandSize::Fourteen, Players::Three);
    let (report, _) = mahjong::hand_stats(hands()).unwrap();
    assert!(matches!(report.verdict(), Some(handmill::report::Verdict::Fair { .. })));
    let mut by_kind = [0; 34];
    collect(hands())
        .iter()
        .flat_map(|hand| hand.counts().tiles())
        .for_each(|tile| by_kind[tile.index()] += 1);
    crate::assert_uniform(&Vec::from_iter(
        Players::Three.kinds().iter().map(|tile| by_kind[tile.index()]),
    ));
    let sets = mahjong::odds_for(Players::Three).table("shanten13").unwrap().rows[0].out_of;
    assert_eq!(sets, (1..=13).fold(1, |sets, drawn| sets * (109 - drawn) / drawn));
}

#[test]
fn numbers_are_read_in_the_notation_that_is_named() {
    let read = |format, text: &str| {
        let hands =
            Reader { format, ..Reader::default() }.hands([Input::bytes("n", text.as_bytes())]);
        let mut spelt = Vec::new();
        let end = hands.for_each(&mahjong::ListHands, |_, hand, ()| {
            spelt.push(format!("{hand} {}", hand.visible()))
        });
        end.map_or_else(|error| error.to_string(), |_| spelt.join(";"))
    };
    let counts = "0,0,0,0,2,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,0,3";
    let (header, [by_count, by_kind, by_id]) = (
        Tile::ALL.map(|tile| tile.to_string()).join(","),
        [InputFormat::Counts, InputFormat::Ids34, InputFormat::Ids136].map(Some),
    );
    for (format, text, expected) in [
        (by_count, counts, "55m777z "),
        (by_count, &counts.replace(',', ""), "55m777z "),
        (by_count, &format!("{header}\n{counts}"), "55m777z "),
        (by_count, &format!("[{}]", counts.replace(',', ".0, ")), "55m777z "),
        (by_kind, "4 4 33 33 33\n0 0", "55m777z ;11m "),
        (by_id, "[16, 17, 135, 132, 133]", "05m777z "),
        (by_id, "hand,visible\n0 1,\"2,3,4\"", "11m 112m"),
        (by_count, &counts[2..], "but this has 33"),
        (by_kind, "4 34", "n:1:3: a kind is from 0 to 33"),
        (by_id, "4 4", "n:1:3: each of the ids from 0 to 135 is one tile"),
        (None, counts, "--input-format"),
        (None, &counts.replace(',', ""), "--input-format"),
        (None, "4 4 33 33 33", "--input-format"),
    ] {
        let read = read(format, text);
        assert!(
            read == expected || read.starts_with("n:") && read.contains(expected),
            "{text}: {read}"
        );
    }
}
