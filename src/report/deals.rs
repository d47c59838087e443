use serde::{Deserialize, Serialize};
use serde_with::{DisplayFromStr, serde_as};

use super::MergeError;

/// What the deals of a sample say about its fairness, apart from the counts of their hands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct DealChecks {
    /// `None` if there are no deals, or if part of the report is from before these were kept.
    #[serde(rename = "deals", skip_serializing_if = "Option::is_none")]
    pub counts: Option<DealCounts>,
    /// The first two locations of a deal that came again as another board.
    #[serde(rename = "repeated_deal", skip_serializing_if = "Option::is_none")]
    pub repeated: Option<[String; 2]>,
    /// The options of the runs that dealt some of them to a condition.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dealt_to_order: Vec<String>,
    /// Whether they were not checked for repeats, which would make a test raise false alarms.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub may_repeat: bool,
}

#[serde_as]
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct DealCounts {
    #[serde_as(as = "DisplayFromStr")]
    pub read: u64,
    #[serde_as(as = "DisplayFromStr")]
    pub distinct: u64,
    pub is_estimate: bool,
    /// The deals that the verdict is about.
    #[serde_as(as = "DisplayFromStr")]
    pub tested: u64,
    /// The deals that were dealt to a condition.
    #[serde_as(as = "DisplayFromStr")]
    pub to_order: u64,
}

impl DealChecks {
    /// The most entries of [`dealt_to_order`](Self::dealt_to_order). More would tell a reader
    /// nothing.
    pub(crate) const MAX_OPTIONS: usize = 4;

    /// Merges the checks of two reports. Each comes with whether its report has any deals.
    pub(super) fn join(both: [(&Self, bool); 2]) -> Result<Self, MergeError> {
        let [(ours, _), (theirs, _)] = both;
        let add = |ours: u64, theirs: u64| ours.checked_add(theirs).ok_or(MergeError::Overflow);
        let counts = match (ours.counts, theirs.counts) {
            _ if both.iter().any(|(deals, has_deals)| *has_deals && deals.counts.is_none()) => None,
            (Some(ours), Some(theirs)) => Some(DealCounts {
                read: add(ours.read, theirs.read)?,
                distinct: add(ours.distinct, theirs.distinct)?,
                is_estimate: ours.is_estimate || theirs.is_estimate,
                tested: add(ours.tested, theirs.tested)?,
                to_order: add(ours.to_order, theirs.to_order)?,
            }),
            (ours, theirs) => ours.or(theirs),
        };
        let new =
            theirs.dealt_to_order.iter().filter(|options| !ours.dealt_to_order.contains(options));
        Ok(Self {
            counts,
            may_repeat: ours.may_repeat || theirs.may_repeat,
            repeated: ours.repeated.clone().or_else(|| theirs.repeated.clone()),
            dealt_to_order: ours
                .dealt_to_order
                .iter()
                .chain(new)
                .take(Self::MAX_OPTIONS)
                .cloned()
                .collect(),
        })
    }
}
