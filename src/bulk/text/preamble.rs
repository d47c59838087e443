use super::{
    CASE_LIMIT, InputError,
    lines::{self, BYTE_ORDER_MARK, Place},
    notation::{Notation, TopLine},
};
use crate::bulk::Diagnostic;

/// Reads what stands above an input's first case: a byte-order mark, titles and a count line.
#[derive(Default)]
pub(super) struct Preamble {
    pub count: Option<u64>,
    pub is_over: bool,
    lines: u64,
    titles: usize,
    /// What to report if these lines turn out to head nothing.
    if_no_case: Option<Diagnostic>,
}

/// The part of the preamble that one chunk holds.
#[derive(Default)]
pub(super) struct Heading {
    pub len: usize,
    pub lines: u64,
    /// Each title's line number and text.
    pub titles: Vec<(u64, String)>,
}

impl Preamble {
    /// Room for a title, a subtitle and a header. More text than that is some other file.
    const MOST_TITLES: usize = 3;

    /// Reads on in `window`, up to the first case.
    pub(super) fn read(
        &mut self,
        notation: &mut impl Notation,
        window: &[u8],
        at_end: bool,
    ) -> Result<Heading, Diagnostic> {
        let text = if at_end { window } else { lines::whole(window) };
        let mut heading = Heading::default();
        if self.lines == 0 && !self.is_over && window.starts_with(BYTE_ORDER_MARK) {
            heading.len = BYTE_ORDER_MARK.len();
        }
        while !self.is_over {
            let mut rest = text.get(heading.len..).unwrap_or_default();
            let start = &window[heading.len..];
            // A blank line is passed over first, so that it makes no difference where chunks end.
            let is_blank = start
                .iter()
                .find(|byte| !b" \t\x0c".contains(byte))
                .is_none_or(|byte| b"\r\n".contains(byte));
            self.is_over = !is_blank && notation.claims(start);
            if self.is_over || rest.is_empty() {
                break;
            }
            let place = Place { number: self.lines + 1, line: lines::take(&mut rest) };
            self.read_line(notation, place, &mut heading)?;
            if !self.is_over {
                self.lines += 1;
                heading.lines += 1;
                heading.len = text.len() - rest.len();
            }
        }
        if at_end && !self.is_over {
            self.if_no_case.take().map_or(Ok(()), Err)?;
        }
        Ok(heading)
    }

    fn read_line(
        &mut self,
        notation: &mut impl Notation,
        place: Place<'_>,
        heading: &mut Heading,
    ) -> Result<(), Diagnostic> {
        if place.line.len() > CASE_LIMIT {
            return Err(place.diagnose_line(InputError::TooLong));
        }
        if !lines::holds_data(place.line) {
            self.is_over = notation.claims_comment(place.line);
            return Ok(());
        }
        // What follows a count line is a case, however bad.
        let kind = if self.count.is_some() { TopLine::Data } else { notation.top_line(place.line) };
        match kind {
            TopLine::Data => self.is_over = true,
            TopLine::Header => {}
            TopLine::Count(count, flaw) => {
                (self.count, self.if_no_case) = (Some(count), flaw.map(|flaw| place.diagnose(flaw)))
            }
            TopLine::Title(_) if lines::is_binary(place.line) => {
                return Err(place.diagnose_line(InputError::Binary));
            }
            TopLine::Title(flaw) => {
                let text = String::from_utf8_lossy(place.line).into_owned();
                let first_title = match self.if_no_case.take() {
                    Some(first) => {
                        Diagnostic { context: format!("{}\n{text}", first.context), ..first }
                    }
                    None => place.diagnose(flaw),
                };
                self.titles += 1;
                if self.titles > Self::MOST_TITLES {
                    return Err(first_title);
                }
                self.if_no_case = Some(first_title);
                heading.titles.push((place.number, text));
            }
        }
        Ok(())
    }
}
