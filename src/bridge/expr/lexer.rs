use std::ops::Range;

/// A word, a number or a sign of the rule language.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    /// Empty at the end of the source.
    pub text: &'a str,
    start: usize,
}

impl<'a> Token<'a> {
    /// The first token at or after byte `from`.
    pub(super) fn at(source: &'a str, from: usize) -> Self {
        const DOUBLE_SIGNS: [&str; 8] = ["==", "!=", "<=", ">=", "=<", "=>", "&&", "||"];
        let rest = source[from..].trim_start();
        let run = |belongs: fn(char) -> bool| {
            rest.find(|character| !belongs(character)).unwrap_or(rest.len())
        };
        let len = match rest.chars().next() {
            None => 0,
            Some('0'..='9') => run(|character| character.is_ascii_digit()),
            Some(first) if first.is_alphabetic() => {
                run(|character| character.is_alphanumeric() || character == '_')
            }
            Some(_) if DOUBLE_SIGNS.iter().any(|sign| rest.starts_with(sign)) => 2,
            Some(first) => first.len_utf8(),
        };
        Self { text: &rest[..len], start: source.len() - rest.len() }
    }

    pub(super) fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub(super) fn is(self, text: &str) -> bool {
        self.text.eq_ignore_ascii_case(text)
    }

    pub(super) fn is_number(self) -> bool {
        self.text.starts_with(|first: char| first.is_ascii_digit())
    }

    pub(super) fn is_word(self) -> bool {
        self.text.starts_with(char::is_alphabetic)
    }
}

fn tokens(source: &str) -> impl Iterator<Item = Token<'_>> {
    let tokens = std::iter::successors(Some(Token::at(source, 0)), |token| {
        Some(Token::at(source, token.span().end))
    });
    tokens.take_while(|token| !token.text.is_empty())
}

/// The tokens of `source` in lower case, with one space between them.
pub(in crate::bridge) fn normalised(source: &str) -> String {
    tokens(source).map(|token| token.text).collect::<Vec<_>>().join(" ").to_lowercase()
}

/// Trims `source` and collapses each run of whitespace to one space.
pub(in crate::bridge) fn one_line(source: &str) -> String {
    source.split_whitespace().collect::<Vec<_>>().join(" ")
}
