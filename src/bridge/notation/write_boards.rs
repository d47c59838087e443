//! Writes deals and boards.

use std::{collections::BTreeMap, io::Write};

use super::{
    hand_records,
    write::{dotted, ranks},
};
use crate::{
    bridge::{
        Board, Deal, Label, Seat, Solution, Strain, Suit, TrickTable, Vulnerability,
        board::KnownHands,
    },
    bulk::{Analysis, Cases, Cursor, Error, Origin, Render, Summary},
    report,
};

/// How deals are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum DealFormat {
    /// Portable Bridge Notation 2.1, in its export format. It records the seed of random deals,
    /// and the condition that they were dealt to.
    #[default]
    Pbn,
    /// Bridge Base Online's notation, one board on each line.
    Lin,
    /// The dotted hands of North, East, South and West on one line.
    Dotted,
    /// Hand records: one page of HTML, to be printed.
    Html,
}

/// Writes each deal in order. Its case number is its board number, North deals, and no one is
/// vulnerable.
///
/// # Errors
/// If `out` fails.
pub fn write_deals(
    deals: Cases<'_, Deal>,
    format: DealFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    Writer::new(format, &deals).write(out, |writer, out| {
        deals.write_each((writer.heading(), writer.room()), out, |number, &deal, text| {
            let board = Board {
                dealer: Some(Seat::North),
                vulnerable: Some(Vulnerability::None),
                ..deal.into()
            };
            writer.board(number, (&board, None), text);
        })
    })
}

/// Writes each board in order, with its label, dealer and vulnerability where the notation has room
/// for them. A board without a label gets its case number.
///
/// # Errors
/// If `out` fails, and at the first input that can't be read or is invalid.
pub fn write_boards(
    boards: Cases<'_, Board>,
    format: DealFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    Writer::new(format, &boards).write(out, |writer, out| {
        boards.write_each((writer.heading(), writer.room()), out, |number, board, text| {
            writer.board(number, (board, None), text)
        })
    })
}

/// A board, and its solution if it has been solved.
type Entry<'b> = (&'b Board, Option<&'b Solution>);

/// Like [`write_boards`], for the `entry` of each outcome of an analysis.
pub(in crate::bridge) fn write_outcomes<A: Analysis>(
    cases: Cases<'_, A::Case>,
    (analysis, entry): (&A, fn(&A::Outcome) -> Entry<'_>),
    format: DealFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    Writer::new(format, &cases).write(out, |writer, out| {
        cases.write_outcomes(
            analysis,
            (writer.heading(), writer.room()),
            out,
            |number, outcome, text| {
                writer.board(number, entry(outcome), text);
            },
        )
    })
}

struct Writer {
    format: DealFormat,
    heading: String,
    /// The tag that each game of PBN gets, if any.
    generator: String,
}

impl Writer {
    fn new<C>(format: DealFormat, cases: &Cases<'_, C>) -> Self {
        let (heading, generator) = match format {
            DealFormat::Pbn => pbn_record(cases.origin(), &cases.chosen_by),
            DealFormat::Html => (hand_records::HEADING.to_owned(), String::new()),
            DealFormat::Lin | DealFormat::Dotted => Default::default(),
        };
        Self { format, heading, generator }
    }

    fn heading(&self) -> &str {
        &self.heading
    }

    /// The most bytes that a board takes, with the longest label and all its escapes.
    fn room(&self) -> usize {
        if self.format == DealFormat::Html { 8 << 10 } else { 2 << 10 }
    }

    fn write<W: Write>(
        &self,
        mut out: W,
        boards: impl FnOnce(&Self, &mut W) -> Result<Summary, Error>,
    ) -> Result<Summary, Error> {
        let summary = boards(self, &mut out)?;
        if self.format == DealFormat::Html {
            out.write_all(hand_records::ENDING.as_bytes())
                .and_then(|()| out.flush())
                .map_err(Error::Write)?;
        }
        Ok(summary)
    }

    #[inline(always)]
    fn board(&self, number: u64, (board, solution): Entry<'_>, text: &mut Cursor<'_>) {
        match self.format {
            DealFormat::Pbn => pbn(number, (board, solution), &self.generator, text),
            DealFormat::Lin => lin(number, board, text),
            DealFormat::Html => {
                text.write(hand_records::diagram(number, board, solution).as_bytes())
            }
            DealFormat::Dotted => {
                dotted_hands(&board.hands, Seat::North, text);
                text.write(b"\n");
            }
        }
    }
}

impl Render for KnownHands {
    #[inline(always)]
    fn render(&self, text: &mut Cursor<'_>) {
        text.write(b"N:");
        dotted_hands(self, Seat::North, text);
    }
}

#[inline(always)]
fn dotted_hands(hands: &KnownHands, first: Seat, text: &mut Cursor<'_>) {
    for seat in first.clockwise() {
        match hands.get(seat) {
            Some(hand) => dotted(hand, text),
            None => text.write(b"-"),
        }
        text.write(b" ");
    }
    text.back_up();
}

/// The start of the `Generator` tag of a game that we dealt or picked to a condition. The command
/// and its options follow. [`Board::dealt_to_order`] keeps the command only if it is not `gen`.
pub(super) const GENERATOR: &str = "handmill bridge ";

/// A line of PBN has at most 255 bytes, and these leave room for what stands around them.
const WIDTH: usize = 200;

/// The first lines of a file, and the tag that each game gets if it was `chosen_by` a condition.
/// The tag is repeated so that it survives when a game is copied to another file.
fn pbn_record(origin: &Origin, chosen_by: &BTreeMap<String, String>) -> (String, String) {
    let mut heading = "% PBN 2.1\r\n% EXPORT\r\n".to_owned();
    let Origin::Random { seed, cases } = origin else { return (heading, String::new()) };
    let options = match chosen_by.get("script") {
        Some(script) => format!("run {script} --seed {seed}"),
        None => format!("--seed {seed} {}", report::flags(chosen_by)),
    };
    let command = generator_command(&options);
    for start in (0..command.len()).step_by(WIDTH) {
        heading += &format!("% {:.WIDTH$}\r\n", &command[start..]);
    }
    let tag = if chosen_by.is_empty() { String::new() } else { generator_tag(&options) };
    // Only the first shard has the heading, so that shards can be joined end to end.
    (if cases.start == 0 { heading } else { String::new() }, tag)
}

fn generator_command(options: &str) -> String {
    let is_unsafe = |letter| !matches!(letter, ' '..='~') || "\"\\".contains(letter);
    let command = if options.starts_with("--") { "gen " } else { "" };
    format!("{GENERATOR}{command}{}", options.trim_end().replace(is_unsafe, "?"))
}

#[cold]
fn generator_tag(options: &str) -> String {
    let command = generator_command(options);
    format!(
        "[Generator \"{command:.WIDTH$}{}\"]\r\n",
        if command.len() > WIDTH { "..." } else { "" }
    )
}

/// Writes the board's number, or else its text through `escaped`.
#[inline(always)]
fn label(number: u64, board: &Board, escaped: fn(&Label) -> String, text: &mut Cursor<'_>) {
    match &board.label {
        Some(label) if label.number().is_none() => text.write(escaped(label).as_bytes()),
        label => text.number(label.as_ref().and_then(Label::number).unwrap_or(number)),
    }
}

/// The export format has these fifteen tags first, in this order, starts a deal with the dealer,
/// and ends its lines with CRLF.
#[inline(always)]
fn pbn(number: u64, (board, solution): Entry<'_>, generator: &str, text: &mut Cursor<'_>) {
    text.write(b"[Event \"?\"]\r\n[Site \"?\"]\r\n[Date \"????.??.??\"]\r\n[Board \"");
    label(number, board, Label::in_pbn, text);
    text.write(
        b"\"]\r\n[West \"?\"]\r\n[North \"?\"]\r\n[East \"?\"]\r\n[South \"?\"]\r\n[Dealer \"",
    );
    text.write(&[board.dealer.map_or('?', Seat::letter) as u8]);
    text.write(b"\"]\r\n[Vulnerable \"");
    match board.vulnerable {
        Some(Vulnerability::None) => text.write(b"None"),
        vulnerable => text.write(vulnerable.map_or("?", Vulnerability::name).as_bytes()),
    }
    text.write(b"\"]\r\n[Deal \"");
    let first = board.dealer.unwrap_or(Seat::North);
    text.write(&[first.letter() as u8, b':']);
    dotted_hands(&board.hands, first, text);
    text.write(
        b"\"]\r\n[Scoring \"?\"]\r\n[Declarer \"?\"]\r\n[Contract \"?\"]\r\n[Result \"?\"]\r\n",
    );
    match &board.dealt_to_order {
        Some(options) => text.write(generator_tag(options).as_bytes()),
        None if generator.is_empty() => {}
        None => text.write(generator.as_bytes()),
    }
    solution.into_iter().for_each(|solution| text.write(solution_tags(solution).as_bytes()));
    text.write(b"\r\n");
}

fn solution_tags(Solution { tricks, par }: &Solution) -> String {
    let mut tags = format!("[OptimumScore \"NS {}\"]\r\n", par.score);
    tags += "[OptimumResultTable \"Declarer;Denomination\\2R;Result\\2R\"]\r\n";
    for declarer in TrickTable::DECLARERS {
        tags.extend(Strain::highest_first().map(|strain| {
            format!(
                "{} {:>2} {:2}\r\n",
                declarer.letter(),
                strain.letters(),
                tricks[(declarer, strain)]
            )
        }));
    }
    tags
}

/// The hands start with South, and so does the digit that says who deals. Some readers find a board
/// only by its players' names.
#[inline(always)]
fn lin(number: u64, board: &Board, text: &mut Cursor<'_>) {
    let in_lin = |label: &Label| {
        label.to_string().replace(|letter: char| letter == '|' || letter.is_control(), " ")
    };
    let is_numbered = board.label.as_ref().is_none_or(|label| label.number().is_some());
    if is_numbered {
        text.write(b"qx|o");
        label(number, board, in_lin, text);
        text.write(b"|");
    }
    text.write(b"pn|South,West,North,East|md|");
    board.dealer.iter().for_each(|&dealer| text.write(&[b"3412"[dealer as usize]]));
    for seat in Seat::South.clockwise() {
        if let Some(hand) = board.hand(seat) {
            for suit in Suit::ALL {
                text.write(&[Suit::LETTERS[suit as usize]]);
                text.paste(ranks(hand, suit));
            }
        }
        text.write(b",");
    }
    text.back_up();
    if is_numbered {
        text.write(b"|rh||ah|Board ")
    } else {
        text.write(b"|rh||ah|")
    }
    label(number, board, in_lin, text);
    if let Some(vulnerable) = board.vulnerable {
        text.write(b"|sv|");
        text.write(&[b"oneb"[vulnerable as usize]]);
    }
    text.write(b"|pg||\n");
}
