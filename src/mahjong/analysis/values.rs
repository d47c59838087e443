//! Rows that say what wins are worth.

use super::columns;
use crate::{
    SimdLevel,
    bulk::{Analysis, Column, ColumnType, Outcomes, Sentence},
    mahjong::{HandValue, Round, WonHand, notation::Mpsz},
};

/// The value of each won hand.
///
/// Text is `Hand #1: riichi+tsumo, 3 han 30 fu, 4000 points`. The columns are
/// `case,hand,yaku,han,dora,fu,points`.
#[derive(Clone, Copy, Debug)]
pub struct HandValues;

/// The value of each win in each round. The columns are those of [`HandValues`], and then
/// `game,round,seat,player`.
#[derive(Clone, Copy, Debug)]
pub struct LoggedValues;

impl Analysis for HandValues {
    type Case = WonHand;
    type Outcome = HandValue;

    fn analyse(&self, _: SimdLevel, hands: &[WonHand], values: &mut Outcomes<HandValue>) {
        values.extend(hands.iter().map(WonHand::value));
    }

    fn columns(&self) -> Vec<Column<WonHand, HandValue>> {
        let hand =
            Column::rendered("hand", ColumnType::Text, |won: &WonHand, _| Mpsz::from(won.hand()));
        [hand].into_iter().chain(value_columns(COLUMNS, |&value| value)).collect()
    }

    fn sentence(&self) -> Sentence<WonHand, HandValue> {
        Sentence::new("Hand #", phrases(|&value| value))
    }
}

impl Analysis for LoggedValues {
    type Case = Round;
    type Outcome = (WonHand, HandValue);

    fn analyse(&self, _: SimdLevel, rounds: &[Round], values: &mut Outcomes<Self::Outcome>) {
        for round in rounds {
            values.push_all(round.wins().iter().map(|win| (win.won, win.won.value())));
        }
    }

    fn columns(&self) -> Vec<Column<Round, Self::Outcome>> {
        let hand = Column::rendered("hand", ColumnType::Text, |_, (won, _): &Self::Outcome| {
            Mpsz::from(won.hand())
        });
        let values = value_columns(COLUMNS, |&(_, value): &Self::Outcome| value);
        let context =
            columns::context(columns::CONTEXT, |(won, _): &Self::Outcome| won.circumstances().seat);
        [hand].into_iter().chain(values).chain(context).collect()
    }

    fn sentence(&self) -> Sentence<Round, Self::Outcome> {
        let context = columns::context(columns::CONTEXT_PHRASES, |(won, _): &Self::Outcome| {
            won.circumstances().seat
        });
        Sentence::new(
            "Round #",
            [context.into(), phrases(|&(_, value): &Self::Outcome| value)].concat(),
        )
    }
}

const COLUMNS: [&str; 5] = ["yaku", "han", "dora", "fu", "points"];

fn phrases<C, O>(
    value: impl Fn(&O) -> HandValue + Copy + Send + Sync + 'static,
) -> Vec<Column<C, O>> {
    let [yaku, han, _, fu, points] =
        value_columns([": {}", ", {} han", "", " {} fu", ", {} points"], value);
    let none = Column::names(": {}", ["no yaku"], move |_, outcome| {
        value(outcome).yaku.is_empty().then_some(0)
    });
    vec![none, yaku, han, fu, points]
}

fn value_columns<C, O>(
    [yaku, han, dora, fu, points]: [&str; 5],
    value: impl Fn(&O) -> HandValue + Copy + Send + Sync + 'static,
) -> [Column<C, O>; 5] {
    [
        Column::rendered(yaku, ColumnType::Text, move |_, outcome| value(outcome).yaku),
        Column::bounded(han, 0..=HandValue::MAX_HAN, move |_, outcome| Some(value(outcome).han)),
        Column::bounded(dora, 0..=HandValue::MAX_HAN, move |_, outcome| Some(value(outcome).dora)),
        Column::bounded(fu, 20..=HandValue::MAX_FU, move |_, outcome| value(outcome).fu),
        Column::integer(points, move |_, outcome| Some(value(outcome).points)),
    ]
}
