use std::{io::Write, num::NonZeroUsize};

use super::cells::{self, AdviceCells, Cells};
use crate::{
    bulk::{Cases, Error, RowFormat, SPELLING_ROOM, Snippet, Summary, Value},
    mahjong::{Hand, Shanten},
};

/// Writes a row for each discard of each hand, in the order of [`Hand::discards`]. A discard's rank
/// is one more than the number of better ones. A hand of 3n+1 tiles, or a win, has one row without
/// a discard.
///
/// Text is `Hand #1, rank 2: shanten 1, discard 7z, useful 369p (11 live)`. The columns of the
/// other formats are `case,hand,rank,shanten,discard,useful,useful_count`.
pub fn write_discards(
    hands: Cases<'_, Hand>,
    format: RowFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    /// A hand's rows are some thirty times as long as the hand.
    const CHUNK_SIZE: NonZeroUsize = NonZeroUsize::new(64 << 10).unwrap();
    const WIDEST: usize = Hand::MOST * 256 + SPELLING_ROOM;

    let is_text = format == RowFormat::Text;
    let header = format.header(&[&["hand", "rank", "shanten"][..], &AdviceCells::COLUMNS].concat());
    let (start, end) =
        (Snippet::<16>::new(cells::row_start(format)), Snippet::<4>::new(format.row_end()));
    let rank = |rank: u8| {
        if is_text { format!(", rank {rank}") } else { format.cell("rank", Value::number(rank)) }
    };
    let ranks: Cells = (1..=Hand::MOST as u8).map(rank).map(Snippet::new).collect();
    let (around_hand, shanten, advice) =
        (cells::around(format, "hand"), cells::overall(format), AdviceCells::new(format));

    hands.chunk_size(CHUNK_SIZE).write_each(&header, WIDEST, out, |case, hand, row| {
        let mut write = |better: usize, after: Shanten, said| {
            row.paste(&start);
            row.number(case);
            if !is_text {
                cells::write_hand(hand, &around_hand, row);
            }
            row.paste(&ranks[better]);
            row.paste(&shanten[after.index()]);
            advice.write(said, row);
            row.paste(&end);
        };
        if !hand.must_discard() || hand.shanten() == Shanten::WIN {
            return write(0, hand.shanten(), hand.useful().map(|useful| (None, useful)));
        }
        let mut better = 0;
        for equals in hand
            .discards()
            .chunk_by(|a, b| (a.shanten, a.useful.copies) == (b.shanten, b.useful.copies))
        {
            equals.iter().for_each(|discard| {
                write(better, discard.shanten, Some((Some(discard.tile), discard.useful)))
            });
            better += equals.len();
        }
    })
}
