use super::columns;
use crate::{
    SimdLevel,
    bulk::{Analysis, Column, ColumnType, Outcomes, Sentence},
    mahjong::{
        Decision, Discard, Hand, Review, Round, Tile, Wall, notation::Mpsz, shanten::Ranking,
    },
};

/// Each [discard that a player chose](Round::decisions), beside the best one.
///
/// The columns are `case,game,round,seat,player,turn,hand,discard,shanten,useful_count,best_discard,`
/// `best_shanten,best_count,rank`.
#[derive(Clone, Copy, Debug)]
pub struct Reviews;

type Reviewed = (Decision, Review);

impl Decision {
    /// Compares the chosen discard with the best one.
    pub fn review(&self) -> Review {
        self.review_by(&mut Ranking::new(SimdLevel::default()))
    }

    #[inline(always)]
    pub(in crate::mahjong) fn review_by(&self, ranking: &mut Ranking) -> Review {
        ranking.review(&self.hand, self.discard).expect("the hand holds its discard")
    }
}

impl Analysis for Reviews {
    type Case = Round;
    type Outcome = Reviewed;

    fn analyse(&self, simd: SimdLevel, rounds: &[Round], rows: &mut Outcomes<Reviewed>) {
        let ranking = &mut Ranking::new(simd);
        for round in rounds {
            rows.push_all(
                round.decisions().map(|decision| (decision, decision.review_by(ranking))),
            );
        }
    }

    fn columns(&self) -> Vec<Column<Round, Reviewed>> {
        let made = ["discard", "shanten", "useful_count"];
        named(
            columns::CONTEXT,
            ["turn", "hand", "rank"],
            [made, ["best_discard", "best_shanten", "best_count"]],
        )
    }

    fn sentence(&self) -> Sentence<Round, Reviewed> {
        let discards =
            [[": {}", " (shanten {}", ", {} live)"], [", best {}", " (shanten {}", ", {} live)"]];
        Sentence::new(
            "Round #",
            named(columns::CONTEXT_PHRASES, [", turn {}", ", {}", ", rank {}"], discards),
        )
    }

    fn cost(&self) -> usize {
        16
    }
}

fn named(
    context: [&str; 4],
    [turn, hand, rank]: [&str; 3],
    [made, best]: [[&str; 3]; 2],
) -> Vec<Column<Round, Reviewed>> {
    let mut columns =
        Vec::from(columns::context(context, |(decision, _): &Reviewed| decision.seat));
    columns.push(Column::bounded(turn, 1..=Wall::LEN as u8, |_, (decision, _): &Reviewed| {
        Some(decision.turn)
    }));
    columns.push(Column::rendered(hand, ColumnType::Text, |_, (decision, _): &Reviewed| {
        Mpsz::from(&decision.hand)
    }));
    columns.extend(discard(made, |review| review.made));
    columns.extend(discard(best, |review| review.best));
    columns.push(Column::bounded(rank, 1..=Hand::MOST as u8, |_, (_, review): &Reviewed| {
        Some(review.rank)
    }));
    columns
}

fn discard(
    [tile, shanten, count]: [&str; 3],
    of: fn(&Review) -> Discard,
) -> [Column<Round, Reviewed>; 3] {
    [
        Column::names(tile, Tile::ALL, move |_, (_, review): &Reviewed| {
            Some(of(review).tile.index())
        }),
        columns::shanten(shanten, move |(_, review): &Reviewed| Some(of(review).shanten)),
        Column::bounded(count, 0..=Wall::LEN as u8, move |_, (_, review): &Reviewed| {
            Some(of(review).useful.copies)
        }),
    ]
}
