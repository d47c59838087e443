//! Restricts a system to some hands.

use std::collections::BTreeMap;

use super::System;
use crate::{
    bridge::{
        Bid, Position, Seat, SystemError, Vulnerability,
        expr::{self, RawError},
        formula::Id,
        situation::Assumed,
    },
    report::Subject,
};

impl System {
    /// Filters the system: rows, reports and [selections](Self::selection) leave out the hands that
    /// don't meet `condition`. It replaces any earlier condition. [`open`](Self::open),
    /// [`check`](Self::check) and [`diff`](Self::diff) still look at every hand.
    ///
    /// ```
    /// use handmill::bridge::{self, System};
    ///
    /// let yarboroughs = System::contest().only_where("hcp == 0 and top(5, spades) + \
    ///     top(5, hearts) + top(5, diamonds) + top(5, clubs) == 0")?;
    /// assert_eq!(bridge::odds(&yarboroughs).cases(), 347_373_600);
    /// # Ok::<(), bridge::SystemError>(())
    /// ```
    ///
    /// # Errors
    /// At the first mistake in `condition`, or if it can divide by zero.
    pub fn only_where(mut self, condition: &str) -> Result<Self, SystemError> {
        self.filter.when = self
            .hand_condition(condition)
            .map_err(|mistake| mistake.render("condition", condition))?;
        self.filter.source = Some(expr::one_line(condition));
        Ok(self.refiltered())
    }

    fn hand_condition(&mut self, source: &str) -> Result<Id, RawError> {
        let expr = self.parse(source, 0)?;
        let value = self.lowering.condition(&expr)?;
        if let Some(span) = value.seated {
            return Err(RawError::new(span, "this is about single hands, and can't name a seat"));
        }
        self.check_spot_cards(value.id)
            .map_err(|message| RawError::new(expr.span.clone(), message))?;
        let marker = self.lowering.formula.number(value.divides_by_zero);
        self.find_division_by_zero(marker).map_or(Ok(value.id), |(_, message)| {
            Err(RawError::division_by_zero(expr.span, message))
        })
    }

    /// Like [`only_where`](Self::only_where), for the hands that open `bid`.
    pub fn only_opening(mut self, bid: Bid) -> Self {
        self.filter.opens = Some(bid);
        self.refiltered()
    }

    fn refiltered(mut self) -> Self {
        let opens =
            self.filter.opens.map_or(Id::ALWAYS, |bid| self.lowering.opens(Seat::North, bid));
        self.filter.admits = self.lowering.formula.all([self.filter.when, opens]);
        self.bidders.take();
        self
    }

    /// Sets the position and vulnerability of hands whose board doesn't give them. A hand without a
    /// seat counts as North's.
    ///
    /// ```
    /// use handmill::bridge::{Position, Shipped, Vulnerability};
    ///
    /// let (sayc, hand) = (Shipped::named("sayc").unwrap().system(), "AQJ84.K72.J83.95".parse()?);
    /// assert_eq!(sayc.bid(hand).to_string(), "Pass");
    /// let third_seat = sayc.assuming(Position::Third, Vulnerability::None);
    /// assert_eq!(third_seat.bid(hand).to_string(), "1 Spades");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn assuming(self, position: Position, vulnerability: Vulnerability) -> Self {
        Self { assumed: Assumed { position, vulnerability }, ..self }
    }

    /// Whether some hands may be left out.
    pub fn is_filtered(&self) -> bool {
        self.filter.source.is_some() || self.filter.opens.is_some()
    }

    /// The options of `gen` that deal the hands which this system does not leave out.
    pub(in crate::bridge) fn dealing_options(&self) -> BTreeMap<String, String> {
        let mut options = self.subject().options;
        options.extend(self.filter.opens.map(|_| ("system".to_owned(), self.name.clone())));
        options
    }

    pub(in crate::bridge) fn assumed_options(&self) -> BTreeMap<String, String> {
        let (Assumed { position, vulnerability }, mut options) = (self.assumed, BTreeMap::new());
        if position != Position::default() {
            options.insert("position".to_owned(), position.to_string());
        }
        if vulnerability != Vulnerability::default() {
            options.insert("vulnerable".to_owned(), vulnerability.to_string().to_lowercase());
        }
        options
    }

    /// What a report with this system is about.
    pub(in crate::bridge) fn subject(&self) -> Subject {
        let options = [
            ("where", self.filter.source.clone()),
            ("opens", self.filter.opens.map(|bid| bid.to_string())),
        ];
        let options =
            options.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?)));
        Subject {
            system: Some(self.id()),
            options: options.chain(self.assumed_options()).collect(),
            ..Subject::new("bridge", "hands")
        }
    }
}
