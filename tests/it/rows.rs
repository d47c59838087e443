//! An analysis from outside the crate gets every format, and each says what a plain loop would.

use std::num::NonZeroUsize;

use arrow_array::{
    Array, RecordBatch,
    cast::AsArray,
    types::{Float64Type, Int64Type, UInt64Type},
};
use arrow_schema::DataType;
use handmill::{
    SimdLevel,
    bridge::{self, Bids, System},
    bulk::{Analysis, Cases, Column, Error, Input, Outcomes, RowFormat},
    mahjong::{self, Discards, HandSize, PlayOptions, Plays},
    random::Run,
};
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::seeded;

#[derive(Clone, Debug)]
struct Cells {
    integer: Option<i64>,
    bounded: Option<i16>,
    float: Option<f64>,
    boolean: Option<bool>,
    text: Option<String>,
    name: Option<usize>,
}

const NAMES: [&str; 5] = [
    "one",
    "two, \"three\"",
    "one",
    "",
    "a name that is too long for one snippet, or even for two of them",
];

/// Each case is the cells of its rows.
struct Echo;

impl Analysis for Echo {
    type Case = Vec<Cells>;
    type Outcome = Cells;

    fn analyse(&self, _: SimdLevel, cases: &[Vec<Cells>], outcomes: &mut Outcomes<Cells>) {
        for case in cases {
            match &case[..] {
                [only] => outcomes.extend([only.clone()]),
                _ => outcomes.push_all(case.clone()),
            }
        }
    }

    fn columns(&self) -> Vec<Column<Vec<Cells>, Cells>> {
        vec![
            Column::integer("integer", |_, cells: &Cells| cells.integer),
            Column::bounded("bounded", -3..=700, |_, cells: &Cells| cells.bounded),
            Column::names("name", NAMES, |_, cells: &Cells| cells.name),
            Column::float("float", |_, cells: &Cells| cells.float),
            Column::text("text", |_, cells: &Cells| cells.text.clone()),
            Column::boolean("boolean", |_, cells: &Cells| cells.boolean),
        ]
    }
}

const COLUMNS: [&str; 7] = ["case", "integer", "bounded", "name", "float", "text", "boolean"];

fn naive_rows(cases: &[Vec<Cells>]) -> Vec<Vec<Value>> {
    let rows =
        cases.iter().zip(1..).flat_map(|(rows, case)| rows.iter().map(move |row| (case, row)));
    rows.map(|(case, row)| {
        let name = row.name.and_then(|index| NAMES.get(index));
        let all = json!([case, row.integer, row.bounded, name, row.float, row.text, row.boolean]);
        all.as_array().unwrap().clone()
    })
    .collect()
}

fn cases() -> impl Strategy<Value = Vec<Vec<Cells>>> {
    use proptest::option::weighted;
    // A text takes one snippet, up to three, or too many for that.
    let texts = prop_oneof![
        Just("[a-z]{0,20}"),
        Just("[a-z]{0,93}"),
        Just("[a-z]{30,95}"),
        Just("(x[a-zé ,;\"\t\n]{0,50})?")
    ];
    // A column is nearly always empty, nearly never, or anything between.
    (prop_oneof![Just(0.001), Just(0.5), Just(0.9999)], texts).prop_flat_map(|(there, text)| {
        let integers = prop_oneof![any::<i64>(), 0..100i64];
        let cells = (
            weighted(there, integers),
            weighted(there, -3..=700i16),
            weighted(there, -1e9..1e9),
            weighted(there, any::<bool>()),
            weighted(there, text),
            weighted(there, 0..7usize),
        );
        let cells = cells.prop_map(|(integer, bounded, float, boolean, text, name)| Cells {
            integer,
            bounded,
            float,
            boolean,
            text,
            name,
        });
        proptest::collection::vec(proptest::collection::vec(cells, 0..3), 0..1200)
    })
}

pub fn written<A: Analysis>(cases: Cases<'_, A::Case>, analysis: &A, format: RowFormat) -> Vec<u8> {
    let mut bytes = Vec::new();
    cases.write(analysis, format, &mut bytes).unwrap();
    bytes
}

pub fn parquet_rows(file: Vec<u8>) -> Vec<Vec<Value>> {
    let reader = ParquetRecordBatchReaderBuilder::try_new(bytes::Bytes::from(file)).unwrap();
    arrow_rows(reader.build().unwrap().map(Result::unwrap))
}

pub fn arrow_rows(batches: impl Iterator<Item = RecordBatch>) -> Vec<Vec<Value>> {
    let cell = |array: &dyn Array, row| match array.data_type() {
        _ if array.is_null(row) => Value::Null,
        DataType::Int64 => array.as_primitive::<Int64Type>().value(row).into(),
        DataType::UInt64 => array.as_primitive::<UInt64Type>().value(row).into(),
        DataType::Float64 => array.as_primitive::<Float64Type>().value(row).into(),
        DataType::Boolean => array.as_boolean().value(row).into(),
        _ => array.as_string::<i32>().value(row).into(),
    };
    let rows = batches.flat_map(|batch| {
        (0..batch.num_rows())
            .map(move |row| batch.columns().iter().map(|array| cell(array, row)).collect())
    });
    rows.collect()
}

fn json_rows(lines: &[u8], columns: &[&str]) -> Vec<Vec<Value>> {
    let rows = serde_json::Deserializer::from_slice(lines).into_iter::<Value>().map(Result::unwrap);
    let cells = |row: Value| {
        assert_eq!(row.as_object().unwrap().len(), columns.len());
        columns.iter().map(|column| row[column].clone()).collect()
    };
    rows.map(cells).collect()
}

fn as_text(cell: &Value) -> String {
    match cell {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        other => other.to_string(),
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn every_format_has_the_rows_of_a_plain_loop(cases in cases(), chunk_size in 1..200_000usize) {
        let expected = naive_rows(&cases);
        let run = || Cases::from_slice(&cases).chunk_size(NonZeroUsize::new(chunk_size).unwrap());
        for level in SimdLevel::supported() {
            let lines = written(run().simd(level), &Echo, RowFormat::Jsonl);
            prop_assert_eq!(&json_rows(&lines, &COLUMNS), &expected);
        }
        prop_assert_eq!(&parquet_rows(written(run(), &Echo, RowFormat::Parquet)), &expected);
        prop_assert_eq!(&arrow_rows(run().table(&Echo).unwrap().0.batches()), &expected);

        let texts: Vec<Vec<_>> = expected.iter().map(|row| row.iter().map(as_text).collect()).collect();
        for (format, separator) in [(RowFormat::Csv, b','), (RowFormat::Tsv, b'\t')] {
            let sheet = written(run(), &Echo, format);
            let mut reader = csv::ReaderBuilder::new().delimiter(separator).from_reader(&sheet[..]);
            prop_assert_eq!(reader.headers().unwrap(), &COLUMNS[..]);
            prop_assert_eq!(reader.records().map(Result::unwrap).collect::<Vec<_>>(), texts.clone());
        }

        let (outcomes, _) = run().outcomes(&Echo).unwrap();
        let numbered = outcomes.into_iter().map(|(case, cells)| [json!(case), json!(cells.integer)]);
        prop_assert!(numbered.eq(expected.iter().map(|row| [row[0].clone(), row[1].clone()])));
    }
}

#[test]
fn text_lists_the_columns_and_nothing_reaches_the_terminal_raw() {
    let text = Some("=1\u{1b}[2J".to_owned());
    let cells = Cells {
        integer: Some(-4),
        bounded: None,
        float: Some(0.5),
        boolean: None,
        text,
        name: Some(0),
    };
    let cases = [vec![], vec![cells]];
    let rows =
        |format| String::from_utf8(written(Cases::from_slice(&cases), &Echo, format)).unwrap();
    assert_eq!(
        rows(RowFormat::Text),
        "Case #2, integer -4, name one, float 0.5, text =1\\u{1b}[2J\n"
    );
    assert!(rows(RowFormat::Tsv).ends_with("\n2\t-4\t\tone\t0.5\t'=1\\u{1b}[2J\t\n"));
}

#[test]
fn hands_are_spelt_as_they_print_at_every_level() {
    let hands = crate::collect(bridge::random_hands(Run::new(3, 1003)));
    let system = System::contest();
    let expected = hands.iter().map(|hand| {
        let cards = hand.cards().map(|card| u64::from(card.rank.hcp()));
        json!([hand.to_string(), cards.sum::<u64>(), hand.shape().to_string()])
    });
    for level in SimdLevel::supported() {
        let lines =
            written(Cases::from_slice(&hands).simd(level), &Bids(&system), RowFormat::Jsonl);
        let rows =
            json_rows(&lines, &["hand", "hcp", "shape", "case", "board", "seat", "rule", "bid"]);
        assert!(rows.iter().map(|row| json!(row[..3])).eq(expected.clone()), "{level}");
    }
}

#[test]
fn the_games_parquet_has_the_rows_of_their_json() {
    let walls = || mahjong::random_walls(Run::new(1, 9000));
    let plays = Plays(PlayOptions {
        seats: true,
        dead_wall: mahjong::DeadWall::new(50).unwrap(),
        ..Default::default()
    });
    let (table, _) = walls().table(&plays).unwrap();
    let expected =
        json_rows(&written(walls(), &plays, RowFormat::Jsonl), &Vec::from_iter(table.columns()));
    assert_eq!(parquet_rows(written(walls(), &plays, RowFormat::Parquet)), expected);

    let hands = || mahjong::random_hands(Run::new(1, 2000), HandSize::Fourteen);
    let (table, _) = hands().table(&Discards::default()).unwrap();
    let lines = written(hands(), &Discards::default(), RowFormat::Jsonl);
    let expected = json_rows(&lines, &Vec::from_iter(table.columns()));
    assert_eq!(parquet_rows(written(hands(), &Discards::default(), RowFormat::Parquet)), expected);
}

#[test]
fn parquet_is_streamed_in_groups_whose_bytes_do_not_depend_on_the_threads() {
    let bids = Bids(System::contest().only_where("hcp > 3").unwrap());
    let file = |threads, chunk_size| {
        let hands = bridge::random_hands(Run::new(5, 700_000))
            .chunk_size(NonZeroUsize::new(chunk_size).unwrap());
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| written(hands, &bids, RowFormat::Parquet))
    };
    let bytes = file(1, 1 << 21);
    assert!(bytes == file(5, 50_000));
    let reader = ParquetRecordBatchReaderBuilder::try_new(bytes::Bytes::from(bytes)).unwrap();
    assert_eq!(reader.metadata().num_row_groups(), 2);
}

#[test]
fn long_texts_end_pages_early_and_still_in_the_same_places() {
    let long = |case: usize| {
        let text = Some(case.to_string().repeat(100_000));
        vec![Cells { integer: None, bounded: None, float: None, boolean: None, text, name: None }]
    };
    let cases: Vec<_> = (0..60).map(long).collect();
    let [one, many] = [1 << 20, 700].map(|size| {
        let run = Cases::from_slice(&cases).chunk_size(NonZeroUsize::new(size).unwrap());
        written(run, &Echo, RowFormat::Parquet)
    });
    assert!(one == many && parquet_rows(one) == naive_rows(&cases));
}

#[test]
fn rows_before_an_invalid_case_are_whole_and_in_order() {
    let text = b"1112345678999m\n\n11z\n11111m\n22z\n";
    let hands = || mahjong::read_hands([Input::bytes("hands", text)]);
    let (distances, mut file, mut seen) = (mahjong::Distances::default(), Vec::new(), Vec::new());
    assert!(matches!(
        hands().write(&distances, RowFormat::Parquet, &mut file),
        Err(Error::Invalid(_))
    ));
    assert_eq!(parquet_rows(file).len(), 2);
    let visit = |case, hand: &mahjong::Hand, _| seen.push(format!("{case} {hand}"));
    hands().skip_invalid(true).for_each(&distances, visit).unwrap();
    assert_eq!(seen, ["1 1112345678999m", "2 11z", "4 22z"]);
}
