//! Cases that come from inputs: text in files, pipes and memory, tables, and arrays of numbers.
//!
//! The [`preamble`] of an input finds its [`Notation`], which then cuts it into chunks and reads
//! them. A game may implement that trait, or use one of three ready-made kinds: [`lines`], a
//! [`sheet`] with a header, and [`records`] that span lines. Each stretch of text is a case,
//! something that its notation may skip, or an error.

mod array;
#[cfg(feature = "parquet")]
mod arrow;
mod chunk;
pub(crate) mod columns;
mod cutter;
mod decode;
mod error;
mod folder;
mod input;
mod input_syntax;
pub(crate) mod lines;
mod memory;
mod notation;
mod open;
mod preamble;
mod projection;
mod queue;
pub(crate) mod records;
mod sequence;
pub(crate) mod sheet;
mod stream;
mod table;
pub(crate) mod text;
mod text_stream;

pub use array::Array;
pub use error::{CASE_LIMIT, InputError};
pub use input::Input;
pub(crate) use input_syntax::{InputSyntax, TopLine, columns_read};
pub(crate) use notation::{AnyNotation, ChunkOutput, Notation};
pub(crate) use projection::ColumnSelector;
pub(crate) use sequence::read;
