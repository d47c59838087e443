//! Cases that come from text: files, pipes and memory.
//!
//! The [`preamble`] of an input finds its [`Notation`], which then cuts it into chunks and reads
//! them. There are three kinds: [`lines`], a [`sheet`] with a header, and [`records`] that span
//! lines. Each stretch of text is a case, something that its notation may skip, or an error.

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
pub(crate) mod text;

pub use error::{CASE_LIMIT, InputError};
pub use input::Input;
pub(crate) use notation::{AnyNotation, Notation, Reading};
pub(crate) use preamble::{Game, TopLine};
pub(crate) use sequence::read;
