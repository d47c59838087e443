//! What a file says about a board beside its hands.

use super::error::HandError;
use crate::bridge::{Seat, Vulnerability};

/// `None` if the text says that the seat is not known.
#[inline(always)]
pub(super) fn seat(text: &[u8]) -> Result<Option<Seat>, HandError> {
    match text.trim_ascii() {
        b"" | b"?" | b"-" => Ok(None),
        name => Seat::named(name).map(Some).ok_or(HandError::UnknownSeat),
    }
}

/// `None` if the text says that the vulnerability is not known.
#[inline(always)]
pub(super) fn vulnerability(text: &[u8]) -> Result<Option<Vulnerability>, HandError> {
    match text.trim_ascii() {
        b"None" => Ok(Some(Vulnerability::None)),
        b"" | b"?" => Ok(None),
        name => Vulnerability::named(name).map(Some).ok_or(HandError::UnknownVulnerability),
    }
}
