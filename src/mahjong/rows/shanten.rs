use std::io::Write;

use super::cells::{self, Advice, AdviceCells, Cells, around, sentences, write_hand};
use crate::{
    SimdLevel,
    bulk::{Cases, Error, RowBuffer, RowFormat, Rows, SPELLING_ROOM, Snippet, Summary},
    mahjong::{Form, Hand, Shanten, shanten::ByForm},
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
        buffer.numbered(cells::row_start(RowFormat::Text), first, outcomes, 32, |shanten, row| {
            row.paste(&self.0[shanten.index()]);
            true
        });
    }
}

const COLUMNS: [&str; 5] = ["hand", "shanten", "standard", "seven_pairs", "thirteen_orphans"];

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

struct Described {
    hand: Hand,
    by_form: ByForm,
    advice: Advice,
}

impl Details {
    fn new(options: ShantenOptions, format: RowFormat) -> Self {
        let added = if options.useful { &AdviceCells::COLUMNS[..] } else { &[] };
        Self {
            format,
            header: format.header(&[&COLUMNS[..], added].concat()),
            around_hand: around(format, "hand"),
            overall: cells::overall(format),
            by_form: Form::ALL.map(|form| cells::numbers(format, COLUMNS[2 + form as usize])),
            advice: options.useful.then(|| AdviceCells::new(format)),
            end: Snippet::new(format.row_end()),
        }
    }
}

fn advice(hand: &Hand) -> Advice {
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
            hand: *hand,
            by_form: hand.by_form(),
            advice: self.advice.as_ref().and_then(|_| advice(hand)),
        }));
    }

    fn write(&self, first: u64, outcomes: &[Described], buffer: &mut RowBuffer) {
        const WIDEST: usize = 320 + SPELLING_ROOM;
        let is_text = self.format == RowFormat::Text;
        buffer.numbered(
            cells::row_start(self.format),
            first,
            outcomes,
            WIDEST,
            #[inline(always)]
            |described, row| {
                if !is_text {
                    write_hand(&described.hand, &self.around_hand, row);
                }
                row.paste(&self.overall[described.by_form.least().index()]);
                for (cells, form) in self.by_form.iter().zip(Form::ALL).filter(|_| !is_text) {
                    row.paste(
                        &cells
                            [described.by_form.get(form).map_or(Shanten::INDICES, Shanten::index)],
                    );
                }
                self.advice.iter().for_each(|cells| cells.write(described.advice, row));
                row.paste(&self.end);
                true
            },
        );
    }
}
