use rand::{Rng, RngExt, seq::SliceRandom};

pub type Counts = [u8; 34];

pub const ORPHANS: [usize; 13] = [0, 8, 9, 17, 18, 26, 27, 28, 29, 30, 31, 32, 33];
pub const SEATS: [&str; 4] = ["East", "South", "West", "North"];

/// Who gets the tile at `place` of the wall.
pub fn owner(place: usize) -> usize {
    if place < 48 { place / 4 % 4 } else { place % 4 }
}

/// A wall that is fair, or built to end sooner or later.
pub fn skewed_wall(rng: &mut impl Rng) -> Vec<usize> {
    let mut wall: Vec<usize> = (0..136).map(|tile| tile / 4).collect();
    wall.shuffle(rng);
    match rng.random_range(0..4) {
        0 => {}
        // Like tiles lie together, which makes long suits and early wins.
        1 => {
            let blur = rng.random_range(1..40);
            wall.sort_by_cached_key(|tile| tile + rng.random_range(0..blur));
        }
        // One seat gets the orphans.
        2 => {
            let seat = rng.random_range(0..4);
            let mut places: Vec<_> =
                (0..rng.random_range(52..100)).filter(|&place| owner(place) == seat).collect();
            places.shuffle(rng);
            for (&place, orphan) in places.iter().zip(ORPHANS) {
                let from = wall.iter().position(|&tile| tile == orphan).unwrap();
                wall.swap(from, place);
            }
        }
        // Each seat gets one of each kind, and so no pair, but for a few late swaps.
        _ => {
            for seat in 0..4 {
                let mut kinds: Vec<_> = (0..34).collect();
                kinds.shuffle(rng);
                let places = (0..136).filter(|&place| owner(place) == seat);
                places.zip(kinds).for_each(|(place, kind)| wall[place] = kind);
            }
            for _ in 0..rng.random_range(0..3) {
                let from = rng.random_range(90..135);
                wall.swap(from, rng.random_range(from..136));
            }
        }
    }
    wall
}

pub fn contest_line(wall: &[usize]) -> String {
    let name = |&tile: &usize| match tile {
        0..27 => format!("{}{}", tile % 9 + 1, ["N", "B", "S"][tile / 9]),
        _ => ["EH", "SH", "WH", "NH", "wH", "gH", "rH"][tile - 27].to_owned(),
    };
    wall.iter().map(name).collect::<Vec<_>>().join(" ")
}

pub fn mpsz_line(wall: &[usize]) -> String {
    wall.iter().map(|tile| format!("{}{}", tile % 9 + 1, ["m", "p", "s", "z"][tile / 9])).collect()
}

/// Whether `counts` contain `melds` melds that start at `from` or later.
fn has_melds(counts: Counts, melds: usize, from: usize) -> bool {
    melds == 0
        || (from..34).filter(|&tile| counts[tile] > 0).any(|tile| {
            let run = (tile < 27 && tile % 9 < 7).then_some([tile, tile + 1, tile + 2]);
            [Some([tile; 3]), run].into_iter().flatten().any(|meld| {
                without(counts, &meld).is_some_and(|rest| has_melds(rest, melds - 1, tile))
            })
        })
}

fn without(mut counts: Counts, tiles: &[usize]) -> Option<Counts> {
    for &tile in tiles {
        counts[tile] = counts[tile].checked_sub(1)?;
    }
    Some(counts)
}

/// The forms that `counts` contain, joined as in the rows.
pub fn forms(counts: Counts) -> String {
    let standard =
        (0..34).filter_map(|pair| without(counts, &[pair, pair])).any(|rest| has_melds(rest, 4, 0));
    let pairs = counts.iter().filter(|&&count| count >= 2).count() >= 7;
    let orphans =
        without(counts, &ORPHANS).is_some_and(|rest| ORPHANS.iter().any(|&tile| rest[tile] > 0));
    let forms = [(standard, "standard"), (pairs, "seven-pairs"), (orphans, "thirteen-orphans")];
    forms.iter().filter(|form| form.0).map(|form| form.1).collect::<Vec<_>>().join("+")
}

/// Each draw that leaves its seat with a win: the seat, the turn and the forms.
pub fn wins(wall: &[usize]) -> impl Iterator<Item = (usize, usize, String)> {
    let mut hands = [[0; 34]; 4];
    wall.iter().enumerate().filter_map(move |(place, &tile)| {
        let seat = owner(place);
        hands[seat][tile] += 1;
        let turn = place.checked_sub(52)? / 4 + 1;
        Some((seat, turn, forms(hands[seat]))).filter(|win| !win.2.is_empty())
    })
}

pub fn play(wall: &[usize]) -> Option<(usize, usize, String)> {
    wins(wall).next()
}

/// The CSV row after the case number.
pub fn row(wall: &[usize]) -> String {
    play(wall).map_or(",Draw,,".to_owned(), |(seat, turn, forms)| {
        format!(",{},{turn},{forms}", SEATS[seat])
    })
}
