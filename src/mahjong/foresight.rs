//! Finds the first win of each wall.
//!
//! With perfect foresight a seat wins as soon as all the tiles that she has seen contain a win, and
//! more tiles can't undo that. So the search starts in the middle of the game. If someone has won
//! by then, it puts tiles back a turn at a time until no one has; otherwise it draws until someone
//! has. A step changes one suit for each seat, so it takes one look-up for each seat, and the
//! average wall needs under three steps.
//!
//! Which way a wall goes is a coin toss, and look-ups miss the nearest cache. So nothing here
//! branches on a result, and a group of walls takes each step together.

use std::hint::select_unpredictable;

use super::{
    Forms, Seat, Turn, Wall, Win,
    keys::{Direction, Key, Step},
    midgame::Midgame,
    rules::Score,
};

const GROUP: usize = 64;

/// Calls `report` with the wins of a few walls at a time, in order.
pub(super) fn play(walls: &[Wall], mut report: impl FnMut(&[Option<Win>])) {
    for walls in walls.chunks(GROUP) {
        let mut wins = [None; GROUP];
        play_group(walls, &mut wins);
        report(&wins[..walls.len()]);
    }
}

/// All that the seats have seen, by suit and then by seat.
#[derive(Clone, Copy, Default)]
struct Table {
    keys: [[Key; 4]; 4],
    scores: [[Score; 4]; 4],
    totals: [Score; 4],
}

impl Table {
    #[inline(always)]
    fn start(&mut self, midgame: &Midgame) {
        self.keys = midgame.0.map(|keys| keys.0);
        for seat in 0..4 {
            let mut total = Score::default();
            for suit in 0..4 {
                self.scores[suit][seat] = midgame.0[suit].0[seat].score();
                total = total + self.scores[suit][seat];
            }
            self.totals[seat] = total;
        }
    }

    #[inline(always)]
    fn step(&mut self, seat: usize, step: &Step) -> Score {
        let suit = step.suit as usize;
        self.keys[suit][seat] = step.apply(self.keys[suit][seat]);
        let score = self.keys[suit][seat].score();
        self.totals[seat] = self.totals[seat] - self.scores[suit][seat] + score;
        self.scores[suit][seat] = score;
        self.totals[seat]
    }
}

#[inline(never)]
fn play_group(walls: &[Wall], wins: &mut [Option<Win>; GROUP]) {
    let mut hands = [Table::default(); GROUP];
    let mut scores = [[Score::default(); 4]; GROUP];
    for ((wall, hands), scores) in walls.iter().zip(&mut hands).zip(&mut scores) {
        hands.start(&wall.midgame);
        *scores = hands.totals;
    }

    // The earliest turn that is known to have a win, and each seat's forms then.
    let mut forms = [0; GROUP];
    let mut turns = [Midgame::TURN; GROUP];
    find_forms(&scores, walls.len(), &mut forms);
    let is_won = forms.map(|forms| forms != 0);

    let mut unsettled: [u8; GROUP] = std::array::from_fn(|index| index as u8);
    let mut open = walls.len();
    for step in 1..=Turn::LAST.get() - Midgame::TURN {
        if open == 0 {
            break;
        }
        for (scores, &index) in scores.iter_mut().zip(&unsettled[..open]) {
            let index = usize::from(index) % GROUP;
            let back = (Direction::Back, Midgame::TURN + 1 - step);
            let (direction, turn) = select_unpredictable(
                is_won[index],
                back,
                (Direction::Forward, Midgame::TURN + step),
            );
            let tiles = walls[index].singles()[usize::from(turn)];
            for seat in 0..4 {
                scores[seat] = hands[index].step(seat, Step::new(direction, tiles[seat]));
            }
        }

        let mut found = [0; GROUP];
        find_forms(&scores, open, &mut found);
        for (slot, &found) in found.iter().enumerate().take(std::mem::take(&mut open)) {
            let index = usize::from(unsettled[slot]) % GROUP;
            let turn = select_unpredictable(
                is_won[index],
                Midgame::TURN.wrapping_sub(step),
                Midgame::TURN + step,
            );
            turns[index] = select_unpredictable(found != 0, turn, turns[index]);
            forms[index] = select_unpredictable(found != 0, found, forms[index]);
            unsettled[open % GROUP] = index as u8;
            open += usize::from((found != 0) == is_won[index]);
        }
    }

    for ((win, &forms), turn) in wins.iter_mut().zip(&forms[..walls.len()]).zip(turns) {
        let first = forms.trailing_zeros() as usize / 8;
        *win = Seat::ALL.get(first).map(|&seat| Win {
            seat,
            turn: Turn(turn),
            forms: Forms(forms.to_le_bytes()[first]),
        });
    }
}

/// Each seat's forms, a byte each, for at least the first `len` walls.
#[inline(always)]
fn find_forms(scores: &[[Score; 4]; GROUP], len: usize, forms: &mut [u32; GROUP]) {
    const LANES: usize = 16;
    let scores = scores.as_flattened().as_chunks::<LANES>().0;
    let forms = bytemuck::cast_slice_mut::<u32, [u8; LANES]>(forms);
    for (forms, scores) in forms.iter_mut().zip(scores).take(len.div_ceil(4)) {
        for (forms, score) in forms.iter_mut().zip(scores) {
            *forms = score.forms().0;
        }
    }
}
