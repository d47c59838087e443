//! The language of conditions: from text to a tree, and from the tree to a formula.

mod error;
mod lexer;
mod lower;
mod parser;
mod rule;
mod tree;

pub(super) use error::RawError;
pub use error::SystemError;
pub(super) use lexer::{normalised, one_line};
pub(super) use lower::{Lowering, Value};
pub(super) use parser::{check_name, parse, parse_call};
pub(super) use rule::{Call, Definition, Rule};
pub(super) use tree::{Expr, Kind};
