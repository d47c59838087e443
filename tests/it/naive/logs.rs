//! Writes a round of a few words as an mjlog and as mjai events.
//!
//! A step is a seat and a verb: `E+1m` draws and `E-1m` discards, `E=1m` does both; `S:12m` calls the
//! last discard with those tiles, `E*1m` makes a concealed kan, `E^1m` adds to a triplet, `E!` declares
//! riichi, and `S?E` wins from East. `dora1m` turns an indicator, and `draw` ends the round.

use handmill::mahjong::Counts;
use serde_json::{Value, json};

pub struct Logs {
    pub mjlog: String,
    pub mjai: String,
}

/// The second player deals, so that seats and players differ.
const DEALER: usize = 1;

struct Table {
    wall: Vec<usize>,
    hands: [Vec<usize>; 4],
    /// Each triplet's kind, and its code in an mjlog.
    triplets: Vec<(usize, usize)>,
    last: (usize, usize),
}

fn kinds(tiles: &str) -> Vec<usize> {
    tiles.parse::<Counts>().unwrap().tiles().map(|tile| tile.index()).collect()
}

/// The red five is the last of its kind to be taken, unless it is asked for.
fn take(from: &mut Vec<usize>, kind: usize, is_red: bool) -> usize {
    let fitting = (0..from.len()).filter(|&index| from[index] / 4 == kind);
    let index = if is_red {
        fitting.min_by_key(|&index| from[index])
    } else {
        fitting.max_by_key(|&index| from[index])
    };
    index.map_or(4 * kind + 1, |index| from.remove(index))
}

fn name(id: usize) -> String {
    match id / 4 {
        kind @ 27.. => ["E", "S", "W", "N", "P", "F", "C"][kind - 27].to_owned(),
        kind => format!(
            "{}{}{}",
            kind % 9 + 1,
            ["m", "p", "s"][kind / 9],
            if [16, 52, 88].contains(&id) { "r" } else { "" }
        ),
    }
}

fn names(ids: &[usize]) -> Vec<String> {
    ids.iter().copied().map(name).collect()
}

fn player(seat: &str) -> usize {
    ("ESWN".find(seat).unwrap() + DEALER) % 4
}

/// `hands` are by seat, and North is the first indicator.
pub fn round(hands: [&str; 4], steps: &str) -> Logs {
    let mut table = Table {
        wall: (0..136).collect(),
        hands: Default::default(),
        triplets: Vec::new(),
        last: (0, 0),
    };
    for (seat, hand) in hands.iter().enumerate() {
        table.hands[(seat + DEALER) % 4] =
            kinds(hand).into_iter().map(|kind| take(&mut table.wall, kind, false)).collect();
    }
    let indicator = take(&mut table.wall, 30, false);
    let dealt = table.hands.iter().enumerate().map(|(player, ids)| {
        format!(" hai{player}=\"{}\"", Vec::from_iter(ids.iter().map(usize::to_string)).join(","))
    });
    let mut mjlog = format!(
        "<INIT seed=\"1,2,0,3,4,{indicator}\" oya=\"{DEALER}\"{}/>",
        String::from_iter(dealt)
    );
    let tehais = table.hands.each_ref().map(|ids| names(ids));
    let mut events = vec![
        json!({"type": "start_kyoku", "bakaze": "E", "kyoku": 2, "honba": 2, "oya": DEALER, "dora_marker": name(indicator), "tehais": tehais}),
    ];
    for step in steps.split_whitespace() {
        let both = [step.replace('=', "+"), step.replace('=', "-")];
        for step in &both[..1 + usize::from(step.contains('='))] {
            let (tag, event) = table.step(step);
            mjlog += &tag;
            events.push(event);
        }
    }
    events.push(json!({"type": "end_kyoku"}));
    Logs { mjlog, mjai: events.iter().map(|event| format!("{event}\n")).collect() }
}

/// The rounds as one game, with the `type` of Tenhou's `GO`.
pub fn game(rules: u32, rounds: &[Logs]) -> Logs {
    let mjlog = String::from_iter(rounds.iter().map(|round| round.mjlog.as_str()));
    let mjai = String::from_iter(rounds.iter().map(|round| round.mjai.as_str()));
    Logs {
        mjlog: format!(
            "<mjloggm ver=\"2.3\"><GO type=\"{rules}\"/><UN n0=\"%3D%41\" n1=\"%E5%A4%A9\" n2=\"c\" n3=\"d%2C%1B\"/>{mjlog}</mjloggm>"
        ),
        mjai: format!(
            "{}\n{mjai}{}\n",
            json!({"type": "start_game", "names": ["=A", "天", "c", "d,\u{1b}"]}),
            json!({"type": "end_game"})
        ),
    }
}

impl Table {
    fn step(&mut self, step: &str) -> (String, Value) {
        if step == "draw" {
            return ("<RYUUKYOKU/>".into(), json!({"type": "ryukyoku"}));
        } else if let Some(tile) = step.strip_prefix("dora") {
            let id = take(&mut self.wall, kinds(tile)[0], false);
            return (
                format!("<DORA hai=\"{id}\"/>"),
                json!({"type": "dora", "dora_marker": name(id)}),
            );
        }
        let (who, verb, tiles) = (player(&step[..1]), &step[1..2], &step[2..]);
        let (is_red, meld) =
            (tiles.starts_with('0'), |code: usize| format!("<N who=\"{who}\" m=\"{code}\" />"));
        match verb {
            "!" => (
                format!("<REACH who=\"{who}\" step=\"1\"/>"),
                json!({"type": "reach", "actor": who}),
            ),
            "?" => {
                let from = player(tiles);
                (
                    format!("<AGARI who=\"{who}\" fromWho=\"{from}\"/>"),
                    json!({"type": "hora", "actor": who, "target": from}),
                )
            }
            "+" => {
                let id = take(&mut self.wall, kinds(tiles)[0], is_red);
                self.hands[who].push(id);
                (
                    format!("<{}{id}/>", &"TUVW"[who..=who]),
                    json!({"type": "tsumo", "actor": who, "pai": name(id)}),
                )
            }
            "-" => {
                let id = take(&mut self.hands[who], kinds(tiles)[0], is_red);
                self.last = (who, id);
                (
                    format!("<{}{id}/>", &"DEFG"[who..=who]),
                    json!({"type": "dahai", "actor": who, "pai": name(id)}),
                )
            }
            "*" => {
                let ids = [kinds(tiles)[0]; 4].map(|kind| take(&mut self.hands[who], kind, false));
                (meld(ids[0] << 8), json!({"type": "ankan", "actor": who, "consumed": names(&ids)}))
            }
            "^" => {
                let id = take(&mut self.hands[who], kinds(tiles)[0], is_red);
                let triplet = self.triplets.iter().find(|(kind, _)| *kind == id / 4).unwrap().1;
                (meld(triplet ^ 0x18), json!({"type": "kakan", "actor": who, "pai": name(id)}))
            }
            _ => {
                let consumed = Vec::from_iter(
                    kinds(tiles).into_iter().map(|kind| take(&mut self.hands[who], kind, false)),
                );
                let (kind, code) = self.call(who, &consumed);
                let (from, called) = self.last;
                (
                    meld(code),
                    json!({"type": kind, "actor": who, "target": from, "pai": name(called), "consumed": names(&consumed)}),
                )
            }
        }
    }

    fn call(&mut self, who: usize, consumed: &[usize]) -> (&'static str, usize) {
        let (offset, called) = ((self.last.0 + 4 - who) % 4, self.last.1);
        let mut ids = [consumed, &[called]].concat();
        ids.sort_unstable();
        let (kind, place) = (ids[0] / 4, ids.iter().position(|&id| id == called).unwrap());
        if ids.len() == 4 {
            ("daiminkan", called << 8 | offset)
        } else if ids[2] / 4 == kind {
            let lacking = 6 - ids.iter().map(|id| id % 4).sum::<usize>();
            self.triplets.push((kind, (3 * kind + place) << 9 | lacking << 5 | 8 | offset));
            ("pon", self.triplets.last().unwrap().1)
        } else {
            let copies: usize =
                ids.iter().enumerate().map(|(index, id)| (id % 4) << (3 + 2 * index)).sum();
            ("chi", (3 * (kind / 9 * 7 + kind % 9) + place) << 10 | copies | 4 | offset)
        }
    }
}
