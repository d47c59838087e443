use super::shared::{add_up, dealt_shanten};
use crate::{
    SimdLevel,
    bulk::{Cases, Error, Fingerprint, Parents, Summary, Tallied, Tally},
    mahjong::{
        DeadWall, Forms, PlayOptions, Race, Seat, Shanten, Turn, Wall, Win,
        foresight::{self, Goal},
        odds::known,
    },
    report::{Report, Subject, Table},
};

/// Counts the walls by the seat, turn and forms of their first win. With
/// [`seats`](PlayOptions::seats), also counts the seats by own turn and dealt shanten, beside the
/// exact odds.
///
/// # Errors
/// At the first input that can't be read or is invalid.
pub fn wall_stats(
    walls: Cases<'_, Wall>,
    options: PlayOptions,
) -> Result<(Report, Summary), Error> {
    let new = || WallTally::new(options);
    let Tallied { tallies, counted } = walls.tally(new)?;
    let tally = tallies.into_iter().fold(new(), WallTally::merge);

    let mut subject = Subject::new("mahjong", "walls");
    let mut tables = tally.first_wins();
    if options.dead_wall != DeadWall::NONE {
        subject.options.insert("dead-wall".to_owned(), options.dead_wall.tiles().to_string());
    }
    if options.seats {
        subject.options.insert("seats".to_owned(), true.to_string());
        tables.extend(tally.seats(options.dead_wall));
    }
    Ok((Report::of_sample(subject, &counted, counted.summary.cases, tables), counted.summary))
}

struct WallTally {
    options: PlayOptions,
    outcomes: [u64; Win::INDICES],
    own_turns: [u64; Turn::INDICES],
    dealt_shanten: [u64; Shanten::INDICES],
}

impl Tally<Wall> for WallTally {
    fn fingerprint(simd: SimdLevel, walls: &[Wall], fingerprint: &mut Fingerprint) {
        // The first 64 tiles tell walls apart well enough.
        fingerprint.add(simd, walls, |wall| {
            let (words, _) = wall.tiles().as_chunks::<8>();
            std::array::from_fn::<_, 8, _>(|index| {
                u64::from_le_bytes(words[index].map(|tile| tile.0))
            })
        });
    }

    fn add(&mut self, walls: &[Wall], _: &Parents) {
        let options = self.options;
        if !options.seats {
            return foresight::search_all(walls, Goal::FirstWin, |games| {
                for game in games {
                    self.outcomes[Win::index(game.wins.first(options.dead_wall))] += 1;
                }
            });
        }
        Race::of_each(walls, options.dead_wall, |race| {
            self.outcomes[Win::index(race.win)] += 1;
            for seat in Seat::ALL {
                self.own_turns[Turn::index(race.own_turns[seat])] += 1;
                self.dealt_shanten[race.dealt_shanten[seat].index()] += 1;
            }
        });
    }
}

impl WallTally {
    fn new(options: PlayOptions) -> Self {
        Self { options, outcomes: [0; _], own_turns: [0; _], dealt_shanten: [0; _] }
    }

    fn merge(mut self, other: Self) -> Self {
        add_up(&mut self.outcomes, &other.outcomes);
        add_up(&mut self.own_turns, &other.own_turns);
        add_up(&mut self.dealt_shanten, &other.dealt_shanten);
        self
    }

    fn first_wins(&self) -> Vec<Table> {
        let wins = |fits: &dyn Fn(Win) -> bool| {
            Win::outcomes()
                .filter(|win| win.is_some_and(fits))
                .map(|win| self.outcomes[Win::index(win)])
                .sum::<u64>()
        };
        let seats = Seat::ALL.map(|seat| (seat.to_string(), wins(&|win| win.seat == seat)));
        let draws = ("Draw".to_owned(), self.outcomes[Win::index(None)]);
        vec![
            Table::new("seat", "walls", seats.into_iter().chain([draws])),
            Table::new(
                "turn",
                "wins",
                Turn::all().map(|turn| (turn, wins(&|win| win.turn == turn))),
            )
            .numbered(Turn::all().map(Turn::get)),
            Table::new(
                "forms",
                "wins",
                Forms::winning().map(|forms| (forms, wins(&|win| win.forms == forms))),
            ),
        ]
    }

    fn seats(&self, dead_wall: DeadWall) -> [Table; 2] {
        let turns =
            Turn::or_never().map(|turn| (Turn::spelt(turn), self.own_turns[Turn::index(turn)]));
        [
            Table::new("own_turn", "seats", turns)
                .numbered(Turn::all().map(Turn::get))
                .expecting(known::own_turn_shares(dead_wall).into_iter().map(Some)),
            dealt_shanten(&self.dealt_shanten),
        ]
    }
}
