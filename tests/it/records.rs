//! PBN and LIN: against their naive twins, and case by case.

use handmill::bridge::{Board, Seat};
use proptest::{prelude::*, sample::select};

use crate::{
    boards::{DEALS, error, labels, read_every_way},
    naive::records as naive,
    seeded,
};

const SPADES: &str = "AKQJT98765432...";

fn described(board: &Board, deal: String) -> naive::Board {
    naive::Board {
        label: board.label.iter().map(ToString::to_string).collect(),
        dealer: board.dealer.iter().map(|dealer| dealer.letter()).collect(),
        vulnerable: board.vulnerable.iter().map(ToString::to_string).collect(),
        deal,
    }
}

fn lin_hands(board: &Board) -> String {
    let hands = Seat::South.clockwise().map(|seat| board.hand(seat).unwrap().to_string());
    let by_suit = |hand: String| {
        "SHDC"
            .chars()
            .zip(hand.split('.'))
            .map(|(suit, ranks)| format!("{suit}{ranks}"))
            .collect::<String>()
    };
    hands.map(by_suit).join(",")
}

fn lin_deal(index: usize) -> String {
    lin_hands(&DEALS[index].parse().unwrap())
}

fn pbn_piece() -> impl Strategy<Value = String> {
    let tag = prop_oneof![
        3 => select(&DEALS[..]).prop_map(|deal| ("Deal", deal)),
        2 => select(&["1", "2", "17", "#", "##9", r#"a \"b\" ]"#][..]).prop_map(|board| ("Board", board)),
        1 => select(&["N", "E", "#", "##W", ""][..]).prop_map(|dealer| ("Dealer", dealer)),
        1 => select(&["None", "NS", "All", "#"][..]).prop_map(|vulnerable| ("Vulnerable", vulnerable)),
        2 => (select(&["Event", "Site", "Declarer", "DealId"][..]), select(&["?", "a {b; [c", "%"][..])),
    ];
    let tag = (tag, 0..12).prop_map(|((name, value), spelling)| match spelling {
        0 => format!("[ {} \n \"{value}\" ]", name.to_lowercase()),
        1 => format!("[{name}\"{value}\"] "),
        _ => format!("[{name} \"{value}\"]"),
    });
    let others = &[
        "",
        "\n% PBN 2.1\n",
        "\n% [Deal \"x\"] {\n",
        "; [Board \"99\"] {\n",
        "{ [Deal \"x\"] ;\n\n% }",
        "{ { [Board \"3\"] }",
        "[Auction \"N\"]\n1NT Pass {[Deal \"y\"]} 3NT =1= AP ; }\n",
        "[ScoreTable \"Names;Score\"]\n\"A { [ B\" 420\n",
    ];
    let faults = &["{ 4S", "\n\ncase,hand\n", "[Auction \"N\"]\nAKQJT98765432...\n"];
    prop_oneof![
        60 => tag,
        24 => select(&others[..]).prop_map(String::from),
        1 => select(&faults[..]).prop_map(String::from),
    ]
}

/// One line.
fn lin_piece() -> impl Strategy<Value = String> {
    let deal =
        || (1..5, 0..DEALS.len()).prop_map(|(dealer, deal)| format!("{dealer}{}", lin_deal(deal)));
    let details = (1..30, select(&["o", "n", "e", "b"][..]));
    let board =
        (deal(), details, 0..4, 0..3).prop_map(|(deal, (number, vulnerable), order, table)| {
            let (heading, vulnerable) =
                (format!("ah|Board {number}|"), format!("sv|{vulnerable}|"));
            let table = if table == 0 {
                format!("qx|o{}|", number + 30)
            } else {
                "pn|a,b c,d,e|st||".to_owned()
            };
            match order {
                0 => format!("{table}{heading}{vulnerable}md|{deal}|"),
                1 => format!("{table}{heading}md|{deal}|{vulnerable}mb|p|"),
                2 => format!("{table}md|{deal}|rh||{heading}{vulnerable}pg||"),
                _ => format!("{table}md|{deal}|"),
            }
        });
    let link = deal().prop_map(|deal| {
        format!("See www.bridgebase.com/tools/handviewer.html?lin=md%7C{deal}%7C too")
    });
    prop_oneof![
        40 => board,
        10 => link,
        20 => select(&["", "mb|1H|an|5+ !H? or more than that|pg||", "nt|two\nlines|", "Round two"][..]).prop_map(String::from),
        1 => deal().prop_map(|deal| format!("qx|o2md|{deal}|")),
        1 => Just(SPADES.to_owned()),
    ]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn pbn_reads_as_its_naive_twin(
        pieces in prop::collection::vec((pbn_piece(), select(&["\n", "\n", "\n", "\n", " ", "\n\n", "\n \t\n"][..])), 0..150),
        ending in select(&["\n", "\r\n", "\r"][..]),
    ) {
        let pieces = pieces.iter().flat_map(|(piece, after)| [piece.as_str(), after]);
        let text = format!("[Deal \"{}\"]\n{}", DEALS[0], pieces.collect::<String>());
        let (boards, error) = read_every_way(text.replace('\n', ending), None);
        let boards = boards.iter().map(|board| described(board, board.deal().unwrap().to_string()));
        prop_assert_eq!((boards.collect(), error.map(|error| error.0)), naive::pbn(&text));
    }

    #[test]
    fn lin_reads_as_its_naive_twin(
        lines in prop::collection::vec(lin_piece(), 0..80),
        ending in select(&["\n", "\r\n", "\r"][..]),
    ) {
        let text = format!("md|1{}|\n{}", lin_deal(0), lines.join("\n"));
        let (boards, error) = read_every_way(text.replace('\n', ending), None);
        let boards = boards.iter().map(|board| described(board, lin_hands(board)));
        prop_assert_eq!((boards.collect(), error.map(|error| error.0)), naive::lin(&text));
    }
}

#[test]
fn of_two_equal_tags_the_first_counts() {
    let [first, second, _] = DEALS;
    let game = format!(
        "[Dealer \"N\"]\n[Dealer \"E\"]\n[Deal \"{first}\"]\n[Dealer \"S\"]\n[Board \"4\"]\n[Board \"5\"]"
    );
    let board: Board = game.parse().unwrap();
    assert_eq!((board.dealer, board.label), (Some(Seat::North), Some(4.into())));
    assert_eq!(
        labels(&format!("[Board \"1\"][Deal \"{first}\"]\n[Board \"2\"]\n[Deal \"{second}\"]")),
        "1 2"
    );
}

#[test]
fn after_pbn_only_the_statistics_of_dealer_may_follow() {
    let game = format!("[Deal \"{}\"]\n[Result \"?\"]\n", DEALS[0]);
    let statistics = "pts [N]: 6.5\n17\nFrequency x y:\nLow\t  2\n    8\t  0\nFrequency :\n  Low  9  High  Sum\n\n\
        Generated 2 hands\nProduced 2 hands\nInitial random seed 1\nTime needed    0.000 sec\n\x1a";
    let utf16: String = game.chars().flat_map(|letter| [letter, '\0']).collect();
    for before in [game.clone(), format!("{game}\n"), format!("{game}[Play \"W\"]\nSK H3 S4 S3\n")]
    {
        assert_eq!(labels(&format!("{before}{statistics}")), "-");
        for other in [
            &utf16,
            SPADES,
            "1,SAKQJT98765432HDC",
            "\x1f\u{8b}\x08\0",
            &format!("md|1{}|", lin_deal(1)),
        ] {
            assert_eq!(
                error(format!("{before}{other}\n")).0,
                before.lines().count() + 1,
                "{other}"
            );
        }
    }
    for other in [
        "123m456p789s1122z",
        "5432 5432 432 32",
        "['SA', 'SK']",
        "[Dealer \"Black\"]\n[Deal \"N:- - - -\"]",
    ] {
        assert_eq!(error(format!("{game}\n{other}\n")).0, 4, "{other}");
    }
}

#[test]
fn pbn_as_programs_really_write_it() {
    let deal = DEALS[0];
    for text in [
        format!("[Event \"The \"Open\" [final]\"]\n[Board \"7\"]\n[Deal \"{deal}\"]\n"),
        format!("[Board \"7\"]\r\r\n[Deal \"{deal}\"]\r\r\n\r\r\n"),
        format!(
            "; 2C 2D 2H 2S\n% {SPADES}\n<PBN>\n[Board \"7\"]\n[Vulnerable \"N-S \"]\n[Deal \"{deal}\"\n</PBN>"
        ),
        format!(
            "[Board \"6\"]\u{feff}% PBN 2.1\n[Board \"7\"]\n[Deal \"{deal}\"]\n[Play \"W\"]\nSK H3 S4 S3 C5 C2 C6 CK S2 H6 S5 S7 C8 CA\n*"
        ),
        format!(
            "[Board \"7\"]\n[Deal \"{deal}\"]\n[OptimumPlayTable \"S;H;D;C\"]\nKQJ5    Q       KQ8763  52\n"
        ),
    ] {
        assert_eq!(labels(&text), "7", "{text}");
    }
}

#[test]
fn a_label_that_would_not_read_back_as_utf_8_is_too_long() {
    let deal = format!("\"]\n[Deal \"{}\"]\n", DEALS[0]);
    let text = [b"[Board \"", &[0xe9; 101][..], deal.as_bytes()].concat();
    assert!(error(text).1.contains("200 bytes"));
}

#[test]
fn a_heading_belongs_to_its_own_deal() {
    let [a, b] = [0, 1].map(|deal| format!("md|1{}|", lin_deal(deal)));
    for (text, expected) in [
        (format!("{a}\nah|Board 2|{b}"), "- 2"),
        (format!("{a}\nah|Board 1|\n{b}\nah|Board 2|"), "1 2"),
        (format!("ah|Board 1|\n{a}\nah|Board 2|\n{b}"), "1 2"),
        (format!("ah|Board 1|{a}ah|Board 2|{b}"), "1 2"),
        (format!("ah|Board 1|pg||\n{a}ah|Board 2|\n{b}"), "2 -"),
        (format!("qx|o1|ah|Board 1|pg||qx|o2|{a}"), "2"),
        (format!("qx|o7|{a}sv|o|\nah|Spring 2024, board 3|qx|c8|{b}ah|2024|"), "3 8"),
        (format!("qx|o7|{a}ah|Round 3|\n{b}ah|Spring Pairs 2024|"), "7 Spring Pairs 2024"),
    ] {
        assert_eq!(labels(&text), expected, "{text}");
    }
}

#[test]
fn links_are_found_wherever_they_stand() {
    let link = |board: u32| {
        format!("bridgebase.com/tools/handviewer.html?b={board}&d=e&v=n&s=SAKQJT98765432HDC")
    };
    let [one, two] = [1, 2].map(link);
    let raw = format!(
        "https://www.bridgebase.com/tools/handviewer.html?lin=pn|a b,c|md|1{}|ah|Board 2|",
        lin_deal(0)
    );
    for text in [
        format!("{one} {two}"),
        format!("1,HTTPS://WWW.{},x\n2;http://{two};y", one.to_uppercase()),
        format!(
            "Our boards\n<a href=\"//{}\">one</a> and [two](https://{two}#top).",
            one.replace('&', "&amp;")
        ),
        format!("https://{one},https://{two}"),
        format!("<html>\n<head>\n</head>\n<body>\n<p>\n<a href=\"{one}\">\n{two}\n</html>"),
        format!("See {one}. Then {raw} is the last."),
        format!("board,deal\n1,{one}\n2,\"{raw}\""),
    ] {
        assert_eq!(labels(&text), "1 2", "{text}");
    }
    for (text, message) in [
        (format!("{one}\nBoard 2: https://example.org/short"), "holds no deal"),
        (format!("{one}\n{one}#&n=SHAKQJT98765432DC"), "not part of a deal"),
        (format!("{one}\nBoard 2: md|1{}|", lin_deal(0)), "can't be read as LIN"),
        (format!("{one}\npg|md|1{}|", lin_deal(0)), "can't be read as LIN"),
        (format!("{one}\nnt|see {two}|"), "part of a LIN value"),
    ] {
        let (line, found) = error(&text);
        assert!(line == 2 && found.contains(message), "{text}: {found}");
    }
}
