/// A notation that hands are read from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum InputFormat {
    /// `SA S2 HK ...` or `AS 2S KH ...`
    Cards,
    /// `A2.KJT92.3.KQ743`; four on a line are a deal
    Dotted,
    /// `SA2HKJT92D3CKQ743` or `♠A2 ♥KJ1092 ♦3 ♣KQ743`
    BySuit,
    /// Portable Bridge Notation
    Pbn,
    /// Bridge Base Online's files and handviewer links
    Lin,
    /// Four dotted hands on a line, West first, with or without their tricks
    Gib,
    /// Four dotted hands, and below them a line with the dealer, the vulnerability and the calls
    Ben,
}
