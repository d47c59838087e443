//! Finds the notation of an input from its first lines.

use super::{
    case_builder::{CaseBuilder, Collector},
    error::HandError,
    format::InputFormat,
    hand,
    lin::{self, Lin},
    line::{BridgeSyntax, Entry},
    machine::{Bri, Dlm},
    pbn::Pbn,
    printout::Printout,
    sheet::BridgeColumns,
};
use crate::{
    SimdLevel,
    bridge::{Board, Hand},
    bulk::Batch,
    bulk::source::{
        AnyNotation, InputSyntax, TopLine,
        records::{RecordSyntax, Records},
        text,
    },
    simd::dispatch,
};

impl<B: CaseBuilder> BridgeSyntax<B> {
    fn records(
        &self,
        syntax: impl RecordSyntax<Item = Board, Error = HandError>,
    ) -> AnyNotation<B::Case> {
        Box::new(Records { syntax, collector: Collector(self.builder) })
    }
}

impl<B: CaseBuilder> InputSyntax for BridgeSyntax<B> {
    type Columns = BridgeColumns;

    const ARRAY_WIDTHS: &[usize] = &[52];
    const ARRAY_RANGE: &str = "a card is 1 or 0";

    fn read_numbers(
        &self,
        rows: &mut &[u8],
        _width: usize,
        batch: &mut Batch<'_, B::Case>,
    ) -> Result<(), HandError> {
        let builder = self.builder;
        dispatch!(batch.simd(), _simd => {
            batch.fill_from(rows, #[inline(always)] |flags| builder.loose_hand(Hand::from_flags(flags)?))
        })
    }

    fn notation_at(&self, text: &[u8]) -> Option<AnyNotation<B::Case>> {
        Some(match self.format {
            Some(InputFormat::Pbn) => self.records(Pbn::default()),
            Some(InputFormat::Lin) => self.records(Lin::default()),
            Some(InputFormat::Ben) => self.records(Printout { is_ben: true }),
            None if Pbn::looks_like_pbn(text) => self.records(Pbn::default()),
            None if Lin::starts(text) || is_web_page(text) => self.records(Lin::default()),
            None if Bri::starts(text) => self.records(Bri::default()),
            None if text.starts_with(Dlm::HEADING) => self.records(Dlm::NEW),
            _ => return None,
        })
    }

    fn top_line(&self, line: &[u8]) -> TopLine<B::Case> {
        let is_free = self.format.is_none();
        let error = match self.parse(SimdLevel::default(), line) {
            Entry::Hand(Ok(_)) => return TopLine::Case,
            _ if is_free && Printout::starts(line) => {
                return TopLine::Starts(self.records(Printout { is_ben: false }));
            }
            Entry::Board(Ok(_)) => return TopLine::Case,
            Entry::Hand(Err(error)) | Entry::Board(Err(error)) => error,
        };
        if Pbn::is_comment(line) {
            TopLine::Comment
        } else if is_free && lin::holds_link(line) {
            TopLine::Starts(self.records(Lin::default()))
        } else if hand::count_cards(line) >= 3 || is_made_of_cards(line) {
            TopLine::BadCase
        } else {
            TopLine::Title(error.boxed())
        }
    }
}

/// The deals of a web page are in its links, however far down the first one is.
fn is_web_page(text: &[u8]) -> bool {
    text::starts_any_case(text, b"<!doctype html") || text::starts_any_case(text, b"<html")
}

/// Whether a line has a hand's worth of letters and digits, of which all but two could be cards.
fn is_made_of_cards(line: &[u8]) -> bool {
    let symbols = || line.iter().map(u8::to_ascii_uppercase).filter(u8::is_ascii_alphanumeric);
    let strangers =
        symbols().filter(|symbol| !symbol.is_ascii_digit() && !b"AKQJTXSHDC".contains(symbol));
    let honours = symbols().filter(|symbol| b"AKQJX".contains(symbol));
    let is_four_suits = || hand::bare_suits(line).is_some_and(|cards| cards.is_ok());
    symbols().count() >= Hand::LEN - 1
        && (strangers.count() <= 2 && honours.count() >= 2 || is_four_suits())
        || hand::parse(line).is_err_and(|error| error.cause == HandError::ForeignRanks)
}
