//! The columns that say what a hand or a board is, and where it is from.

use crate::{
    bridge::{Board, Hand, Seat, Shape, Vulnerability, seating::Seating, shape::Lengths},
    bulk::{Analysed, Cells, Column, ColumnType},
    simd::dispatch,
};

/// `board,dealer,vulnerable,deal`, of the board that `of` finds in a row.
pub(in crate::bridge) fn of_board<O>(
    of: impl for<'r> Fn(&'r Board, &'r O) -> &'r Board + Copy + Send + Sync + 'static,
) -> Vec<Column<Board, O>> {
    vec![
        Column::rendered("board", ColumnType::Text, move |case, outcome| {
            of(case, outcome).label.clone()
        }),
        Column::names("dealer", Seat::ALL, move |case, outcome| {
            Some(of(case, outcome).dealer? as usize)
        }),
        Column::names("vulnerable", Vulnerability::ALL, move |case, outcome| {
            Some(of(case, outcome).vulnerable? as usize)
        }),
        Column::rendered("deal", ColumnType::Text, move |case, outcome| of(case, outcome).hands),
    ]
}

pub(super) fn hand<O>() -> Column<Hand, O> {
    Column::rendered("hand", ColumnType::Text, |&hand, _| hand)
}

pub(super) fn hcp<O>() -> Column<Hand, O> {
    Column::new("hcp", ColumnType::Bounded(0..i64::from(Hand::MOST_HCP) + 1), |batch, values| {
        of_each_hand(batch, values.codes(batch.rows_before), |hand| hand.hcp().into());
    })
}

pub(super) fn shape<O>() -> Column<Hand, O> {
    let mut shapes: Vec<_> = Lengths::all().map(Shape::of).collect();
    shapes.sort_unstable();
    shapes.dedup();
    let mut by_lengths = vec![Cells::NO_CODE; Lengths::INDICES];
    for lengths in Lengths::all() {
        by_lengths[lengths.index()] =
            shapes.partition_point(|&shape| shape < Shape::of(lengths)) as u16;
    }
    let names = shapes.iter().map(Shape::to_string).collect();
    Column::new("shape", ColumnType::Names(names), move |batch, values| {
        let codes = values.codes(batch.rows_before);
        of_each_hand(batch, codes, |hand| hand.lengths_index() as u16);
        codes[batch.rows_before..]
            .iter_mut()
            .for_each(|code| *code = by_lengths[usize::from(*code)]);
    })
}

/// Appends a code for each row's hand, with vector instructions.
#[inline(always)]
fn of_each_hand<O>(
    batch: &Analysed<'_, Hand, O>,
    codes: &mut Vec<u16>,
    code: impl Fn(Hand) -> u16,
) {
    if batch.indices.is_some() {
        return batch.map_into(codes, |&hand, _| code(hand));
    }
    codes.resize(batch.rows_before + batch.cases.len(), 0);
    dispatch!(batch.simd, _simd => {
        for (slot, &hand) in codes[batch.rows_before..].iter_mut().zip(batch.cases) {
            *slot = code(hand);
        }
    });
}

pub(super) fn board<O>() -> Column<Hand, O> {
    Column::new("board", ColumnType::Text, |batch, values| {
        if batch.parents.get::<Seating>().iter().all(|seating| seating.board.label.is_none()) {
            return;
        }
        let labels = values.unrendered();
        labels.resize(batch.rows_before, None);
        each_seat(batch, |seating, _| labels.push(seating.board.label.clone()));
    })
}

pub(super) fn seat<O>() -> Column<Hand, O> {
    Column::new(
        "seat",
        ColumnType::Names(Seat::ALL.map(|seat| seat.to_string()).into()),
        |batch, values| {
            if !batch.parents.get::<Seating>().is_empty() {
                let codes = values.codes(batch.rows_before);
                each_seat(batch, |_, seat| {
                    codes.push(seat.map_or(Cells::NO_CODE, |seat| seat as u16))
                });
            }
        },
    )
}

/// Visits the board and the seat of each row's hand, in a batch that has boards.
#[inline(always)]
fn each_seat<O>(batch: &Analysed<'_, Hand, O>, mut visit: impl FnMut(&Seating, Option<Seat>)) {
    let (mut rows, mut case) = (batch.indices.map(|indices| indices.iter().peekable()), 0);
    for seating in batch.parents.get::<Seating>() {
        for &seat in seating.seats.as_slice() {
            match &mut rows {
                None => visit(seating, seat),
                Some(rows) => {
                    while rows.next_if_eq(&&case).is_some() {
                        visit(seating, seat);
                    }
                }
            }
            case += 1;
        }
    }
}
