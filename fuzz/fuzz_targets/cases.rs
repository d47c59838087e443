//! Every reader of cases. Rows and errors may not depend on chunks or on the vector level, and a
//! line that the general reader takes must give the same case in bulk.

#![no_main]

use std::{io::Write, num::NonZeroUsize};

use handmill::{
    SimdLevel,
    bridge::{self, Board, InputFormat::*, Pick, Reader, Seat},
    bulk::{Cases, Error, Input, RowFormat, Summary},
    mahjong,
};

static SYSTEM: std::sync::LazyLock<bridge::System> =
    std::sync::LazyLock::new(bridge::System::contest);

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Some((&[game, size], text)) = data.split_first_chunk() else { return };
    // Fast paths want lines after the one that they read.
    let text = &text.repeat(if size % 4 == 0 { 2000 / (text.len() + 1) + 1 } else { 1 });
    match game % 6 {
        0 if game > 127 => {
            compare_runs(text, size, |input| bridge::read_hands(input).keep(["id"]), bids);
            let rows = String::from_utf8_lossy(text);
            let strings =
                |_| bridge::read_hands([Input::strings("fuzz", rows.split('\n').map(Some))]);
            compare_runs(text, size, strings, bids);
        }
        0 => check(text, size, bridge::read_hands, bids),
        3 => {
            let formats = [Cards, Dotted, BySuit, Pbn, Lin, Gib, Ben];
            let reader = Reader {
                format: formats.get(usize::from(game / 6 % 8)).copied(),
                seat: (game > 127).then_some(Pick::Dealer),
                ..Reader::default()
            };
            compare_runs(text, size, |input| reader.hands(input), bids);
        }
        4 => compare_runs(text, size, bridge::read_boards, |boards, out| {
            let (mut boards, summary) =
                boards.fold(Vec::new, Vec::extend_from_slice, |all, more| [all, more].concat())?;
            boards.sort_by_cached_key(Board::to_string);
            for board in boards {
                let again: Board = board.to_string().parse().unwrap();
                assert!(Seat::ALL.into_iter().all(|seat| again.hand(seat) == board.hand(seat)));
                writeln!(out, "{board}").unwrap();
            }
            Ok(summary)
        }),
        1 => check(text, size, mahjong::read_walls, |walls, out| {
            let options = mahjong::PlayOptions { seats: true, ..Default::default() };
            mahjong::write_plays(walls, options, RowFormat::Csv, out)
        }),
        _ => check(text, size, mahjong::read_hands, |hands, out| {
            mahjong::write_shanten(
                hands,
                mahjong::ShantenOptions { useful: true, ..Default::default() },
                RowFormat::Jsonl,
                out,
            )
        }),
    }
});

fn bids(hands: Cases<'_, bridge::Hand>, out: &mut Vec<u8>) -> Result<Summary, Error> {
    bridge::write_bids(hands, &SYSTEM, RowFormat::Csv, out)
}

fn compare_runs<'a, C>(
    text: &'a [u8],
    size: u8,
    read: impl Fn([Input<'a>; 1]) -> Cases<'a, C>,
    write: impl Fn(Cases<'a, C>, &mut Vec<u8>) -> Result<Summary, Error>,
) {
    let run = |level, chunk_size| {
        let mut rows = Vec::new();
        let cases = read([Input::bytes("fuzz", text)])
            .simd(level)
            .chunk_size(NonZeroUsize::new(chunk_size).unwrap());
        let end =
            write(cases.skip_invalid(size % 2 == 0), &mut rows).map_err(|error| match error {
                Error::Invalid(fault) => format!("{}: {}", fault.line, fault.cause),
                other => other.to_string(),
            });
        (String::from_utf8(rows).unwrap(), end)
    };
    assert_eq!(
        run(SimdLevel::default(), 1 << 20),
        run(SimdLevel::at_most("scalar").unwrap(), usize::from(size) + 1)
    );
}

fn check<'a, C>(
    text: &'a [u8],
    size: u8,
    read: fn([Input<'a>; 1]) -> Cases<'a, C>,
    write: impl Fn(Cases<'a, C>, &mut Vec<u8>) -> Result<Summary, Error>,
) where
    C: std::str::FromStr + Clone + PartialEq + Send + std::fmt::Debug,
{
    compare_runs(text, size, read, write);

    // Parsing a string uses the general reader alone. So little text is one chunk, and in order.
    if let Ok(lines) = str::from_utf8(text)
        && let Some(expected) = lines
            .lines()
            .map(|line| line.parse().ok().filter(|_| !line.contains('\r')))
            .collect::<Option<Vec<C>>>()
        && let Ok((found, _)) = read([Input::bytes("fuzz", text)]).fold(
            Vec::new,
            Vec::extend_from_slice,
            |all, more| [all, more].concat(),
        )
    {
        assert_eq!(found, expected);
    }
}
