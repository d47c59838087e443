//! The events of the mjai protocol: JSON objects, usually one on each line.

use std::borrow::Cow;

use serde::{Deserialize, de::IgnoredAny};

use super::{
    LogError,
    event::{self, Entry, Event, Player, RoundStart},
    recorder::Recorder,
};
use crate::{
    bulk::source::text,
    mahjong::{Indicators, Seat, notation::mjai_face, red::Face},
};

type Result<T> = std::result::Result<T, LogError>;

/// The fields that are read, of any type of event.
#[derive(Deserialize)]
struct Message<'t> {
    #[serde(rename = "type", borrow)]
    kind: Option<Word<'t>>,
    actor: Option<u32>,
    target: Option<u32>,
    pai: Option<Word<'t>>,
    consumed: Option<Vec<Word<'t>>>,
    /// Programs differ in which of these they write, and some write both.
    ura_markers: Option<Vec<Word<'t>>>,
    uradora_markers: Option<Vec<Word<'t>>>,
    dora_marker: Option<Word<'t>>,
    bakaze: Option<Word<'t>>,
    kyoku: Option<u32>,
    honba: Option<u32>,
    oya: Option<u32>,
    tehais: Option<Vec<Vec<Word<'t>>>>,
    names: Option<Vec<String>>,
    /// Only tenhou.net/6 has this.
    log: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Word<'t>(#[serde(borrow)] Cow<'t, str>);

/// Where the last whole game of `text` ends.
pub(super) fn last_game_end(text: &[u8]) -> Option<usize> {
    let text = text::whole_lines(text);
    let mut lines = memchr::memmem::rfind_iter(text, b"\"end_game\"")
        .take(8)
        .map(|at| text::line_start(text, at)..text::line_end(text, at));
    let is_end = |message: Message<'_>| message.kind.is_some_and(|kind| kind.0 == "end_game");
    lines
        .find(|line| serde_json::from_slice(&text[line.clone()]).is_ok_and(is_end))
        .map(|line| line.end)
}

pub(super) fn read(text: &[u8], recorder: &mut Recorder<'_>) {
    // The events may also be the items of a list.
    let is_event = |byte: &u8| {
        !byte.is_ascii_whitespace()
            && !b"[,]".contains(byte)
            && !text::BYTE_ORDER_MARK.contains(byte)
    };
    let mut end = 0;
    while let Some(start) =
        text[end..].iter().position(is_event).map(|gap| end + gap).filter(|_| !recorder.is_done)
    {
        let mut messages =
            serde_json::Deserializer::from_slice(&text[start..]).into_iter::<Message<'_>>();
        let message =
            messages.next().unwrap_or_else(|| Err(serde::de::Error::custom("there is no event")));
        end = if message.is_ok() {
            start + messages.byte_offset()
        } else {
            text::line_end(text, start)
        };
        match message {
            Ok(message) => message.record(|entry| recorder.record(start..end, entry)),
            Err(error) if error.is_eof() => {
                recorder.record(start..end, Err(LogError::CutOff("JSON object")))
            }
            Err(error) => {
                let why = error.to_string();
                let why = format!(
                    "invalid mjai event: {}",
                    why.split(" at line").next().unwrap_or_default()
                );
                recorder.record(start..end, Err(LogError::malformed(why)));
            }
        }
    }
}

impl Message<'_> {
    fn record(&self, mut record: impl FnMut(Result<Entry>)) {
        record(self.entry());
        if self.kind.as_ref().is_some_and(|kind| kind.0 == "start_game") {
            let names = self.names.clone().unwrap_or_default();
            record(if names.len() == 3 {
                Err(LogError::ThreePlayers)
            } else {
                Ok(Entry::Names(names))
            });
        }
    }

    fn entry(&self) -> Result<Entry> {
        if self.kind.is_none() && self.log.is_some() {
            return Err(LogError::TenhouJson);
        }
        let player = |number: Option<u32>, name| Player::new(*required(&number, name)?);
        let (actor, target) = (|| player(self.actor, "actor"), || player(self.target, "target"));
        let (pai, consumed) =
            (|| face(required(&self.pai, "pai")?), || faces(required(&self.consumed, "consumed")?));

        Ok(Entry::Event(match &*required(&self.kind, "type")?.0 {
            "tsumo" => Event::Draw(actor()?, pai()?),
            "dahai" => Event::Discard(actor()?, pai()?),
            "chi" | "pon" | "daiminkan" => {
                let meld = event::meld(&[consumed()?, vec![pai()?]].concat(), true)?;
                Event::Call { player: actor()?, from: target()?, called: pai()?, meld }
            }
            "ankan" => Event::ConcealedKan(actor()?, event::meld(&consumed()?, false)?),
            "kakan" => Event::AddedKan(actor()?, pai()?),
            "reach" => Event::Riichi(actor()?),
            "dora" => Event::Indicator(face(required(&self.dora_marker, "dora_marker")?)?.tile),
            "hora" => Event::Win { player: actor()?, from: target()?, ura: self.ura()? },
            "ryukyoku" => Event::Ryuukyoku,
            "start_kyoku" => return Ok(Entry::RoundStarts(self.start())),
            "start_game" => return Ok(Entry::GameStarts),
            "end_game" => return Ok(Entry::GameEnds),
            "reach_accepted" | "end_kyoku" | "none" => return Ok(Entry::Ignored),
            "kita" | "nukidora" => return Err(LogError::ThreePlayers),
            _ => return Err(LogError::malformed("unknown mjai event type")),
        }))
    }

    fn start(&self) -> Result<Box<RoundStart>> {
        let hands = required(&self.tehais, "tehais")?;
        let wind = Seat::named(required(&self.bakaze, "bakaze")?.0.as_bytes());
        // Some programs hide the fourth hand of a game of three.
        let is_hidden = |hand: &&Vec<Word<'_>>| hand.iter().any(|tile| tile.0 == "?");
        if hands.len() == 4 && is_hidden(&&hands[3]) && hands.iter().filter(is_hidden).count() == 1
        {
            let is_middle_character =
                |tile: &Word<'_>| matches!(tile.0.as_bytes(), [b'2'..=b'8', b'm', ..]);
            if !hands.iter().flatten().any(is_middle_character) {
                return Err(LogError::ThreePlayers);
            }
        }
        Ok(Box::new(RoundStart {
            hands: RoundStart::check_hands(
                hands.iter().map(|hand| faces(hand)).collect::<Result<_>>()?,
            )?,
            wind: wind.ok_or_else(|| LogError::malformed("`bakaze` is E, S, W or N"))?,
            number: *required(&self.kyoku, "kyoku")?,
            counters: self.honba.unwrap_or(0),
            dealer: Player::new(*required(&self.oya, "oya")?)?,
            indicator: face(required(&self.dora_marker, "dora_marker")?)?.tile,
        }))
    }

    fn ura(&self) -> Result<Indicators> {
        let names = self.ura_markers.as_deref().or(self.uradora_markers.as_deref());
        event::indicators(faces(names.unwrap_or_default())?)
    }
}

fn required<'f, T>(field: &'f Option<T>, name: &str) -> Result<&'f T> {
    field.as_ref().ok_or_else(|| LogError::malformed(format!("this event has no `{name}`")))
}

fn face(Word(name): &Word<'_>) -> Result<Face> {
    mjai_face(name.as_bytes()).ok_or_else(|| match &**name {
        "?" => LogError::HiddenHands,
        _ => LogError::malformed(format!("`{name:.20}` is not a tile")),
    })
}

fn faces(names: &[Word<'_>]) -> Result<Vec<Face>> {
    names.iter().map(face).collect()
}
