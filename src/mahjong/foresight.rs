//! Finds the first win of each wall.
//!
//! With perfect foresight a seat wins as soon as all the tiles that she has seen contain a win, and
//! more tiles can't undo that. So the first turn with a win can be found by bisection: look at one
//! turn, then put tiles back if someone has won, or draw more if no one has.
//!
//! Which way it goes is a coin toss, and each look misses the nearest cache. So nothing here
//! branches on a result, and a group of walls takes each step together.

use std::hint::select_unpredictable;

use super::{
    Forms, Seat, Turn, Wall, Win,
    keys::{Direction, Keys},
    rules::Score,
};
use crate::SimdLevel;

const GROUP: usize = 64;

/// Calls `report` with the wins of a few walls at a time, in order.
pub(super) fn play(simd: SimdLevel, walls: &[Wall], mut report: impl FnMut(&[Option<Win>])) {
    for walls in walls.chunks(GROUP) {
        let mut wins = [None; GROUP];
        simd.run(
            #[inline(always)]
            || play_group(walls, &mut wins),
        );
        report(&wins[..walls.len()]);
    }
}

#[inline(always)]
fn play_group(walls: &[Wall], wins: &mut [Option<Win>; GROUP]) {
    let mut group = Group::new(walls);
    // From turn 10, the first three looks settle turns 8 to 13, which is 85% of all walls. The
    // others reach back to turn 1 and on to turn 21.
    group.look::<0>();
    group.look::<2>();
    group.look::<1>();
    group.look::<1>();
    group.look::<4>();
    group.look::<2>();
    group.look::<1>();
    for (win, search) in wins.iter_mut().zip(&group.searches[..walls.len()]) {
        *win = search.win();
    }
}

struct Group<'w> {
    walls: &'w [Wall],
    searches: [Search; GROUP],
    hands: [[Keys; 4]; GROUP],
    /// The first `open` of these are the walls that are not yet settled.
    unsettled: [u8; GROUP],
    open: usize,
}

#[derive(Clone, Copy)]
struct Search {
    /// The turn last looked at.
    turn: u8,
    /// The latest turn known to have no win.
    too_early: u8,
    /// The earliest turn known to have one, and each seat's forms then, a byte each.
    won: u8,
    forms: u32,
}

impl<'w> Group<'w> {
    #[inline(always)]
    fn new(walls: &'w [Wall]) -> Self {
        let search =
            Search { turn: Wall::MIDGAME, too_early: 0, won: Turn::LAST.get() + 1, forms: 0 };
        let mut hands = [[Keys::EMPTY; 4]; GROUP];
        for (hands, wall) in hands.iter_mut().zip(walls) {
            *hands = wall.midgame.0;
        }
        Self {
            walls,
            searches: [search; GROUP],
            hands,
            unsettled: std::array::from_fn(|index| index as u8),
            open: walls.len(),
        }
    }

    /// Moves each unsettled wall `STRIDE` turns toward its first win, and looks for wins there.
    #[inline(always)]
    fn look<const STRIDE: u8>(&mut self) {
        let open = self.open.min(GROUP);
        if STRIDE > 0 {
            for &index in &self.unsettled[..open] {
                let index = usize::from(index) % GROUP;
                let search = &mut self.searches[index];
                let (back, forward) = (
                    (Direction::Back, search.turn.wrapping_sub(STRIDE)),
                    (Direction::Forward, search.turn + STRIDE),
                );
                let (direction, turn) =
                    select_unpredictable(search.won == search.turn, back, forward);
                let first = usize::from(turn.min(search.turn)) + 1;
                search.turn = turn;
                let mut hands = self.hands[index];
                for tiles in &self.walls[index].singles()[first..first + usize::from(STRIDE)] {
                    hands = std::array::from_fn(|seat| hands[seat].moved(direction, tiles[seat]));
                }
                self.hands[index] = hands;
            }
        }

        let mut scores = [[Score::default(); 4]; GROUP];
        for (scores, &index) in scores.iter_mut().zip(&self.unsettled[..open]) {
            let hands = &self.hands[usize::from(index) % GROUP];
            *scores = [hands[0].score(), hands[1].score(), hands[2].score(), hands[3].score()];
        }
        let mut forms = [[0; 4]; GROUP];
        for (forms, scores) in forms
            .as_chunks_mut::<4>()
            .0
            .iter_mut()
            .zip(scores.as_chunks::<4>().0)
            .take(open.div_ceil(4))
        {
            for (forms, score) in forms.as_flattened_mut().iter_mut().zip(scores.as_flattened()) {
                *forms = score.forms().0;
            }
        }

        self.open = 0;
        for (slot, &forms) in forms[..open].iter().enumerate() {
            let index = self.unsettled[slot];
            let search = &mut self.searches[usize::from(index) % GROUP];
            search.learn(u32::from_le_bytes(forms));
            self.unsettled[self.open % GROUP] = index;
            self.open += usize::from(search.too_early + 1 < search.won);
        }
    }
}

impl Search {
    #[inline(always)]
    fn learn(&mut self, forms: u32) {
        let is_won = forms != 0;
        self.too_early = select_unpredictable(is_won, self.too_early, self.turn);
        self.won = select_unpredictable(is_won, self.turn, self.won);
        self.forms = select_unpredictable(is_won, forms, self.forms);
    }

    #[inline(always)]
    fn win(self) -> Option<Win> {
        let first = self.forms.trailing_zeros() as usize / 8;
        let seat = *Seat::ALL.get(first)?;
        Some(Win { seat, turn: Turn(self.won), forms: Forms((self.forms >> (8 * first)) as u8) })
    }
}
