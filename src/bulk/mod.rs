//! Bytes in, ordered bytes out: the pipeline that every command shares. It knows no game.
//!
//! A game turns [`Input`]s into [`Cases`]. Those are cut into chunks and read on the current
//! [`rayon`] pool, and then become rows, in the order of the input, or are folded into a total.
//! Results never depend on the threads, the vector level or the kind of input.

mod batch;
mod cases;
mod engine;
mod error;
mod format;
mod group;
mod ledger;
mod row_buffer;
mod rows;
mod slice;
mod text;
mod turnstile;

pub(crate) use batch::Batch;
pub use cases::{Cases, Extent, Origin, Summary};
pub(crate) use engine::{Chunk, Source};
pub(crate) use error::Flaw;
pub use error::{Diagnostic, Error, Note, ParseError};
pub use format::RowFormat;
pub(crate) use format::Value;
pub(crate) use group::{Group, GroupName};
pub(crate) use row_buffer::{Cursor, RowBuffer, SPELLING_ROOM, Snippet};
pub(crate) use rows::Rows;
#[cfg(test)]
pub(crate) use text::testing;
pub(crate) use text::{ByLine, LineNotation, Notation, Reading, TopLine, lines, read};
pub use text::{CASE_LIMIT, Input, InputError};
