//! Boards as compass diagrams, on pages to print.

use std::fmt;

use askama::Template;

use crate::{
    Printable,
    bridge::{Board, Hand, Holding, Rank, Seat, Solution, Strain, Suit, TrickTable, Vulnerability},
};

pub(super) const HEADING: &str = concat!(
    include_str!("hand_records/heading.html"),
    "<style>\n",
    include_str!("hand_records/style.css"),
    "</style>\n</head>\n<body>\n",
);

pub(super) const ENDING: &str = "</body>\n</html>\n";

#[derive(Template)]
#[template(
    path = "board.html",
    config = "src/bridge/notation/hand_records/askama.toml",
    whitespace = "suppress"
)]
struct Diagram<'s> {
    title: String,
    dealer: Option<Seat>,
    vulnerable: Option<&'static str>,
    /// From North to West.
    seats: [SeatView; 4],
    is_one_hand: bool,
    solution: Option<&'s Solution>,
}

struct SeatView {
    seat: Seat,
    is_vulnerable: bool,
    is_dealer: bool,
    hand: Option<Hand>,
}

/// A holding's ranks with spaces between them, and `10` for the ten.
struct Spaced(Holding);

impl SeatView {
    fn suits(hand: &Hand) -> [(char, Spaced); 4] {
        Suit::ALL.map(|suit| (suit.symbol(), Spaced(hand.holding(suit))))
    }
}

fn symbol(strain: &Strain) -> String {
    match strain {
        Strain::Suit(suit) => suit.symbol().into(),
        Strain::NoTrump => strain.letters().into(),
    }
}

impl fmt::Display for Spaced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = String::with_capacity(2 * Rank::ALL.len() + 1);
        for rank in self.0.ranks() {
            text.push(' ');
            if rank == Rank::Ten { text.push_str("10") } else { text.push(rank.letter()) }
        }
        f.write_str(if text.is_empty() { " —" } else { &text })
    }
}

/// A board without a label is titled with `number`.
pub(super) fn diagram(number: u64, board: &Board, solution: Option<&Solution>) -> String {
    let title = Printable(&board.title(number)).to_string();
    let vulnerable = board.vulnerable.map(|vulnerable| match vulnerable {
        Vulnerability::None => "None",
        Vulnerability::NorthSouth => "N-S",
        Vulnerability::EastWest => "E-W",
        Vulnerability::All => "All",
    });
    let seats = Seat::ALL.map(|seat| SeatView {
        seat,
        is_vulnerable: board.vulnerable.is_some_and(|vulnerable| vulnerable.includes(seat)),
        is_dealer: board.dealer == Some(seat),
        hand: board.hand(seat),
    });
    let diagram = Diagram {
        title,
        dealer: board.dealer,
        vulnerable,
        seats,
        is_one_hand: board.hands.len() == 1,
        solution,
    };
    diagram.render().expect("nothing in it can fail") + "\n"
}
