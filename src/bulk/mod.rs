//! Bytes in, ordered bytes out: the pipeline that every command shares. It knows no game.
//!
//! A game turns [`Input`]s into [`Cases`]. Those are cut into chunks and read on the current
//! [`rayon`] pool, and then become rows, in the order of the input, or are folded into a total.
//! Results never depend on the threads, the vector level or the kind of input.

mod batch;
mod cases;
mod compression;
mod engine;
mod error;
mod fingerprint;
mod format;
mod ledger;
mod row_buffer;
mod rows;
mod slice;
pub(crate) mod source;
mod tally;
mod turnstile;
mod wholes;

pub(crate) use batch::Batch;
pub use cases::{Cases, Extent, Origin, Summary};
pub use compression::Compression;
pub(crate) use engine::{Chunk, Source};
pub(crate) use error::{Cause, Spanned};
pub use error::{Diagnostic, Error, Note, ParseError};
pub(crate) use fingerprint::Fingerprint;
pub use format::RowFormat;
pub(crate) use format::Value;
pub(crate) use row_buffer::{Cursor, RowBuffer, SPELLING_ROOM, Snippet};
pub(crate) use rows::Rows;
pub use source::{CASE_LIMIT, Input, InputError};
pub(crate) use tally::{Counted, Tallied, Tally};
pub(crate) use wholes::Wholes;
