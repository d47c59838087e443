//! Tenhou's XML. A tile is a number from 0 to 135, four to a kind.

use quick_xml::events::{BytesStart, Event as Xml};

use super::{
    LogError,
    event::{self, Entry, Event, Player, RoundStart},
    recorder::Recorder,
};
use crate::{
    bulk::source::text::BYTE_ORDER_MARK,
    mahjong::{Indicators, RuleSet, Seat, Tile, red::Face},
};

type Result<T> = std::result::Result<T, LogError>;

const ENDING: &[u8] = b"</mjloggm>";

/// Where the last whole game of `text` ends.
pub(super) fn last_game_end(text: &[u8]) -> Option<usize> {
    memchr::memmem::rfind(text, ENDING).map(|start| start + ENDING.len())
}

pub(super) fn read(text: &[u8], recorder: &mut Recorder<'_>) {
    let (mut parser, mut at) = (Parser { has_red_fives: true }, 0);
    while at < text.len() && !recorder.is_done {
        let (len, rest) = (&mut 0, &text[at..]);
        if let Some(event) = parser.fast_draw_or_discard(rest, len) {
            recorder.record_event(at..at + *len, event);
        } else {
            let entry = parser.entry(rest, len);
            recorder.record(at..at + *len, entry);
        }
        at += *len;
    }
}

struct Parser {
    has_red_fives: bool,
}

impl Parser {
    /// The fast path, for a draw or a discard as Tenhou writes it: `<T25/>`. Sets its length.
    #[inline(always)]
    fn fast_draw_or_discard(&self, text: &[u8], len: &mut usize) -> Option<Event> {
        const EACH_BYTE: u64 = u64::from_le_bytes([1; 8]);
        let tag = u64::from_le_bytes(*text.first_chunk()?);
        // Of the bytes that may follow the letter, only the digits and `>` have this bit.
        let digits = (!(tag >> 16) & EACH_BYTE << 4 | 1 << 28).trailing_zeros() / 8;
        let number = ((tag >> 16) as u32 ^ 0x3030_3030).unbounded_shl(32 - 8 * digits);
        let are_digits = (number.wrapping_add(0x7676_7676) | number) & 0x8080_8080 == 0;
        let is_framed =
            tag as u8 == b'<' && (tag >> (16 + 8 * digits)) as u16 == u16::from_le_bytes(*b"/>");
        let [_, hundreds, tens, ones] = number.to_le_bytes().map(u32::from);
        let face = Face::of_id(100 * hundreds + 10 * tens + ones, self.has_red_fives)?;
        *len = digits as usize + "<T/>".len();
        Self::draw_or_discard((tag >> 8) as u8, face)
            .filter(|_| are_digits & is_framed & (digits > 0))
    }

    /// `T` to `W` are the draws of the four players, and `D` to `G` their discards.
    #[inline(always)]
    fn draw_or_discard(letter: u8, face: Face) -> Option<Event> {
        match letter {
            b'T'..=b'W' => Some(Event::Draw(Player::new((letter - b'T').into()).ok()?, face)),
            b'D'..=b'G' => Some(Event::Discard(Player::new((letter - b'D').into()).ok()?, face)),
            _ => None,
        }
    }

    /// The entry that `text` starts with. Sets `len` to its length or, after an error, to the
    /// offset of the next tag.
    fn entry(&mut self, text: &[u8], len: &mut usize) -> Result<Entry> {
        *len = memchr::memchr(b'<', &text[1..]).map_or(text.len(), |next| next + 1);
        // A comment may hold tags, but not the one at which chunks end.
        let up_to_ending = || memchr::memmem::find(text, ENDING).unwrap_or(text.len());
        let piece = &text[..if text.starts_with(b"<!--") { up_to_ending() } else { *len }];
        let mut xml = quick_xml::Reader::from_reader(piece);
        xml.config_mut().allow_unmatched_ends = true;
        let read = xml.read_event().map_err(|error| match *len == text.len() {
            true => LogError::CutOff("tag"),
            false => LogError::malformed(error),
        })?;
        *len = (xml.buffer_position() as usize).clamp(1, text.len());
        match read {
            Xml::Start(tag) | Xml::Empty(tag) => self.tag(&tag),
            Xml::End(tag) if tag.name().0 == "mjloggm" => {
                self.has_red_fives = true;
                Ok(Entry::GameEnds)
            }
            Xml::End(_) | Xml::Decl(_) | Xml::Comment(_) => Ok(Entry::Ignored),
            _ if text[..*len]
                .iter()
                .all(|byte| byte.is_ascii_whitespace() || BYTE_ORDER_MARK.contains(byte)) =>
            {
                Ok(Entry::Ignored)
            }
            _ => Err(LogError::NotALog),
        }
    }

    fn tag(&mut self, tag: &BytesStart<'_>) -> Result<Entry> {
        let (name, tag) = (tag.name().0, Attributes::of(tag)?);
        Ok(Entry::Event(match name {
            "mjloggm" => {
                self.has_red_fives = true;
                return Ok(Entry::GameStarts);
            }
            "GO" => return self.rules(tag.number("type")?),
            "UN" => {
                return Ok(Entry::Names(["n0", "n1", "n2", "n3"].map(|key| tag.name(key)).into()));
            }
            "INIT" => return Ok(Entry::RoundStarts(self.start(&tag))),
            "SHUFFLE" | "TAIKYOKU" | "BYE" => return Ok(Entry::Ignored),
            // The second step only moves the stick.
            "REACH" if tag.number("step")? == 2 => return Ok(Entry::Ignored),
            "REACH" => Event::Riichi(tag.player("who")?),
            "N" => self.call(tag.number("who")?, tag.number("m")?)?,
            "DORA" => Event::Indicator(self.face(tag.number("hai")?)?.tile),
            "AGARI" => Event::Win {
                player: tag.player("who")?,
                from: tag.player("fromWho")?,
                ura: self.ura(&tag)?,
            },
            "RYUUKYOKU" => Event::Ryuukyoku,
            "T" | "U" | "V" | "W" => return Err(LogError::HiddenHands),
            _ => {
                let unknown = || LogError::malformed("unknown mjlog tag");
                let id = name.get(1..).and_then(|id| id.parse().ok()).ok_or_else(unknown)?;
                Self::draw_or_discard(name.as_bytes()[0], self.face(id)?).ok_or_else(unknown)?
            }
        }))
    }

    fn rules(&mut self, bits: u32) -> Result<Entry> {
        const NO_RED_FIVES: u32 = 0x02;
        const NO_OPEN_TANYAO: u32 = 0x04;
        const THREE_PLAYERS: u32 = 0x10;
        self.has_red_fives = bits & NO_RED_FIVES == 0;
        let rules = RuleSet { open_tanyao: bits & NO_OPEN_TANYAO == 0, ..RuleSet::default() };
        if bits & THREE_PLAYERS == 0 {
            Ok(Entry::Rules(rules))
        } else {
            Err(LogError::ThreePlayers)
        }
    }

    fn start(&self, tag: &Attributes<'_>) -> Result<Box<RoundStart>> {
        if tag.get("hai").is_some() {
            return Err(LogError::HiddenHands);
        }
        let [round, counters, _sticks, _die, _other_die, indicator] = tag.numbers("seed")?[..]
        else {
            return Err(LogError::malformed("`seed` has six numbers"));
        };
        let hand = |key| self.faces(tag, key);
        Ok(Box::new(RoundStart {
            wind: Seat::ALL[round as usize / 4 % 4],
            number: round % 4 + 1,
            counters,
            dealer: tag.player("oya")?,
            hands: RoundStart::check_hands(
                ["hai0", "hai1", "hai2", "hai3"].into_iter().map(hand).collect::<Result<_>>()?,
            )?,
            indicator: self.face(indicator)?.tile,
        }))
    }

    fn ura(&self, tag: &Attributes<'_>) -> Result<Indicators> {
        event::indicators(self.faces(tag, "doraHaiUra")?)
    }

    fn faces(&self, tag: &Attributes<'_>, key: &str) -> Result<Vec<Face>> {
        tag.numbers(key)?.into_iter().map(|id| self.face(id)).collect()
    }

    /// The lowest two bits of a `code` say how many players after the caller the tile is from.
    ///
    /// | Meld | Flag | Top bits | Other bits |
    /// |---|---|---|---|
    /// | Run | Bit 2 | From 10: which of the 21 runs, times 3, plus the index of the called tile | 3-8: which copy each tile is |
    /// | Triplet | Bit 3 | From 9: its kind, times 3, plus that index | 5-6: the copy that it lacks |
    /// | Added kan | Bit 4 | As for a triplet | 5-6: the copy that is added |
    /// | North set aside | Bit 5 | | |
    /// | Other kan | None | From 8: the called tile | |
    fn call(&self, who: u32, code: u32) -> Result<Event> {
        let (player, from) = (Player::new(who)?, Player::new(who.wrapping_add(code) % 4)?);
        let copy = |first_bit: u32| code >> first_bit & 3;
        let (ids, called) = if code & 1 << 2 != 0 {
            let (run, called) = ((code >> 10) / 3, (code >> 10) % 3);
            let lowest = run / 7 * 9 + run % 7;
            (Vec::from_iter((0..3).map(|index| 4 * (lowest + index) + copy(3 + 2 * index))), called)
        } else if code & (1 << 3 | 1 << 4) != 0 {
            let (kind, called) = ((code >> 9) / 3, (code >> 9) % 3);
            if code & 1 << 3 == 0 {
                return Ok(Event::AddedKan(player, self.face(4 * kind + copy(5))?));
            }
            ((0..4).filter(|&other| other != copy(5)).map(|copy| 4 * kind + copy).collect(), called)
        } else if code & 1 << 5 != 0 {
            return Err(LogError::ThreePlayers);
        } else {
            ((0..4).map(|copy| (code >> 8) / 4 * 4 + copy).collect(), copy(8))
        };
        let faces = ids.into_iter().map(|id| self.face(id)).collect::<Result<Vec<_>>>()?;
        let meld = event::meld(&faces, player != from)?;
        Ok(match player == from {
            true => Event::ConcealedKan(player, meld),
            false => Event::Call { player, from, called: faces[called as usize], meld },
        })
    }

    fn face(&self, id: u32) -> Result<Face> {
        Face::of_id(id, self.has_red_fives)
            .ok_or_else(|| LogError::malformed("a tile is from 0 to 135"))
    }
}

/// The attributes of one tag.
struct Attributes<'t>(Vec<quick_xml::events::attributes::Attribute<'t>>);

impl<'t> Attributes<'t> {
    fn of(tag: &'t BytesStart<'_>) -> Result<Self> {
        let all = tag.attributes().with_checks(false).collect::<std::result::Result<_, _>>();
        all.map(Self).map_err(LogError::malformed)
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|attribute| attribute.key.0 == key).map(|attribute| &*attribute.value)
    }

    fn number(&self, key: &str) -> Result<u32> {
        let number = self.get(key).and_then(|number| number.parse().ok());
        number.ok_or_else(|| LogError::malformed(format!("this needs a number as its `{key}`")))
    }

    /// A comma-separated list. Empty if the attribute is empty or missing.
    fn numbers(&self, key: &str) -> Result<Vec<u32>> {
        let (list, mut numbers) =
            (self.get(key).unwrap_or_default().as_bytes(), Vec::with_capacity(Tile::KINDS));
        let digit = |number: u32, &byte: &u8| {
            number.checked_mul(10)?.checked_add(char::from(byte).to_digit(10)?)
        };
        for number in list.split(|&byte| byte == b',').filter(|_| !list.is_empty()) {
            let number = number.iter().try_fold(0, digit).filter(|_| !number.is_empty());
            numbers.push(
                number
                    .ok_or_else(|| LogError::malformed(format!("`{key}` is a list of numbers")))?,
            );
        }
        Ok(numbers)
    }

    fn player(&self, key: &str) -> Result<Player> {
        Player::new(self.number(key)?)
    }

    /// Tenhou writes names as in a URL.
    fn name(&self, key: &str) -> String {
        let escaped = self.get(key).unwrap_or_default();
        let encoded = quick_xml::escape::unescape(escaped).unwrap_or(escaped.into());
        percent_encoding::percent_decode_str(&encoded).decode_utf8_lossy().into_owned()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_fast_path_takes_every_draw_and_discard_and_only_what_the_general_reader_does() {
        let mut parser = Parser { has_red_fives: true };
        for tag in ["<T0/><D1/>", "<W52/><D1/>", "<G135/><D1/>", "<D16/><D1/>"] {
            assert!(parser.fast_draw_or_discard(tag.as_bytes(), &mut 0).is_some(), "{tag}");
            for (at, byte) in (0..8).flat_map(|at| (0..=u8::MAX).map(move |byte| (at, byte))) {
                let (mut text, mut lens) = (Vec::from(tag), [0; 2]);
                text[at] = byte;
                let Some(event) = parser.fast_draw_or_discard(&text, &mut lens[0]) else {
                    continue;
                };
                let general = parser.entry(&text, &mut lens[1]);
                assert!(
                    matches!(general, Ok(Entry::Event(same)) if same == event)
                        && lens[0] == lens[1],
                    "{text:?}"
                );
            }
        }
    }
}
