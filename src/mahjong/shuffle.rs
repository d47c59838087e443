//! Uniform random walls and hands. A seed's cases are a promise to users: nothing here may change
//! how the stream is used.

use super::{Hand, HandSize, Players, Wall, rules::COPIES};
use crate::{
    bulk::Cases,
    random::{self, Dice, Run, Stream, Throw},
    simd::dispatch,
};

const GROUP: usize = 8;

/// Walls, each exactly uniform over all orders of the tiles.
pub fn random_walls<'a>(run: Run) -> Cases<'a, Wall> {
    random::generate(run, 3 * Wall::LEN, |level, stream, indices, walls| {
        let count = indices.count();
        let mut group = [[0; 256]; GROUP];
        for start in (0..count).step_by(GROUP) {
            let count = GROUP.min(count - start);
            shuffle(stream, count, &mut group);
            dispatch!(level, simd => {
                for kinds in &group[..count] {
                    walls.extend(kinds.first_chunk().and_then(|kinds| Wall::from_kinds(simd, kinds)));
                }
            });
        }
    })
}

/// Hands, each exactly uniform over all sets of that many of the 136 tiles.
pub fn random_hands<'a>(run: Run, size: HandSize) -> Cases<'a, Hand> {
    random_hands_for(run, size, Players::Four)
}

/// Like [`random_hands`], from the tiles of a game of three or four `players`.
pub fn random_hands_for<'a>(run: Run, size: HandSize, players: Players) -> Cases<'a, Hand> {
    random::generate(run, 3 * Hand::MOST, move |_, stream, indices, hands| {
        let count = indices.count();
        // Reading counts straight after adding to them would stall, so a few hands go in between.
        for start in (0..count).step_by(GROUP) {
            let mut group = [[0; 64]; GROUP];
            let group = &mut group[..GROUP.min(count - start)];
            group.iter_mut().for_each(|counts| match players {
                Players::Three => draw::<{ Players::Three.tiles() }>(stream, size, counts),
                Players::Four => draw::<{ Players::Four.tiles() }>(stream, size, counts),
            });
            for counts in group.iter().filter_map(|counts| counts.first_chunk()) {
                if let Ok(hand) =
                    Hand::from_slots(counts).and_then(|hand| hand.for_players(players))
                {
                    hands.push(hand);
                }
            }
        }
    })
}

/// Fisher and Yates's shuffle, inside out: each new tile takes a random position, and the tile that
/// was there moves to the end. Any byte is in bounds, which saves a check.
///
/// A step often reads what one just before it wrote, so the first `count` walls take turns.
#[inline(never)]
fn shuffle(stream: &mut Stream, count: usize, walls: &mut [[u8; 256]; GROUP]) {
    const PER_THROW: usize = 8;
    const DICE: [Dice<PER_THROW>; Wall::LEN / PER_THROW] = Dice::series(1, 1);
    let mut throws = [[Throw::default(); GROUP]; DICE.len()];
    let mut local = stream.clone();
    #[expect(clippy::needless_range_loop, reason = "a wall is a column of the throws")]
    for wall in 0..count.min(GROUP) {
        // Written out, the dice are constants.
        macro_rules! throw_each {
            ($($dice:literal)*) => { $(throws[$dice][wall] = local.throw(&DICE[$dice]);)* };
        }
        throw_each!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16);
    }
    *stream = local;
    for (first, throws) in (0u8..).step_by(PER_THROW).zip(&throws) {
        let mut throws = *throws;
        for tile in first..first + PER_THROW as u8 {
            for (kinds, throw) in walls.iter_mut().zip(&mut throws) {
                let index = usize::from(throw.read(u64::from(tile) + 1) as u8);
                kinds[usize::from(tile)] = kinds[index];
                kinds[index] = tile / COPIES;
            }
        }
    }
}

/// Each tile that is drawn is replaced by the last one left. Any byte is in bounds.
#[inline(always)]
fn draw<const TILES: usize>(stream: &mut Stream, size: HandSize, counts: &mut [u8; 64]) {
    let dice: &[Dice<7>; 2] = &const { Dice::series(TILES, -1) };
    let indices = [stream.roll(&dice[0]), stream.roll(&dice[1])];
    let mut left: [u8; 256] = const {
        let mut sorted = [0; 256];
        let mut tile = 0;
        while tile < TILES {
            // A smaller set lacks the kinds that follow the first.
            let skipped = if tile < COPIES as usize { 0 } else { Wall::LEN - TILES };
            sorted[tile] = (tile + skipped) as u8 / COPIES;
            tile += 1;
        }
        sorted
    };
    for (drawn, &index) in indices.as_flattened().iter().enumerate() {
        let index = usize::from(index as u8);
        counts[usize::from(left[index]) % 64] += u8::from(drawn < size as usize);
        left[index] = left[TILES - 1 - drawn];
    }
}
