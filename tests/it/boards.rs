//! Boards as cases: as strings, as other programs print them, and in dealing-machine files.

use std::{io::Cursor, sync::Mutex};

use handmill::{
    SimdLevel,
    bridge::{
        self, Board, Card, Deal, Hand, Holding, InputFormat, Rank, Reader, Seat, Shape, Strain,
        Suit, Vulnerability,
    },
    bulk::{Error, Input},
    random::Run,
};

use crate::collect;

pub const DEALS: [&str; 3] = [
    "N:KQJ5.Q.KQ8763.52 742.AK4.94.AJ943 T6.JT9863.AT5.76 A983.752.J2.KQT8",
    "N:A8643.97642.Q.Q8 KT9.K3.K75.AK652 QJ752.T.AJT432.4 .AQJ85.986.JT973",
    "N:Q42.972.86.AJ865 AJ7.53.AQ7.T9732 T986.AK864.K94.Q K53.QJT.JT532.K4",
];

/// The boards before the first error, and its line and cause. They must not depend on the chunks,
/// the vector level or the kind of input.
#[track_caller]
pub fn read_every_way(
    text: impl AsRef<[u8]>,
    format: Option<InputFormat>,
) -> (Vec<Board>, Option<(usize, String)>) {
    // On one thread, a fold is in order.
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let text = text.as_ref();
    let ways = [1 << 20, 1, 97, 5000]
        .into_iter()
        .zip(SimdLevel::supported().collect::<Vec<_>>().into_iter().cycle());
    let mut runs = ways.filter(|&(size, _)| size > 1 || text.len() < 3000).map(|(size, level)| {
        let input = if size == 97 {
            Input::reader("a", Cursor::new(text.to_vec()))
        } else {
            Input::bytes("a", text)
        };
        let boards = Reader { format, ..Reader::default() }.boards([input]).simd(level);
        let found = Mutex::new(Vec::new());
        let add = |(): &mut (), boards: &[Board]| found.lock().unwrap().extend_from_slice(boards);
        let end = pool
            .install(|| boards.chunk_size(size.try_into().unwrap()).fold(|| (), add, |(), ()| ()));
        let error = end.err().map(|error| match error {
            Error::Invalid(invalid) => (invalid.line as usize, invalid.cause.to_string()),
            other => panic!("{other}"),
        });
        (found.into_inner().unwrap(), error)
    });
    let whole = runs.next().unwrap();
    runs.for_each(|run| assert_eq!(run, whole, "{}", String::from_utf8_lossy(text)));
    whole
}

#[track_caller]
pub fn boards(text: impl AsRef<[u8]>) -> Vec<Board> {
    let (boards, error) = read_every_way(&text, None);
    assert_eq!(error, None, "{}", String::from_utf8_lossy(text.as_ref()));
    boards
}

/// The boards' labels, with `-` for none.
#[track_caller]
pub fn labels(text: &str) -> String {
    let labels = boards(text)
        .into_iter()
        .map(|board| board.label.map_or("-".to_owned(), |label| label.to_string()));
    labels.collect::<Vec<_>>().join(" ")
}

#[track_caller]
pub fn error(text: impl AsRef<[u8]>) -> (usize, String) {
    let error = read_every_way(&text, None).1;
    error.unwrap_or_else(|| panic!("{}", String::from_utf8_lossy(text.as_ref())))
}

/// Deals with voids and very long suits among them.
pub fn deals() -> Vec<Deal> {
    let freaks =
        bridge::System::contest().only_where("longest >= 10").unwrap().selection().unwrap();
    let mut deals = collect(freaks.random_deals(Run::new(1, 40)));
    deals.extend(collect(bridge::random_deals(Run::new(1, 200))));
    deals.extend([
        "N:AKQJT987654.2..2 32.AKQJT987654.. .3.AKQJT9876543. ..2.AKQJT9876543"
            .parse::<Deal>()
            .unwrap(),
        "N:...AKQJT98765432 AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432.".parse().unwrap(),
    ]);
    deals
}

pub fn suits(hand: Hand) -> [String; 4] {
    Suit::ALL.map(|suit| hand.holding(suit).to_string())
}

#[test]
fn the_types_of_the_game_read_what_they_print() {
    #[track_caller]
    fn check<T: std::str::FromStr + ToString + PartialEq + std::fmt::Debug>(
        values: impl IntoIterator<Item = T>,
        bad: &str,
    ) {
        values
            .into_iter()
            .for_each(|value| assert_eq!(value.to_string().parse().ok(), Some(value)));
        assert!(bad.parse::<T>().is_err(), "{bad}");
    }
    let hands = || deals().into_iter().map(|deal| deal[Seat::North]);
    check(deals(), "N:AKQJT98765432... - - -");
    check(
        boards(
            crate::case("import.pbn") + "\n[Board \"\\\"a\\\\\"][Vulnerable \"EW\"][Deal \"#\"]",
        ),
        &DEALS.join(" "),
    );
    check::<Card>(hands().take(9).flat_map(Hand::cards), "SA SK");
    check::<Holding>(hands().map(|hand| hand.holding(Suit::Hearts)), "AKA");
    check::<Shape>(hands().map(Hand::shape), "5-3-3-3");
    check(Seat::ALL, "second");
    check(Suit::ALL, "NT");
    check(Strain::ALL, "X");
    check(Rank::ALL, "1");
    check(
        [
            Vulnerability::None,
            Vulnerability::NorthSouth,
            Vulnerability::EastWest,
            Vulnerability::All,
        ],
        "some",
    );
    assert_eq!(
        Seat::ALL.map(|seat| Vulnerability::EastWest.includes(seat)),
        [false, true, false, true]
    );

    use handmill::mahjong::{Form, Hand as Tiles, Seat as Wind, Tile, TileSet, Turn};
    check(Tile::ALL, "11m");
    check(Wind::ALL, "Ea");
    check(Turn::all(), "22");
    check(Form::ALL, "pairs");
    check([TileSet::from_iter(Tile::ALL)], "8z");
    check("11m [340m] [5550s] (7777z)".parse::<Tiles>().unwrap().melds(), "[12m]");
}

#[test]
fn what_other_programs_print_is_the_same_deals() {
    let with_marks = |hand: Hand, marks: [&str; 4], void: &str| {
        let suits = marks.into_iter().zip(suits(hand));
        suits
            .map(|(mark, ranks)| format!("{mark}{}", if ranks.is_empty() { void } else { &ranks }))
            .collect::<Vec<_>>()
    };
    let compass = |[north, east, south, west]: [Hand; 4], marks, void, between| {
        let alone = |hand| {
            with_marks(hand, marks, void)
                .into_iter()
                .map(|suit| format!("          {suit}\n"))
                .collect::<String>()
        };
        let sides = with_marks(west, marks, void).into_iter().zip(with_marks(east, marks, void));
        let sides: String = sides.map(|(west, east)| format!(" {west:<18}{east}\n")).collect();
        [alone(north), sides, alone(south)].join(between)
    };
    let columns = |hands: [Hand; 4]| {
        let cell = |hand, suit: usize| {
            let ranks = Some(suits(hand)[suit].clone())
                .filter(|ranks| !ranks.is_empty())
                .unwrap_or("-".into());
            format!("{:<20}", ranks.chars().map(|rank| format!("{rank} ")).collect::<String>())
        };
        format!(
            "   7.\n{}\n",
            (0..4)
                .map(|suit| hands.map(|hand| cell(hand, suit)).concat() + "\n")
                .collect::<String>()
        )
    };
    let statistics =
        "pts: 6\nFrequency :\n    8\t  0\nGenerated 2 hands\nTime needed    0.000 sec\n";
    type Print<'a> = &'a dyn Fn([Hand; 4]) -> String;
    let printers: [(Print<'_>, &str); 12] = [
        (&|[n, e, s, w]| format!("n {n} e {e} s {s} w {w} \n"), statistics),
        (&|[n, e, s, w]| format!("n {n}\ne {e}\ns {s}\nw {w}\n"), statistics),
        (&columns, statistics),
        (&|[n, e, s, w]| format!("S:{s} N:{n} West: {w} E:{e}\n"), ""),
        (
            &|hands| {
                hands.map(|hand| with_marks(hand, ["♠", "♡", "♢", "♣"], "").concat()).join(" ")
                    + "\n"
            },
            "(hand #3, found after 3 tries)\nTries: 3\n",
        ),
        (&|[n, e, s, w]| format!("n {n} e {e} s {s} w {w} 12\n"), ""),
        (&|hands| compass(hands, ["♠", "♡", "♢", "♣"], "", "\n") + "\n", "Tries: 3\n"),
        (&|hands| compass(hands, ["S: ", "H: ", "D: ", "C: "], "---", "") + "--------\n", ""),
        (&|hands| compass(hands, ["? "; 4], "---", "") + "--------\n", ""),
        (
            &|hands| hands.map(|hand| suits(hand).join(" ")).join("|") + "|8 7 4 5 10|5 6 9 7 7\n",
            "",
        ),
        (&|[n, e, s, w]| format!("{w} {n} {e} {s}:7676A6D6767676767676\n"), ""),
        (&|[n, e, s, w]| format!("E N-S {n} {e} {s} {w} P 1N X XX P\n"), ""),
    ];
    let deals = deals();
    for (print, end) in printers {
        let text = deals.iter().map(|deal| print(deal.hands())).collect::<String>() + end;
        for text in [text.replace('\n', "\r\n"), text] {
            let found: Vec<_> = boards(&text).iter().map(|board| board.deal().unwrap()).collect();
            assert!(found == deals, "{}", print(deals[0].hands()));
        }
        let first = print(deals[50].hands());
        let cut_off = &first[..first.floor_char_boundary(first.len() / 2)];
        assert!(
            error(format!("{first}{cut_off}\n{first}")).0 > first.trim_end().lines().count(),
            "{first}"
        );
    }
}

#[test]
fn gib_without_tricks_and_ben_on_two_lines_are_named() {
    let deal: Deal = DEALS[0].parse().unwrap();
    let [north, east, south, west] = deal.hands();
    let (gib, _) = read_every_way(format!("{west} {north} {east} {south}"), Some(InputFormat::Gib));
    assert_eq!(gib, [deal.into()]);

    let ben = format!("{north} {east} {south} {west}\nS E-W P 1N P P P\n").repeat(2);
    let (boards, _) = read_every_way(&ben, Some(InputFormat::Ben));
    let expected = format!("[Dealer \"S\"] [Vulnerable \"EW\"] [Deal \"{deal}\"]");
    assert_eq!(boards, vec![expected.parse().unwrap(); 2]);
    assert!(error(&ben).1.contains("--input-format ben"));
}

#[test]
fn dealing_machine_files() {
    let number = |card: Card| 13 * card.suit as usize + 12 - card.rank as usize;
    let deals = &deals()[30..80];
    let (mut bri, mut dup) = (Vec::new(), Vec::new());
    let mut dlm = format!(
        "[Document]\r\nHeadline=Club\r\nFrom board=3\r\nTo board={}\r\nCrypto key=0\r\n",
        deals.len()
    );
    for (deal, board) in deals.iter().zip(1usize..) {
        let cards = deal.hands().into_iter().take(3).flat_map(Hand::cards);
        let digits: String = cards.map(|card| format!("{:02}", number(card) + 1)).collect();
        bri.extend(format!("{digits:<110}{:\0<18}", "").bytes());
        let text = deal.hands().map(|hand| {
            "\x06\x03\x04\x05"
                .chars()
                .zip(suits(hand))
                .map(|(mark, ranks)| format!("{mark}{ranks}"))
                .collect::<String>()
        });
        dup.extend(
            format!(
                "{digits}{}{:\0<10}",
                text.concat(),
                if board == 1 { "YN17 0 66 " } else { "" }
            )
            .bytes(),
        );

        let mut seats = [0; 52];
        Seat::ALL
            .into_iter()
            .for_each(|seat| deal[seat].cards().for_each(|card| seats[number(card)] = seat as u8));
        let letters: String =
            seats.chunks(2).map(|two| char::from(b'a' + 4 * two[0] + two[1])).collect();
        let checksum = letters.bytes().fold(board, |sum, letter| sum ^ usize::from(letter));
        dlm += &format!("Duplicates {board:02}=0\r\nBoard {board:02}={letters}{checksum:03}\r\n");
    }
    for (file, first, deals) in
        [(&bri[..], 1, deals), (&dup, 17, deals), (dlm.as_bytes(), 3, &deals[2..])]
    {
        let boards = boards(file);
        assert!(boards.iter().map(|board| board.deal().unwrap()).eq(deals.iter().copied()));
        assert!(
            boards.iter().zip(first..).all(|(board, number)| board.label == Some(number.into()))
        );
        assert!(error(&file[..file.len() - 20]).1.contains("cut off or damaged"));
    }
    let conditions = boards(&bri)
        .into_iter()
        .take(17)
        .map(|board| format!("{}/{}", board.dealer.unwrap().letter(), board.vulnerable.unwrap()));
    assert_eq!(
        conditions.collect::<Vec<_>>().join(" "),
        "N/None E/NS S/EW W/All N/NS E/EW S/All W/None N/EW E/All S/None W/NS N/All E/None S/NS W/EW N/None"
    );
    assert!(error(dlm.replace("Board 04=", "Board 05=")).1.contains("damaged"));
    assert!(error(dlm.replace("key=0", "key=77")).1.contains("encrypted"));
}
