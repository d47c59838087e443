use std::io::Write;

use super::columns;
use crate::{
    SimdLevel,
    bulk::{Analysis, Cases, Column, Error, Outcomes, RowFormat, Sentence, Summary},
    mahjong::{
        Forms, PlayOptions, Race, Seat, Turn, Wall, Win,
        foresight::{self, Goal},
    },
};

/// The first win of each wall.
///
/// Text is `For round 2, Matsumi Kuro wins at turn 8.` The columns are `case,seat,turn,forms`;
/// [`seats`](PlayOptions::seats) adds `east_turn` to `north_turn` and `east_shanten` to
/// `north_shanten`.
#[derive(Clone, Copy, Debug, Default)]
pub struct Plays(pub PlayOptions);

/// How one wall ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Play {
    /// The first win; `None` for a draw.
    pub win: Option<Win>,
    /// How each seat fares, if that was [asked for](PlayOptions::seats).
    pub race: Option<Race>,
}

impl Analysis for Plays {
    type Case = Wall;
    type Outcome = Play;

    fn analyse(&self, _: SimdLevel, walls: &[Wall], plays: &mut Outcomes<Play>) {
        let PlayOptions { dead_wall, seats, .. } = self.0;
        if seats {
            return Race::of_each(walls, dead_wall, |race| {
                plays.extend([Play { win: race.win, race: Some(race) }]);
            });
        }
        foresight::search_all(walls, Goal::FirstWin, |games| {
            plays.extend(
                games.iter().map(|game| Play { win: game.wins.first(dead_wall), race: None }),
            );
        });
    }

    fn columns(&self) -> Vec<Column<Wall, Play>> {
        let winners = Seat::ALL.iter().map(Seat::to_string).chain(["Draw".to_owned()]);
        let mut columns = vec![
            Column::names("seat", winners, |_, play: &Play| {
                Some(play.win.map_or(Seat::ALL.len(), |win| win.seat as usize))
            }),
            turn("turn".to_owned(), |play| Some(play.win?.turn)),
            Column::names("forms", Forms::winning(), |_, play: &Play| {
                Some(usize::from(play.win?.forms.0) - 1)
            }),
        ];
        if self.0.seats {
            let name = |seat: Seat, what| format!("{seat}_{what}").to_lowercase();
            let own_turn = |seat| turn(name(seat, "turn"), move |play| play.race?.own_turns[seat]);
            columns.extend(Seat::ALL.map(own_turn));
            columns.extend(Seat::ALL.map(|seat| dealt_shanten(name(seat, "shanten"), seat)));
        }
        columns
    }

    fn sentence(&self) -> Sentence<Wall, Play> {
        let wins = Turn::all().flat_map(|turn| {
            Seat::ALL.map(|seat| format!("{} wins at turn {turn}", seat.player()))
        });
        let endings = wins.chain(["a Draw Hand occurs".to_owned()]);
        let mut phrases = vec![Column::names(", {}.", endings, |_, play: &Play| {
            let seat = play.win.map_or(0, |win| win.seat as usize);
            Some(Turn::index(play.win.map(|win| win.turn)) * Seat::ALL.len() + seat)
        })];
        if self.0.seats {
            let own_turn = |(seat, phrase): (Seat, &str)| {
                Column::names(phrase, Turn::or_never().map(Turn::spelt), move |_, play: &Play| {
                    Some(Turn::index(play.race?.own_turns[seat]))
                })
            };
            let turns = [" Own turns: East {}", ", South {}", ", West {}", ", North {}"];
            phrases.extend(Seat::ALL.into_iter().zip(turns).map(own_turn));
            let shanten = [". Dealt shanten: {}", ", {}", ", {}", ", {}."].map(String::from);
            phrases.extend(
                shanten.into_iter().zip(Seat::ALL).map(|(name, seat)| dealt_shanten(name, seat)),
            );
        }
        Sentence::new("For round ", phrases)
    }
}

fn turn(
    name: String,
    turn: impl Fn(&Play) -> Option<Turn> + Send + Sync + 'static,
) -> Column<Wall, Play> {
    Column::bounded(name, 1..=Turn::LAST.get(), move |_, play| turn(play).map(Turn::get))
}

fn dealt_shanten(name: String, seat: Seat) -> Column<Wall, Play> {
    columns::shanten(name, move |play: &Play| Some(play.race?.dealt_shanten[seat]))
}

/// Writes the rows of [`Plays`].
///
/// # Errors
/// See [`Cases::write`].
pub fn write_plays(
    walls: Cases<'_, Wall>,
    options: PlayOptions,
    format: RowFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    walls.write(&Plays(options), format, out)
}
