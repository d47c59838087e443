//! What follows `action`.

use super::{Parser, Result, words};
use crate::{
    Printable,
    bridge::{
        expr::RawError,
        formula::Bounds,
        script::action::{Action, Axis, Item, Layout, Value},
    },
};

impl Parser<'_> {
    /// A list of actions replaces any earlier one.
    pub(super) fn actions(&mut self) -> Result<()> {
        const MAX: usize = 1000;
        let mut actions = Vec::new();
        self.statements.values.clear();
        while words::ACTIONS.contains(&self.next.text) {
            if actions.len() == MAX {
                return Err(RawError::new(
                    self.next.span(),
                    format!("a script has at most {MAX} actions"),
                ));
            }
            actions.push(self.action()?);
            self.eat(",");
        }
        self.statements.has_printed |= actions.iter().any(Action::prints_deals);
        self.statements.actions = Some(actions);
        Ok(())
    }

    fn action(&mut self) -> Result<Action> {
        Ok(match self.advance().text {
            "printall" => Action::Print(Layout::All),
            "printew" => Action::Print(Layout::EastWest),
            "printpbn" => Action::Print(Layout::Pbn),
            "printcompact" => Action::Print(Layout::Compact(self.perhaps_value()?)),
            "printoneline" => Action::Print(Layout::OneLine(self.perhaps_value()?)),
            "printes" if self.next.text == "(" => {
                Action::Print(Layout::Items(self.brackets(Self::items)?))
            }
            "printes" => Action::Print(Layout::Items(self.items()?)),
            "print" => Action::Pages(self.brackets(Self::seats)?),
            "average" => Action::Average(self.label(), self.value()?),
            _ => Action::Frequency(self.label(), self.brackets(Self::axes)?),
        })
    }

    fn value(&mut self) -> Result<Value> {
        let number = self.expression()?.number();
        self.statements.values.push(number);
        Ok(self.statements.values.len() - 1)
    }

    /// An optional value, in brackets or on the same line. On a later line it would be the
    /// condition.
    fn perhaps_value(&mut self) -> Result<Option<Value>> {
        let (word, is_on_line) = (
            self.next.text,
            !self.source[self.taken..self.next.span().start].contains(['\n', '\r']),
        );
        let is_keyword = words::STATEMENTS.contains(&word) || words::ACTIONS.contains(&word);
        let is_value = (self.next.is_word() || self.next.is_number())
            && !is_keyword
            && self.peek().text != "=";
        (word == "(" || is_on_line && is_value).then(|| self.value()).transpose()
    }

    /// A string, made safe to print on a terminal.
    fn label(&mut self) -> Option<String> {
        let text = self.next.string()?.replace("\r\n", "\n");
        let pieces = text.split_inclusive(|character: char| character.is_control());
        let text = pieces.map(|piece| match piece.char_indices().next_back() {
            Some((at, last)) if last.is_control() && !matches!(last, '\n' | '\t') => {
                format!("{}{}", &piece[..at], Printable(&piece[at..]))
            }
            _ => piece.to_owned(),
        });
        let text = text.collect();
        self.advance();
        Some(text)
    }

    fn items(&mut self) -> Result<Vec<Item>> {
        let mut items = Vec::new();
        loop {
            items.push(match self.label() {
                Some(text) => Item::Text(text),
                None if self.eat("\\n") => Item::Text("\n".to_owned()),
                None => Item::Value(self.value()?),
            });
            if words::ACTIONS.contains(&self.peek().text) || !self.eat(",") {
                return Ok(items);
            }
        }
    }

    fn seats(&mut self) -> Result<[bool; 4]> {
        let mut seats = [false; 4];
        while !seats.contains(&true) || self.eat(",") {
            seats[self.seat()? as usize] = true;
        }
        Ok(seats)
    }

    fn axes(&mut self) -> Result<Vec<Axis>> {
        const MAX_CELLS: usize = 1_000_000;
        let (start, mut axes) = (self.next.span().start, Vec::new());
        while axes.is_empty() || axes.len() == 1 && self.eat(",") {
            let value = self.value()?;
            let mut bound = || {
                self.expect(",")
                    .and_then(|()| self.number_in(Bounds::LIMIT.low, Bounds::LIMIT.high))
            };
            let range = Bounds::new(bound()?, bound()?);
            if range.low > range.high {
                return Err(RawError::new(self.span_since(start), "the lower bound comes first"));
            }
            axes.push(Axis { value, range });
        }
        let cells = axes.iter().fold(1, |cells: usize, axis| cells.saturating_mul(axis.classes()));
        self.cells = self.cells.saturating_add(cells);
        if self.cells > MAX_CELLS {
            return Err(RawError::new(
                self.span_since(start),
                "a script's frequencies have at most a million cells",
            ));
        }
        Ok(axes)
    }
}
