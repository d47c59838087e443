//! Cases that come from inputs: text in files, pipes and memory, tables, and arrays of numbers.
//!
//! The [`preamble`] of an input finds its [`Notation`], which then cuts it into chunks and reads
//! them. There are three kinds: [`lines`], a [`sheet`] with a header, and [`records`] that span
//! lines. Each stretch of text is a case, something that its notation may skip, or an error.

mod array;
mod chunk;
mod cutter;
mod decode;
mod error;
mod input;
pub(crate) mod lines;
mod memory;
mod notation;
mod preamble;
pub(crate) mod records;
mod sequence;
pub(crate) mod sheet;
mod stream;
mod table;
pub(crate) mod text;
mod wanted;

pub use array::Array;
pub use error::{CASE_LIMIT, InputError};
pub use input::Input;
pub(crate) use notation::{AnyNotation, Notation, Reading};
pub(crate) use preamble::{Game, TopLine};
pub(crate) use sequence::read;
