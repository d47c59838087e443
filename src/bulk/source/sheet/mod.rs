//! CSV and TSV files, which are read by their header.

mod cut;
mod keep;
#[cfg(test)]
pub(crate) mod testing;

use std::{borrow::Cow, sync::Arc};

use keep::Keeper;

use super::{
    ChunkOutput, InputError, InputSyntax, Notation, TopLine,
    columns::{Columns, Header, Role, SHORTEST_HAND, SheetRow, Splitter},
    error::or_binary,
    lines::FastPath,
    notation::check_len,
    text,
};
use crate::bulk::{Batch, Cause, Spanned};

/// A sheet below its header. It skips blank rows, comments and repeated headers.
pub(super) struct Sheet<G: InputSyntax> {
    game: G,
    layout: Arc<Layout<G::Columns>>,
}

struct Layout<K> {
    top: Top,
    header: Header,
    columns: K,
}

/// What stands above the rows.
#[derive(PartialEq)]
enum Top {
    Line(Vec<u8>),
    /// Nothing: each row has an id before its case.
    Ids,
    /// Nothing: the rows are those of a [table](super::table), and none may be skipped.
    Table,
}

enum RowKind<G: InputSyntax> {
    Skipped,
    Header(Sheet<G>),
    Data,
}

/// Where the header that may start `text` ends, as a quoted name can hold a line break. `None` if
/// that needs more text.
pub(super) fn header_end(text: &[u8], at_eof: bool) -> Option<usize> {
    const MAX_LEN: usize = 4 << 10;
    let first_line = text::line_end(text, 0);
    if !text[..first_line].contains(&b'"') {
        return Some(first_line);
    }
    let head = &text[..text.len().min(MAX_LEN)];
    let rows = b",;\t".map(|separator| {
        let mut splitter = Splitter::new(head, separator);
        let row = splitter.row(0);
        row.next.map(|_| row.span.end)
    });
    match rows {
        [Some(comma), Some(semicolon), Some(tab)] => Some(comma.max(semicolon).max(tab)),
        _ => (at_eof || head.len() == MAX_LEN).then_some(first_line),
    }
}

impl<G: InputSyntax> Clone for Sheet<G> {
    fn clone(&self) -> Self {
        Self { game: self.game.clone(), layout: Arc::clone(&self.layout) }
    }
}

impl<G: InputSyntax> Sheet<G> {
    fn new(game: &G, header: Header, top: Top) -> Option<Self> {
        let layout = Layout { columns: G::Columns::find(&header)?, header, top };
        Some(Self { game: game.clone(), layout: Arc::new(layout) })
    }

    /// The sheet for a table. Each line has `kept` cells, and then the columns in `names`.
    pub(super) fn of_table(game: &G, kept: usize, names: Vec<String>) -> Result<Self, InputError> {
        let header = Header::named([vec![String::new(); kept], names].concat());
        Self::new(game, header, Top::Table).ok_or(InputError::UnknownColumns(G::Columns::KNOWN))
    }

    /// The sheet below `line`, if that is a header.
    pub(super) fn under_header(game: &G, line: &[u8]) -> Result<Option<Self>, InputError> {
        let is_comment = text::is_comment(line) && !matches!(line, [b'#', b',' | b';' | b'\t', ..]);
        let header = Header::new(line.strip_prefix(b"#").filter(|_| is_comment).unwrap_or(line));
        let names = header.names().count();
        let known = header.names().filter(|name| G::Columns::knows(name)).count();
        // Titles and comments use these words too, but rarely no others.
        if is_comment && known < names.max(4) {
            return Ok(None);
        } else if header.separator == b' ' && known < names {
            // With more words than columns, it is unclear which word names which column.
            let is_header = known >= 4 && names == known + 1;
            return if is_header {
                Err(InputError::UnknownColumns(G::Columns::KNOWN))
            } else {
                Ok(None)
            };
        }
        match Self::new(game, header, Top::Line(line.to_vec())) {
            None if known > 1 => Err(InputError::UnknownColumns(G::Columns::KNOWN)),
            sheet => Ok(sheet),
        }
    }

    /// The sheet without a header that `line` starts, if that is an id and then a valid case.
    pub(super) fn with_ids(game: &G, line: &[u8]) -> Option<Self> {
        b",;\t ".iter().find_map(|&separator| {
            let sheet = Self::new(game, Header::with_ids(separator, G::Columns::CASE), Top::Ids)?;
            let mut splitter = Splitter::new(line, separator);
            let row = splitter.row(0);
            let case = sheet.case_text(&row);
            let fits = sheet.has_id(&row) && case.len() >= SHORTEST_HAND;
            (fits && matches!(game.top_line(&case), TopLine::Case)).then_some(sheet)
        })
    }

    /// Finds the columns to keep. An error points at the offset `at`.
    fn keeper(&self, names: &[String], at: usize) -> Result<Keeper, Spanned<Cause>> {
        if self.layout.top == Top::Table {
            return Ok(Keeper::Table(names.len()));
        }
        let columns = self.layout.header.positions(names);
        columns.map(Keeper::Sheet).map_err(|cause| Spanned::new(at..at, cause).boxed())
    }

    fn has_id(&self, row: &SheetRow<'_>) -> bool {
        let id = &row.text[row.cell(0)];
        let number = id.strip_suffix(b".").or(id.strip_suffix(b":")).or(id.strip_suffix(b")"));
        number.unwrap_or(id).iter().all(u8::is_ascii_digit)
            || self.layout.header.separator != b' ' && G::Columns::is_id(id)
    }

    fn case_text<'r>(&self, row: &SheetRow<'r>) -> Cow<'r, [u8]> {
        row.line(self.layout.columns.field(row))
    }

    #[inline(always)]
    fn kind(&self, row: &SheetRow<'_>) -> Result<RowKind<G>, InputError> {
        let line = row.bytes();
        let header = match &self.layout.top {
            Top::Line(header) => header,
            Top::Ids if !text::holds_data(line) => return Ok(RowKind::Skipped),
            Top::Ids | Top::Table => return Ok(RowKind::Data),
        };
        if line == header {
            return Ok(RowKind::Skipped);
        }
        if cut::may_be_header(line)
            && let Some(sheet) = Self::under_header(&self.game, line)?
        {
            return Ok(RowKind::Header(sheet));
        }
        // A row that starts with `#` is a comment unless it has a case in the right column.
        let has_case = || {
            let case = self.case_text(row);
            text::holds_data(&case) && !matches!(self.game.top_line(&case), TopLine::Title(_))
        };
        Ok(if text::holds_data(line) || has_case() { RowKind::Data } else { RowKind::Skipped })
    }

    /// Whether more than one of a row's lines would be a valid row by itself.
    #[cold]
    fn hides_rows(&self, row: &SheetRow<'_>) -> bool {
        let unquoted: Vec<u8> = row.bytes().iter().copied().filter(|&byte| byte != b'"').collect();
        let mut splitter = Splitter::new(&unquoted, self.layout.header.separator);
        let mut valid = text::lines(&unquoted).filter(|line| {
            let case = self.case_text(&splitter.row(line.start));
            matches!(self.game.top_line(&case), TopLine::Case)
        });
        valid.nth(1).is_some()
    }

    /// The fast path: gathers the fields of bare rows as lines, and hands those to the fast path
    /// for lines. Moves `start` past the rows that it reads, and returns their number.
    fn read_bare(
        &self,
        text: &[u8],
        start: &mut usize,
        splitter: &mut Splitter<'_>,
        fast_path: &mut FastPath,
        keeper: &Keeper,
        batch: &mut Batch<'_, G::Case>,
    ) -> u64 {
        let Layout { columns, header, top } = &*self.layout;
        let (mut lines, mut ends, mut rows) = (Vec::new(), Vec::new(), 0);
        for window in FastPath::windows() {
            lines.clear();
            ends.clear();
            let mut at = *start;
            while at < *start + window {
                let row = splitter.row(at);
                let field = columns.field(&row);
                let is_plain = !row.spans_lines && row.span.len() < window && row.span.start == at;
                let Some(next) = row.next.filter(|_| is_plain && columns.is_bare(&row)) else {
                    break;
                };
                if text[at] == b'#'
                    || row.is_empty(field)
                    || row.overflows(field, header.width())
                    || *top == Top::Ids && !self.has_id(&row)
                {
                    break;
                }
                row.append(field, &mut lines);
                lines.push(b'\n');
                ends.push(next);
                at = next;
            }
            let numbers = batch.numbers_used();
            let outcome = fast_path.read_tidied(&self.game, &lines, batch);
            let read = outcome.map_or_else(|read| read as usize, |()| ends.len());
            if keeper.is_active() {
                // The fast path takes rows of one kind, so each uses the same count of case
                // numbers.
                let each = (batch.numbers_used() - numbers).checked_div(read as u64).unwrap_or(0);
                for (row, &at) in (1..=read as u64).zip([&*start].into_iter().chain(&ends)) {
                    keeper.keep(&splitter.row(at), numbers + row * each, batch.kept_cells());
                }
            }
            *start = ends[..read].last().copied().unwrap_or(*start);
            rows += read as u64;
            if outcome.is_err() {
                break;
            }
        }
        rows
    }

    /// The general reader for a row of data.
    #[inline(always)]
    fn read_row(
        &self,
        row: &SheetRow<'_>,
        group: &mut <G::Columns as Columns<G>>::Group,
        out: &mut ChunkOutput<'_, '_, G::Case>,
    ) -> Result<(), Spanned<Cause>> {
        let Layout { columns, header, top } = &*self.layout;
        let in_row = |cause: InputError| Spanned::new(row.span.clone(), cause).boxed();
        let field = columns.field(row);
        let read = if *top == Top::Ids && !self.has_id(row) {
            let read = self.game.read_line(row.bytes(), out.batch);
            read.map_err(|error| error.shifted(row.span.start))
        } else if row.overflows(field, header.width()) {
            G::Columns::close(&self.game, group, out.batch);
            return out.reject(|| in_row(InputError::ExtraCells));
        } else {
            columns.read(&self.game, row, group, out.batch)
        };
        let Err(error) = read else { return Ok(()) };
        // A different header can't be skipped: the rows below it would be read with the wrong
        // columns.
        if !row.is_empty(field)
            && *top != Top::Table
            && matches!(Self::under_header(&self.game, row.bytes()), Ok(Some(_)))
        {
            return Err(in_row(InputError::OtherHeader));
        }
        out.reject(|| match row.is_empty(field) && *top != Top::Ids {
            true if *top == Top::Table => {
                let start = row.span.start;
                Spanned::new(start..start, InputError::EmptyCell(G::Columns::CASE)).boxed()
            }
            true => or_binary(row.text, in_row(InputError::EmptyCell(G::Columns::CASE))),
            false => or_binary(row.text, error),
        })
    }
}

impl<G: InputSyntax> Notation for Sheet<G> {
    type Case = G::Case;

    fn last_boundary(&mut self, text: &[u8]) -> usize {
        self.last_row_boundary(text::whole_lines(text))
    }

    fn has_columns(&self) -> bool {
        true
    }

    fn read(
        &mut self,
        text: &[u8],
        out: &mut ChunkOutput<'_, '_, G::Case>,
    ) -> Result<(), Spanned<Cause>> {
        let (mut splitter, mut fast_path) =
            (Splitter::new(text, self.layout.header.separator), FastPath::default());
        let (mut start, mut group) = (0, Default::default());
        let mut read_rows = || {
            let mut keeper = self.keeper(out.batch.columns_to_keep(), 0)?;
            while start < text.len() {
                let row = splitter.row(start);
                let in_row = |cause: InputError| Spanned::new(row.span.clone(), cause).boxed();
                check_len(row.span.clone())?;
                if row.spans_lines && self.hides_rows(&row) {
                    return Err(in_row(InputError::OpenQuote));
                }
                start = row.next.unwrap_or(text.len());
                match self.kind(&row).map_err(in_row)? {
                    RowKind::Skipped => {}
                    RowKind::Header(sheet) => {
                        G::Columns::close(&self.game, &mut group, out.batch);
                        keeper = sheet.keeper(out.batch.columns_to_keep(), row.span.start)?;
                        (splitter, *self) =
                            (Splitter::new(text, sheet.layout.header.separator), sheet);
                    }
                    RowKind::Data => {
                        let is_bare = self.layout.columns.is_bare(&row);
                        self.read_row(&row, &mut group, out)?;
                        if keeper.is_active() {
                            let numbers = out.batch.numbers_used() + G::Columns::numbers(&group);
                            keeper.keep(&row, numbers, out.batch.kept_cells());
                        }
                        // A bare row leaves no group open, so others can follow it in bulk.
                        if is_bare {
                            fast_path.attempt(|fast_path| {
                                self.read_bare(
                                    text,
                                    &mut start,
                                    &mut splitter,
                                    fast_path,
                                    &keeper,
                                    out.batch,
                                )
                            });
                        }
                    }
                }
            }
            Ok(())
        };
        let end = read_rows();
        G::Columns::close(&self.game, &mut group, out.batch);
        end
    }
}
