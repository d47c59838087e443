//! Conditions and numbers in the form that is run, counted and dealt to.
//!
//! A [`Formula`] is a graph of simple nodes in which equal parts are one node. A [`Program`] is the
//! part of it that some results need, in order. A program can be *narrowed* by what is known, such
//! as the suit lengths, or *widened* to what some of its terms imply. A [`Machine`] runs it on 64
//! hands or deals at once.

mod bounds;
mod build;
mod lanes;
mod machine;
mod node;

mod program;
mod term;
mod widen;

pub(super) use bounds::Bounds;
pub(super) use build::Formula;
pub(super) use lanes::{DealLanes, Holdings, LANES};
pub(super) use machine::Machine;
pub(super) use node::{Id, Node, Operator};
pub(super) use program::{DIVIDES_BY_ZERO, Program, QUALIFIES, QUANTITIES};
pub(super) use term::{Measure, Term};
