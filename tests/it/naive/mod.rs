//! The rules, written literally and sharing no code with the library.

pub mod bridge;
pub mod language;
pub mod mahjong;
pub mod records;
