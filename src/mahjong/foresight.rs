//! Finds the first win of each wall, or of each seat.
//!
//! With perfect foresight a seat wins as soon as all the tiles that she has seen contain a win, and
//! more tiles can't undo that. So the search starts in the middle of the game. If someone has won
//! by then, it puts tiles back a turn at a time until no one has; otherwise it draws until someone
//! has. A step changes one suit for each seat, so it takes one look-up for each seat, and the
//! average wall needs under three steps. For each seat's own win, each goes her own way.
//!
//! Which way a wall goes is a coin toss, and look-ups miss the nearest cache. So nothing here
//! branches on a result, and a group of walls takes each step together.

use std::{array, hint::select_unpredictable, mem};

use super::{
    BySeat, DeadWall, Forms, Seat, Turn, Wall, Win,
    keys::{Direction, Key, Step},
    midgame::Midgame,
    rules::Score,
};

const GROUP: usize = 64;

/// Calls `report` with a few walls at a time and their [wins](search), in order.
#[inline(always)]
pub(super) fn for_groups<const OWN: bool>(
    walls: &[Wall],
    mut report: impl FnMut(&[Wall], &[Wins]),
) {
    for walls in walls.chunks(GROUP) {
        report(walls, &search::<OWN, GROUP>(walls)[..walls.len()]);
    }
}

/// For up to `N` walls, each seat's `OWN` first win, or else only the wins of the first turn that
/// has any.
#[inline(never)]
pub(super) fn search<const OWN: bool, const N: usize>(walls: &[Wall]) -> [Wins; N] {
    let mut seen = [Seen::default(); N];
    let mut scores = [BySeat::default(); N];
    for ((wall, seen), scores) in walls.iter().zip(&mut seen).zip(&mut scores) {
        seen.start(&wall.midgame, scores);
    }

    let mut wins = [Wins { turns: 0, forms: 0 }; N];
    let mut goes_back = [0; N];
    for (index, &forms) in forms_of(&scores, walls.len())[..walls.len()].iter().enumerate() {
        wins[index] = Wins { turns: EACH_SEAT * u32::from(Midgame::TURN), forms };
        goes_back[index] = has_won::<OWN>(forms);
    }

    let mut unsettled: [u8; N] = array::from_fn(|index| index as u8);
    let mut open = walls.len();
    for step in 1..=Turn::LAST.get() - Midgame::TURN {
        if open == 0 {
            break;
        }
        let (earlier, later) = (Midgame::TURN - step, Midgame::TURN + step);
        for (scores, &index) in scores.iter_mut().zip(&unsettled[..open]) {
            let index = usize::from(index) % N;
            for seat in Seat::ALL {
                let goes_back =
                    goes_back[index].to_le_bytes()[if OWN { seat as usize } else { 0 }] != 0;
                let (direction, turn) = select_unpredictable(
                    goes_back,
                    (Direction::Back, earlier + 1),
                    (Direction::Forward, later),
                );
                let tile = walls[index].singles()[usize::from(turn)][seat as usize];
                scores[seat] = seen[index].step(seat, Step::new(direction, tile));
            }
        }

        let found = forms_of(&scores, open);
        for (slot, &forms) in found[..mem::take(&mut open)].iter().enumerate() {
            let index = usize::from(unsettled[slot]) % N;
            let (wins, back, won) = (&mut wins[index], goes_back[index], has_won::<OWN>(forms));
            // Going back, each win is earlier than the last. Going forward, only the first counts.
            let is_earliest = if OWN { won & (back | !has_won::<OWN>(wins.forms)) } else { won };
            let turns =
                blend::<OWN>(back, EACH_SEAT * u32::from(earlier), EACH_SEAT * u32::from(later));
            *wins = Wins {
                turns: blend::<OWN>(is_earliest, turns, wins.turns),
                forms: blend::<OWN>(is_earliest, forms, wins.forms),
            };
            unsettled[open % N] = index as u8;
            open += usize::from(won != !back);
        }
    }
    wins
}

/// A turn and a set of forms for each seat, a byte each. A seat without forms has no win.
#[derive(Clone, Copy)]
pub(super) struct Wins {
    turns: u32,
    forms: u32,
}

const EACH_SEAT: u32 = u32::from_le_bytes([1; 4]);

impl Wins {
    #[inline(always)]
    pub(super) fn of(self, seat: Seat, dead_wall: DeadWall) -> Option<Win> {
        let byte = |word: u32| (word >> (8 * seat as u32)) as u8;
        let win = Win { seat, turn: Turn(byte(self.turns)), forms: Forms(byte(self.forms)) };
        (!win.forms.is_empty() & dead_wall.allows(seat, win.turn)).then_some(win)
    }

    /// The earliest draw wins.
    #[inline(always)]
    pub(super) fn first(self, dead_wall: DeadWall) -> Option<Win> {
        let draws =
            (self.turns << 2 | u32::from_le_bytes([0, 1, 2, 3]) | !has_won::<true>(self.forms))
                .to_le_bytes();
        let earliest = draws[0].min(draws[1]).min(draws[2].min(draws[3]));
        self.of(Seat::ALL[usize::from(earliest % 4)], dead_wall)
    }
}

/// A byte of ones for each seat that has won; or, unless `OWN`, for every seat if any has.
#[inline(always)]
fn has_won<const OWN: bool>(forms: u32) -> u32 {
    if OWN {
        ((forms + 0x7f * EACH_SEAT) >> 7 & EACH_SEAT) * 0xff
    } else {
        u32::from(forms != 0).wrapping_neg()
    }
}

/// Chooses by a mask from [`has_won`].
#[inline(always)]
fn blend<const OWN: bool>(mask: u32, set: u32, clear: u32) -> u32 {
    if OWN { set & mask | clear & !mask } else { select_unpredictable(mask != 0, set, clear) }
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

/// Each seat's forms, a byte each, for the first `len` walls.
#[inline(always)]
fn forms_of<const N: usize>(scores: &[BySeat<Score>; N], len: usize) -> [u32; N] {
    let mut forms = [0; N];
    for (forms, scores) in forms.iter_mut().zip(&scores[..len]) {
        *forms = u32::from_le_bytes(scores.0.map(|score| score.forms().0));
    }
    forms
}
