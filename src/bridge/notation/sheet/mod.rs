//! Reads the rows of a sheet of hands or boards.

mod group;
mod header;

use std::ops::Range;

use group::Group;
pub(super) use header::BridgeColumns;
use header::Cards;

use super::{
    case_builder::CaseBuilder,
    deal, details,
    error::{HandError, Result},
    fast::{self, PLAIN_HAND, scan},
    hand,
    line::{BridgeSyntax, Entry},
};
use crate::{
    SimdLevel,
    bridge::{Board, Hand, Label, Seat, board::KnownHands},
    bulk::{
        Batch, Spanned,
        source::{
            columns::{CaseField, Columns, Header, Role, SheetColumn, SheetRow},
            text,
        },
    },
};

/// What a row is meant to be.
enum Contents {
    Board(Result<Board>),
    /// A hand, and what the row says of its seat and its board.
    Hand(Result<(Hand, Option<Seat>, Board)>),
}

impl BridgeColumns {
    #[inline(always)]
    fn entry<B>(&self, syntax: &BridgeSyntax<B>, simd: SimdLevel, row: &SheetRow<'_>) -> Entry {
        let Cards { field, seats } = self.cards(row);
        if let Some(seats) = seats {
            return Entry::Board(by_seat(simd, seats, row));
        }
        let line = row.line(field);
        let mut entry = syntax.parse(simd, &line);
        if !entry.is_valid()
            && let Some(board) = syntax.recorded(&line)
        {
            entry = Entry::Board(board);
        }
        entry.map_err(|error| row.locate(field, error))
    }

    /// The fast path for a row with a dotted deal, or a dotted hand and its seat, and with at most a
    /// board number, a dealer and a vulnerability beside that. It builds no error, which makes it
    /// much shorter. `None` leaves the row to the general reader.
    #[inline(always)]
    fn read_plain<B: CaseBuilder>(
        &self,
        syntax: &BridgeSyntax<B>,
        row: &SheetRow<'_>,
        group: &mut Group,
        batch: &mut Batch<'_, B::Case>,
    ) -> Option<()> {
        let (None, [Cards { field: CaseField::One(cards), seats: None }]) =
            (syntax.format, &self.cards[..])
        else {
            return None;
        };
        let cell = |column: Option<SheetColumn>| {
            column.map_or(&[][..], |column| row.raw_cell(column.index))
        };
        let label = match cell(self.board) {
            b"" => None,
            number => Some(Label::stated_number(number)?.into()),
        };
        let dealer = details::seat(cell(self.dealer)).ok()?;
        let vulnerable = details::vulnerability(cell(self.vulnerable)).ok()?;
        let board = Board { label, dealer, vulnerable, ..Board::default() };
        match &row.text[row.spread(*cards)] {
            [first, b':', hands @ ..] => {
                let first = Seat::from_letter(*first)?;
                let hands = deal::plain(batch.simd(), hands, first, b" ", fast::DOTS)?;
                Self::close(syntax, group, batch);
                syntax
                    .builder
                    .push_board(Board { hands, dealer: dealer.or(Some(first)), ..board }, batch);
            }
            hand => {
                let seat = Seat::named(cell(self.seat))?;
                let hand = fast::dotted_hand(batch.simd(), hand)?;
                if !group.join(seat, hand, &board) {
                    syntax.builder.check_dealer(dealer).ok()?;
                    Self::close(syntax, group, batch);
                    group.open(seat, hand, board);
                }
            }
        }
        Some(())
    }

    /// The general reader.
    #[inline(always)]
    fn read_any<B: CaseBuilder>(
        &self,
        syntax: &BridgeSyntax<B>,
        row: &SheetRow<'_>,
        group: &mut Group,
        batch: &mut Batch<'_, B::Case>,
    ) -> Result<()> {
        if let Some(seats) = &self.cards(row).seats
            && let Some(hands) = whole_deal(batch.simd(), seats, row)
        {
            Self::close(syntax, group, batch);
            return syntax.builder.try_push_board(
                self.describe(row, hands.into()),
                row.span.clone(),
                batch,
            );
        }
        let contents = self.contents(syntax, batch.simd(), row);
        if let Contents::Hand(Ok((hand, Some(seat), board))) = &contents
            && group.join(*seat, *hand, board)
        {
            return Ok(());
        }
        Self::close(syntax, group, batch);
        let in_row = |cause| Spanned::new(row.span.clone(), cause);
        match contents {
            Contents::Hand(Ok((hand, Some(seat), board))) => syntax
                .builder
                .check_dealer(board.dealer)
                .map(|()| group.open(seat, hand, board))
                .map_err(in_row),
            Contents::Hand(Ok((hand, None, board))) => {
                let board = Some(board).filter(|board| *board != Board::default());
                syntax.builder.push_hand(hand, board, batch).map_err(in_row)
            }
            Contents::Hand(Err(error)) => Err(error),
            Contents::Board(board) => syntax.builder.try_push_board(board, row.span.clone(), batch),
        }
    }

    /// Adds the row's label, dealer and vulnerability to `board`.
    #[inline(always)]
    fn describe(&self, row: &SheetRow<'_>, board: Board) -> Result<Board> {
        // We write `'` before a label that a spreadsheet would treat as a formula.
        let label = |text: &[u8]| match text {
            [b'\'', formula @ ..]
                if formula.first().is_some_and(|first| b"=+-@".contains(first)) =>
            {
                Label::read(formula)
            }
            _ => Label::read(text),
        };
        Ok(Board {
            label: cell(row, self.board, label)?.or(board.label),
            dealer: cell(row, self.dealer, details::seat)?.or(board.dealer),
            vulnerable: cell(row, self.vulnerable, details::vulnerability)?.or(board.vulnerable),
            ..board
        })
    }

    #[inline(always)]
    fn contents<B>(
        &self,
        syntax: &BridgeSyntax<B>,
        simd: SimdLevel,
        row: &SheetRow<'_>,
    ) -> Contents {
        match self.entry(syntax, simd, row) {
            Entry::Board(board) => {
                Contents::Board(board.and_then(|board| self.describe(row, board)))
            }
            Entry::Hand(hand) => Contents::Hand(hand.and_then(|hand| {
                Ok((
                    hand,
                    cell(row, self.seat, details::seat)?,
                    self.describe(row, Board::default())?,
                ))
            })),
        }
    }
}

#[inline(always)]
fn cell<T>(
    row: &SheetRow<'_>,
    column: Option<SheetColumn>,
    parse: impl Fn(&[u8]) -> std::result::Result<Option<T>, HandError>,
) -> Result<Option<T>> {
    let Some(SheetColumn { index, .. }) = column else { return Ok(None) };
    parse(&row.unquoted(index)).map_err(|cause| Spanned::new(row.cell(index), cause))
}

/// The fast path for four dotted hands, which are read together.
#[inline(always)]
fn whole_deal(
    simd: SimdLevel,
    columns: &[Option<SheetColumn>; 4],
    row: &SheetRow<'_>,
) -> Option<KnownHands> {
    let mut hands = [[0; PLAIN_HAND]; 4];
    for (hand, column) in hands.iter_mut().zip(columns) {
        *hand = row.text[row.spread((*column)?)].try_into().ok()?;
    }
    let cards = fast::four_hands(simd, hands.as_flattened(), PLAIN_HAND, fast::DOTS, Seat::North)?;
    KnownHands::whole_deal(cards)
}

fn by_seat(
    simd: SimdLevel,
    columns: &[Option<SheetColumn>; 4],
    row: &SheetRow<'_>,
) -> Result<Board> {
    let mut hands = KnownHands::default();
    for (seat, column) in Seat::ALL.into_iter().zip(columns) {
        let Some(span) = column.map(|column| row.spread(column)) else { continue };
        match hand::parse_fast(simd, &row.text[span.clone()]) {
            Ok(hand) => hands.add(seat, hand).map_err(|cause| Spanned::new(span, cause))?,
            Err(_) => deal::add(&mut hands, seat, row.text, span, &scan::DOTTED)?,
        }
    }
    // A seat whose name is misspelt would lose its hands.
    let is_seat = |index: &usize| columns.iter().flatten().any(|column| column.index == *index);
    let others = (0..row.width()).filter(|index| columns.contains(&None) && !is_seat(index));
    let is_hand = |cell: &Range<usize>| fast::one_hand(simd, &row.text[cell.clone()]).is_some();
    if let Some(cell) = others.map(|index| row.cell(index)).find(is_hand) {
        return Err(Spanned::new(cell, HandError::NoSeatColumn));
    }
    let is_cut_short = columns.iter().flatten().any(|column| column.index >= row.width());
    match hands.len() {
        len if len <= usize::from(is_cut_short) => {
            Err(Spanned::new(row.span.clone(), HandError::NotFourHands))
        }
        _ => Ok(hands.completed().into()),
    }
}

impl<B: CaseBuilder> Columns<BridgeSyntax<B>> for BridgeColumns {
    type Group = Group;

    const CASE: &str = "hand";
    const KNOWN: &str = "hand; deal; north, east, south and west, or N, E, S and W; spades, hearts, \
        diamonds and clubs; or card1 to card13; and beside those board, seat, dealer and vulnerable";

    fn find(header: &Header) -> Option<Self> {
        Self::in_header(header)
    }

    fn knows(name: &str) -> bool {
        Self::is_known(name)
    }

    fn is_id(cell: &[u8]) -> bool {
        let is_one_word = text::words(cell).nth(1).is_none();
        let seat = cell.strip_suffix(b":").unwrap_or(cell);
        (is_one_word || hand::bare_suits(cell).is_none())
            && hand::count_cards(cell) == 0
            && Seat::named(seat).is_none()
    }

    #[inline(always)]
    fn field(&self, row: &SheetRow<'_>) -> &CaseField {
        &self.cards(row).field
    }

    #[inline(always)]
    fn is_bare(&self, row: &SheetRow<'_>) -> bool {
        let mut details =
            [self.seat, self.board, self.dealer, self.vulnerable].into_iter().flatten();
        details.all(|column| row.cell(column.index).is_empty()) && self.cards(row).seats.is_none()
    }

    #[inline(always)]
    fn read(
        &self,
        syntax: &BridgeSyntax<B>,
        row: &SheetRow<'_>,
        group: &mut Group,
        batch: &mut Batch<'_, B::Case>,
    ) -> Result<()> {
        if self.read_plain(syntax, row, group, batch).is_some() {
            return Ok(());
        }
        self.read_any(syntax, row, group, batch)
    }

    fn skim(&self, syntax: &BridgeSyntax<B>, row: &SheetRow<'_>, group: &mut Group) -> Role {
        let contents = self.seat.map(|_| self.contents(syntax, SimdLevel::default(), row));
        match contents {
            Some(Contents::Hand(Ok((hand, Some(seat), board))))
                if syntax.builder.check_dealer(board.dealer).is_ok() =>
            {
                if group.join(seat, hand, &board) {
                    return Role::Joins;
                }
                group.open(seat, hand, board);
                Role::Opens
            }
            _ => Role::Alone,
        }
    }

    fn numbers(group: &Group) -> u64 {
        group
            .0
            .as_ref()
            .map_or(0, |(_, seats)| seats.as_slice().len().min(B::CASE_NUMBERS_PER_BOARD) as u64)
    }

    #[inline(always)]
    fn close(syntax: &BridgeSyntax<B>, group: &mut Group, batch: &mut Batch<'_, B::Case>) {
        if let Some((board, seats)) = group.0.take() {
            syntax.builder.push_rows(
                Board { hands: board.hands.completed(), ..board },
                seats,
                batch,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        bridge::notation::case_builder::{EachBoard, EachHand},
        bulk::source::{
            lines::testing::cases,
            sheet::testing::{bare_cases, header, with_row},
        },
    };

    #[test]
    fn rows_with_only_a_hand_are_read_in_bulk() {
        let cards = include_str!("../../../../tests/cases/bridge-every-rule.txt");
        let hands: Vec<Hand> = cards.lines().map(|line| line.parse().unwrap()).collect();
        let rows: String = cards.lines().map(|line| format!("7,\"{line}\",note\n")).collect();
        let syntax = BridgeSyntax { format: None, builder: EachHand(None) };
        assert_eq!(bare_cases(&syntax, "id,hand,remark", rows.as_bytes()), hands);
    }

    #[test]
    fn the_fast_path_takes_our_own_rows_and_only_what_the_general_reader_does() {
        let deal =
            "7,East,NS,,S:Q75.AQ6.AK4.AT43 KJ84.JT432.QT9.6 AT9.K985.86.Q875 632.7.J7532.KJ92\n";
        let (first, second) = ("7,,,North,Q75.AQ6.AK4.AT43\n", "7,,,E,KJ84.JT432.QT9.6\n");
        let columns = <BridgeColumns as Columns<BridgeSyntax<EachBoard>>>::find(&header(
            "board,dealer,vulnerable,seat,hand",
        ))
        .unwrap();
        let syntax = BridgeSyntax { format: None, builder: EachBoard(Default::default()) };
        let boards = |level, line: &[u8], is_fast: bool| {
            let mut is_read = false;
            let boards = cases(level, |batch| {
                let group = &mut Group::default();
                with_row(first.as_bytes(), |row| {
                    columns.read_any(&syntax, row, group, batch).unwrap()
                });
                is_read = with_row(line, |row| match is_fast {
                    true => columns.read_plain(&syntax, row, group, batch).is_some(),
                    false => columns.read_any(&syntax, row, group, batch).is_ok(),
                });
                BridgeColumns::close(&syntax, group, batch);
            });
            is_read.then_some(boards)
        };
        for level in SimdLevel::supported().filter(|level| level.name() != "scalar") {
            for line in [deal, first, second] {
                assert!(boards(level, line.as_bytes(), true).is_some(), "{level}: {line}");
                for (at, byte) in
                    (0..line.len()).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte)))
                {
                    let mut line = Vec::from(line);
                    line[at] = byte;
                    if let Some(fast) = boards(level, &line, true) {
                        assert_eq!(Some(fast), boards(level, &line, false), "{level}: {line:?}");
                    }
                }
            }
        }
    }
}
