//! Computes the mahjong tables from the rules, so that no run has to.

mod classes;
mod decomposition;
mod distance;
// The rules are stated once, in the library, which uses more of these files than the build does.
#[allow(dead_code, unused_imports)]
#[path = "../src/mahjong/rules/mod.rs"]
mod rules;
mod special;
mod targets;

use std::{
    collections::{BTreeMap, HashMap},
    env, fs, io,
    path::Path,
};

use classes::Classes;
use distance::{Distances, HelpfulDraws};
use rules::{SpecialCounts, Suit, SuitCounts, SuitMeld, SuitReading};

/// A table has these, one after the other. The numbered suits are all alike.
const SUITS: [Suit; 2] = [Suit::Characters, Suit::Honors];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build");
    println!("cargo::rerun-if-changed=src/mahjong/rules");
    let out = env::var_os("OUT_DIR").expect("cargo sets OUT_DIR");
    write_completeness(out.as_ref())?;
    write_distances(out.as_ref())
}

fn write_completeness(out: &Path) -> io::Result<()> {
    let mut classes = Classes::new();
    let mut by_key: Vec<_> = SUITS
        .into_iter()
        .flat_map(decomposition::completeness)
        .map(|completeness| classes.number(completeness.0))
        .collect();
    by_key.resize(rules::TABLE_LEN, 0);
    fs::write(out.join("completeness_classes.bin"), by_key)?;
    fs::write(out.join("completeness.rs"), format!("{:?}", classes.padded()))
}

fn write_distances(out: &Path) -> io::Result<()> {
    let (mut distances, mut specials) = (Classes::new(), Classes::new());
    let (mut by_key, mut helpful) = (Vec::new(), Vec::new());
    for suit in SUITS {
        let of_suit = distance::distances(suit);
        helpful.extend(distance::helpful_draws(suit, &of_suit));
        by_key.extend(SuitCounts::all(suit).zip(of_suit).map(|(counts, distance)| {
            Some([distances.number(distance?), specials.number(SpecialCounts::new(suit, counts).0)])
        }));
    }
    let packed_keys = write_packing(out, &by_key)?;
    let classes = packed_keys.iter().map(|key| key.and_then(|key| by_key[key]).unwrap_or_default());
    fs::write(out.join("shanten_classes.bin"), classes.flatten().collect::<Vec<_>>())?;
    write_readings(out, &packed_keys)?;
    write_helpful_draws(out, &packed_keys, &helpful)?;
    fs::write(out.join("special_counts.rs"), format!("{:?}", specials.padded()))?;

    let all_counts = || (0..=u16::MAX).map(SpecialCounts);
    fs::write(
        out.join("special_distances.bin"),
        Vec::from_iter(all_counts().map(special::distance)),
    )?;
    fs::write(
        out.join("special_needs.bin"),
        Vec::from_iter(all_counts().flat_map(special::needs)),
    )?;

    // One suit joins one, then one joins two; the fourth gives the answer.
    let mut joined = vec![0; Classes::<Distances>::MOST.pow(2)];
    let single = distances.values().to_vec();
    for _ in 0..2 {
        for (left, some) in distances.values().to_vec().into_iter().enumerate() {
            for (right, one) in single.iter().enumerate() {
                joined[left * Classes::<Distances>::MOST + right] =
                    distances.number(some.joined(one));
            }
        }
    }
    fs::write(out.join("joined_classes.bin"), joined)?;

    let all = distances.padded();
    let pairs = || all.iter().flat_map(|left| all.iter().map(move |right| (left, right)));
    let whole_hands = || {
        (0..=SuitMeld::IN_A_HAND.into()).flat_map(|melds| pairs().map(move |pair| (melds, pair)))
    };
    let missing = whole_hands().map(|(melds, (rest, suit))| suit.toward(rest, melds, 1));
    fs::write(out.join("distances.bin"), missing.collect::<Vec<_>>())?;
    let aims =
        whole_hands().flat_map(|(melds, (suit, rest))| suit.best_aims(rest, melds).to_le_bytes());
    fs::write(out.join("best_aims.bin"), aims.collect::<Vec<_>>())
}

/// The distinct sets of helpful draws, and where each holding's set starts. Those of short holdings
/// come first, so that the common ones lie close.
fn write_helpful_draws(
    out: &Path,
    packed_keys: &[Option<usize>],
    by_key: &[HelpfulDraws],
) -> io::Result<()> {
    let lens =
        Vec::from_iter(SUITS.into_iter().flat_map(SuitCounts::all).map(|counts| counts.len()));
    let mut keys = Vec::from_iter(packed_keys.iter().flatten());
    keys.sort_by_key(|&&key| lens[key]);
    let (mut starts, mut distinct) = (HashMap::new(), Vec::new());
    for draws in keys.into_iter().map(|&key| by_key[key]) {
        starts.entry(draws).or_insert_with(|| {
            distinct.push(draws.map(u16::to_le_bytes));
            ((distinct.len() - 1) * size_of::<HelpfulDraws>()) as u32
        });
    }
    let packed =
        packed_keys.iter().flat_map(|key| key.map_or(0, |key| starts[&by_key[key]]).to_le_bytes());
    fs::write(out.join("helpful_starts.bin"), packed.collect::<Vec<_>>())?;
    // An entry is read as a whole vector, which reaches into the next.
    distinct.push(Default::default());
    fs::write(out.join("helpful_draws.bin"), distinct.as_flattened().as_flattened())
}

/// Leaves out the holdings that no hand has. The holdings that share their high digits make a row,
/// in which those with few tiles come first; so a row just ends early, and common ones lie close.
/// Gives the key at each index of such a table.
fn write_packing(out: &Path, by_key: &[Option<[u8; 2]>]) -> io::Result<Vec<Option<usize>>> {
    let mut lows: Vec<_> = SuitCounts::all(SUITS[0]).take(rules::LOW_KEYS as usize).collect();
    lows.sort_by_key(|counts| counts.len());
    let mut columns = vec![0; 1 << 16];
    lows.iter().enumerate().for_each(|(column, low)| columns[low.key()] = column);

    let (mut rows, mut packed) = (Vec::new(), Vec::new());
    for first in (0..by_key.len()).step_by(lows.len()) {
        rows.push(packed.len());
        packed.extend(
            lows.iter()
                .map(|low| first + low.key())
                .take_while(|&key| by_key[key].is_some())
                .map(Some),
        );
    }
    rows.resize(1 << 16, 0);
    packed.resize(packed.len().next_power_of_two(), None);
    fs::write(out.join("shanten_columns.rs"), format!("{columns:?}"))?;
    fs::write(out.join("shanten_rows.rs"), format!("{rows:?}"))?;
    Ok(packed)
}

/// A list of readings for each holding that has any, and where each holding's list starts.
fn write_readings(out: &Path, packed_keys: &[Option<usize>]) -> io::Result<()> {
    let mut by_key = BTreeMap::<_, Vec<_>>::new();
    for (suit, first_key) in SUITS.into_iter().zip([0, rules::FIRST_HONORS_KEY as usize]) {
        for target in targets::targets(suit) {
            let reading = SuitReading::new(&target.melds, target.pair);
            by_key.entry(first_key + target.counts.key()).or_default().push(reading.0);
        }
    }
    // A list starts with its length, and the first one is empty.
    let (mut lists, mut starts) = (vec![0], Vec::new());
    for key in packed_keys {
        let readings = key.and_then(|key| by_key.get(&key));
        let start = readings.map_or(0, |_| u16::try_from(lists.len()).expect("the lists are few"));
        starts.extend(start.to_le_bytes());
        if let Some(readings) = readings {
            lists.push(readings.len() as u32);
            lists.extend(readings);
        }
    }
    fs::write(out.join("reading_starts.bin"), starts)?;
    fs::write(
        out.join("readings.bin"),
        Vec::from_iter(lists.into_iter().flat_map(u32::to_le_bytes)),
    )
}
