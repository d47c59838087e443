//! What stands above an input's first case: a byte-order mark, comments, titles, and a count line
//! or a header. Reading it finds the input's notation.

use super::{
    AnyNotation, CASE_LIMIT, InputError, InputSyntax, TopLine,
    columns::{Columns, is_header_of},
    error::Position,
    lines::Lines,
    sheet::{self, Sheet},
    table::TableLayout,
    text::{self, BYTE_ORDER_MARK},
};
use crate::bulk::Diagnostic;

/// What the input has contained so far. It only moves to later variants.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Contents {
    #[default]
    Nothing,
    Comments,
    Text,
    /// The rows of a table, which has no preamble.
    Rows,
}

/// The part of the preamble that one chunk holds.
#[derive(Default)]
pub(super) struct PreamblePart {
    pub len: usize,
    pub lines: u64,
    /// Each title's line number and text.
    pub titles: Vec<(u64, String)>,
}

/// How much of the remaining text is part of the preamble.
enum Taken {
    Nothing,
    Line,
    Header,
}

#[derive(Clone)]
pub(super) struct Preamble<G: InputSyntax> {
    game: G,
    /// Once this is known, the preamble is over.
    pub notation: Option<AnyNotation<G::Case>>,
    pub count: Option<u64>,
    pub contents: Contents,
    lines: u64,
    /// The titles and the count line, each with the number of lines before it.
    above: Vec<(u64, Vec<u8>)>,
}

impl<G: InputSyntax> Preamble<G> {
    /// Room for a title, a subtitle and a header. More text than that is some other file.
    const MAX_TITLES: usize = 3;

    pub(super) fn new(game: G) -> Self {
        let contents = Contents::Nothing;
        Self { game, notation: None, count: None, contents, lines: 0, above: Vec::new() }
    }

    /// Goes straight to the rows of a table.
    pub(super) fn skip(&mut self, table: TableLayout) -> Result<(), InputError> {
        self.contents = Contents::Rows;
        self.notation = Some(match table {
            TableLayout::SingleColumn => self.game.notation_of_strings().unwrap_or_else(|| {
                Box::new(Lines { syntax: self.game.clone(), column: Some(G::Columns::CASE) })
            }),
            TableLayout::Sheet { kept, names } => {
                Box::new(Sheet::of_table(&self.game, kept.len(), names)?)
            }
        });
        Ok(())
    }

    /// Continues reading the preamble in `window`, up to the first case.
    pub(super) fn read(
        &mut self,
        input: &str,
        window: &[u8],
        at_end: bool,
    ) -> Result<PreamblePart, Diagnostic> {
        let whole = if at_end { window } else { text::whole_lines(window) };
        let mut part = PreamblePart::default();
        while self.notation.is_none() {
            let start = &window[part.len..];
            if start.starts_with(BYTE_ORDER_MARK) {
                part.len += BYTE_ORDER_MARK.len();
                continue;
            }
            // A blank line is passed over first, so that it makes no difference where chunks end.
            let first = start.iter().find(|byte| !b" \t\x0c".contains(byte));
            let is_partial_mark = !at_end && BYTE_ORDER_MARK.starts_with(start);
            if first.is_some_and(|&byte| !text::is_line_end(byte)) && !is_partial_mark {
                self.notation = self.game.notation_at(start);
            }
            let rest = whole.get(part.len..).unwrap_or_default();
            let may_go_on = self.notation.is_none() && !rest.is_empty();
            let Some(header_end) = sheet::header_end(rest, at_end).filter(|_| may_go_on) else {
                break;
            };
            let here = Position::new(input, self.lines);
            let (header, line) = (&rest[..header_end], &rest[..text::line_end(rest, 0)]);
            let taken = match self.read_line(here, line, header, &mut part.titles)? {
                Taken::Nothing => break,
                Taken::Line => text::next_line(rest, 0),
                Taken::Header => text::next_line(rest, header_end),
            };
            let lines = text::count_lines(&rest[..taken]).max(1);
            self.lines += lines;
            part.lines += lines;
            part.len += taken;
        }
        match self.notation {
            Some(_) => self.contents = self.contents.max(Contents::Text),
            None if at_end => self.no_case_error(input).map_or(Ok(()), Err)?,
            None => {}
        }
        Ok(part)
    }

    /// `header` is the line together with those that a quoted cell continues on.
    fn read_line(
        &mut self,
        here: Position<'_>,
        line: &[u8],
        header: &[u8],
        titles: &mut Vec<(u64, String)>,
    ) -> Result<Taken, Diagnostic> {
        if line.len() > CASE_LIMIT {
            return Err(here.diagnose_line(line, InputError::TooLong));
        }
        let kind = match self.count {
            _ if text::is_comment(line) => TopLine::Comment,
            _ if !text::holds_data(line) || line.trim_ascii().is_empty() => return Ok(Taken::Line),
            // What follows a count line is a case, however bad.
            Some(_) => TopLine::Case,
            None => self.game.top_line(line),
        };
        let is_valid = matches!(kind, TopLine::Case);
        if self.count.is_none() && !is_valid {
            let sheet = Sheet::under_header(&self.game, header);
            if let Some(sheet) = sheet.map_err(|cause| here.diagnose_line(line, cause))? {
                self.notation = Some(Box::new(sheet));
                return Ok(Taken::Header);
            }
        }
        let may_have_id = matches!(kind, TopLine::BadCase | TopLine::Title(_));
        let with_ids = may_have_id.then(|| Sheet::with_ids(&self.game, line)).flatten();
        self.notation = Some(match (kind, with_ids) {
            (TopLine::Starts(notation), _) => {
                self.notation = Some(notation);
                return Ok(Taken::Nothing);
            }
            (_, Some(sheet)) => Box::new(sheet),
            (TopLine::Case | TopLine::BadCase, _) => {
                Box::new(Lines { syntax: self.game.clone(), column: None })
            }
            (TopLine::Comment, _) => {
                self.contents = self.contents.max(Contents::Comments);
                return Ok(Taken::Line);
            }
            (TopLine::Count(count, _), _) => {
                (self.count, self.contents) = (Some(count), Contents::Text);
                self.above = vec![(self.lines, line.to_vec())];
                return Ok(Taken::Line);
            }
            (TopLine::Title(_), _) => return self.read_title(here, line, titles),
        });
        let title = self.above.last().filter(|_| self.count.is_none());
        let error = title.and_then(|title| Self::unknown_header(here.input, title, line, is_valid));
        error.map_or(Ok(Taken::Nothing), Err)
    }

    fn read_title(
        &mut self,
        here: Position<'_>,
        line: &[u8],
        titles: &mut Vec<(u64, String)>,
    ) -> Result<Taken, Diagnostic> {
        if text::is_binary(line) {
            return Err(here.diagnose_line(line, InputError::Binary));
        }
        self.contents = Contents::Text;
        self.above.push((self.lines, line.to_vec()));
        titles.push((self.lines + 1, String::from_utf8_lossy(line).into_owned()));
        let error = self.no_case_error(here.input).filter(|_| self.above.len() > Self::MAX_TITLES);
        error.map_or(Ok(Taken::Line), Err)
    }

    /// The error for a title that is really the header of the `row` below it.
    fn unknown_header(
        input: &str,
        (lines_before, title): &(u64, Vec<u8>),
        row: &[u8],
        is_valid: bool,
    ) -> Option<Diagnostic> {
        let position = Position::new(input, *lines_before);
        is_header_of(title, row, is_valid)
            .then(|| position.diagnose_line(title, InputError::UnknownColumns(G::Columns::KNOWN)))
    }

    /// The error for titles or a count line with no case below them.
    fn no_case_error(&self, input: &str) -> Option<Diagnostic> {
        let mut pairs = self.above.array_windows();
        let unknown_header =
            pairs.find_map(|[title, (_, row)]| Self::unknown_header(input, title, row, false));
        let (lines_before, first) = self.above.first()?;
        let (TopLine::Title(error) | TopLine::Count(_, Some(error))) = self.game.top_line(first)
        else {
            return None;
        };
        let position = Position::new(input, *lines_before);
        let lines: Vec<_> =
            self.above.iter().map(|(_, line)| String::from_utf8_lossy(line)).collect();
        let diagnostic = unknown_header.unwrap_or_else(|| position.diagnose(first, error));
        Some(Diagnostic { context: lines.join("\n"), ..diagnostic })
    }
}
