//! Hands and deals as text.

mod board;
mod error;
mod fast;
mod general;
mod hand_lines;
mod lin;
mod pbn;
mod records;
mod seated_rows;
pub(super) mod write;

use std::str::FromStr;

use board::Boards;
use dyn_clone::DynClone;
pub use error::HandError;
use hand_lines::HandLines;
use lin::Lin;
use pbn::Pbn;
use records::{ByRecord, Syntax};

use super::{Hand, Seat};
use crate::bulk::{self, Batch, ByLine, Cases, Input, Notation, ParseError, Reading, TopLine};

/// A notation that hands are read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum InputFormat {
    /// `SA S2 HK ...` or `AS 2S KH ...`
    Cards,
    /// `A2.KJT92.3.KQ743`; four on a line are a deal
    Dotted,
    /// `SA2HKJT92D3CKQ743` or `♠A2 ♥KJ1092 ♦3 ♣KQ743`
    BySuit,
    /// Portable Bridge Notation
    Pbn,
    /// Bridge Base Online's files and handviewer URLs
    Lin,
}

/// Which hand of each deal to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pick {
    /// The hand in this seat.
    Seat(Seat),
    /// The dealer's hand.
    Dealer,
}

/// How hands are read. By default, each input's notation is recognised from its content.
///
/// ```
/// use handmill::bridge::{self, Pick, Reader, Seat, System};
/// use handmill::bulk::{Input, RowFormat};
///
/// let pbn = br#"[Board "7"] [Deal "W:- A8643.97642.Q.Q8 KT9.K3.K75.AK652 -"]"#;
/// let east = Reader { seat: Some(Pick::Seat(Seat::East)), ..Reader::default() };
/// let mut rows = Vec::new();
/// bridge::write_bids(east.hands([Input::bytes("club", pbn)]), &System::contest(), RowFormat::Csv, &mut rows)?;
/// assert!(rows.ends_with(b"\n2,7,East,KT9.K3.K75.AK652,16,5-3-3-2,6,1 No Trump\n"));
/// # Ok::<(), handmill::bulk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reader {
    /// The notation that every input must be in.
    pub format: Option<InputFormat>,
    /// Only this hand of each deal. A hand that is not part of a deal is then an error.
    pub seat: Option<Pick>,
}

impl Reader {
    /// The hands in `inputs`, as one sequence. A deal takes four case numbers, for North, East,
    /// South and West, whichever hands are known or picked.
    pub fn hands<'a>(self, inputs: impl IntoIterator<Item = Input<'a>>) -> Cases<'a, Hand> {
        let mut cases = bulk::read(inputs, AnyNotation::new(self));
        cases.picked = self.seat.map(|pick| match pick {
            Pick::Seat(seat) => ("seat", seat.to_string().to_lowercase()),
            Pick::Dealer => ("seat", "dealer".to_owned()),
        });
        cases
    }
}

/// The hands in `inputs`, in any notation, as one sequence.
pub fn read_hands<'a>(inputs: impl IntoIterator<Item = Input<'a>>) -> Cases<'a, Hand> {
    Reader::default().hands(inputs)
}

impl FromStr for Hand {
    type Err = ParseError<HandError>;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        general::parse(text.as_bytes()).map_err(|flaw| flaw.in_line(text.as_bytes()))
    }
}

/// A notation whose boards are not lines.
struct Records {
    format: InputFormat,
    /// Whether a file's data starts like it.
    starts: fn(&[u8]) -> bool,
    new: fn(Boards) -> Box<dyn HandNotation>,
}

impl Records {
    const ALL: [Self; 2] = [Self::of::<Pbn>(InputFormat::Pbn), Self::of::<Lin>(InputFormat::Lin)];

    const fn of<S: Syntax>(format: InputFormat) -> Self {
        Self { format, starts: S::starts, new: |boards| Box::new(ByRecord::<S>::new(boards)) }
    }
}

trait HandNotation: Notation<Case = Hand> + DynClone {}

impl<N: Notation<Case = Hand> + Clone> HandNotation for N {}

dyn_clone::clone_trait_object!(HandNotation);

/// An input is taken for lines until it shows that it is something else.
#[derive(Clone)]
struct AnyNotation {
    reader: Reader,
    notation: Box<dyn HandNotation>,
}

impl AnyNotation {
    fn new(reader: Reader) -> Self {
        Self { reader, notation: Box::new(ByLine::new(HandLines::new(reader))) }
    }
}

impl Notation for AnyNotation {
    type Case = Hand;

    fn claims(&mut self, text: &[u8]) -> bool {
        let fits = |records: &&Records| {
            self.reader
                .format
                .map_or_else(|| (records.starts)(text), |named| named == records.format)
        };
        let Some(records) = Records::ALL.iter().find(fits) else { return false };
        self.notation = (records.new)(Boards::new(self.reader.seat));
        true
    }

    fn claims_comment(&mut self, line: &[u8]) -> bool {
        self.notation.claims_comment(line)
    }

    fn top_line(&mut self, line: &[u8]) -> TopLine {
        match self.notation.top_line(line) {
            TopLine::Title(_) | TopLine::Data if pbn::is_remark(line) => TopLine::Header,
            kind => kind,
        }
    }

    fn cut(&mut self, text: &[u8]) -> usize {
        self.notation.cut(text)
    }

    fn read(&mut self, text: &[u8], batch: &mut Batch<'_, Hand>) -> Reading {
        self.notation.read(text, batch)
    }
}
