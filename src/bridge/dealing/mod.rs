//! Deals to a condition, exactly uniformly. Deals without a condition come from [`uniform`].
//!
//! A *proposal* is a set of deals that holds all those that qualify, and that can be dealt from
//! directly. A try is a uniform deal of it, which is kept if it meets the whole condition. So the
//! deals that are kept are uniform too, and a smaller proposal only makes them come sooner.
//!
//! A proposal fixes which *patterns* some seats may have together: how many cards each takes of each
//! suit, or of each rank from ace to jack. With suits, one seat's whole hand may also be drawn from
//! a diagram. The cheapest proposal is chosen by exact counts, so it depends on the condition alone.

mod diagram;
mod patterns;
mod plan;
mod proposal;
mod sampler;
pub(super) mod uniform;

pub(super) use diagram::Diagrams;
pub(super) use sampler::{SampleError, Sampler};
