//! A hand on each line, or in each row with the tiles that its player sees.

use super::{
    error::{Result, TileError},
    fast,
    format::InputFormat,
    hand, numbers,
    sheet::{self, OptionalCell},
    tiles,
    wall_lines::{NEARLY_A_CASE, count},
};
use crate::{
    bulk::{
        Batch, Spanned,
        source::{
            InputSyntax, TopLine,
            columns::{CaseField, Columns, Header, SheetRow},
            lines::LineSyntax,
            text,
        },
    },
    mahjong::{Counts, Hand, Players, Tile},
    simd::dispatch,
};

#[derive(Clone, Default)]
pub(super) struct HandLines {
    pub format: Option<InputFormat>,
    pub visible: Counts,
    pub players: Players,
}

impl HandLines {
    #[inline(always)]
    pub(super) fn may_be_mpsz(&self) -> bool {
        matches!(self.format, None | Some(InputFormat::Mpsz))
    }

    /// Parses a hand, without applying the visible tiles or the number of players.
    #[inline(always)]
    pub(super) fn parse(&self, text: &[u8]) -> Result<Hand> {
        let fast = if self.may_be_mpsz() { fast::cell::hand(text) } else { None };
        fast.map_or_else(|| hand::parse(text, self.format), Ok)
    }

    #[inline(always)]
    fn parse_visible(&self, text: &[u8]) -> Result<Counts> {
        let fast = if self.may_be_mpsz() { fast::cell::counts(text) } else { None };
        fast.map_or_else(
            || tiles::counts(text, tiles::beside(text, self.format)),
            |(counts, _)| Ok(counts),
        )
    }

    #[inline(always)]
    fn at_table(&self, hand: Hand, visible: &Counts) -> std::result::Result<Hand, TileError> {
        hand.for_players(self.players)?.seeing(visible)
    }

    fn has_table(&self) -> bool {
        !self.visible.is_empty() || self.players != Players::Four
    }
}

impl LineSyntax for HandLines {
    type Case = Hand;
    type Error = TileError;

    fn read_line(&self, line: &[u8], batch: &mut Batch<'_, Hand>) -> Result<()> {
        let hand = self.at_table(self.parse(line)?, &self.visible);
        hand.map(|hand| batch.push(hand))
            .map_err(|cause| Spanned::new(text::all_words(line), cause))
    }

    fn read_fast(&self, text: &mut &[u8], batch: &mut Batch<'_, Hand>) -> u64 {
        let (level, has_table) = (batch.simd(), self.has_table());
        batch.fill(|hands, max_len| {
            let (start, before) = (*text, hands.len());
            *text = &text[dispatch!(level, simd => fast::hands(simd, self.format, text, hands, max_len), else 0)..];
            let mut new = hands[before..].iter_mut();
            let is_misfit = |hand: &mut Hand| self.at_table(*hand, &self.visible).map(|seated| *hand = seated).is_err();
            if let Some(fitting) = has_table.then(|| new.position(is_misfit)).flatten() {
                hands.truncate(before + fitting);
                *text = start;
                (0..fitting).for_each(|_| _ = text::take_line(text));
            }
        })
    }

    fn only_words(&self, lines: &[u8]) -> usize {
        hand::before_melds(lines)
    }
}

impl InputSyntax for HandLines {
    type Columns = HandColumns;
    const ARRAY_WIDTHS: &[usize] = &[Tile::KINDS, 2 * Tile::KINDS];
    const ARRAY_RANGE: &str = "a count is from 0 to 4";

    fn read_numbers(
        &self,
        rows: &mut &[u8],
        width: usize,
        batch: &mut Batch<'_, Hand>,
    ) -> std::result::Result<(), TileError> {
        if matches!(self.format, Some(InputFormat::Ids34 | InputFormat::Ids136)) {
            Err(TileError::UnknownNumber("an array of hands holds counts; give ids as strings"))
        } else if width > Tile::KINDS {
            batch.fill_from(rows, |row: &[u8; 2 * Tile::KINDS]| {
                let (halves, _) = row.as_chunks();
                self.at_table(Hand::from_slots(&halves[0])?, &halves[1].try_into()?)
            })
        } else if self.has_table() {
            batch.fill_from(rows, |row| self.at_table(Hand::from_slots(row)?, &self.visible))
        } else {
            dispatch!(batch.simd(), _simd => batch.fill_from(rows, Hand::from_slots))
        }
    }

    fn top_line(&self, line: &[u8]) -> TopLine<Hand> {
        self.top_line_of(line)
    }
}

impl HandLines {
    /// [`InputSyntax::top_line`] for any case that is written as a hand.
    pub(super) fn top_line_of<C>(&self, line: &[u8]) -> TopLine<C> {
        let Err(error) = self.parse(line) else { return TopLine::Case };
        // A hand can be a single tile, so one bad tile is a bad hand.
        let is_like_tiles = |word: &[u8]| {
            word[0].is_ascii_digit() && word.iter().all(|byte| b"0123456789mpsz".contains(byte))
        };
        let is_nearly_a_hand = || {
            tiles::count_tiles(line) >= NEARLY_A_CASE
                || numbers::are_numbers(line)
                || tiles::beside(line, self.format).is_some_and(|format| format.is_numbers())
                || text::words(line).all(|word| is_like_tiles(&line[word]))
        };
        // More digits are a hand that has lost its suit letter, and so are fewer if no hand follows.
        match count(line).filter(|&count| count < 1_000_000_000 && !numbers::are_numbers(line)) {
            Some(count) => TopLine::Count(count, Some(error.boxed()).filter(|_| count > 0)),
            None if is_nearly_a_hand() => TopLine::BadCase,
            None => TopLine::Title(error.boxed()),
        }
    }
}

pub(super) struct HandColumns {
    hand: CaseField,
    visible: OptionalCell,
}

impl Columns<HandLines> for HandColumns {
    type Group = ();
    const CASE: &str = "hand";
    const KNOWN: &str =
        "hand, or tile1 to tile14, or 1m to 7z; and visible. Each may be there once";

    fn find(header: &Header) -> Option<Self> {
        Some(Self {
            hand: sheet::hand_field(header)?,
            visible: OptionalCell::find(header, &["visible", "visibletiles"])?,
        })
    }

    fn knows(name: &str) -> bool {
        matches!(name, "hand" | "visible" | "visibletiles")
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
        self.visible.is_absent()
    }

    #[inline(always)]
    fn read(
        &self,
        lines: &HandLines,
        row: &SheetRow<'_>,
        (): &mut (),
        batch: &mut Batch<'_, Hand>,
    ) -> Result<()> {
        let hand =
            lines.parse(&row.line(&self.hand)).map_err(|error| row.locate(&self.hand, error))?;
        let visible = self.visible.read(row, lines.visible, |cell| lines.parse_visible(cell))?;
        let hand = lines
            .at_table(hand, &visible)
            .map_err(|cause| Spanned::new(row.span.clone(), cause))?;
        batch.push(hand);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bulk::source::lines::testing::check_fast_path;

    #[test]
    fn the_fast_paths_for_hands_agree_with_the_general_reader() {
        for hands in [
            [
                "123m406p789s11227z",
                "1111m2222p3333s11z",
                "9s8s7s7z1m2m3m444p",
                "12M 33Z",
                "0055m7h",
            ],
            ["1N 2N 3N 9B 9B 1S 4S EH SH WH NH wH gH rH", "1S 1S", "WH wH", "9N 9N 9N 9N", "1B 2B"],
            ["1m 2m 3m 5pr 5p 9s 9s E S W N P F C", "5sr 5s", "E E", "1z 7z 0m 1p", "C 9m"],
        ] {
            let lines = hands.repeat(3).into_iter().map(String::from).collect::<Vec<_>>();
            check_fast_path(&HandLines::default(), &lines, &["\n"]);
        }
        let table =
            HandLines { visible: "1112p".parse().unwrap(), players: Players::Three, format: None };
        check_fast_path(&table, &vec!["19m1234p11s".to_owned(); 12], &["\n"]);
    }
}
