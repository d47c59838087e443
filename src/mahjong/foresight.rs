//! Finds the first win of each wall, or of each seat.
//!
//! With perfect foresight a seat wins as soon as all the tiles that she has seen contain a win, and
//! more tiles can't undo that. So the search starts in the middle of the game. A seat that has won
//! by then puts tiles back, a turn at a time, until she has not. The others draw until someone has
//! won, which few need to. A step changes one suit, and the average wall needs about five.
//!
//! Which way a seat goes is a coin toss, and look-ups miss the L1 cache. So nothing here branches
//! on a result: each turn goes through a list of the players of many walls who are still searching,
//! and shortens it.

use std::{array, hint::select_unpredictable};

use super::{
    BySeat, DeadWall, Forms, Seat, Turn, Wall, Win,
    keys::{Direction, Key, Step},
    midgame::Midgame,
    rules::Completeness,
};

/// Which wins a search must find.
#[derive(Clone, Copy)]
pub(super) enum Goal {
    /// The wins of the first turn that has any.
    FirstWin,
    /// The first win of each seat, as if the others never won.
    EverySeat,
}

/// Calls `emit` with a few games at a time, in order, after searching them.
#[inline(always)]
pub(super) fn search_all(walls: &[Wall], goal: Goal, mut emit: impl FnMut(&[Game<'_>])) {
    const GROUP: usize = 128;
    let mut games = Vec::new();
    for walls in walls.chunks(GROUP) {
        games.clear();
        games.extend(walls.iter().map(Game::new));
        search::<GROUP>(&mut games, goal);
        emit(&games);
    }
}

#[inline(always)]
pub(super) fn search_one(wall: &Wall, goal: Goal) -> Game<'_> {
    let mut games = [Game::new(wall)];
    search::<1>(&mut games, goal);
    let [game] = games;
    game
}

/// Searches up to `N` games.
#[inline(always)]
fn search<const N: usize>(games: &mut [Game<'_>], goal: Goal) {
    let everyone: [[Player; 4]; N] =
        array::from_fn(|game| Seat::ALL.map(|seat| Player { game: game as u8, seat }));
    let has_won = |games: &[Game<'_>], Player { game, seat }| {
        !games[usize::from(game)].wins.forms[seat].is_empty()
    };
    let later_turns = Midgame::TURN + 1..Turn::LAST.get() + 1;

    let mut players = everyone;
    let winners =
        retain(players[..games.len()].as_flattened_mut(), |player| has_won(games, player));
    take_turns(winners, (2..Midgame::TURN + 1).rev(), |Player { game, seat }, turn| {
        games[usize::from(game)].put_back(seat, turn)
    });

    match goal {
        Goal::FirstWin => {
            let mut indices: [u8; N] = array::from_fn(|game| game as u8);
            let open = retain(&mut indices[..games.len()], |game| {
                games[usize::from(game)].wins.is_empty()
            });
            take_turns(
                open,
                later_turns,
                #[inline(always)]
                |game, turn| {
                    let game = &mut games[usize::from(game)];
                    let mut has_win = false;
                    for seat in Seat::ALL {
                        has_win |= game.draw(seat, turn);
                    }
                    !has_win
                },
            );
        }
        Goal::EverySeat => {
            let mut players = everyone;
            let others =
                retain(players[..games.len()].as_flattened_mut(), |player| !has_won(games, player));
            take_turns(others, later_turns, |Player { game, seat }, turn| {
                !games[usize::from(game)].draw(seat, turn)
            });
        }
    }
}

/// A seat in one of the games.
#[derive(Clone, Copy)]
#[repr(align(2))]
struct Player {
    game: u8,
    seat: Seat,
}

/// Lets each of `searchers` take a `step` in each of `turns`, for as long as that returns `true`.
#[inline(always)]
fn take_turns<T: Copy>(
    mut searchers: &mut [T],
    turns: impl Iterator<Item = u8>,
    mut step: impl FnMut(T, u8) -> bool,
) {
    for turn in turns {
        if searchers.is_empty() {
            break;
        }
        searchers = retain(
            searchers,
            #[inline(always)]
            |searcher| step(searcher, turn),
        );
    }
}

/// Like [`Vec::retain`], but without a branch on what `keep` returns.
#[inline(always)]
fn retain<T: Copy>(items: &mut [T], mut keep: impl FnMut(T) -> bool) -> &mut [T] {
    let mut len = 0;
    for index in 0..items.len() {
        let item = items[index];
        items[len] = item;
        len += usize::from(keep(item));
    }
    &mut items[..len]
}

/// A wall, and how far the search has taken each seat.
pub(super) struct Game<'w> {
    pub wall: &'w Wall,
    pub wins: Wins,
    /// For each suit, the tiles that each seat has seen.
    keys: [BySeat<Key>; 4],
    /// The sum over those suits.
    totals: BySeat<Completeness>,
}

impl<'w> Game<'w> {
    /// The game in its middle.
    #[inline(always)]
    fn new(wall: &'w Wall) -> Self {
        let (mut totals, mut forms) = (BySeat::<Completeness>::default(), BySeat::default());
        for seat in Seat::ALL {
            for keys in &wall.midgame.0 {
                totals[seat] = totals[seat] + keys[seat].completeness();
            }
            forms[seat] = totals[seat].forms();
        }
        let wins = Wins { turns: BySeat([Midgame::TURN; 4]), forms };
        Self { wall, wins, keys: wall.midgame.0, totals }
    }

    /// Lets a seat that has not won draw her tile of `turn`. Returns whether she wins with it.
    #[inline(always)]
    fn draw(&mut self, seat: Seat, turn: u8) -> bool {
        let forms = self.step(seat, turn, Direction::Forward);
        (self.wins.turns[seat], self.wins.forms[seat]) = (turn, forms);
        !forms.is_empty()
    }

    /// Lets a seat that has won put back her tile of `turn`. Returns whether she still has a win.
    #[inline(always)]
    fn put_back(&mut self, seat: Seat, turn: u8) -> bool {
        let forms = self.step(seat, turn, Direction::Back);
        let has_win = !forms.is_empty();
        self.wins.turns[seat] = turn - u8::from(has_win);
        self.wins.forms[seat] = select_unpredictable(has_win, forms, self.wins.forms[seat]);
        has_win
    }

    /// Adds or takes away a tile, and returns the forms that the seat has then.
    #[inline(always)]
    fn step(&mut self, seat: Seat, turn: u8, direction: Direction) -> Forms {
        let step = Step::new(direction, self.wall.singles()[usize::from(turn)][seat as usize]);
        let key = &mut self.keys[step.suit as usize][seat];
        let before = std::mem::replace(key, step.apply(*key));
        self.totals[seat] = self.totals[seat] - before.completeness() + key.completeness();
        self.totals[seat].forms()
    }
}

/// A turn and a set of forms for each seat. A seat without forms has no win.
#[derive(Clone, Copy)]
pub(super) struct Wins {
    turns: BySeat<u8>,
    forms: BySeat<Forms>,
}

impl Wins {
    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.forms.0.map(|forms| forms.0) == [0; 4]
    }

    #[inline(always)]
    pub(super) fn of(&self, seat: Seat, dead_wall: DeadWall) -> Option<Win> {
        let win = Win { seat, turn: Turn(self.turns[seat]), forms: self.forms[seat] };
        select_unpredictable(
            !win.forms.is_empty() & dead_wall.allows(seat, win.turn),
            Some(win),
            None,
        )
    }

    /// The earliest draw wins.
    #[inline(always)]
    pub(super) fn first(&self, dead_wall: DeadWall) -> Option<Win> {
        const EACH_SEAT: u32 = u32::from_le_bytes([1; 4]);
        // A byte for each seat: the number of her winning draw, with the top bit set if she has none.
        let forms = u32::from_le_bytes(self.forms.0.map(|forms| forms.0));
        let without_win = !(forms + 0x7f * EACH_SEAT) & (0x80 * EACH_SEAT);
        let draws = u32::from_le_bytes(self.turns.0) << 2 | u32::from_le_bytes([0, 1, 2, 3]);
        let [east, south, west, north] = (draws | without_win).to_le_bytes();
        let earliest = east.min(south).min(west.min(north));
        self.of(Seat::ALL[usize::from(earliest % 4)], dead_wall)
    }
}
