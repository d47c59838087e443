//! Bytes in, ordered bytes out: the pipeline that every command shares. It knows no game.
//!
//! A game turns [`Input`]s into [`Cases`]. Those are cut into chunks and read on the current
//! [`rayon`] pool, and then become rows, in the order of the input, or are folded into a total.
//! Results never depend on the threads, the vector level or the kind of input.

mod cases;
mod compression;
mod engine;
mod error;
mod fingerprint;
mod format;
mod origin;
mod progress;
mod row_buffer;
mod sink;
mod slice;
pub(crate) mod source;

pub use cases::Cases;
pub use compression::Compression;
pub(crate) use engine::{Batch, Chunk, Source, Wholes};
pub(crate) use error::{Cause, Spanned};
pub use error::{Diagnostic, Error, Note, ParseError};
pub(crate) use fingerprint::Fingerprint;
pub use format::RowFormat;
pub(crate) use format::Value;
pub use origin::Origin;
pub use progress::{Extent, Summary};
pub(crate) use row_buffer::{Cursor, RowBuffer, SPELLING_ROOM, Snippet};
pub(crate) use sink::{Counted, Rows, Tallied, Tally};
pub use source::{CASE_LIMIT, Input, InputError};
