//! Whatever the chunks, threads and kind of input, a run gives the rows, notes and error that
//! reading line by line would.

use std::{
    io::{self, Cursor, Read},
    num::NonZeroUsize,
    sync::LazyLock,
};

use handmill::{
    bridge::{self, System},
    bulk::{CASE_LIMIT, Cases, Error, Extent, Input, RowFormat, Summary},
    mahjong,
};
use proptest::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{case, naive::bridge as naive, rng, seeded};

static POOLS: LazyLock<[ThreadPool; 3]> = LazyLock::new(|| {
    [1, 2, 5].map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap())
});

/// How to run.
#[derive(Clone, Copy, Debug)]
struct Way {
    pool: usize,
    chunk_size: usize,
    is_streamed: bool,
    skip_invalid: bool,
}

#[derive(Debug, PartialEq)]
struct Run {
    rows: String,
    notes: Vec<String>,
    end: Result<u64, String>,
}

impl Way {
    fn all(skip_invalid: bool) -> impl Iterator<Item = Self> {
        let sizes = [1, 409, 5000, 2 << 20].into_iter().zip([0, 1, 2, 1]);
        sizes.flat_map(move |(chunk_size, pool)| {
            [false, true].map(|is_streamed| Self { pool, chunk_size, is_streamed, skip_invalid })
        })
    }

    fn bid(self, files: &[String]) -> Run {
        self.run(
            files,
            |inputs| bridge::read_hands(inputs),
            |hands, out| bridge::write_bids(hands, &System::contest(), RowFormat::Text, out),
        )
    }

    fn play(self, files: &[String]) -> Run {
        self.run(
            files,
            |inputs| mahjong::read_walls(inputs),
            |walls, out| mahjong::write_plays(walls, Default::default(), RowFormat::Text, out),
        )
    }

    fn run<C>(
        self,
        files: &[String],
        read: for<'a> fn(Vec<Input<'a>>) -> Cases<'a, C>,
        write: fn(Cases<'_, C>, &mut Vec<u8>) -> Result<Summary, Error>,
    ) -> Run {
        let (mut rows, mut notes) = (Vec::new(), Vec::new());
        let end = POOLS[self.pool].install(|| {
            let inputs = files.iter().zip('a'..).map(|(text, name)| match self.is_streamed {
                true => Input::reader(name, Cursor::new(text.clone())),
                false => Input::bytes(name, text.as_bytes()),
            });
            let cases =
                read(inputs.collect()).chunk_size(NonZeroUsize::new(self.chunk_size).unwrap());
            write(
                cases.skip_invalid(self.skip_invalid).on_note(|note| notes.push(note.to_string())),
                &mut rows,
            )
        });
        let end = end.map(|summary| summary.skipped).map_err(|error| error.to_string());
        Run { rows: String::from_utf8(rows).unwrap(), notes, end }
    }
}

#[derive(Clone, Copy, Debug)]
enum Line {
    Clean,
    Spaced,
    Blank,
    Comment,
    Invalid,
}

fn line() -> impl Strategy<Value = (Line, &'static str)> {
    let kind = prop_oneof![80 => Just(Line::Clean), 4 => Just(Line::Spaced), 4 => Just(Line::Blank), 2 => Just(Line::Comment), 1 => Just(Line::Invalid)];
    (kind, prop_oneof![20 => Just("\n"), 2 => Just("\r\n"), 1 => Just("\r")])
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_chunks_give_what_reading_line_by_line_gives(
        plan in prop::collection::vec(prop::collection::vec(line(), 0..80), 1..4),
        way in (0..3usize, 1..3000usize, any::<bool>(), any::<bool>())
            .prop_map(|(pool, chunk_size, is_streamed, skip_invalid)| Way { pool, chunk_size, is_streamed, skip_invalid }),
    ) {
        let mut rng = rng(way.chunk_size as u64);
        let mut expected = Run { rows: String::new(), notes: Vec::new(), end: Ok(0) };
        let mut files = Vec::new();
        let mut case = 0;
        for (lines, name) in plan.iter().zip('a'..) {
            let mut text = String::new();
            for (&(kind, ending), number) in lines.iter().zip(1..) {
                let hand = naive::skewed_line(&mut rng);
                text += &match kind {
                    Line::Clean => hand.clone(),
                    Line::Spaced => format!(" {} ", hand.replace(' ', "  ")),
                    Line::Blank => " ".to_owned(),
                    Line::Comment => format!("# {hand}"),
                    Line::Invalid => format!("{} XX", &hand[..35]),
                };
                text += ending;
                let error = format!("{name}:{number}:37: unknown card: `XX`");
                match (kind, &mut expected.end) {
                    (Line::Blank | Line::Comment, _) | (_, Err(_)) => continue,
                    (Line::Invalid, Ok(skipped)) if way.skip_invalid => {
                        expected.notes.extend((*skipped == 0).then(|| format!("first invalid case: {error}")));
                        *skipped += 1;
                    }
                    (Line::Invalid, end) => *end = Err(error),
                    _ => expected.rows += &format!("Hand #{}: {}\n", case + 1, naive::Hand::from_line(&hand).open().1),
                }
                case += 1;
            }
            files.push(if lines.len() % 2 == 0 { text } else { text.trim_end().to_owned() });
        }
        prop_assert_eq!(way.bid(&files), expected);
    }
}

fn walls(count_line: &str, walls: usize) -> String {
    let lines = case("mahjong-rare.txt");
    count_line.to_owned() + &lines.split_inclusive('\n').skip(1).take(walls).collect::<String>()
}

fn plays(walls: usize) -> String {
    case("mahjong-rare.expected").split_inclusive('\n').take(walls).collect()
}

#[test]
fn a_count_line_fails_at_the_first_wall_too_many() {
    for way in Way::all(false) {
        let run = way.play(&[walls("\n17\n\n", 30)]);
        assert_eq!(run.rows, plays(17), "{way:?}");
        assert!(
            run.end
                .unwrap_err()
                .starts_with("a:21:1: the count line says 17, but more cases follow: `"),
            "{way:?}"
        );
    }
}

#[test]
fn a_count_line_fails_at_the_end_of_its_own_file() {
    for way in Way::all(false) {
        let run = way.play(&[walls("31\n", 30), walls("", 1)]);
        assert_eq!(run.rows, plays(30), "{way:?}");
        assert_eq!(
            run.end,
            Err("a:31:1: the count line says 31, but the file ends after 30: `31`".to_owned())
        );
        assert_eq!(
            way.play(&[walls("2\n", 2), walls("", 3), walls("0", 0), walls("1\n", 1)]).end,
            Ok(0)
        );
    }
}

#[test]
fn a_wrong_count_is_a_note_when_skipping() {
    for way in Way::all(true) {
        let notes = vec!["a:6:1: the count line says 2, but the file ends after 5: `2`".to_owned()];
        assert_eq!(
            way.play(&[walls("2\n", 5)]),
            Run { rows: plays(5), notes, end: Ok(0) },
            "{way:?}"
        );
    }
}

#[test]
fn a_title_is_noted_unless_it_heads_nothing_or_is_nearly_a_case() {
    for way in Way::all(false) {
        let notes = vec!["a:1: skipped as a title: `Club night`".to_owned()];
        assert_eq!(
            way.play(&[walls("\u{feff}Club night\n\n2\n", 2)]),
            Run { rows: plays(2), notes, end: Ok(0) },
            "{way:?}"
        );
        assert_eq!(
            way.bid(&["Club night\n".to_owned()]).end,
            Err("a:1:1: unknown card: `Club`".to_owned())
        );
        let run = way.bid(&["SA SK SQ\n".to_owned() + &case("bridge-sample.txt")]);
        assert_eq!(run.end, Err("a:1:1: too few cards (3, not 13): `SA SK SQ`".to_owned()));
    }
}

#[test]
fn the_limit_on_a_case_is_exact() {
    let sample = case("bridge-sample.txt");
    let padded = |len: usize| format!("{sample}{}{}\r\n", &sample[..38], " ".repeat(len - 38));
    for way in Way::all(true).filter(|way| way.chunk_size > 1000) {
        assert_eq!(way.bid(&[padded(CASE_LIMIT)]).end, Ok(0), "{way:?}");
        let run = way.bid(&[padded(CASE_LIMIT + 1)]);
        assert_eq!(run.rows, case("bridge-sample.expected"));
        assert!(
            run.end.unwrap_err().starts_with("a:4:1: this is longer than the limit of 1 MiB"),
            "{way:?}"
        );
    }
}

/// The rows with their labels, the strata of the verdict, and the first error.
fn everything(way: Way, text: &str) -> [Run; 2] {
    let rows = |hands: Cases<'_, bridge::Hand>, out: &mut Vec<u8>| {
        bridge::write_bids(hands, &System::contest(), RowFormat::Csv, out)
    };
    let report = |hands: Cases<'_, bridge::Hand>, out: &mut Vec<u8>| {
        let (report, summary) = bridge::stats(hands, &System::contest())?;
        out.extend(report.render(handmill::report::ReportFormat::Json).bytes());
        Ok(summary)
    };
    [rows, report]
        .map(|write| way.run(&[text.to_owned()], |inputs| bridge::read_hands(inputs), write))
}

#[test]
fn boards_read_alike_wherever_chunks_end() {
    let deals = "N:K43.QJ3.AK32.Q85 QJT9.K98.JT9.AJ4 - -\n\n".repeat(3) + "K43.QJ3.AK32.Q85 - -\n";
    let one_line =
        case("match.lin").replace('\n', "").replace("http", "\nhttp").replace("SAK", "SAA");
    for text in [
        case("import.pbn"),
        case("import.pbn").replace('\n', "\r\n") + "[Deal \"x\"]",
        case("match.lin"),
        one_line,
        "[ Deal\n \"N:- - 765.752.654.T932 -\"]\n".to_owned(),
        "qx|o1|md|3S\nqx|o2|md|3SAK|\n".to_owned(),
        "qx|o1|\nx|||||||||\nhttps://a\n".repeat(9),
        "[Deal \"x\"]\nqx|o1|[Deal \"y\"] [Deal \"z\"] md|3S|\n".to_owned(),
        "id,hand\n#1,x,hand\n#2,AKQJT98765432...".to_owned(),
        "[Board \"1\"]\n[Deal\n\n\"N:- - 765.752.654.T932 -\"]\n".to_owned(),
        "\x0c\n[Deal \"N:- - 765.752.654.T932 -\"]\n".to_owned(),
        deals,
    ] {
        for skip_invalid in [false, true] {
            let whole = everything(
                Way { pool: 0, chunk_size: 1 << 20, is_streamed: false, skip_invalid },
                &text,
            );
            for (chunk_size, is_streamed) in
                [(1, true), (1, false), (7, true), (50, false), (131, true), (300, false)]
            {
                assert_eq!(
                    everything(Way { pool: 1, chunk_size, is_streamed, skip_invalid }, &text),
                    whole,
                    "{chunk_size}"
                );
            }
        }
    }
}

#[test]
fn long_pbn_files_read_alike_wherever_chunks_end() {
    // Some stretches have every tag near the end of a chunk, and some rely on `#` from far back.
    let text = (case("import.pbn").repeat(20)
        + &"\n[Board \"#\"]\n[Deal \"#\"]\n".repeat(500)
        + "{"
        + &"\n\n[Deal \"x\"]\n".repeat(900)
        + "}\n")
        .repeat(3);
    let way = |chunk_size| Way { pool: 1, chunk_size, is_streamed: true, skip_invalid: false };
    let whole = everything(Way { is_streamed: false, ..way(1 << 20) }, &text);
    assert_eq!(whole[0].end, Ok(0));
    (9000..30_000)
        .step_by(1500)
        .for_each(|size| assert!(everything(way(size), &text) == whole, "{size}"));
}

#[test]
fn a_tag_far_back_reaches_a_chunk_that_lacks_it() {
    let games = |dealer: &str| {
        format!(
            "[Board \"1\"]\n{dealer}[Deal \"N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. -\"]\n\n"
        )
    };
    let text = games("").repeat(500) + &games("[dealer \"##E\"]\n") + &games("").repeat(900);
    let dealers = bridge::Reader { seat: Some(bridge::Pick::Dealer), ..Default::default() };
    for size in [20_000, 1 << 20] {
        let hands = dealers.hands([Input::bytes("a", text.as_bytes())]).skip_invalid(true);
        assert_eq!(crate::collect(hands.chunk_size(NonZeroUsize::new(size).unwrap())).len(), 901);
    }
}

#[test]
fn a_byte_order_mark_may_start_any_line() {
    for way in Way::all(false) {
        let run = way.bid(&["\u{feff}AKQJT98765432...\n".repeat(2)]);
        assert_eq!(run.rows, "Hand #1: 4 Spades\nHand #2: 4 Spades\n", "{way:?}");
    }
}

#[test]
fn rows_may_start_like_comments() {
    let hands = mahjong::read_hands([Input::bytes("a", b"#,hand\n#1,11m\n# a, remark\n#2,22m\n")]);
    assert_eq!(mahjong::hand_stats(hands).unwrap().1.cases, 2);
}

#[test]
fn a_wall_that_is_cut_off_does_not_make_a_file_one_of_hands() {
    let text = format!("1N 2N 3N 4N 5N 6N\n{}", walls("", 2));
    let tiles = mahjong::Reader::default().either([Input::bytes("a", text.as_bytes())]);
    assert!(matches!(tiles, mahjong::Tiles::Walls(_)));
}

#[test]
fn the_extent_is_known_only_for_plain_text() {
    let extent = |inputs: Vec<Input<'_>>| bridge::read_hands(inputs).extent();
    let (file, size) =
        (|| Input::path("tests/cases/bridge-sample.txt"), case("bridge-sample.txt").len() as u64);
    assert_eq!(extent(vec![file(), Input::bytes("a", b"SA")]), Extent::Bytes(size + 2));
    assert_eq!(extent(vec![file(), Input::bytes("a.gz", b"\x1f\x8b")]), Extent::Unknown);
    assert_eq!(extent(vec![Input::reader("a", std::io::empty())]), Extent::Unknown);
}

#[test]
fn a_failed_read_comes_after_the_earlier_rows() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("cable cut"))
        }
    }
    let mut rows = Vec::new();
    let hands = bridge::read_hands([Input::reader(
        "tape",
        Cursor::new(case("bridge-sample.txt")).chain(Broken),
    )]);
    let error =
        bridge::write_bids(hands, &System::contest(), RowFormat::Text, &mut rows).unwrap_err();
    assert_eq!(
        (error.to_string().as_str(), rows),
        ("tape: cable cut", case("bridge-sample.expected").into_bytes())
    );
}

#[test]
#[should_panic = "in the fold"]
fn a_panic_in_one_worker_ends_the_run() {
    let text = case("bridge-every-rule.txt");
    let marked = text.lines().nth(100).unwrap().parse().unwrap();
    POOLS[2].install(|| {
        let hands =
            bridge::read_hands([Input::bytes("a", text.as_bytes())]).chunk_size(NonZeroUsize::MIN);
        hands
            .fold(|| (), |(), hands| assert!(!hands.contains(&marked), "in the fold"), |(), ()| ())
            .unwrap();
    });
}
