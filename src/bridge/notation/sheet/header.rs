//! Finds the columns of hands or boards in a header.

use crate::bulk::source::columns::{CaseField, Header, SheetColumn, SheetRow};

const HAND: &[&str] = &["hand"];
const DEAL: &[&str] = &["deal"];
const BOARD: &[&str] = &["board", "boardno", "boardnumber"];
const SEAT: &[&str] = &["seat"];
const DEALER: &[&str] = &["dealer"];
const VULNERABLE: &[&str] = &["vulnerable", "vulnerability", "vul"];
const SEATS: [&[&str]; 4] = [&["north", "n"], &["east", "e"], &["south", "s"], &["west", "w"]];
/// Seat names in other languages. They are not read, but a line of them must not pass as a title.
const FOREIGN_SEATS: &[&str] =
    &["nord", "noord", "est", "ost", "oost", "sud", "süd", "zuid", "ouest", "ovest"];
const SUITS: [&[&str]; 4] = [
    &["spades", "spade", "s", "♠"],
    &["hearts", "heart", "h", "♥"],
    &["diamonds", "diamond", "d", "♦"],
    &["clubs", "club", "c", "♣"],
];

pub(in crate::bridge::notation) struct BridgeColumns {
    /// The ways in which the header can be read, the likeliest first. There is at least one.
    pub cards: Vec<Cards>,
    pub board: Option<SheetColumn>,
    pub seat: Option<SheetColumn>,
    pub dealer: Option<SheetColumn>,
    pub vulnerable: Option<SheetColumn>,
}

/// Where a row has its cards.
pub(in crate::bridge::notation) struct Cards {
    /// The field with all the cards or, if `seats` is set, with the first seat's.
    pub field: CaseField,
    pub seats: Option<[Option<SheetColumn>; 4]>,
}

impl BridgeColumns {
    pub(super) fn in_header(header: &Header) -> Option<Self> {
        let one = |names| header.column(names).map(CaseField::One);
        let suits: Option<Vec<_>> =
            SUITS.iter().map(|names| Some(header.column(names)?.index)).collect();
        let suits = suits.map(|indices| CaseField::Joined { indices, between: b'.' });
        let whole = |field: Option<CaseField>| Some(Cards { field: field?, seats: None });

        // Columns for fewer than four seats, such as a partnership's, must use full seat names.
        let seats =
            Some(SEATS.map(|names| header.column(names))).filter(|seats| !seats.contains(&None));
        let seats = seats.unwrap_or_else(|| SEATS.map(|names| header.column(&names[..1])));
        let named =
            header.names().filter(|name| SEATS.iter().any(|names| names[0] == *name)).count();
        let by_seat = Some(seats.iter().flatten())
            .filter(|columns| columns.clone().count() >= named.max(2))
            .and_then(|mut columns| columns.next())
            .map(|&first| Cards { field: CaseField::One(first), seats: Some(seats) });

        let cards = [
            whole(one(HAND)),
            whole(one(DEAL)),
            by_seat,
            whole(suits),
            whole(header.numbered("card")),
        ];
        Some(Self {
            cards: Some(Vec::from_iter(cards.into_iter().flatten()))
                .filter(|cards| !cards.is_empty())?,
            board: header.column(BOARD),
            seat: header.column(SEAT),
            dealer: header.column(DEALER),
            vulnerable: header.column(VULNERABLE),
        })
    }

    pub(super) fn is_known(name: &str) -> bool {
        let others = [HAND, DEAL, BOARD, SEAT, DEALER, VULNERABLE, FOREIGN_SEATS];
        others.iter().chain(&SEATS).chain(&SUITS).any(|names| names.contains(&name))
    }

    /// A column `hand` or `deal` may only number the rows, beside one that has the cards.
    #[inline(always)]
    pub(super) fn cards(&self, row: &SheetRow<'_>) -> &Cards {
        let is_number = |cards: &Cards| match cards.field {
            CaseField::One(column) => {
                row.text[row.cell(column.index)].iter().all(u8::is_ascii_digit)
            }
            CaseField::Joined { .. } => false,
        };
        match &self.cards[..] {
            [only] => only,
            all => all.iter().find(|cards| !is_number(cards)).unwrap_or(&all[0]),
        }
    }
}
