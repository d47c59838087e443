use super::shared::add_up;
use crate::{
    SimdLevel,
    bulk::{Cases, Error, Fingerprint, Parents, Summary, Tallied, Tally},
    mahjong::{
        Hand, HandSize, Players, Shanten,
        odds::{self, known},
    },
    report::{Report, Table},
};

/// Counts the hands by shanten, beside the exact odds if all have thirteen tiles or all fourteen.
///
/// # Errors
/// At the first input that can't be read or is invalid.
pub fn hand_stats(hands: Cases<'_, Hand>) -> Result<(Report, Summary), Error> {
    let Tallied { tallies, counted } = hands.tally(HandTally::default)?;
    let (HandTally { mut by_size, .. }, summary) = (HandTally::default(), counted.summary);
    tallies
        .iter()
        .for_each(|tally| add_up(by_size.as_flattened_mut(), tally.by_size.as_flattened()));
    let of_three = tallies.iter().map(|tally| tally.of_three_players).sum::<u64>();
    let players = if of_three > 0 { Players::Three } else { Players::Four };
    let counts = Shanten::overall().map(|shanten| {
        (shanten, by_size.iter().map(|counts| counts[shanten.index()]).sum::<u64>())
    });
    let mut table =
        Table::new("shanten", "hands", counts).numbered(Shanten::overall().map(Shanten::get));
    let mut subject = odds::subject("hands", players);
    let is_only_size = |&size: &HandSize| {
        by_size[size as usize].iter().sum::<u64>() == summary.cases
            && summary.cases > 0
            && [0, summary.cases].contains(&of_three)
    };
    if let Some(size) = [HandSize::Thirteen, HandSize::Fourteen].into_iter().find(is_only_size) {
        subject.options.insert("tiles".to_owned(), (size as u8).to_string());
        table = table.expecting(known::shanten_shares(size, players).map(Some));
    }
    Ok((Report::of_sample(subject, &counted, summary.cases, vec![table]), summary))
}

#[derive(Default)]
struct HandTally {
    /// By the number of concealed tiles, and then by shanten.
    by_size: [[u64; Shanten::INDICES]; Hand::MOST + 1],
    of_three_players: u64,
}

impl Tally<Hand> for HandTally {
    fn fingerprint(simd: SimdLevel, hands: &[Hand], fingerprint: &mut Fingerprint) {
        fingerprint.add(simd, hands, |hand| hand.counts().words());
    }

    fn add(&mut self, hands: &[Hand], _: &Parents) {
        for hand in hands {
            self.by_size[hand.len()][hand.shanten().index()] += 1;
            self.of_three_players += u64::from(hand.players() == Players::Three);
        }
    }
}
