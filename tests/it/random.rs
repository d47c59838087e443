//! Random cases: uniform, and fixed by their seed.

use std::num::NonZeroUsize;

use handmill::{
    SimdLevel,
    bridge::{self, DealFormat, Hand, HandFormat, Seat, System},
    bulk::{Cases, Error, Summary},
    mahjong::{self, HandSize, Tile, TileFormat, Wall},
    random::{Run, Shard},
    report::Verdict,
};

use crate::{assert_uniform, collect};

type Writer = fn(Run, usize, SimdLevel, &mut Vec<u8>) -> Result<Summary, Error>;

fn tuned<C>(cases: Cases<'_, C>, chunk_size: usize, level: SimdLevel) -> Cases<'_, C> {
    cases.chunk_size(NonZeroUsize::new(chunk_size).unwrap()).simd(level)
}

const WRITERS: [Writer; 5] = [
    |run, size, level, out| {
        bridge::write_hands(tuned(bridge::random_hands(run), size, level), HandFormat::Dotted, out)
    },
    |run, size, level, out| {
        bridge::write_deals(tuned(bridge::random_deals(run), size, level), DealFormat::Dotted, out)
    },
    |run, size, level, out| {
        bridge::write_deals(tuned(bridge::random_deals(run), size, level), DealFormat::Pbn, out)
    },
    |run, size, level, out| {
        mahjong::write_walls(tuned(mahjong::random_walls(run), size, level), TileFormat::Mpsz, out)
    },
    |run, size, level, out| {
        mahjong::write_hands(
            tuned(mahjong::random_hands(run, HandSize::Fourteen), size, level),
            TileFormat::Mpsz,
            out,
        )
    },
];

fn text(write: Writer, run: Run, chunk_size: usize, level: SimdLevel) -> String {
    let mut out = Vec::new();
    write(run, chunk_size, level, &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

/// Users rely on these. If this test fails, the change is wrong, not the test.
#[test]
fn a_seed_gives_the_cases_that_it_always_gave() {
    let [hands, deals, _, walls, tiles] = WRITERS;
    let case = |write, seed, place: u64| {
        text(write, Run { seed, cases: place..place + 1 }, 1, SimdLevel::default())
    };
    let far = (1 << 50) + 777;
    let pinned =
        [hands, deals, walls, tiles].map(|write| [case(write, 1, 0), case(write, u64::MAX, far)]);
    assert_eq!(pinned.concat().concat(), crate::case("seeded.expected"));
}

#[test]
fn levels_chunks_shards_and_shorter_runs_all_agree() {
    for write in WRITERS {
        let run = Run::new(5, 3500);
        let whole = text(write, run.clone(), 1 << 20, SimdLevel::default());
        for level in SimdLevel::supported() {
            let shards = (1..=3)
                .map(|part| text(write, run.clone().shard(Shard::new(part, 3).unwrap()), 1, level));
            assert!(shards.collect::<String>() == whole, "{level}");
        }
        assert!(whole.starts_with(&text(write, Run::new(5, 1025), 9999, SimdLevel::default())));
        assert_ne!(text(write, Run::new(6, 3500), 1 << 20, SimdLevel::default()), whole);
    }
}

#[test]
fn the_last_cases_of_a_seed_can_be_reached() {
    let run = Run::new(1, u64::MAX).shard(Shard::new(u64::MAX / 2, u64::MAX / 2).unwrap());
    assert!(
        text(WRITERS[2], run, 1, SimdLevel::default())
            .contains(&format!("[Board \"{}\"]", u64::MAX))
    );
}

#[test]
fn hands_fit_the_exact_odds() {
    let (report, _) =
        bridge::stats(bridge::random_hands(Run::new(8, 3_000_000)), &System::contest()).unwrap();
    assert!(matches!(report.verdict(), Some(Verdict::Fair { .. })), "{:?}", report.verdict());
}

#[test]
fn every_card_is_as_likely_in_every_seat_and_every_seat_fits_the_odds() {
    let deals = collect(bridge::random_deals(Run::new(9, 100_000)));
    let mut counts = [0; 52 * 4];
    for (deal, seat) in deals.iter().flat_map(|deal| Seat::ALL.map(|seat| (deal, seat))) {
        assert_eq!(Hand::from_cards(deal[seat].cards()), Ok(deal[seat]));
        deal[seat].cards().for_each(|card| {
            counts[(card.suit as usize * 13 + card.rank as usize) * 4 + seat as usize] += 1
        });
    }
    assert!(counts.chunks(4).all(|seats| seats.iter().sum::<u64>() == 100_000));
    assert_uniform(&counts);

    for seat in Seat::ALL {
        let hands: Vec<_> = deals.iter().map(|deal| deal[seat]).collect();
        let verdict =
            bridge::stats(Cases::from_slice(&hands), &System::contest()).unwrap().0.verdict();
        assert!(matches!(verdict, Some(Verdict::Fair { .. })), "{seat}: {verdict:?}");
    }
}

#[test]
fn every_tile_is_as_likely_in_every_place_and_beside_every_other() {
    let (mut places, mut neighbours) =
        (vec![0; Wall::LEN * Tile::KINDS], vec![0; Tile::KINDS * Tile::KINDS]);
    for wall in collect(mahjong::random_walls(Run::new(10, 60_000))) {
        wall.tiles()
            .iter()
            .enumerate()
            .for_each(|(place, tile)| places[place * Tile::KINDS + tile.index()] += 1);
        wall.tiles()
            .chunks(2)
            .for_each(|two| neighbours[two[0].index() * Tile::KINDS + two[1].index()] += 1);
    }
    assert_uniform(&places);
    // Two of a kind are rarer, as there are only three others.
    let unlike = neighbours.iter().enumerate().filter(|(index, _)| index % (Tile::KINDS + 1) != 0);
    assert_uniform(&unlike.map(|(_, &count)| count).collect::<Vec<_>>());
}

#[test]
fn every_tile_is_as_likely_in_a_hand() {
    for size in [HandSize::Thirteen, HandSize::Fourteen] {
        let mut counts = [0; Tile::KINDS];
        for hand in collect(mahjong::random_hands(Run::new(11, 50_000), size)) {
            assert_eq!(hand.counts().len(), size as usize);
            hand.counts().tiles().for_each(|tile| counts[tile.index()] += 1);
        }
        assert_uniform(&counts);
    }
}
