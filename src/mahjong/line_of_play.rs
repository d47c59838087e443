//! One way to reach a wall's first win.

use super::{Counts, DeadWall, Form, Suit, Tile, Turn, Wall, Win, rules::SuitMeld};

/// What the winner of a wall keeps and throws away.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LineOfPlay {
    /// The win.
    pub win: Win,
    /// The form that she aims at: the first of the win's.
    pub form: Form,
    /// Her fourteen tiles at the end: four melds and a pair, seven pairs, or thirteen orphans as
    /// one group.
    pub groups: Vec<Counts>,
    /// Her turns, in order.
    pub moves: Vec<Move>,
}

/// One turn of the winner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    /// The tile that she draws.
    pub draw: Tile,
    /// The tile that she throws away; `None` when she wins.
    pub discard: Option<Tile>,
    /// Her tiles afterwards.
    pub hand: Counts,
}

impl Wall {
    /// How the first win comes about, or `None` if no one can win.
    pub fn line_of_play(&self, dead_wall: DeadWall) -> Option<LineOfPlay> {
        let win = self.race(dead_wall).win?;
        let draws = || {
            Turn::all().take_while(|&turn| turn <= win.turn).map(|turn| self.draw(win.seat, turn))
        };
        let mut hand = self.dealt(win.seat);
        let seen = Counts::from_tiles(hand.tiles().chain(draws())).ok()?;
        let form = win.forms.iter().next()?;
        let groups = groups(seen, form)?;
        let goal = Counts::from_tiles(groups.iter().flat_map(Counts::tiles)).ok()?;

        let moves = draws().map(|draw| {
            hand.0[draw.index()] += 1;
            let discard = [draw]
                .into_iter()
                .chain(Tile::ALL.into_iter().rev())
                .find(|&tile| hand[tile] > goal[tile]);
            discard.into_iter().for_each(|tile| hand.0[tile.index()] -= 1);
            Move { draw, discard, hand }
        });
        Some(LineOfPlay { win, form, moves: moves.collect(), groups })
    }
}

/// Some fourteen of `tiles` that win in `form`.
fn groups(tiles: Counts, form: Form) -> Option<Vec<Counts>> {
    let pair = |tile| Counts::from_tiles([tile; 2]).ok().filter(|_| tiles[tile] >= 2);
    let mut pairs = Tile::ALL.into_iter().filter_map(pair);
    match form {
        Form::Standard => pairs.find_map(|pair| {
            Some([melds(tiles.without(&pair)?, SuitMeld::IN_A_HAND)?, vec![pair]].concat())
        }),
        Form::SevenPairs => Some(pairs.take(7).collect()),
        Form::ThirteenOrphans => {
            let orphans = || Tile::ALL.into_iter().filter(|tile| tile.is_orphan());
            let second = orphans().find(|&tile| tiles[tile] >= 2)?;
            Some(vec![Counts::from_tiles(orphans().chain([second])).ok()?])
        }
    }
}

fn melds(tiles: Counts, wanted: u8) -> Option<Vec<Counts>> {
    if wanted == 0 {
        return Some(Vec::new());
    }
    let mut all =
        Suit::ALL.into_iter().flat_map(|suit| SuitMeld::all(suit).map(move |meld| (suit, meld)));
    all.find_map(|(suit, meld)| {
        let meld = Counts::from_tiles(
            meld.indices().into_iter().filter_map(|index| Tile::new(suit, index as u8 + 1)),
        )
        .ok()?;
        Some([vec![meld], melds(tiles.without(&meld)?, wanted - 1)?].concat())
    })
}
