//! The rows of `bridge bid`.

use std::io::Write;

use super::{
    Bid, Hand, Label, Opening, Seat, Shape, System, notation::write, seating::Seating,
    shape::Lengths,
};
use crate::{
    SimdLevel,
    bulk::{Cases, Cursor, Error, RowBuffer, RowFormat, Rows, Snippet, Summary, Value, Wholes},
};

/// Writes a row with the opening bid of each hand, in order. The hands that a
/// [filtered](System::only_where) system leaves out have no row, but keep their numbers.
///
/// Text is `Hand #1: 1 Hearts`. The columns of the other formats are
/// `case,board,seat,hand,hcp,shape,rule,bid`.
pub fn write_bids(
    hands: Cases<'_, Hand>,
    system: &System,
    format: RowFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    match format {
        RowFormat::Text => hands.write_rows(&Sentences::new(system), out),
        RowFormat::Csv | RowFormat::Jsonl => hands.write_rows(&Columns::new(system, format), out),
    }
}

struct Sentences<'s> {
    system: &'s System,
    /// Empty for a hand that is left out.
    bids: [Snippet<16>; 256],
}

impl<'s> Sentences<'s> {
    fn new(system: &'s System) -> Self {
        let mut bids = [Snippet::EMPTY; 256];
        for bid in Bid::all() {
            bids[usize::from(bid.0)] = Snippet::new(format!(": {bid}\n"));
        }
        Self { system, bids }
    }
}

impl Rows for Sentences<'_> {
    type Case = Hand;
    type Outcome = Bid;

    fn header(&self) -> &str {
        ""
    }

    fn analyse(&self, simd: SimdLevel, hands: &[Hand], bids: &mut Vec<Bid>) {
        self.system.open_each(simd, hands, bids, |_, opening| opening.bid());
    }

    fn write(&self, first: u64, bids: &[Bid], buffer: &mut RowBuffer) {
        let paste = |bid: &Bid, row: &mut Cursor<'_>| {
            let ending = &self.bids[usize::from(bid.0)];
            row.paste(ending);
            ending.len() > 0
        };
        if self.system.is_filtered() {
            buffer.numbered("Hand #", first, bids, 16, paste);
        } else {
            buffer.numbered("Hand #", first, bids, 16, |bid, row| paste(bid, row) | true);
        }
    }
}

struct Columns<'s> {
    system: &'s System,
    format: RowFormat,
    header: String,
    no_board: Snippet<16>,
    before_board: Snippet<16>,
    /// By seat, and last for none. Each leads up to the hand.
    seats: Vec<Snippet<32>>,
    points: Vec<Snippet<16>>,
    shapes: Vec<Snippet<32>>,
    /// A name can be of any length, so it comes in parts.
    rules: Vec<Vec<Snippet<32>>>,
    bids: Vec<Snippet<32>>,
    widest: usize,
}

impl<'s> Columns<'s> {
    fn new(system: &'s System, format: RowFormat) -> Self {
        let (before_hand, after_hand) = format.around_text("hand");
        let seats = Seat::ALL.map(Value::text).into_iter().chain([Value::Absent]);
        let points = (0..=Hand::MOST_HCP)
            .map(|hcp| after_hand.to_owned() + &format.cell("hcp", Value::number(hcp)));
        let mut shapes = vec![Snippet::EMPTY; Lengths::INDICES];
        for lengths in Lengths::all() {
            shapes[lengths.index()] =
                Snippet::new(format.cell("shape", Value::text(Shape::of(lengths))));
        }
        let rule = |name| {
            format.cell("rule", Value::text(name)).as_bytes().chunks(31).map(Snippet::new).collect()
        };
        let rules: Vec<Vec<_>> = system.rule_names().map(rule).collect();
        let bids = Bid::all().map(|bid| format.cell("bid", Value::text(bid)) + format.row_end());
        Self {
            system,
            format,
            header: format.header(&["board", "seat", "hand", "hcp", "shape", "rule", "bid"]),
            no_board: Snippet::new(format.cell("board", Value::Absent)),
            before_board: Snippet::new(format.before("board")),
            seats: seats
                .map(|seat| Snippet::new(format.cell("seat", seat) + &before_hand))
                .collect(),
            points: points.map(Snippet::new).collect(),
            shapes,
            bids: bids.map(Snippet::new).collect(),
            widest: 48
                + write::DOTTED_WIDEST
                + 16
                + 32
                + 32
                + 32 * rules.iter().map(Vec::len).max().unwrap_or(0),
            rules,
        }
    }
}

/// What a row says about a hand.
struct Described {
    hand: Hand,
    opening: Opening,
    board: Option<Label>,
    seat: Option<Seat>,
}

impl Rows for Columns<'_> {
    type Case = Hand;
    type Outcome = Described;

    fn header(&self) -> &str {
        &self.header
    }

    fn analyse(&self, simd: SimdLevel, hands: &[Hand], outcomes: &mut Vec<Described>) {
        self.system.open_each(simd, hands, outcomes, |hand, opening| Described {
            hand,
            opening,
            board: None,
            seat: None,
        });
    }

    fn label(&self, wholes: &Wholes, outcomes: &mut [Described]) {
        Seating::visit(wholes.get(), outcomes, |board, seat, outcome| {
            (outcome.board, outcome.seat) = (board.label.clone(), seat);
        });
    }

    fn write(&self, first: u64, outcomes: &[Described], buffer: &mut RowBuffer) {
        // An escape makes a byte at most ten times as long.
        let is_text = |outcome: &Described| {
            outcome.board.as_ref().is_some_and(|label| label.number().is_none())
        };
        let widest =
            self.widest + usize::from(outcomes.iter().any(is_text)) * 10 * Label::MOST_BYTES;
        buffer.numbered(
            self.format.row_start(),
            first,
            outcomes,
            widest,
            #[inline(always)]
            |outcome, row| {
                if outcome.opening.admitted().is_none() {
                    return false;
                }
                match outcome.board.as_ref().map(|label| (label, label.number())) {
                    None => row.paste(&self.no_board),
                    Some((_, Some(number))) => {
                        row.paste(&self.before_board);
                        row.number(number);
                    }
                    Some((text, None)) => {
                        row.write(self.format.cell("board", Value::text(text)).as_bytes())
                    }
                }
                row.paste(&self.seats[outcome.seat.map_or(Seat::ALL.len(), |seat| seat as usize)]);
                let lengths = write::dotted(outcome.hand, row);
                row.paste(&self.points[usize::from(outcome.hand.hcp())]);
                row.paste(&self.shapes[lengths.index()]);
                self.rules[outcome.opening.rule()].iter().for_each(|part| row.paste(part));
                row.paste(&self.bids[usize::from(outcome.opening.bid().0)]);
                true
            },
        );
    }
}
