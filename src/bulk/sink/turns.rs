//! Runs that prepare each chunk in parallel, and then finish it in order.

use std::{io, ops::ControlFlow, sync::Mutex};

use crate::bulk::{
    Cases, Error, Failure, Parents, Summary,
    engine::{ChunkInfo, Sink},
};

impl<C> Cases<'_, C> {
    /// Each thread makes a state with `new`, and `prepare`s the cases of a chunk in it. Then the
    /// threads take turns to `finish` their chunks. If `finish` breaks, the run stops successfully,
    /// even if later input is invalid.
    pub(crate) fn in_turns<T: Send>(
        self,
        new: impl Fn() -> T + Sync,
        prepare: impl Fn(&mut T, &[C]) -> Option<Failure> + Sync,
        finish: impl FnMut(&mut T) -> ControlFlow<()> + Send,
    ) -> Result<Summary, Error> {
        let finish = Mutex::new(finish);
        let new = || Turns {
            state: new(),
            prepare: &prepare,
            finish: &finish,
            failure: None,
            has_enough: false,
        };
        Ok(self.run(&mut io::sink(), new)?.1)
    }
}

struct Turns<'r, T, P, F> {
    state: T,
    prepare: &'r P,
    finish: &'r Mutex<F>,
    failure: Option<Failure>,
    has_enough: bool,
}

impl<C, T: Send, P, F> Sink<C> for Turns<'_, T, P, F>
where
    P: Fn(&mut T, &[C]) -> Option<Failure> + Sync,
    F: FnMut(&mut T) -> ControlFlow<()> + Send,
{
    fn accept(&mut self, cases: &[C], _: &Parents) {
        self.failure = (self.prepare)(&mut self.state, cases);
    }

    fn failure(&mut self) -> Option<Failure> {
        self.failure.take()
    }

    fn in_order(&mut self, _: &ChunkInfo<'_>) {
        self.has_enough =
            self.finish.lock().expect("turns don't overlap")(&mut self.state).is_break();
    }

    fn has_enough(&self) -> bool {
        self.has_enough
    }
}
