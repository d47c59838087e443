//! Lines and their words. A line ends with LF, CRLF or CR.

use std::{borrow::Cow, ops::Range};

use fearless_simd::{mask8x64, prelude::*, u8x64};

use crate::{
    simd::{Marks, Positions},
    symbols::Symbols,
};

/// The number of line endings in `text`.
pub(crate) fn count_lines(text: &[u8]) -> u64 {
    #[derive(Clone, Copy)]
    struct LoneReturns;
    impl Marks for LoneReturns {
        #[inline(always)]
        fn wanted<S: Simd>(self, bytes: u8x64<S>, next: u8x64<S>) -> mask8x64<S> {
            bytes.simd_eq(b'\r') & next.simd_ne(b'\n')
        }
    }
    let returns = &text[memchr::memchr(b'\r', text).unwrap_or(text.len())..];
    (memchr::memchr_iter(b'\n', text).count() + Positions::new(LoneReturns, returns).count()) as u64
}

/// Decodes text as UTF-8, or else in Latin-1, as PBN and older spreadsheets write it.
#[inline]
pub(crate) fn decoded(text: &[u8]) -> Cow<'_, str> {
    str::from_utf8(text).map_or_else(|_| encoding_rs::mem::decode_latin1(text), Cow::from)
}

/// The number of characters in `text`.
pub(crate) fn width(text: &[u8]) -> usize {
    String::from_utf8_lossy(text).chars().count()
}

/// Takes the first line off `text`, and returns it without its ending.
pub(crate) fn take_line<'a>(text: &mut &'a [u8]) -> &'a [u8] {
    let len = memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len());
    let (line, rest) = text.split_at(len);
    *text = match rest {
        [b'\r', b'\n', rest @ ..] | [_, rest @ ..] | rest => rest,
    };
    line
}

/// The lines of `text` that have surely ended. A last CR may yet turn out to be half of a CRLF.
pub(crate) fn whole_lines(text: &[u8]) -> &[u8] {
    let settled = text.strip_suffix(b"\r").unwrap_or(text);
    &text[..memchr::memrchr2(b'\n', b'\r', settled).map_or(0, |end| end + 1)]
}

/// Where the lines of `text` are, without their endings.
pub(crate) fn lines(text: &[u8]) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut rest = text;
    std::iter::from_fn(move || {
        let start = text.len() - rest.len();
        (!rest.is_empty()).then(|| start..start + take_line(&mut rest).len())
    })
}

#[inline(always)]
pub(crate) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Where the line that holds the byte at `at` starts.
pub(crate) fn line_start(text: &[u8], at: usize) -> usize {
    memchr::memrchr2(b'\n', b'\r', &text[..at]).map_or(0, |end| end + 1)
}

/// Where the line that holds the byte at `at` ends, before its line ending.
pub(crate) fn line_end(text: &[u8], at: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text[at..]).map_or(text.len(), |len| at + len)
}

/// Where the next line after the byte at `at` starts.
pub(crate) fn next_line(text: &[u8], at: usize) -> usize {
    let mut rest = &text[at..];
    take_line(&mut rest);
    text.len() - rest.len()
}

/// Bytes that separate cards or tiles: spaces, and what spreadsheets and lists put around them.
pub(crate) const SEPARATORS: &[u8] = b" \t,;\"'[]\r\n";

/// What editors put at the start of a file in UTF-8, and `cat` in the middle of another.
pub(crate) const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// The length of the separator that `text` starts with: one of the [`SEPARATORS`], a no-break or
/// ideographic space, or a byte-order mark. 0 if there is none.
#[inline(always)]
fn separator_len(text: &[u8]) -> usize {
    static SYMBOLS: Symbols = Symbols::new(SEPARATORS);
    match *text {
        [byte @ ..0x80, ..] => usize::from(SYMBOLS.contains(byte)),
        [0xc2, 0xa0, ..] => 2,
        [0xe3, 0x80, 0x80, ..] | [0xef, 0xbb, 0xbf, ..] => 3,
        _ => 0,
    }
}

/// Where the first word of `text` starts.
#[inline(always)]
pub(crate) fn first_word(text: &[u8]) -> Option<usize> {
    let mut start = 0;
    // Within a word, 0xa0 may end `♠`. Here it is the no-break space of Latin-1.
    while let len @ 1.. = separator_len(&text[start..]).max(usize::from(*text.get(start)? == 0xa0))
    {
        start += len;
    }
    (text[start] != b'#' || is_spreadsheet_error(&text[start..])).then_some(start)
}

/// These look like comments, but stand where data was.
#[cold]
fn is_spreadsheet_error(word: &[u8]) -> bool {
    ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"]
        .iter()
        .any(|error| word.starts_with(error.as_bytes()))
}

/// Whether a line is more than separators and a comment.
pub(crate) fn holds_data(line: &[u8]) -> bool {
    first_word(line).is_some()
}

/// Whether a line is a `#` comment and nothing else.
pub(crate) fn is_comment(line: &[u8]) -> bool {
    !holds_data(line) && line.contains(&b'#')
}

pub(crate) fn is_binary(line: &[u8]) -> bool {
    line.iter().any(|&byte| byte.is_ascii_control() && !matches!(byte, b'\t'..=b'\r'))
}

/// Where the words of a line are: the runs between separators, up to a `#` that starts a comment.
#[inline(always)]
pub(crate) fn words(line: &[u8]) -> impl Iterator<Item = Range<usize>> + Clone {
    let mut end = 0;
    std::iter::from_fn(
        #[inline(always)]
        move || {
            let start = end + first_word(&line[end..])?;
            end = (start..line.len())
                .find(|&at| separator_len(&line[at..]) > 0)
                .unwrap_or(line.len());
            Some(start..end)
        },
    )
}

/// Where a line's words are, from the first to the last.
pub(crate) fn all_words(line: &[u8]) -> Range<usize> {
    words(line).reduce(|first, last| first.start..last.end).unwrap_or(0..0)
}

/// Where `word`, which is in lower case, first stands in `text` in any letter case.
pub(crate) fn find_any_case(text: &[u8], word: &[u8]) -> Option<usize> {
    let &last = word.last()?;
    memchr::memchr2_iter(last, last.to_ascii_uppercase(), text)
        .filter_map(|end| (end + 1).checked_sub(word.len()))
        .find(|&start| starts_any_case(&text[start..], word))
}

pub(crate) fn starts_any_case(text: &[u8], word: &[u8]) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}
