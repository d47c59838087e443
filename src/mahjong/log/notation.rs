//! Logs as inputs of the pipeline. A chunk ends where a game does.

use std::{ops::Range, path::Path};

use super::{LogError, Round, mjai, mjlog, recorder::Recorder};
use crate::bulk::{
    Batch, Cases, Cause, Input, Spanned,
    source::{
        self, AnyNotation, ChunkOutput, InputSyntax, Notation, TopLine,
        columns::{CaseField, Columns, Header, SheetRow},
        lines::LineSyntax,
        text,
    },
};

/// The rounds of the games in `inputs`, as one sequence. Each input is Tenhou's mjlog or mjai events,
/// and may hold several games. A round with an event that can't happen is an invalid case.
///
/// ```
/// use handmill::{bulk::Input, mahjong};
///
/// let rounds = mahjong::read_rounds([Input::path("data/logs")]);
/// let (wins, _) = rounds.outcomes(&mahjong::LoggedValues)?;
/// assert!(wins.iter().all(|(_, (_, value))| value.points >= 1000));
/// # Ok::<(), handmill::bulk::Error>(())
/// ```
pub fn read_rounds<'a>(inputs: impl IntoIterator<Item = Input<'a>>) -> Cases<'a, Round> {
    source::read(inputs, Logs)
}

type ReadResult = Result<(), Spanned<Cause>>;

#[derive(Clone, Copy)]
pub(super) enum LogFormat {
    Mjlog,
    Mjai,
}

impl LogFormat {
    /// Recognises the format from the first bytes of a log.
    pub(super) fn detect(start: &[u8]) -> Option<Self> {
        let start = start.strip_prefix(text::BYTE_ORDER_MARK).unwrap_or(start).trim_ascii_start();
        match start.strip_prefix(b"[").map_or(start, <[u8]>::trim_ascii_start) {
            [b'<', b'm' | b'?', ..] | [b'<', b'!', b'-', ..] => Some(Self::Mjlog),
            [b'{', ..] => Some(Self::Mjai),
            _ => None,
        }
    }

    /// Reads the games at `span` of a chunk.
    fn read_games(
        self,
        text: &[u8],
        span: Range<usize>,
        name: &str,
        out: &mut ChunkOutput<'_, '_, Round>,
    ) -> ReadResult {
        let (text, mut result) = (&text[span.clone()], Ok(()));
        let on_round = &mut |round: Result<_, Spanned<LogError>>| {
            result = round
                .map(|round| out.batch.push(round))
                .or_else(|error| out.reject(|| error.shifted(span.start).boxed()));
            result.is_ok()
        };
        let mut recorder = Recorder::new(name, on_round);
        match self {
            Self::Mjlog => mjlog::read(text, &mut recorder),
            Self::Mjai => mjai::read(text, &mut recorder),
        }
        let end = text.trim_ascii_end().len();
        recorder.end_game(end..end);
        result
    }
}

impl Notation for LogFormat {
    type Case = Round;

    fn last_boundary(&mut self, text: &[u8]) -> usize {
        let end = match self {
            Self::Mjlog => mjlog::last_game_end(text),
            Self::Mjai => mjai::last_game_end(text),
        };
        end.unwrap_or(0)
    }

    fn read(&mut self, text: &[u8], out: &mut ChunkOutput<'_, '_, Round>) -> ReadResult {
        let name = Path::new(out.input).file_name().unwrap_or_default().to_string_lossy();
        self.read_games(text, 0..text.len(), &name, out)
    }
}

/// Strings in memory, each of which is a whole log. A game's name is the number of its string.
#[derive(Clone)]
struct LogStrings {
    lines_before: u64,
}

impl Notation for LogStrings {
    type Case = Round;

    fn last_boundary(&mut self, text: &[u8]) -> usize {
        let lines = text::whole_lines(text);
        self.lines_before += text::count_lines(lines);
        lines.len()
    }

    fn read(&mut self, text: &[u8], out: &mut ChunkOutput<'_, '_, Round>) -> ReadResult {
        text::lines(text).zip(self.lines_before + 1..).try_for_each(|(line, number)| {
            match LogFormat::detect(&text[line.clone()]) {
                Some(format) => format.read_games(text, line, &number.to_string(), out),
                None => out.reject(|| not_a_log(&text[line.clone()]).shifted(line.start).boxed()),
            }
        })
    }
}

/// A file that is not a log. However long it is, it is one invalid case.
#[derive(Clone)]
struct NonLogFile {
    is_at_start: bool,
}

impl Notation for NonLogFile {
    type Case = Round;

    fn last_boundary(&mut self, text: &[u8]) -> usize {
        self.is_at_start = false;
        text.len()
    }

    fn read(&mut self, text: &[u8], out: &mut ChunkOutput<'_, '_, Round>) -> ReadResult {
        let first_line = || not_a_log(&text[..text::line_end(text, 0)]).boxed();
        if self.is_at_start { out.reject(first_line) } else { Ok(()) }
    }
}

fn not_a_log(line: &[u8]) -> Spanned<LogError> {
    let is_tenhou_json = memchr::memmem::find(line, b"tenhou.net/6").is_some();
    Spanned::new(
        0..line.len(),
        if is_tenhou_json { LogError::TenhouJson } else { LogError::NotALog },
    )
}

/// Picks the notation of an input: mjlog, mjai, or neither.
#[derive(Clone)]
struct Logs;

impl LineSyntax for Logs {
    type Case = Round;
    type Error = LogError;

    fn read_line(&self, line: &[u8], _: &mut Batch<'_, Round>) -> Result<(), Spanned<LogError>> {
        Err(not_a_log(line))
    }
}

impl InputSyntax for Logs {
    type Columns = NoColumns;
    const DETECTS_TRUNCATION: bool = true;

    fn notation_at(&self, text: &[u8]) -> Option<AnyNotation<Round>> {
        Some(Box::new(LogFormat::detect(text)?))
    }

    fn top_line(&self, _: &[u8]) -> TopLine<Round> {
        TopLine::Starts(Box::new(NonLogFile { is_at_start: true }))
    }

    fn notation_of_strings(&self) -> Option<AnyNotation<Round>> {
        Some(Box::new(LogStrings { lines_before: 0 }))
    }
}

/// No sheet holds logs.
enum NoColumns {}

impl Columns<Logs> for NoColumns {
    type Group = ();
    const CASE: &str = "log";
    const KNOWN: &str = "none, as logs are files or strings";

    fn find(_: &Header) -> Option<Self> {
        None
    }

    fn knows(_: &str) -> bool {
        false
    }

    fn is_id(_: &[u8]) -> bool {
        false
    }

    fn field(&self, _: &SheetRow<'_>) -> &CaseField {
        match *self {}
    }
}
