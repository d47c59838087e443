use crate::bridge::{Deal, Hand, Seat, Strain};

pub(super) const TRICKS: u8 = Hand::LEN as u8;

/// One search.
#[derive(Clone, Copy)]
pub(super) struct Problem {
    pub deal: Deal,
    pub strain: Strain,
    pub goal: Goal,
}

/// What a search must determine. The four goals take time in about the ratio 1 : 3 : 7 : 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Goal {
    /// Whether this declarer takes at least this many tricks (1 to 13).
    AtLeast(Seat, u8),
    ExactTricks(Seat),
    EachDeclarer,
    EachLead(Seat),
}

/// What searches have found out about one deal in one strain.
#[derive(Clone, Copy)]
pub(super) struct Known {
    /// The least and the most tricks of each declarer.
    tricks: [(u8, u8); 4],
    /// A declarer, and the defence's tricks after each lead.
    leads: Option<(Seat, [u8; Hand::LEN])>,
}

impl Goal {
    /// The declarers that the goal covers.
    pub(super) fn declarers(self) -> impl Iterator<Item = Seat> {
        Seat::ALL.into_iter().filter(move |&seat| match self {
            Self::AtLeast(declarer, _) | Self::ExactTricks(declarer) | Self::EachLead(declarer) => {
                seat == declarer
            }
            Self::EachDeclarer => true,
        })
    }
}

impl Known {
    pub(super) const NOTHING: Self = Self { tricks: [(0, TRICKS); 4], leads: None };

    pub(super) fn min_tricks(&self, declarer: Seat) -> u8 {
        self.tricks[declarer as usize].0
    }

    pub(super) fn leads(&self, declarer: Seat) -> Option<[u8; Hand::LEN]> {
        self.leads.filter(|&(of, _)| of == declarer).map(|(_, tricks)| tricks)
    }

    pub(super) fn answers(&self, goal: Goal) -> bool {
        match goal {
            Goal::AtLeast(declarer, tricks) => {
                let (least, most) = self.tricks[declarer as usize];
                tricks <= least || most < tricks
            }
            Goal::ExactTricks(declarer) => {
                self.min_tricks(declarer) == self.tricks[declarer as usize].1
            }
            Goal::EachDeclarer => self.tricks.iter().all(|(least, most)| least == most),
            Goal::EachLead(declarer) => self.leads(declarer).is_some(),
        }
    }

    pub(super) fn add_tricks(&mut self, declarer: Seat, least: u8, most: u8) {
        let known = &mut self.tricks[declarer as usize];
        *known = (known.0.max(least), known.1.min(most));
    }

    pub(super) fn add_leads(&mut self, declarer: Seat, tricks: [u8; Hand::LEN]) {
        self.leads = Some((declarer, tricks));
    }
}
