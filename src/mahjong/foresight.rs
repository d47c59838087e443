//! Finds the first win of each wall, or of each seat.
//!
//! With perfect foresight a seat wins as soon as all the tiles that she has seen contain a win, and
//! more tiles can't undo that. So the search starts in the middle of the game. A seat that has won
//! by then puts tiles back, a turn at a time, until she has not. The others draw until someone has
//! won, which few need to. A step changes one suit, and the average wall needs about five.
//!
//! Which way a seat goes is a coin toss, and look-ups miss the L1 cache. So nothing here
//! branches on a result, and the seats of many walls take each part of a step together.

use std::{hint::select_unpredictable, ops::Add};

use super::{
    BySeat, DeadWall, Forms, Seat, Turn, Wall, Win,
    keys::{Direction, Key, Step},
    midgame::Midgame,
    rules::Score,
};
use crate::{SimdLevel, simd::dispatch};

const GROUP: usize = 128;

/// Calls `report` with a few walls at a time and their [wins](search), in order.
#[inline(always)]
pub(super) fn for_groups<const OWN: bool>(
    simd: SimdLevel,
    walls: &[Wall],
    mut report: impl FnMut(&[Wall], &[Wins]),
) {
    for walls in walls.chunks(GROUP) {
        report(walls, &search::<OWN, GROUP>(simd, walls)[..walls.len()]);
    }
}

/// For up to `N` walls, each seat's `OWN` first win, or else at least the wins of the first turn
/// that has any.
#[inline(never)]
pub(super) fn search<const OWN: bool, const N: usize>(
    simd: SimdLevel,
    walls: &[Wall],
) -> [Wins; N] {
    let mut wins = [Wins { turns: BySeat([Midgame::TURN; 4]), forms: BySeat::default() }; N];
    let keys = &mut [[BySeat::default(); 4]; N];
    let changes = &mut [[[Key::default(); 2]; 4]; N];
    let mut tables = Tables { simd, walls, keys, wins: &mut wins, changes };
    let (mut back, mut forward) = (Walkers::new(), Walkers::new());
    tables.start::<OWN>(&mut back, &mut forward);
    for turn in (1..Midgame::TURN).rev() {
        tables.step::<true>(&mut back, Direction::Back, turn);
    }
    for turn in Midgame::TURN + 1..=Turn::LAST.get() {
        tables.step::<OWN>(&mut forward, Direction::Forward, turn);
    }
    wins
}

/// The state of up to `N` games.
struct Tables<'w, const N: usize> {
    simd: SimdLevel,
    walls: &'w [Wall],
    /// Of all the tiles that each seat has seen, by suit.
    keys: &'w mut [[BySeat<Key>; 4]; N],
    wins: &'w mut [Wins; N],
    /// For each walker, the key that the step at hand changes: before and after.
    changes: &'w mut [[[Key; 2]; 4]; N],
}

/// A seat at one of the tables.
#[derive(Clone, Copy)]
#[repr(align(2))]
struct Player {
    table: u8,
    seat: Seat,
}

/// The players who still go one way, and the total of each one's scores.
struct Walkers<const N: usize> {
    len: usize,
    players: [[Player; 4]; N],
    totals: [[Score; 4]; N],
}

impl<const N: usize> Walkers<N> {
    #[inline(always)]
    fn new() -> Self {
        Self {
            len: 0,
            players: [[Player { table: 0, seat: Seat::East }; 4]; N],
            totals: [[Score::default(); 4]; N],
        }
    }

    /// The caller keeps the new length, which so stays in a register.
    #[inline(always)]
    fn push_if(&mut self, is_wanted: bool, len: &mut usize, player: Player, total: Score) {
        self.players.as_flattened_mut()[*len % (4 * N)] = player;
        self.totals.as_flattened_mut()[*len % (4 * N)] = total;
        *len += usize::from(is_wanted);
    }
}

impl<const N: usize> Tables<'_, N> {
    /// Scores the middle of each game, and sends each seat her way.
    #[inline(always)]
    fn start<const OWN: bool>(&mut self, back: &mut Walkers<N>, forward: &mut Walkers<N>) {
        let mut totals = [[Score::default(); 4]; N];
        for (table, wall) in self.walls.iter().enumerate().take(N) {
            self.keys[table] = wall.midgame.0;
            let suits = &wall.midgame.0;
            for seat in Seat::ALL {
                let scores = suits.iter().map(|keys| keys[seat].score());
                totals[table][seat as usize] = scores.fold(Score::default(), Add::add);
            }
        }
        let forms = forms_of(self.simd, &totals, 4 * self.walls.len());
        let (mut backs, mut forwards) = (0, 0);
        for table in 0..self.walls.len().min(N) {
            self.wins[table].forms = BySeat(forms[table]);
            for (seat, total) in Seat::ALL.into_iter().zip(totals[table]) {
                let player = Player { table: table as u8, seat };
                let goes_back = has_won::<true>(forms[table], seat as usize);
                let goes_on = !has_won::<OWN>(forms[table], seat as usize);
                back.push_if(goes_back, &mut backs, player, total);
                forward.push_if(goes_on, &mut forwards, player, total);
            }
        }
        (back.len, forward.len) = (backs, forwards);
    }

    /// Takes the walkers to the end of `turn`. Unless each goes her `OWN` way, they are whole
    /// tables.
    #[inline(always)]
    fn step<const OWN: bool>(&mut self, walkers: &mut Walkers<N>, direction: Direction, turn: u8) {
        let len = walkers.len.min(4 * N);
        if len == 0 {
            return;
        }
        let goes_back = matches!(direction, Direction::Back);
        let drawn_in = usize::from(turn + u8::from(goes_back));
        let players = &walkers.players.as_flattened()[..len];
        let changes = self.changes.as_flattened_mut();
        for (change, &Player { table, seat }) in changes.iter_mut().zip(players) {
            let table = usize::from(table) % N;
            let tile = self.walls[table].singles()[drawn_in][seat as usize];
            let step = Step::new(direction, tile);
            let key = &mut self.keys[table][step.suit as usize][seat];
            *change = [*key, step.apply(*key)];
            *key = change[1];
        }
        for (total, [before, after]) in
            walkers.totals.as_flattened_mut().iter_mut().zip(&changes[..len])
        {
            *total = *total - before.score() + after.score();
        }

        let forms = forms_of(self.simd, &walkers.totals, len);
        let mut left = 0;
        for index in 0..len {
            let player = walkers.players.as_flattened()[index];
            let total = walkers.totals.as_flattened()[index];
            let found = forms.as_flattened()[index];
            let wins = &mut self.wins[usize::from(player.table) % N];
            // Going back, each win is earlier than the last. Going forward, there was none before.
            let is_news = !goes_back || !found.is_empty();
            wins.turns[player.seat] = turn + u8::from(!is_news);
            wins.forms[player.seat] = select_unpredictable(is_news, found, wins.forms[player.seat]);
            let walks_on = has_won::<OWN>(forms[index / 4], index % 4) == goes_back;
            walkers.push_if(walks_on, &mut left, player, total);
        }
        walkers.len = left;
    }
}

/// The forms of the first `len` totals, and perhaps of a few more.
#[inline(always)]
fn forms_of<const N: usize>(
    simd: SimdLevel,
    totals: &[[Score; 4]; N],
    len: usize,
) -> [[Forms; 4]; N] {
    const TOGETHER: usize = 32;
    let mut forms = [[Forms::default(); 4]; N];
    dispatch!(simd, _simd => {
        let totals = totals.as_flattened().chunks(TOGETHER).take(len.div_ceil(TOGETHER));
        for (forms, totals) in forms.as_flattened_mut().chunks_mut(TOGETHER).zip(totals) {
            forms.iter_mut().zip(totals).for_each(|(forms, total)| *forms = total.forms());
        }
    });
    forms
}

/// Whether one of four seats has her `OWN` win, or else whether any has.
#[inline(always)]
fn has_won<const OWN: bool>(forms: [Forms; 4], seat: usize) -> bool {
    if OWN { !forms[seat].is_empty() } else { u32::from_le_bytes(forms.map(|forms| forms.0)) != 0 }
}

/// A turn and a set of forms for each seat. A seat without forms has no win.
#[derive(Clone, Copy)]
pub(super) struct Wins {
    turns: BySeat<u8>,
    forms: BySeat<Forms>,
}

impl Wins {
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
