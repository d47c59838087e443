use std::{
    ops::{Deref, DerefMut},
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
};

/// A chunk's index in the run.
pub(super) type Ticket = u64;

/// A lock that lets threads in by ticket, so that parallel work takes effect in order.
pub(super) struct Turnstile<T> {
    state: Mutex<State<T>>,
    moved: Condvar,
}

struct State<T> {
    /// Whose turn it is; `None` once closed.
    serving: Option<Ticket>,
    /// The number of waiting threads. Notifying costs a system call even if there are none.
    waiting: usize,
    value: T,
}

/// Access to the value. The next ticket waits until this one [passes](Self::pass).
pub(super) struct TurnGuard<'a, T> {
    state: MutexGuard<'a, State<T>>,
    moved: &'a Condvar,
}

impl<T> Turnstile<T> {
    pub(super) fn new(value: T) -> Self {
        Self {
            state: Mutex::new(State { serving: Some(0), waiting: 0, value }),
            moved: Condvar::new(),
        }
    }

    /// Waits until every earlier ticket has passed. Returns `None` if that will never happen.
    pub(super) fn wait_for_turn(&self, ticket: Ticket) -> Option<TurnGuard<'_, T>> {
        let not_yet = |state: &mut State<T>| state.serving.is_some_and(|serving| serving != ticket);
        let mut state = self.state.lock().ok()?;
        state.waiting += 1;
        state = self.moved.wait_while(state, not_yet).ok()?;
        state.waiting -= 1;
        state.serving.is_some().then_some(TurnGuard { state, moved: &self.moved })
    }

    pub(super) fn is_serving(&self, ticket: Ticket) -> bool {
        self.state.try_lock().is_ok_and(|state| state.serving == Some(ticket))
    }

    /// Makes every current and future wait return `None`.
    pub(super) fn close(&self) {
        self.state.lock().unwrap_or_else(PoisonError::into_inner).serving = None;
        self.moved.notify_all();
    }

    pub(super) fn into_inner(self) -> T {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).value
    }
}

impl<T> TurnGuard<'_, T> {
    pub(super) fn pass(mut self) {
        self.state.serving = self.state.serving.map(|ticket| ticket + 1);
        let is_awaited = self.state.waiting > 0;
        drop(self.state);
        if is_awaited {
            self.moved.notify_all();
        }
    }
}

impl<T> Deref for TurnGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.state.value
    }
}

impl<T> DerefMut for TurnGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.state.value
    }
}
