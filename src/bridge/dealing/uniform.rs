//! Uniform random hands and deals. A seed's cases are a promise to users: nothing here may change
//! how the stream is used.

use std::sync::LazyLock;

use crate::{
    bridge::{BySuit, Deal, Hand, Holding, shape::Lengths},
    bulk::Cases,
    random::{self, Dice, Run, Stream},
};

/// About the bytes of a deal as text.
pub(in crate::bridge) const DEAL_WIDTH: usize = 256;

/// Hands, each exactly uniform over all 635,013,559,600.
pub fn random_hands<'a>(run: Run) -> Cases<'a, Hand> {
    hands(run, any_hand())
}

/// Deals, each exactly uniform over all deals.
pub fn random_deals<'a>(run: Run) -> Cases<'a, Deal> {
    deals(run, any_hand(), |deal, _| deal)
}

pub(in crate::bridge) fn any_hand() -> impl Fn(&mut Stream) -> Hand + Send + Sync {
    let table = &*HAND_TABLE;
    #[inline(always)]
    |stream| table.hand(stream)
}

pub(in crate::bridge) fn hands<'a>(
    run: Run,
    hand: impl Fn(&mut Stream) -> Hand + Send + Sync + 'a,
) -> Cases<'a, Hand> {
    random::generate(run, 3 * Hand::LEN, move |_, stream, indices, hands| {
        hands.extend((0..indices.count()).map(|_| hand(stream)))
    })
}

/// Generates deals and maps each through `case(deal, case_number)`.
pub(in crate::bridge) fn deals<'a, C: 'a>(
    run: Run,
    north: impl Fn(&mut Stream) -> Hand + Send + Sync + 'a,
    case: impl Fn(Deal, u64) -> C + Send + Sync + 'a,
) -> Cases<'a, C> {
    random::generate(run, DEAL_WIDTH, move |_, stream, indices, cases| {
        cases.extend(indices.map(|index| case(deal_around(north(stream), stream), index + 1)));
    })
}

/// Deals a hand in two rolls: first the suit lengths, then a holding of that length in each suit.
struct HandTable {
    /// Walker's alias table over the lengths: each column has room for [`Hand::COUNT`] tickets,
    /// and shares them between two outcomes at most.
    columns: Vec<Column>,
    /// The holdings of each length.
    holdings: Vec<Vec<Holding>>,
}

#[derive(Clone, Copy)]
struct Column {
    own_tickets: u64,
    /// Its own outcome, and the one that has the other tickets.
    outcomes: [Lengths; 2],
}

static HAND_TABLE: LazyLock<HandTable> = LazyLock::new(HandTable::new);

impl HandTable {
    fn new() -> Self {
        let mut holdings = vec![Vec::new(); Lengths::RADIX];
        for holding in (0..Holding::COUNT as u16).map(Holding) {
            holdings[usize::from(holding.len())].push(holding);
        }

        let all: Vec<_> = Lengths::all().collect();
        let hands = |lengths: Lengths| {
            lengths
                .0
                .iter()
                .map(|&length| holdings[usize::from(length)].len() as u64)
                .product::<u64>()
        };
        let column = |&lengths: &Lengths| Column {
            own_tickets: hands(lengths) * all.len() as u64,
            outcomes: [lengths; 2],
        };
        let mut columns: Vec<_> = all.iter().map(column).collect();
        let (mut short, mut tall): (Vec<_>, Vec<_>) =
            (0..all.len()).partition(|&index| columns[index].own_tickets < Hand::COUNT);
        while let (Some(filled), Some(&giver)) = (short.pop(), tall.last()) {
            columns[filled].outcomes[1] = all[giver];
            columns[giver].own_tickets -= Hand::COUNT - columns[filled].own_tickets;
            if columns[giver].own_tickets < Hand::COUNT {
                short.extend(tall.pop());
            }
        }
        Self { columns, holdings }
    }

    #[inline(always)]
    fn hand(&self, stream: &mut Stream) -> Hand {
        let [column, ticket] = stream.roll(&Dice::new([self.columns.len() as u64, Hand::COUNT]));
        let column = &self.columns[column as usize];
        let lengths = column.outcomes[usize::from(ticket >= column.own_tickets)];
        let choices = BySuit::from_fn(|suit| self.holdings[usize::from(lengths[suit])].as_slice());
        choose_holdings(choices, stream)
    }
}

/// One of each suit's choices.
#[inline(always)]
fn choose_holdings(choices: BySuit<&[Holding]>, stream: &mut Stream) -> Hand {
    let picks = stream.roll(&Dice::new(choices.0.map(|holdings| holdings.len() as u64)));
    Hand(BySuit::from_fn(|suit| choices[suit][picks[suit as usize] as usize]))
}

/// Hands out the other 39 cards in turn. Each goes to one of the vacant places in the three hands.
#[inline(always)]
fn deal_around(north: Hand, stream: &mut Stream) -> Deal {
    // The fortieth die has no card to give.
    const DICE: [Dice<10>; 4] = Dice::series(3 * Hand::LEN, -1);
    let others = Hand::PACK & !north.bits();
    let mut left = others;
    let (mut east, mut east_or_south) = (0, 0);
    let (mut east_places, mut east_or_south_places) = (Hand::LEN as u64, 2 * Hand::LEN as u64);
    for dice in &DICE {
        for place in stream.roll(dice) {
            let card = left & left.wrapping_neg();
            left ^= card;
            east |= card * u64::from(place < east_places);
            east_places -= u64::from(place < east_places);
            east_or_south |= card * u64::from(place < east_or_south_places);
            east_or_south_places -= u64::from(place < east_or_south_places);
        }
    }
    Deal([
        north,
        Hand::from_bits(east),
        Hand::from_bits(east_or_south ^ east),
        Hand::from_bits(others ^ east_or_south),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_alias_table_gives_each_set_of_lengths_its_exact_share() {
        let mut tickets = vec![0; Lengths::INDICES];
        for column in &HAND_TABLE.columns {
            tickets[column.outcomes[0].index()] += column.own_tickets;
            tickets[column.outcomes[1].index()] += Hand::COUNT - column.own_tickets;
        }
        let choose = |length: u8| {
            (0..u64::from(length)).fold(1, |ways, taken| ways * (13 - taken) / (taken + 1))
        };
        for lengths in Lengths::all() {
            assert_eq!(
                tickets[lengths.index()],
                560 * lengths.0.map(choose).iter().product::<u64>()
            );
        }
    }
}
