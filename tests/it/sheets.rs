//! CSV and TSV files, which are read by their header.

use handmill::{
    bridge::{self, Deal, Hand, Pick, Reader, Seat, System},
    bulk::{Input, RowFormat},
    mahjong,
    random::Run,
};
use rand::{
    RngExt,
    seq::{IndexedRandom, SliceRandom},
};

use crate::{
    boards::{DEALS, boards, deals, error, labels, suits},
    collect, rng,
};

/// The columns `board,seat,hand` of `bid`, or its error.
fn rows(text: &str, seat: Option<Pick>) -> Result<Vec<String>, String> {
    let [whole, parts] = [1 << 20, 4500].map(|size: usize| {
        let hands =
            Reader { seat, ..Default::default() }.hands([Input::bytes("a", text.as_bytes())]);
        let mut out = Vec::new();
        bridge::write_bids(
            hands.chunk_size(size.try_into().unwrap()),
            &System::contest(),
            RowFormat::Csv,
            &mut out,
        )
        .map_err(|error| error.to_string())?;
        let rows = String::from_utf8(out).unwrap();
        Ok(rows
            .lines()
            .skip(1)
            .map(|row| row.split(',').skip(1).take(3).collect::<Vec<_>>().join(","))
            .collect())
    });
    assert!(whole == parts, "{text}");
    whole
}

/// Sheets joined end to end, each with its own order of columns, separator, quotes and endings.
fn joined(seed: u64, names: &[&str], rows: &[Vec<String>]) -> Vec<u8> {
    const NOTES: [&str; 6] =
        ["", "# of tricks", "two\r\nlines, \"quoted\"", "5\" tall", "a;b\tc", "x"];
    let (mut rng, mut text) = (rng(seed), Vec::new());
    let mut order: Vec<_> = (0..=names.len()).collect();
    for (part, title) in rows.chunks(rows.len().div_ceil(3)).zip(["My\nnote", "note", "a, b"]) {
        order.shuffle(&mut rng);
        text.extend("\u{feff}".bytes());
        let mut sheet = csv::WriterBuilder::new()
            .delimiter(*b",;\t".choose(&mut rng).unwrap())
            .quote_style(
                *[csv::QuoteStyle::Necessary, csv::QuoteStyle::Always].choose(&mut rng).unwrap(),
            )
            .terminator(
                *[csv::Terminator::CRLF, csv::Terminator::Any(b'\n')].choose(&mut rng).unwrap(),
            )
            .from_writer(&mut text);
        let header = names
            .iter()
            .map(|name| if rng.random() { name.to_uppercase() } else { name.to_string() });
        let header: Vec<_> = header.collect();
        for (cells, index) in [&header].into_iter().chain(part).zip(0..) {
            let note = if index == 0 { title } else { NOTES[rng.random_range(0..40).min(5)] };
            sheet
                .write_record(
                    order.iter().map(|&column| cells.get(column).map_or(note, String::as_str)),
                )
                .unwrap();
        }
    }
    text
}

#[test]
fn boards_are_read_by_any_header_in_any_order() {
    let deals = deals();
    let details = |index: usize| [(index + 1).to_string(), "e".to_owned(), "Both".to_owned()];
    let wide = |cells: &dyn Fn(&Deal) -> Vec<String>| -> Vec<Vec<String>> {
        deals
            .iter()
            .enumerate()
            .map(|(index, deal)| [&details(index)[..], &cells(deal)].concat())
            .collect()
    };
    let long = |cells: &dyn Fn(Hand) -> Vec<String>| -> Vec<Vec<String>> {
        let seats = deals
            .iter()
            .enumerate()
            .flat_map(|(index, deal)| Seat::West.clockwise().map(|seat| (index, seat, deal[seat])));
        seats
            .map(|(index, seat, hand)| {
                [&details(index)[..], &[seat.to_string()], &cells(hand)].concat()
            })
            .collect()
    };
    let hands = |deal: &Deal| deal.hands().map(|hand| hand.to_string()).to_vec();
    let sheets: [(&str, Vec<Vec<String>>); 6] = [
        ("deal", wide(&|deal| vec![deal.to_string()])),
        ("north east south west", wide(&hands)),
        ("n e s w", wide(&hands)),
        ("hand deal", wide(&|deal| vec!["12".to_owned(), deal.to_string()])),
        (
            "seat hand",
            long(&|hand| {
                vec![hand.cards().map(|card| card.to_string()).collect::<Vec<_>>().join(", ")]
            }),
        ),
        ("seat spades hearts diamonds clubs", long(&|hand| suits(hand).to_vec())),
    ];
    let expected = deals.iter().zip(1..).map(|(deal, board)| {
        format!("[Board \"{board}\"] [Dealer \"E\"] [Vulnerable \"All\"] [Deal \"{deal}\"]")
    });
    let expected: Vec<_> = expected.collect();
    for (names, rows) in sheets {
        let names: Vec<_> = "board dealer vulnerable".split(' ').chain(names.split(' ')).collect();
        // Each sheet ends with a whole board.
        let rows = &rows[..rows.len() / deals.len() * 240];
        for seed in 0..6 {
            let found: Vec<_> =
                boards(joined(seed, &names, rows)).iter().map(ToString::to_string).collect();
            assert!(found == expected[..240], "{names:?} {seed}");
        }
    }
}

#[test]
fn hands_are_read_by_any_header_or_after_an_id() {
    let hands = collect(bridge::random_hands(Run::new(1, 600)));
    let expected: Vec<_> = hands.iter().map(|hand| format!(",,{hand}")).collect();
    let cards =
        |hand: &Hand| hand.cards().map(|card| card.to_string()).collect::<Vec<_>>().join(",");
    let numbered = |stem: &str, first: usize| {
        (first..first + 13).map(|number| format!("{stem}{number}")).collect::<Vec<_>>().join(",")
    };
    type Row<'a> = &'a dyn Fn(usize, &Hand) -> String;
    let sheets: [(String, Row<'_>); 13] = [
        ("Hand\n".into(), &|_, hand| cards(hand)),
        ("id,hand\n".into(), &|id, hand| format!("{id},{}", cards(hand))),
        ("hand,,,,,,,,,,,,,id\n".into(), &|id, hand| format!("{},{id}", cards(hand))),
        ("hand,,,,id\n".into(), &|id, hand| format!("{},{id}", suits(*hand).join(","))),
        ("hand,,\n".into(), &|_, hand| format!("{hand},,checked")),
        (format!("Title\n{},id\n", numbered("Card ", 1)), &|id, hand| {
            format!("{},{id}", cards(hand))
        }),
        (format!(",{}\n", numbered("", 0)), &|id, hand| format!("{id},{}", cards(hand))),
        (format!("{}\n", numbered("C", 1)), &|_, hand| cards(hand)),
        (format!("{}\n", numbered("V", 1)), &|_, hand| cards(hand)),
        ("C;D;H;S\n".into(), &|_, hand| {
            suits(*hand).into_iter().rev().collect::<Vec<_>>().join(";")
        }),
        (String::new(), &|id, hand| format!("{id}. {}", cards(hand))),
        (String::new(), &|id, hand| format!("hand-{id}\t{hand}")),
        (String::new(), &|id, hand| if id % 2 == 0 { format!("{id},{hand}") } else { cards(hand) }),
    ];
    for (header, row) in sheets {
        let text: String =
            hands.iter().enumerate().map(|(id, hand)| row(id, hand) + "\n").collect();
        assert!(
            rows(&format!("{header}{text}"), None) == Ok(expected.clone()),
            "{header}{}",
            row(0, &hands[0])
        );
    }
}

#[test]
fn each_detail_also_works_alone() {
    let hand = "AKQJT98765432...";
    assert_eq!(rows(&format!("hand,board\n{hand},7\n"), None).unwrap(), [format!("7,,{hand}")]);
    assert_eq!(
        rows(&format!("seat,hand\nw,{hand}\n,{hand}\n"), None).unwrap(),
        [format!(",West,{hand}"), format!(",,{hand}")]
    );
    assert_eq!(
        rows(&format!("dealer,deal\nS,{}\n", DEALS[0]), Some(Pick::Dealer)).unwrap(),
        [",South,T6.JT9863.AT5.76"]
    );
    assert!(
        rows(&format!("vulnerable,hand\nsome,{hand}\n"), None)
            .unwrap_err()
            .starts_with("a:2:1: this is no vulnerability")
    );
}

#[test]
fn a_header_is_never_taken_for_a_title() {
    let deal: Deal = DEALS[0].parse().unwrap();
    let [north, east, south, west] = deal.hands();
    for separator in [",", " ", "\t", "|"] {
        let row = [north, south, east, west].map(|hand| hand.to_string()).join(separator);
        for start in ["", "# "] {
            let header = ["North", "South", "East", "West"].join(separator);
            assert_eq!(boards(format!("{start}{header}\n{row}\n")), [deal.into()]);
        }
    }
    for text in [
        format!("Nord,Sud,Est,Ouest\n{north},{south},{east},{west}\n"),
        format!("board,seat,cards\n1,N,{north}\n"),
        format!("North,North,East,West\n{north},{south},{east},{west}\n"),
        format!("id,cards\n1,{north}\n"),
        "name,score\nsome,12\n".to_owned(),
        format!("Ouest Nord Est Sud\n{west} {north} {east} {south}\n"),
        format!("Order: West North East South\n{west} {north} {east} {south}\n"),
    ] {
        let (line, message) = error(&text);
        assert!(
            line == 1 && message.contains("the columns that we know are hand; deal;"),
            "{text}: {message}"
        );
    }
    let misspelt = format!("North,Eats,South,Wset\n{north},{east},{south},{west}\n");
    assert!(error(misspelt).1.contains("a column that names no seat"));
    assert_eq!(error(format!("North South\n{north}\n{south}\n")).0, 2);
    assert_eq!(labels(&format!("Club night, March\nboard,deal\n7,{deal}\n")), "7");
}

#[test]
fn a_row_may_not_hide_another_or_lose_cells() {
    let [first, second, _] = DEALS;
    let (line, message) = error(format!("note,deal\n\"5 tall,{first}\nx\",{second}\n"));
    assert!(line == 2 && message.contains("a quote in this row is not closed"));
    assert_eq!(error(format!("deal,note\n{first},\"open\n{second},x\n")).0, 2);

    let hands = mahjong::read_hands([Input::bytes("a", b"hand,label\n1m,2m,3m,4m,a\n")]);
    assert!(
        mahjong::hand_stats(hands).unwrap_err().to_string().contains("more cells than the header")
    );
}

#[test]
fn a_board_at_very_many_tables_is_cut_between_them() {
    let deal: Deal = DEALS[0].parse().unwrap();
    let table: String = Seat::ALL.map(|seat| format!("1,{seat},{}\n", deal[seat])).concat();
    let found = boards(format!("board,seat,hand\n{}", table.repeat(12_000)));
    assert!(found.len() == 12_000 && found.iter().all(|board| board.deal() == Some(deal)));
}

#[test]
fn walls_have_a_column_or_one_for_each_tile() {
    let walls = collect(mahjong::random_walls(Run::new(1, 30)));
    let names: Vec<_> = (1..=136).map(|number| format!("tile_{number}")).collect();
    let rows: Vec<Vec<_>> =
        walls.iter().map(|wall| wall.tiles().iter().map(ToString::to_string).collect()).collect();
    let reversed =
        |cells: &[String]| cells.iter().rev().cloned().collect::<Vec<_>>().join(",") + "\n";
    let by_tile =
        (reversed(&names) + &rows.iter().map(|row| reversed(row)).collect::<String>()).repeat(2);
    let whole: Vec<_> = walls.iter().chain(&walls).map(|wall| vec![wall.to_string()]).collect();
    for text in [by_tile.into_bytes(), joined(1, &["wall"], &whole)] {
        assert!(
            collect(mahjong::read_walls([Input::bytes("a", &text)]))
                == [&walls[..], &walls].concat()
        );
    }
}
