//! The rows of `mahjong play`.

use std::io::Write;

use super::{Wall, Win, foresight};
use crate::{
    SimdLevel,
    bulk::{Cases, Error, RowBuffer, RowFormat, Rows, Snippet, Summary, Value},
};

/// Writes a row with the first win of each wall, in order.
///
/// Text is `For round 2, Matsumi Kuro wins at turn 8.` The columns of the other formats are
/// `case,seat,turn,forms`.
pub fn write_plays(
    walls: Cases<'_, Wall>,
    format: RowFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    walls.write_rows(&Plays::new(format), out)
}

struct Plays {
    header: String,
    start: &'static str,
    /// What follows the case number, for each outcome.
    endings: Vec<Snippet<{ Self::WIDEST }>>,
}

impl Plays {
    const WIDEST: usize = 96;

    fn new(format: RowFormat) -> Self {
        let mut endings = vec![Snippet::EMPTY; Win::INDICES];
        for outcome in Win::outcomes() {
            endings[Win::index(outcome)] = Snippet::new(match format {
                RowFormat::Text => sentence(outcome),
                RowFormat::Csv | RowFormat::Jsonl => cells(outcome, format) + format.row_end(),
            });
        }
        let start = if format == RowFormat::Text { "For round " } else { format.row_start() };
        Self { header: format.header(&["seat", "turn", "forms"]), start, endings }
    }
}

fn sentence(outcome: Option<Win>) -> String {
    match outcome {
        Some(win) => format!(", {} wins at turn {}.\n", win.seat.player(), win.turn),
        None => ", a Draw Hand occurs.\n".to_owned(),
    }
}

fn cells(outcome: Option<Win>, format: RowFormat) -> String {
    let (seat, turn, forms) = match outcome {
        Some(win) => (Value::text(win.seat), Value::number(win.turn.get()), Value::text(win.forms)),
        None => (Value::text("Draw"), Value::Absent, Value::Absent),
    };
    format.cell("seat", seat) + &format.cell("turn", turn) + &format.cell("forms", forms)
}

impl Rows for Plays {
    type Case = Wall;
    type Outcome = Option<Win>;

    fn header(&self) -> &str {
        &self.header
    }

    fn analyse(&self, _: SimdLevel, walls: &[Wall], outcomes: &mut Vec<Option<Win>>) {
        foresight::play(walls, |wins| outcomes.extend_from_slice(wins));
    }

    fn write(&self, first: u64, outcomes: &[Option<Win>], buffer: &mut RowBuffer) {
        buffer.numbered(self.start, first, outcomes, Self::WIDEST, |&outcome, row| {
            row.paste(&self.endings[Win::index(outcome)]);
            true
        });
    }
}
