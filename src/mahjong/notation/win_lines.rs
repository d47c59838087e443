//! A won hand on each line, or in each row with how it was won.

use super::{
    InputFormat, fast,
    hand_lines::HandLines,
    sheet::{self, OptionalCell},
    tiles,
};
use crate::{
    NonExhaustive, UnknownName,
    bulk::{
        Batch, Cases, Input, InputError, Spanned,
        source::{
            self, InputSyntax, TopLine,
            columns::{CaseField, Columns, Header, SheetRow},
            columns_read,
            lines::LineSyntax,
            text,
        },
    },
    mahjong::{Circumstances, Flags, Indicators, Seat, WinBy, WinError, WonHand},
};

type Result<T> = std::result::Result<T, Spanned<WinError>>;

/// How won hands are read. Each field but `format` gives the value where a row has nothing in the
/// column of its name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WinReader {
    /// The notation of the tiles.
    pub format: Option<InputFormat>,
    /// Ron or tsumo. If this is `None`, each row must say.
    pub win: Option<WinBy>,
    /// The winner's seat. By default South.
    pub seat: Option<Seat>,
    /// The wind of the round. By default East.
    pub round: Option<Seat>,
    /// The flags of the win. By default there are none.
    pub flags: Flags,
    /// The dora indicators. By default there are none.
    pub dora_indicators: Indicators,
    /// The ura dora indicators. By default there are none.
    pub ura_indicators: Indicators,
    #[doc(hidden)]
    pub _non_exhaustive: NonExhaustive,
}

impl WinReader {
    /// The won hands in `inputs`, as one sequence.
    ///
    /// ```
    /// use handmill::{bulk::Input, mahjong};
    ///
    /// let sheet = Input::bytes("mine", b"hand,win,seat\n22p45667s+5s [456m] [456p],tsumo,East\n");
    /// let (values, _) = mahjong::WinReader::default().wins([sheet]).outcomes(&mahjong::HandValues)?;
    /// assert_eq!(values[0].1.points, 3000);
    /// # Ok::<(), handmill::bulk::Error>(())
    /// ```
    pub fn wins<'a>(self, inputs: impl IntoIterator<Item = Input<'a>>) -> Cases<'a, WonHand> {
        let hands = HandLines { format: self.format, ..HandLines::default() };
        source::read(inputs, WinLines { defaults: self, hands })
    }

    /// The circumstances of a hand that has no columns to override them. `None` if
    /// [`win`](Self::win) is not set.
    pub fn circumstances(&self) -> Option<Circumstances> {
        self.win.map(|by| self.won_by(by))
    }

    #[inline(always)]
    fn won_by(&self, by: WinBy) -> Circumstances {
        let (usual, Self { flags, dora_indicators, ura_indicators, .. }) =
            (Circumstances::new(by), *self);
        let (seat, round) = (self.seat.unwrap_or(usual.seat), self.round.unwrap_or(usual.round));
        Circumstances { seat, round, flags, dora_indicators, ura_indicators, ..usual }
    }
}

/// The columns of a table that say what was won, and how.
pub(in crate::mahjong) fn win_columns(
    header: &Header,
) -> std::result::Result<Vec<usize>, InputError> {
    columns_read::<WinLines>(header)
}

#[derive(Clone)]
struct WinLines {
    defaults: WinReader,
    hands: HandLines,
}

impl WinLines {
    #[inline(always)]
    fn indicators(&self, text: &[u8]) -> Result<Indicators> {
        let usual = if self.hands.may_be_mpsz() { fast::cell::indicators(text) } else { None };
        usual.map_or_else(|| tiles::indicators(text, tiles::beside(text, self.defaults.format)), Ok)
    }
}

impl LineSyntax for WinLines {
    type Case = WonHand;
    type Error = WinError;

    fn read_line(&self, line: &[u8], batch: &mut Batch<'_, WonHand>) -> Result<()> {
        let hand = self.hands.parse(line).map_err(Spanned::widened)?;
        let won = self
            .defaults
            .circumstances()
            .ok_or(WinError::NoWinBy)
            .and_then(|how| WonHand::new(hand, how));
        won.map(|won| batch.push(won)).map_err(|cause| Spanned::new(text::all_words(line), cause))
    }
}

impl InputSyntax for WinLines {
    type Columns = WinColumns;

    fn top_line(&self, line: &[u8]) -> TopLine<WonHand> {
        self.hands.top_line_of(line)
    }
}

struct WinColumns {
    hand: CaseField,
    others: [OptionalCell; 6],
}

const NAMES: [&[&str]; 6] = [
    &["win"],
    &["seat", "seatwind", "playerwind", "jikaze"],
    &["round", "roundwind", "prevalentwind", "bakaze"],
    &["flags"],
    &["doraindicators", "doraindicator", "doramarkers"],
    &["uraindicators", "uraindicator", "uramarkers", "uradoraindicators"],
];

/// Names that say how a hand was won in another way, each with the column that we read for that.
/// Ignoring one of them would give a wrong score.
const LOOK_ALIKES: [(&str, usize); 5] =
    [("riichi", 3), ("ippatsu", 3), ("dora", 4), ("ura", 5), ("uradora", 5)];

impl Columns<WinLines> for WinColumns {
    type Group = ();
    const CASE: &str = "hand";
    const KNOWN: &str = "hand; and win, seat, round, flags, dora_indicators and ura_indicators. Each may be there once, and none is called dora, ura or riichi";

    fn find(header: &Header) -> Option<Self> {
        let others =
            Vec::from_iter(NAMES.iter().map_while(|names| OptionalCell::find(header, names)));
        let others: [OptionalCell; 6] = others.try_into().ok()?;
        let has = |wanted| header.names().any(|name| name == wanted);
        let is_lost =
            |&(name, instead): &(&'static str, usize)| has(name) && others[instead].is_absent();
        // Beside `han`, they are results.
        let is_misleading = LOOK_ALIKES.iter().any(is_lost) && !has("han");
        Some(Self { hand: sheet::hand_field(header).filter(|_| !is_misleading)?, others })
    }

    fn knows(name: &str) -> bool {
        [Self::CASE, "han"].contains(&name)
            || LOOK_ALIKES.iter().any(|&(other, _)| other == name)
            || NAMES.iter().any(|names| names.contains(&name))
    }

    fn is_id(cell: &[u8]) -> bool {
        sheet::is_id(cell)
    }

    #[inline(always)]
    fn field(&self, _: &SheetRow<'_>) -> &CaseField {
        &self.hand
    }

    #[inline(always)]
    fn is_bare(&self, _: &SheetRow<'_>) -> bool {
        false
    }

    #[inline(always)]
    fn read(
        &self,
        lines: &WinLines,
        row: &SheetRow<'_>,
        (): &mut (),
        batch: &mut Batch<'_, WonHand>,
    ) -> Result<()> {
        let hand = lines
            .hands
            .parse(&row.line(&self.hand))
            .map_err(|error| row.locate(&self.hand, error).widened())?;
        let in_row = |cause| Spanned::new(row.span.clone(), cause);
        let [win, seat, round, flags, dora, ura] = &self.others;
        let wind = |cell: &[u8]| {
            named(
                cell,
                Seat::named(cell).ok_or(UnknownName("a wind is East, South, West or North")),
            )
        };

        let by =
            win.read(row, lines.defaults.win, |cell| named(cell, WinBy::named(cell)).map(Some))?;
        let usual = lines.defaults.won_by(by.ok_or_else(|| in_row(WinError::NoWinBy))?);
        let how = Circumstances {
            seat: seat.read(row, usual.seat, wind)?,
            round: round.read(row, usual.round, wind)?,
            flags: flags.read(row, usual.flags, |cell| named(cell, Flags::named(cell)))?,
            dora_indicators: dora
                .read(row, usual.dora_indicators, |cell| lines.indicators(cell))?,
            ura_indicators: ura.read(row, usual.ura_indicators, |cell| lines.indicators(cell))?,
            ..usual
        };
        batch.push(WonHand::new(hand, how).map_err(in_row)?);
        Ok(())
    }
}

/// Gives an error from parsing `cell` the span of the whole cell.
#[inline(always)]
fn named<T>(cell: &[u8], meant: std::result::Result<T, UnknownName>) -> Result<T> {
    meant.map_err(|unknown| Spanned::new(0..cell.len(), unknown.into()))
}
