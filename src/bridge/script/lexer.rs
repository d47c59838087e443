use std::ops::Range;

use crate::bridge::Suit;

/// A word, a number, a string or a sign of a script.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    /// Empty at the end of the script. For an unclosed string or comment, only the opening
    /// delimiter.
    pub text: &'a str,
    start: usize,
}

impl<'a> Token<'a> {
    /// The first token at or after byte `from`.
    pub(super) fn at(source: &'a str, from: usize) -> Self {
        const DOUBLE_SIGNS: [&str; 10] =
            ["==", "!=", "<=", ">=", "=<", "=>", "&&", "||", "\\n", "/*"];
        let is_in_word = |character: char| character.is_ascii_alphanumeric() || character == '_';
        let rest = after_comments(&source[from..]);
        let len = match rest.chars().next() {
            None => 0,
            Some('"') => rest[1..].find('"').map_or(1, |end| end + 2),
            Some(first) if is_in_word(first) => {
                let word = rest.split(|later| !is_in_word(later)).next().unwrap_or_default();
                if first.is_ascii_digit() { number_len(word) } else { word.len() }
            }
            Some(_) if DOUBLE_SIGNS.iter().any(|sign| rest.starts_with(sign)) => 2,
            Some(first) => first.len_utf8(),
        };
        Self { text: &rest[..len], start: source.len() - rest.len() }
    }

    /// This token and all later ones, and then the end token for ever.
    pub(super) fn and_later(self, source: &'a str) -> impl Iterator<Item = Self> {
        std::iter::successors(Some(self), move |token| Some(Self::at(source, token.span().end)))
    }

    pub(super) fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub(super) fn is_number(self) -> bool {
        !self.text.is_empty() && self.text.bytes().all(|byte| byte.is_ascii_digit())
    }

    pub(super) fn is_word(self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_alphabetic())
    }

    /// What stands between its quotes, if it is a string.
    pub(super) fn string(self) -> Option<&'a str> {
        self.text.strip_prefix('"')?.strip_suffix('"')
    }
}

/// A number may touch the next word, as in `10and`. A card and a shape start like one.
fn number_len(word: &str) -> usize {
    let digits = word.bytes().take_while(u8::is_ascii_digit).count();
    match &word.as_bytes()[digits..] {
        [suit] if Suit::from_letter(*suit).is_some() => word.len(),
        [b'x' | b'X', ..] => word.len().min(4).max(digits),
        _ => digits,
    }
}

fn after_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        if text.starts_with('#') || text.starts_with("//") {
            text = text.trim_start_matches(|character| !matches!(character, '\n' | '\r'));
        } else if let Some((_, rest)) =
            text.strip_prefix("/*").and_then(|comment| comment.split_once("*/"))
        {
            text = rest;
        } else {
            return text;
        }
    }
}
