//! The cells that rows about hands share.

use crate::{
    bulk::{Cursor, RowFormat, Snippet, Value},
    mahjong::{Hand, Shanten, Tile, Useful, Wall, explain, notation::write, red::RedFives},
};

pub(super) type Cells = Vec<Snippet<32>>;

pub(super) fn sentences(end: &str) -> Cells {
    Shanten::all()
        .map(|shanten| Snippet::new(format!(": {}{end}", explain::verdict(shanten))))
        .collect()
}

/// What stands before a hand's number.
pub(super) fn row_start(format: RowFormat) -> &'static str {
    if format == RowFormat::Text { "Hand #" } else { format.row_start() }
}

/// By shanten; the last is for none.
pub(super) fn numbers(format: RowFormat, column: &str) -> Cells {
    let values = Shanten::all().map(|shanten| Value::number(shanten.get())).chain([Value::Absent]);
    values.map(|value| Snippet::new(format.cell(column, value))).collect()
}

/// By the shanten toward the nearest form.
pub(super) fn overall(format: RowFormat) -> Cells {
    if format == RowFormat::Text { sentences("") } else { numbers(format, "shanten") }
}

/// The discard, if one is due, and the useful tiles after it. `None` for a win.
pub(super) type Advice = Option<(Option<Tile>, Useful)>;

pub(super) struct AdviceCells {
    /// By tile; the last is for none.
    discards: Cells,
    around_useful: [Snippet<32>; 2],
    copies: Cells,
    for_a_win: Snippet<64>,
}

pub(super) fn around(format: RowFormat, column: &str) -> [Snippet<32>; 2] {
    let (before, after) = format.around_text(column);
    [before.as_str(), after].map(Snippet::new)
}

impl AdviceCells {
    pub(super) const COLUMNS: [&str; 3] = ["discard", "useful", "useful_count"];

    pub(super) fn new(format: RowFormat) -> Self {
        let discards = Tile::ALL.map(Some).into_iter().chain([None]);
        let copies = 0..=Wall::LEN as u8;
        if format == RowFormat::Text {
            return Self {
                discards: discards
                    .map(|tile| {
                        tile.map_or(Snippet::EMPTY, |tile| {
                            Snippet::new(format!(", discard {tile}"))
                        })
                    })
                    .collect(),
                around_useful: [", useful ", ""].map(Snippet::new),
                copies: copies.map(|copies| Snippet::new(format!(" ({copies} live)"))).collect(),
                for_a_win: Snippet::EMPTY,
            };
        }
        Self {
            discards: discards
                .map(|tile| {
                    Snippet::new(format.cell("discard", tile.map_or(Value::Absent, Value::text)))
                })
                .collect(),
            around_useful: around(format, "useful"),
            copies: copies
                .map(|copies| Snippet::new(format.cell("useful_count", Value::number(copies))))
                .collect(),
            for_a_win: Snippet::new(
                Self::COLUMNS
                    .iter()
                    .map(|column| format.cell(column, Value::Absent))
                    .collect::<String>(),
            ),
        }
    }

    #[inline(always)]
    pub(super) fn write(&self, advice: Advice, row: &mut Cursor<'_>) {
        let Some((discard, useful)) = advice else { return row.paste(&self.for_a_win) };
        row.paste(&self.discards[discard.map_or(Tile::KINDS, Tile::index)]);
        row.paste(&self.around_useful[0]);
        write::compact(&useful.tiles.into(), RedFives::default(), row);
        row.paste(&self.around_useful[1]);
        row.paste(&self.copies[usize::from(useful.copies)]);
    }
}

#[inline(always)]
pub(super) fn write_hand(hand: &Hand, [before, after]: &[Snippet<32>; 2], row: &mut Cursor<'_>) {
    row.paste(before);
    write::mpsz(hand, row);
    row.paste(after);
}
