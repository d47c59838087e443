//! Walls that random ones do not cover.

use handmill::mahjong::{Tile, Wall};
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Distinct walls that draw or win late. Each seat gets one tile of each kind, and so no pair, but
/// for one swap near the end.
pub fn late_walls() -> impl Iterator<Item = Wall> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    std::iter::repeat_with(move || {
        let mut tiles = [Tile::ALL[0]; Wall::LEN];
        for seat in 0..4 {
            let mut kinds = Tile::ALL;
            kinds.shuffle(&mut rng);
            let places = (0..Wall::LEN)
                .filter(|place| seat == if *place < 48 { place / 4 % 4 } else { place % 4 });
            places.zip(kinds).for_each(|(place, kind)| tiles[place] = kind);
        }
        tiles.swap(rng.random_range(112..Wall::LEN), rng.random_range(112..Wall::LEN));
        Wall::new(tiles).expect("four of each kind")
    })
}
