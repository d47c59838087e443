use std::{fmt, str::FromStr, sync::Arc};

use super::HandError;
use crate::{
    UnknownName,
    bulk::{Cursor, Render},
};

/// What a file calls a board: its number, or its text if that has no one number.
///
/// ```
/// use handmill::bridge::Label;
///
/// assert_eq!("Board 7".parse::<Label>()?, Label::from(7));
/// assert_eq!("7.0".parse::<Label>()?, Label::from(7));
/// assert_eq!("#DIV/0!".parse::<Label>()?.number(), None);
/// assert_eq!("Spring Pairs 2024".parse::<Label>()?.number(), None);
/// # Ok::<(), handmill::UnknownName>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Label(Form);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Form {
    Number(u64),
    /// Behind a thin pointer, which keeps boards small.
    Text(Arc<String>),
}

impl Label {
    /// The longest text that a file may give, as UTF-8.
    pub(super) const MAX_BYTES: usize = 200;

    /// The board's number, if it has one.
    #[inline]
    pub fn number(&self) -> Option<u64> {
        if let Form::Number(number) = self.0 { Some(number) } else { None }
    }

    /// The label escaped for the value of a PBN tag.
    pub(super) fn in_pbn(&self) -> String {
        self.to_string().replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " ")
    }

    /// `None` for a text that says that the label is not known.
    #[inline(always)]
    pub(super) fn read(text: &[u8]) -> Result<Option<Self>, HandError> {
        match Self::stated_number(text) {
            Some(number) => Ok(Some(number.into())),
            None if text.is_empty() => Ok(None),
            None => Self::read_other(text.trim_ascii()),
        }
    }

    /// The number in `7` or `Board 7`.
    #[inline(always)]
    pub(super) fn stated_number(text: &[u8]) -> Option<u64> {
        let digits = text.strip_prefix(b"Board ").unwrap_or(text);
        let add = |number: u64, digit: &u8| {
            digit.is_ascii_digit().then(|| 10 * number + u64::from(digit - b'0'))
        };
        (1..19).contains(&digits.len()).then(|| digits.iter().try_fold(0, add))?
    }

    /// The number after a word that means a board, as in `Spring Pairs 2024, deal 7`.
    pub(super) fn named_number(text: &[u8]) -> Option<u64> {
        const WORDS: [&str; 8] =
            ["board", "bd", "deal", "hand", "donne", "mano", "spel", "rozdanie"];
        numbers(text).find_map(|(before, number)| {
            let word =
                before.rsplit(|byte| !byte.is_ascii_alphabetic()).find(|word| !word.is_empty())?;
            WORDS.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes())).then_some(number)
        })
    }

    /// The number in `7.0` or `7.00E+00`, as spreadsheets and data frames write it.
    fn decimal(text: &[u8]) -> Option<u64> {
        let number: f64 =
            str::from_utf8(text).ok().filter(|text| text.contains('.'))?.parse().ok()?;
        (number.fract() == 0.0 && (0.0..1e15).contains(&number)).then_some(number as u64)
    }

    fn read_other(text: &[u8]) -> Result<Option<Self>, HandError> {
        let mut all = numbers(text);
        let is_year = |number: &u64| (1900..2100).contains(number) && text.len() > "o2024".len();
        let only = all.next().filter(|_| all.next().is_none()).map(|(_, number)| number);
        // The 0 of a spreadsheet's `#DIV/0!` is no board's number.
        let only = only.filter(|number| !is_year(number) && !text.ends_with(b"!"));
        match Self::decimal(text).or(Self::named_number(text)).or(only) {
            _ if matches!(text, b"" | b"?" | b"-") => Ok(None),
            Some(number) => Ok(Some(number.into())),
            None => {
                let text = crate::bulk::source::text::decoded(text);
                let fits = text.len() <= Self::MAX_BYTES;
                fits.then(|| Some(Self(Form::Text(Arc::new(text.into())))))
                    .ok_or(HandError::LongLabel)
            }
        }
    }
}

/// Each number in `text`, after the text between it and the number before.
fn numbers(text: &[u8]) -> impl Iterator<Item = (&[u8], u64)> {
    let mut before = &text[..0];
    text.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).filter_map(move |run| {
        Some((std::mem::replace(&mut before, run), Label::stated_number(run)?))
    })
}

impl Render for Label {
    #[inline(always)]
    fn render(&self, text: &mut Cursor<'_>) {
        match &self.0 {
            Form::Number(number) => text.number(*number),
            Form::Text(label) => text.write(label.as_bytes()),
        }
    }

    fn is_plain(&self) -> bool {
        self.number().is_some()
    }
}

impl From<u64> for Label {
    fn from(number: u64) -> Self {
        Self(Form::Number(number))
    }
}

impl FromStr for Label {
    type Err = UnknownName;

    fn from_str(text: &str) -> Result<Self, UnknownName> {
        let label = Self::read(text.as_bytes()).ok().flatten();
        label.ok_or(UnknownName("a label is a number, or text of at most 200 bytes"))
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Number(number) => number.fmt(f),
            Form::Text(text) => f.pad(text),
        }
    }
}
