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

use std::{array, hint::select_unpredictable, mem};

use super::{
    BySeat, Forms, Seat, Turn, Wall, Win,
    keys::{Direction, Key, Step},
    midgame::Midgame,
    rules::Score,
};

const GROUP: usize = 64;

/// Calls `report` with the wins of a few walls at a time, in order.
pub(super) fn play(walls: &[Wall], mut report: impl FnMut(&[Option<Win>])) {
    for walls in walls.chunks(GROUP) {
        report(&play_group::<GROUP>(walls)[..walls.len()]);
    }
}

/// The wins of up to `N` walls.
pub(super) fn play_group<const N: usize>(walls: &[Wall]) -> [Option<Win>; N] {
    let mut seen = [Seen::default(); N];
    let mut scores = [BySeat::default(); N];
    for ((wall, seen), scores) in walls.iter().zip(&mut seen).zip(&mut scores) {
        seen.start(&wall.midgame, scores);
    }

    // For each wall, the earliest turn that is known to have a win, and the forms then.
    let mut turns = [Midgame::TURN; N];
    let mut forms = forms_of(&scores, walls.len());
    let goes_back = forms.map(FormsBySeat::any);

    let mut unsettled: [u8; N] = array::from_fn(|index| index as u8);
    let mut open = walls.len();
    for step in 1..=Turn::LAST.get() - Midgame::TURN {
        if open == 0 {
            break;
        }
        let (earlier, later) = (Midgame::TURN - step, Midgame::TURN + step);
        for (scores, &index) in scores.iter_mut().zip(&unsettled[..open]) {
            let index = usize::from(index) % N;
            let (direction, turn) = select_unpredictable(
                goes_back[index],
                (Direction::Back, earlier + 1),
                (Direction::Forward, later),
            );
            let tiles = walls[index].singles()[usize::from(turn)];
            for seat in Seat::ALL {
                scores[seat] = seen[index].step(seat, Step::new(direction, tiles[seat as usize]));
            }
        }

        let found = forms_of(&scores, open);
        for (slot, &found) in found[..mem::take(&mut open)].iter().enumerate() {
            let index = usize::from(unsettled[slot]) % N;
            let turn = select_unpredictable(goes_back[index], earlier, later);
            turns[index] = select_unpredictable(found.any(), turn, turns[index]);
            forms[index] = select_unpredictable(found.any(), found, forms[index]);
            unsettled[open % N] = index as u8;
            open += usize::from(found.any() == goes_back[index]);
        }
    }
    array::from_fn(|index| forms[index].first_win(Turn(turns[index])))
}

/// All the tiles that the seats have seen, by suit.
#[derive(Clone, Copy, Default)]
struct Seen {
    keys: [BySeat<Key>; 4],
    scores: [BySeat<Score>; 4],
    totals: BySeat<Score>,
}

impl Seen {
    #[inline(always)]
    fn start(&mut self, midgame: &Midgame, totals: &mut BySeat<Score>) {
        self.keys = midgame.0;
        for seat in Seat::ALL {
            let mut total = Score::default();
            for (scores, keys) in self.scores.iter_mut().zip(&midgame.0) {
                scores[seat] = keys[seat].score();
                total = total + scores[seat];
            }
            (self.totals[seat], totals[seat]) = (total, total);
        }
    }

    /// Gives the seat's new total.
    #[inline(always)]
    fn step(&mut self, seat: Seat, step: &Step) -> Score {
        let key = &mut self.keys[step.suit as usize][seat];
        *key = step.apply(*key);
        let score = key.score();
        let before = mem::replace(&mut self.scores[step.suit as usize][seat], score);
        self.totals[seat] = self.totals[seat] - before + score;
        self.totals[seat]
    }
}

/// Each seat's [`Forms`], a byte each.
#[derive(Clone, Copy)]
struct FormsBySeat(u32);

impl FormsBySeat {
    fn any(self) -> bool {
        self.0 != 0
    }

    fn first_win(self, turn: Turn) -> Option<Win> {
        let first = self.0.trailing_zeros() as usize / 8;
        Seat::ALL.get(first).map(|&seat| Win {
            seat,
            turn,
            forms: Forms(self.0.to_le_bytes()[first]),
        })
    }
}

/// The forms of the first `len` walls.
#[inline(always)]
fn forms_of<const N: usize>(scores: &[BySeat<Score>; N], len: usize) -> [FormsBySeat; N] {
    let mut forms = [FormsBySeat(0); N];
    for (forms, scores) in forms.iter_mut().zip(&scores[..len]) {
        *forms = FormsBySeat(u32::from_le_bytes(scores.0.map(|score| score.forms().0)));
    }
    forms
}
