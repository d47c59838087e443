//! Strings, arrays, Arrow and Parquet as inputs, and the columns that a run keeps.

use std::{num::NonZeroUsize, sync::Arc};

use arrow_array::{
    ArrayRef, BooleanArray, Date32Array, DictionaryArray, Float64Array, Int32Array, ListArray,
    RecordBatch, RecordBatchIterator, StringArray, UInt64Array, types::Int32Type,
};
use handmill::{
    bridge::{self, Bids, DealFormat, System},
    bulk::{Cases, Input, RowFormat},
    mahjong::{self, Distances, HandSize, Tile},
    random::Run,
};
use serde_json::json;

use crate::{
    collect,
    rows::{parquet_rows, written},
};

const HAND: &str = "A2.KJT92.3.KQ743";

fn table(columns: Vec<(&str, ArrayRef)>) -> Input<'static> {
    let batch = RecordBatch::try_from_iter(columns).unwrap();
    Input::arrow("table", RecordBatchIterator::new([Ok(batch.clone())], batch.schema()))
}

fn strings(cells: &[Option<&str>]) -> ArrayRef {
    Arc::new(StringArray::from(cells.to_vec()))
}

fn bids(hands: Cases<'_, bridge::Hand>, format: RowFormat) -> Result<String, String> {
    let mut rows = Vec::new();
    hands.write(&Bids(System::contest()), format, &mut rows).map_err(|error| error.to_string())?;
    Ok(String::from_utf8(rows).unwrap())
}

fn in_order<C: Clone + Send + Sync>(cases: Cases<'_, C>) -> Vec<C> {
    collect(cases.on_this_thread())
}

#[test]
fn our_own_parquet_reads_back_as_its_csv_does() {
    let mut pbn = Vec::new();
    bridge::write_deals(bridge::random_deals(Run::new(2, 9000)), DealFormat::Pbn, &mut pbn)
        .unwrap();
    let read = |bytes| bridge::read_hands([Input::bytes("deals", bytes)]);
    let file = written(read(&pbn), &Bids(System::contest()), RowFormat::Parquet);
    assert_eq!(bids(read(&file), RowFormat::Csv), bids(read(&pbn), RowFormat::Csv));
    let boards = in_order(bridge::read_boards([Input::bytes("deals", &file)]));
    assert!(boards.len() == 9000 && boards.iter().all(|board| board.deal().is_some()));
    let twice = file.repeat(2);
    assert!(bids(read(&twice), RowFormat::Csv).unwrap_err().contains("several Parquet files"));
    let cut_off = bids(read(&file[..file.len() - 1]), RowFormat::Csv);
    assert!(cut_off.unwrap_err().starts_with("deals: the table is cut off or damaged"));
}

#[test]
fn every_row_of_a_table_is_a_case_or_an_error() {
    for bad in
        [None, Some(""), Some(" , "), Some("# a comment"), Some("hand"), Some("Generated 5 hands")]
    {
        let cells = [Some(HAND), Some("A2.KJT92.3.KQ743\n"), bad, Some(HAND)];
        let inputs = || {
            [
                Input::strings("table", cells),
                table(vec![("", strings(&cells))]),
                table(vec![("Hand", strings(&cells)), ("other", strings(&[None; 4]))]),
            ]
        };
        for input in inputs() {
            let error = bids(bridge::read_hands([input]), RowFormat::Text).unwrap_err();
            assert!(error.starts_with("table: row 3: "), "{bad:?}: {error}");
        }
        for input in inputs() {
            let rows = bids(bridge::read_hands([input]).skip_invalid(true), RowFormat::Text);
            assert_eq!(
                rows.unwrap(),
                "Hand #1: 1 Hearts\nHand #2: 1 Hearts\nHand #4: 1 Hearts\n",
                "{bad:?}"
            );
        }
    }
    let empty = [Input::strings("none", [None::<&str>; 0]), table(vec![("hand", strings(&[]))])];
    assert_eq!(bids(bridge::read_hands(empty), RowFormat::Text).unwrap(), "");
}

#[test]
fn a_cell_may_hold_a_board_of_lin_or_pbn() {
    let board = "qx|o7|md|1SAKQJT98765432HDC,,,|sv|b|";
    let as_file = bids(bridge::read_hands([Input::bytes("a", board.as_bytes())]), RowFormat::Csv);
    let pbn = board.parse::<bridge::Board>().unwrap().to_string().replace("] ", "]\n");
    let sheet = table(vec![("deal", strings(&[Some(board)]))]);
    for input in [Input::strings("a", [Some(board)]), Input::strings("a", [Some(pbn)]), sheet] {
        assert_eq!(bids(bridge::read_hands([input]), RowFormat::Csv), as_file);
    }
}

#[test]
fn a_table_without_cases_says_what_is_wrong() {
    let error = |input| bids(bridge::read_hands([input]), RowFormat::Text).unwrap_err();
    assert!(
        error(table(vec![("cards", strings(&[Some(HAND)]))]))
            .contains("the columns that we know are hand")
    );
    let lists = ListArray::from_iter_primitive::<Int32Type, _, _>([Some([Some(1)])]);
    assert!(error(table(vec![("hand", Arc::new(lists))])).contains("neither text nor a number"));
}

#[test]
fn arrays_give_the_cases_that_they_spell() {
    let hands = in_order(bridge::random_hands(Run::new(4, 3000)));
    let flags = hands.iter().map(|hand| {
        let mut flags = [0; 52];
        hand.cards().for_each(|card| flags[13 * card.suit as usize + 12 - card.rank as usize] = 1);
        flags
    });
    let flags: Vec<_> = flags.collect();
    let size = NonZeroUsize::new(5000).unwrap();
    assert_eq!(
        in_order(bridge::read_hands([Input::array("flags", &flags[..])]).chunk_size(size)),
        hands
    );

    let tiles = in_order(mahjong::random_hands(Run::new(4, 3000), HandSize::Thirteen));
    let counts: Vec<[u8; 34]> = tiles.iter().map(|hand| (*hand.counts()).into()).collect();
    assert_eq!(in_order(mahjong::read_hands([Input::array("counts", &counts[..])])), tiles);

    let walls = in_order(mahjong::random_walls(Run::new(4, 300)));
    let mut kinds: Vec<_> =
        walls.iter().map(|wall| wall.tiles().map(|tile| Tile::index(tile) as u8)).collect();
    assert_eq!(in_order(mahjong::read_walls([Input::array("kinds", &kinds[..])])), walls);

    for (number, cause) in
        [(34, "unknown tile"), (255, "a number is 255"), ((kinds[299][7] + 1) % 34, "fifth copy")]
    {
        kinds[299][7] = number;
        let walls = mahjong::read_walls([Input::array("kinds", &kinds[..])]).chunk_size(size);
        let error = mahjong::wall_stats(walls, Default::default()).unwrap_err().to_string();
        assert!(error.starts_with(&format!("kinds: row 300: {cause}")), "{error}");
    }
    for card in 0..52 {
        let mut doubled = [flags[0]];
        doubled[0][card] += 2;
        let error =
            bids(bridge::read_hands([Input::array("flags", &doubled[..])]), RowFormat::Text);
        assert_eq!(error.unwrap_err(), "flags: row 1: a card is 1 if it is held, and 0 if not");
    }
}

#[test]
fn kept_cells_follow_their_rows_whatever_those_hold() {
    let deals = in_order(bridge::random_deals(Run::new(6, 400)));
    let (mut sheet, mut expected) = ("Note,hand,seat,id\n".to_owned(), Vec::new());
    for (index, deal) in deals.iter().enumerate() {
        let rows: Vec<(String, &str, usize)> = match index / 20 % 5 {
            0 => deal.hands().map(|hand| (hand.to_string(), "", 1)).into(),
            1 => vec![(deal.to_string(), "", 4)],
            2 => deal
                .hands()
                .iter()
                .zip(["N", "E", "S"])
                .map(|(hand, seat)| (hand.to_string(), seat, 1))
                .collect(),
            3 => vec![(deal.to_string()[2..].to_owned(), "", 4)],
            _ => vec![("AAA".to_owned(), "", 0), (deal.hands()[0].to_string(), "", 1)],
        };
        for (row, (cards, seat, hands)) in rows.into_iter().enumerate() {
            let note = ["", "plain", "two\nlines, \"quoted\""][index % 3];
            sheet += &format!("\"{}\",{cards},{seat},{index}-{row}\n", note.replace('"', "\"\""));
            let kept =
                json!([format!("{index}-{row}"), Some(note).filter(|note| !note.is_empty())]);
            expected.extend(std::iter::repeat_n(kept, hands));
        }
    }
    for size in [300, 1 << 20] {
        let hands =
            bridge::read_hands([Input::bytes("sheet", sheet.as_bytes())]).skip_invalid(true);
        let hands = hands.keep(["id", "note"]).chunk_size(NonZeroUsize::new(size).unwrap());
        let rows = parquet_rows(written(hands, &Bids(System::contest()), RowFormat::Parquet));
        assert_eq!(Vec::from_iter(rows.iter().map(|row| json!(row[..2]))), expected);
    }
}

#[test]
fn kept_cells_stay_with_their_hands_on_the_fast_path() {
    let hands = in_order(bridge::random_hands(Run::new(6, 5000)));
    let rows = hands.iter().map(|hand| format!("{hand},{hand}\n"));
    let sheet = "copy,hand\n".to_owned() + &rows.collect::<String>();
    let hands = bridge::read_hands([Input::bytes("sheet", sheet.as_bytes())]).keep(["copy"]);
    let strong = Bids(System::contest().only_where("hcp > 11").unwrap());
    let rows = parquet_rows(written(hands, &strong, RowFormat::Parquet));
    assert!(rows.len() > 1000 && rows.iter().all(|row| row[0] == row[4]));
}

#[test]
fn a_table_keeps_its_types() {
    let input = || {
        table(vec![
            ("hand", strings(&[Some("11z"), Some("1z")])),
            ("small", Arc::new(Int32Array::from(vec![Some(-7), None]))),
            ("hash", Arc::new(UInt64Array::from(vec![u64::MAX, 0]))),
            ("weight", Arc::new(Float64Array::from(vec![0.1, -2.0]))),
            ("won", Arc::new(BooleanArray::from(vec![None, Some(true)]))),
            ("day", Arc::new(Date32Array::from(vec![0, 20_000]))),
            ("club", Arc::new(DictionaryArray::<Int32Type>::from_iter(["", "a\t\"b\"\r\né"]))),
        ])
    };
    let names = ["small", "hash", "weight", "won", "day", "club"];
    let run = || mahjong::read_hands([input()]).keep(names);
    let rows = parquet_rows(written(run(), &Distances::default(), RowFormat::Parquet));
    assert_eq!(json!(rows[0][..7]), json!([-7, u64::MAX, 0.1, null, "1970-01-01", "", 1]));
    assert_eq!(json!(rows[1][..7]), json!([null, 0, -2.0, true, "2024-10-04", "a\t\"b\"\r\né", 2]));
    let text = written(run(), &Distances::default(), RowFormat::Text);
    assert!(
        text.starts_with(b"-7\t18446744073709551615\t0.1\t\t1970-01-01\t\tHand #1: shanten -1")
    );

    let mixed =
        mahjong::read_hands([input(), Input::bytes("sheet", b"small,hand\nx,1z")]).keep(["small"]);
    let error = mixed.table(&Distances::default()).unwrap_err().to_string();
    assert_eq!(error, "sheet: the column `small` has another type than in the first input");
}

#[test]
fn a_column_that_cannot_be_kept_is_an_error() {
    let error = |text: &str, name: &str| {
        let hands = bridge::read_hands([Input::bytes("in", text.as_bytes())]);
        bids(hands.skip_invalid(true).keep([name]), RowFormat::Csv).unwrap_err()
    };
    let sheet = format!("id,hand\n1,{HAND}\n");
    assert!(
        error(&sheet, "name")
            .ends_with("`name` to keep is missing, or is there twice; the columns are id, hand")
    );
    assert!(error(&format!("{sheet}hand,name\n{HAND},x\n"), "id").starts_with("in:3:1: "));
    assert!(error(&sheet, "Hand").contains("two columns called `hand`"));
    assert!(error(HAND, "id").contains("not a sheet with a header"));
}
