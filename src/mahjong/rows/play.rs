use std::io::Write;

use crate::{
    SimdLevel,
    bulk::{Cases, Error, RowBuffer, RowFormat, Rows, Snippet, Summary, Value},
    mahjong::{DeadWall, PlayOptions, Race, Seat, Shanten, Turn, Wall, Win, foresight},
};

/// Writes a row with the first win of each wall, in order.
///
/// Text is `For round 2, Matsumi Kuro wins at turn 8.` The columns of the other formats are
/// `case,seat,turn,forms`; [`seats`](PlayOptions::seats) adds `east_turn` to `north_turn` and
/// `east_shanten` to `north_shanten`.
pub fn write_plays(
    walls: Cases<'_, Wall>,
    options: PlayOptions,
    format: RowFormat,
    out: impl Write + Send,
) -> Result<Summary, Error> {
    if options.seats {
        walls.write_rows(&Races::new(options.dead_wall, format), out)
    } else {
        walls.write_rows(&Plays::new(options.dead_wall, format, format.row_end()), out)
    }
}

const COLUMNS: [&str; 3] = ["seat", "turn", "forms"];

struct Plays {
    dead_wall: DeadWall,
    header: String,
    start: &'static str,
    /// What follows the case number, for each outcome.
    outcomes: Vec<Snippet<{ Self::WIDEST }>>,
}

impl Plays {
    const WIDEST: usize = 96;

    fn new(dead_wall: DeadWall, format: RowFormat, end: &str) -> Self {
        let mut outcomes = vec![Snippet::EMPTY; Win::INDICES];
        for outcome in Win::outcomes() {
            let text =
                if format == RowFormat::Text { sentence(outcome) } else { cells(outcome, format) };
            outcomes[Win::index(outcome)] = Snippet::new(text + end);
        }
        let start = if format == RowFormat::Text { "For round " } else { format.row_start() };
        Self { dead_wall, header: format.header(&COLUMNS), start, outcomes }
    }
}

fn sentence(outcome: Option<Win>) -> String {
    match outcome {
        Some(win) => format!(", {} wins at turn {}.", win.seat.player(), win.turn),
        None => ", a Draw Hand occurs.".to_owned(),
    }
}

fn cells(outcome: Option<Win>, format: RowFormat) -> String {
    let values = match outcome {
        Some(win) => [Value::text(win.seat), Value::number(win.turn.get()), Value::text(win.forms)],
        None => [Value::text("Draw"), Value::Absent, Value::Absent],
    };
    COLUMNS.iter().zip(values).map(|(column, value)| format.cell(column, value)).collect()
}

impl Rows for Plays {
    type Case = Wall;
    type Outcome = Option<Win>;

    fn header(&self) -> &str {
        &self.header
    }

    fn analyse(&self, simd: SimdLevel, walls: &[Wall], outcomes: &mut Vec<Option<Win>>) {
        foresight::for_groups::<false>(simd, walls, |_, group| {
            outcomes.extend(group.iter().map(|wins| wins.first(self.dead_wall)))
        });
    }

    fn write(&self, first: u64, outcomes: &[Option<Win>], buffer: &mut RowBuffer) {
        buffer.numbered(self.start, first, outcomes, Self::WIDEST, |&outcome, row| {
            row.paste(&self.outcomes[Win::index(outcome)]);
            true
        });
    }
}

struct Races {
    plays: Plays,
    header: String,
    /// By seat, and then by value.
    turns: [Vec<Snippet<32>>; 4],
    shanten: [Vec<Snippet<32>>; 4],
}

impl Races {
    fn new(dead_wall: DeadWall, format: RowFormat) -> Self {
        let column = |seat: Seat, what: &str| format!("{seat}_{what}").to_lowercase();
        let turn_cell = |seat: Seat, turn: Option<Turn>| match (format, seat) {
            (RowFormat::Text, Seat::East) => format!(" Own turns: East {}", Turn::spelt(turn)),
            (RowFormat::Text, _) => format!(", {seat} {}", Turn::spelt(turn)),
            _ => format.cell(
                &column(seat, "turn"),
                turn.map_or(Value::Absent, |turn| Value::number(turn.get())),
            ),
        };
        let shanten_cell = |seat: Seat, shanten: Shanten| {
            let cell = match (format, seat) {
                (RowFormat::Text, Seat::East) => format!(". Dealt shanten: {shanten}"),
                (RowFormat::Text, Seat::North) => format!(", {shanten}."),
                (RowFormat::Text, _) => format!(", {shanten}"),
                _ => format.cell(&column(seat, "shanten"), Value::number(shanten.get())),
            };
            cell + if seat == Seat::North { format.row_end() } else { "" }
        };
        let added =
            ["turn", "shanten"].map(|what| Seat::ALL.map(|seat| column(seat, what))).concat();
        Self {
            plays: Plays::new(dead_wall, format, ""),
            header: format.header(
                &COLUMNS.into_iter().chain(added.iter().map(String::as_str)).collect::<Vec<_>>(),
            ),
            turns: Seat::ALL.map(|seat| {
                Turn::or_never().map(|turn| Snippet::new(turn_cell(seat, turn))).collect()
            }),
            shanten: Seat::ALL.map(|seat| {
                Shanten::all().map(|shanten| Snippet::new(shanten_cell(seat, shanten))).collect()
            }),
        }
    }
}

impl Rows for Races {
    type Case = Wall;
    type Outcome = Race;

    fn header(&self) -> &str {
        &self.header
    }

    fn analyse(&self, simd: SimdLevel, walls: &[Wall], races: &mut Vec<Race>) {
        Race::of_each(simd, walls, self.plays.dead_wall, |race| races.push(race));
    }

    fn write(&self, first: u64, races: &[Race], buffer: &mut RowBuffer) {
        buffer.numbered(self.plays.start, first, races, Plays::WIDEST + 8 * 32, |race, row| {
            row.paste(&self.plays.outcomes[Win::index(race.win)]);
            self.turns
                .iter()
                .zip(race.own_turns.0)
                .for_each(|(cells, turn)| row.paste(&cells[Turn::index(turn)]));
            self.shanten
                .iter()
                .zip(race.dealt_shanten.0)
                .for_each(|(cells, shanten)| row.paste(&cells[shanten.index()]));
            true
        });
    }
}
