//! Long files that change from one spelling to another, so that every fast path starts and stops.

use handmill::{
    SimdLevel,
    bridge::{self, Deal, System},
    bulk::{Cases, Error, Input, RowFormat, Summary},
    mahjong::{self, HandSize, Tile},
    random::Run,
    report::ReportFormat,
};
use rand::{RngExt, seq::IndexedRandom};

use crate::{collect, rng};

/// What stands before the words of a line, between them and after them.
const FRAMES: [[&str; 3]; 9] = [
    ["", " ", "\n"],
    ["", " ", "\n"],
    ["", " ", "\r\n"],
    ["", " ", "\r"],
    ["", " ", " \n\n"],
    ["", ",", ",\n,,,\r\n"],
    ["  ", "\t ", "\n"],
    ["[\"", "\", \"", "\"],\n"],
    ["", " ", " # board 3: 1H\n"],
];

type Spelling<C> = fn(&C) -> Vec<String>;
type Write<C> = fn(Cases<'_, C>, &mut Vec<u8>) -> Result<Summary, Error>;

/// The cases in runs of one spelling, and a bad line after the last.
fn text<C>(cases: &[C], spellings: &[Spelling<C>], is_csv: bool) -> (String, usize) {
    let mut rng = rng(cases.len() as u64);
    let mut text = String::from(if is_csv { "\"Name, first\",wall,note,hand\n" } else { "" });
    let mut left = cases;
    while !left.is_empty() {
        let len = *[1, 2, 40, 300].choose(&mut rng).unwrap() + rng.random_range(0..3);
        let (spell, frame) =
            (spellings.choose(&mut rng).unwrap(), FRAMES.choose(&mut rng).unwrap());
        for words in left.split_off(..len.min(left.len())).unwrap().iter().map(spell) {
            text += &match is_csv {
                true => format!("\"Smith, J\",{0},,\"{0}\"\r\n", words.join(" ")),
                false => format!("{}{}{}", frame[0], words.join(frame[1]), frame[2]),
            };
        }
    }
    let lines = text.replace("\r\n", "\n").matches(['\r', '\n']).count();
    (text + "x,x,x,x\n", lines + 1)
}

fn check<C, Read: Clone + Sync>(
    (cases, spellings): (&[C], &[Spelling<C>]),
    expected: &[Read],
    read: for<'a> fn([Input<'a>; 1]) -> Cases<'a, Read>,
    write: Write<Read>,
) {
    let mut rows = Vec::new();
    write(Cases::from_slice(expected), &mut rows).unwrap();
    for is_csv in [false, true] {
        let (text, bad_line) = text(cases, spellings, is_csv);
        for (level, size) in SimdLevel::supported().zip([1 << 20, 20_011].into_iter().cycle()) {
            let cases = read([Input::bytes("text", text.as_bytes())]).simd(level);
            let mut found = Vec::new();
            let end = write(cases.chunk_size(size.try_into().unwrap()), &mut found).unwrap_err();
            assert!(end.to_string().starts_with(&format!("text:{bad_line}:")), "{level}: {end}");
            assert!(found == rows, "{level}");
        }
    }
}

#[test]
fn bridge_hands() {
    let hands = collect(bridge::random_hands(Run::new(1, 30_000)));
    let spellings: [Spelling<bridge::Hand>; 7] = [
        |hand| hand.cards().map(|card| card.to_string()).collect(),
        |hand| hand.cards().map(|card| card.to_string().to_lowercase()).collect(),
        |hand| hand.cards().map(|card| card.to_string().chars().rev().collect()).collect(),
        |hand| hand.cards().map(|card| card.to_string().replace('T', "10")).collect(),
        |hand| vec![hand.to_string()],
        |hand| vec![hand.to_string().replace("..", ".-.")],
        |hand| {
            vec![
                bridge::Suit::ALL
                    .map(|suit| format!("{}{}", suit.letter(), hand.holding(suit)))
                    .concat(),
            ]
        },
    ];
    check(
        (&hands, &spellings),
        &hands,
        |inputs| bridge::read_hands(inputs),
        |hands, out| bridge::write_bids(hands, &System::contest(), RowFormat::Csv, out),
    );
}

const DEAL_SPELLINGS: [Spelling<Deal>; 2] = [
    |deal| deal.hands().map(|hand| hand.to_string()).into(),
    |deal| deal.hands().map(|hand| hand.to_string().to_lowercase()).into(),
];

#[test]
fn dotted_deals() {
    let deals = collect(bridge::random_deals(Run::new(1, 5000)));
    let hands: Vec<_> = deals.iter().flat_map(Deal::hands).collect();
    check(
        (&deals, &DEAL_SPELLINGS),
        &hands,
        |inputs| bridge::read_hands(inputs),
        |hands, out| bridge::write_hands(hands, Default::default(), out),
    );
}

#[test]
fn every_level_finds_the_same_repeated_deals_and_shared_cards() {
    let deals = collect(bridge::random_deals(Run::new(1, 3000)));
    let deals = deals.iter().zip(0..).flat_map(|(&deal, index)| vec![deal; 1 + index % 3 / 2]);
    let (text, _) = text(&deals.collect::<Vec<_>>(), &DEAL_SPELLINGS, false);
    let twice = ["AKQJT98765432..."; 4].join(" ") + "\n";
    let text = format!("{text}{twice}{text}");
    let report = |level| {
        let hands = bridge::read_hands([Input::bytes("deals", text.as_bytes())]).simd(level);
        let (report, summary) =
            bridge::stats(hands.skip_invalid(true), &System::contest()).unwrap();
        assert_eq!((summary.cases, summary.skipped), (32_000, 3));
        report.render(ReportFormat::Json)
    };
    let reports: Vec<_> = SimdLevel::supported().map(report).collect();
    assert!(reports.iter().all(|report| *report == reports[0]));
}

fn spelt(tiles: impl IntoIterator<Item = Tile>, suits: &str, honors: &str) -> Vec<String> {
    let name = |tile: Tile| match suits.chars().nth(tile.suit() as usize) {
        Some(suit) => format!("{}{suit}", tile.number()),
        None => honors.split(' ').nth(usize::from(tile.number()) - 1).unwrap().to_owned(),
    };
    tiles.into_iter().map(name).collect()
}

const CONTEST_HONORS: &str = "EH SH WH NH wH gH rH";
const MJAI_HONORS: &str = "E S W N P F C";

#[test]
fn walls() {
    let walls = collect(mahjong::random_walls(Run::new(1, 4000)));
    let spellings: [Spelling<mahjong::Wall>; 4] = [
        |wall| spelt(*wall.tiles(), "NBS", CONTEST_HONORS),
        |wall| spelt(*wall.tiles(), "mps", MJAI_HONORS),
        |wall| spelt(*wall.tiles(), "mpsz", ""),
        |wall| vec![wall.to_string()],
    ];
    check(
        (&walls, &spellings),
        &walls,
        |inputs| mahjong::read_walls(inputs),
        |walls, out| mahjong::write_walls(walls, mahjong::TileFormat::Mpsz, out),
    );
}

#[test]
fn mahjong_hands() {
    let hands = collect(mahjong::random_hands(Run::new(1, 20_000), HandSize::Fourteen));
    let spellings: [Spelling<mahjong::Hand>; 4] = [
        |hand| spelt(hand.counts().tiles(), "NBS", CONTEST_HONORS),
        |hand| spelt(hand.counts().tiles(), "mps", MJAI_HONORS),
        |hand| hand.to_string().split_inclusive(char::is_alphabetic).map(String::from).collect(),
        |hand| vec![hand.to_string()],
    ];
    check(
        (&hands, &spellings),
        &hands,
        |inputs| mahjong::read_hands(inputs),
        |hands, out| mahjong::write_hands(hands, mahjong::TileFormat::Contest, out),
    );
}
