use std::io::Write;

use crate::{
    SimdLevel,
    bulk::{
        Cases, Cursor, Error, RowBuffer, RowFormat, Rows, SPELLING_ROOM, Snippet, Summary, Value,
    },
    mahjong::{
        Counts, Form, Hand, Shanten, Tile, Useful, Wall, explain, notation::write, shanten::ByForm,
    },
};

/// How much is said about each hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ShantenOptions {
    /// Whether to add the best discard, the useful tiles and their live copies.
    pub useful: bool,
}

/// Writes a row with the shanten of each hand, in order.
///
/// Text is `Hand #1: shanten 2`. The columns of the other formats are
/// `case,hand,shanten,standard,seven_pairs,thirteen_orphans`; [`useful`](ShantenOptions::useful)
/// adds `discard,useful,useful_count`.
pub fn write_shanten(
    hands: Cases<'_, Hand>,
    options: ShantenOptions,
    format: RowFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    match (format, options.useful) {
        (RowFormat::Text, false) => hands.write_rows(&Sentences(sentences("\n")), out),
        _ => hands.write_rows(&Details::new(options, format), out),
    }
}

type Cells = Vec<Snippet<32>>;

fn sentences(end: &str) -> Cells {
    Shanten::all()
        .map(|shanten| Snippet::new(format!(": {}{end}", explain::verdict(shanten))))
        .collect()
}

struct Sentences(Cells);

impl Rows for Sentences {
    type Case = Hand;
    type Outcome = Shanten;

    fn header(&self) -> &str {
        ""
    }

    fn analyse(&self, _: SimdLevel, hands: &[Hand], outcomes: &mut Vec<Shanten>) {
        outcomes.extend(hands.iter().map(Hand::shanten));
    }

    fn write(&self, first: u64, outcomes: &[Shanten], buffer: &mut RowBuffer) {
        buffer.numbered("Hand #", first, outcomes, 32, |shanten, row| {
            row.paste(&self.0[shanten.index()]);
            true
        });
    }
}

const COLUMNS: [&str; 8] = [
    "hand",
    "shanten",
    "standard",
    "seven_pairs",
    "thirteen_orphans",
    "discard",
    "useful",
    "useful_count",
];

struct Details {
    format: RowFormat,
    header: String,
    around_hand: [Snippet<32>; 2],
    overall: Cells,
    /// By form, and then by value; the last is for none.
    by_form: [Cells; 3],
    advice: Option<AdviceCells>,
    end: Snippet<4>,
}

struct AdviceCells {
    /// By tile; the last is for none.
    discards: Cells,
    around_useful: [Snippet<32>; 2],
    copies: Cells,
    for_a_win: Snippet<64>,
}

struct Described {
    counts: Counts,
    by_form: ByForm,
    advice: Option<(Option<Tile>, Useful)>,
}

impl Details {
    fn new(options: ShantenOptions, format: RowFormat) -> Self {
        let numbers = |column| {
            let values =
                Shanten::all().map(|shanten| Value::number(shanten.get())).chain([Value::Absent]);
            values.map(|value| Snippet::new(format.cell(column, value))).collect()
        };
        Self {
            format,
            header: format.header(&COLUMNS[..if options.useful { 8 } else { 5 }]),
            around_hand: around(format, "hand"),
            overall: if format == RowFormat::Text { sentences("") } else { numbers("shanten") },
            by_form: Form::ALL.map(|form| numbers(COLUMNS[2 + form as usize])),
            advice: options.useful.then(|| AdviceCells::new(format)),
            end: Snippet::new(format.row_end()),
        }
    }
}

fn around(format: RowFormat, column: &str) -> [Snippet<32>; 2] {
    let (before, after) = format.around_text(column);
    [before.as_str(), after].map(Snippet::new)
}

impl AdviceCells {
    fn new(format: RowFormat) -> Self {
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
                COLUMNS[5..]
                    .iter()
                    .map(|column| format.cell(column, Value::Absent))
                    .collect::<String>(),
            ),
        }
    }

    #[inline(always)]
    fn write(&self, advice: Option<(Option<Tile>, Useful)>, row: &mut Cursor<'_>) {
        let Some((discard, useful)) = advice else { return row.paste(&self.for_a_win) };
        row.paste(&self.discards[discard.map_or(Tile::KINDS, Tile::index)]);
        write_tiles(&useful.tiles.into(), &self.around_useful, row);
        row.paste(&self.copies[usize::from(useful.copies)]);
    }
}

#[inline(always)]
fn write_tiles(tiles: &Counts, [before, after]: &[Snippet<32>; 2], row: &mut Cursor<'_>) {
    row.paste(before);
    write::compact(tiles, row);
    row.paste(after);
}

fn advice(hand: &Hand) -> Option<(Option<Tile>, Useful)> {
    match hand.useful() {
        Some(useful) => Some((None, useful)),
        None => hand.best_discard().map(|discard| (Some(discard.tile), discard.useful)),
    }
}

impl Rows for Details {
    type Case = Hand;
    type Outcome = Described;

    fn header(&self) -> &str {
        &self.header
    }

    fn analyse(&self, _: SimdLevel, hands: &[Hand], outcomes: &mut Vec<Described>) {
        outcomes.extend(hands.iter().map(|hand| Described {
            counts: *hand.counts(),
            by_form: hand.by_form(),
            advice: self.advice.as_ref().and_then(|_| advice(hand)),
        }));
    }

    fn write(&self, first: u64, outcomes: &[Described], buffer: &mut RowBuffer) {
        const WIDEST: usize = 320 + SPELLING_ROOM;
        let is_text = self.format == RowFormat::Text;
        buffer.numbered(
            if is_text { "Hand #" } else { self.format.row_start() },
            first,
            outcomes,
            WIDEST,
            #[inline(always)]
            |hand, row| {
                if !is_text {
                    write_tiles(&hand.counts, &self.around_hand, row);
                }
                row.paste(&self.overall[hand.by_form.least().index()]);
                for (cells, form) in self.by_form.iter().zip(Form::ALL).filter(|_| !is_text) {
                    row.paste(
                        &cells[hand.by_form.get(form).map_or(Shanten::INDICES, Shanten::index)],
                    );
                }
                self.advice.iter().for_each(|cells| cells.write(hand.advice, row));
                row.paste(&self.end);
                true
            },
        );
    }
}
