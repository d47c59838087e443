use std::{
    ops::{Deref, DerefMut},
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
};

/// A chunk's place in the input, from 0.
pub(super) type Ticket = u64;

/// A lock that lets threads in by ticket, so that parallel work takes effect in order.
pub(super) struct Turnstile<T> {
    state: Mutex<State<T>>,
    moved: Condvar,
}

struct State<T> {
    /// Whose turn it is; `None` once closed.
    serving: Option<Ticket>,
    /// Waking threads costs a system call, even if there are none.
    waiting: usize,
    value: T,
}

/// Access to the value. The next ticket waits until this one [passes](Self::pass).
pub(super) struct Turn<'a, T> {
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

    /// Waits until every earlier ticket has passed. Gives `None` if that will never happen.
    pub(super) fn enter(&self, ticket: Ticket) -> Option<Turn<'_, T>> {
        let not_yet = |state: &mut State<T>| state.serving.is_some_and(|serving| serving != ticket);
        let mut state = self.state.lock().ok()?;
        state.waiting += 1;
        state = self.moved.wait_while(state, not_yet).ok()?;
        state.waiting -= 1;
        state.serving.is_some().then_some(Turn { state, moved: &self.moved })
    }

    pub(super) fn is_serving(&self, ticket: Ticket) -> bool {
        self.state.try_lock().is_ok_and(|state| state.serving == Some(ticket))
    }

    /// Turns away everyone who waits now or comes later.
    pub(super) fn close(&self) {
        self.state.lock().unwrap_or_else(PoisonError::into_inner).serving = None;
        self.moved.notify_all();
    }

    pub(super) fn into_inner(self) -> T {
        self.state.into_inner().unwrap_or_else(PoisonError::into_inner).value
    }
}

impl<T> Turn<'_, T> {
    pub(super) fn pass(mut self) {
        self.state.serving = self.state.serving.map(|ticket| ticket + 1);
        let is_awaited = self.state.waiting > 0;
        drop(self.state);
        if is_awaited {
            self.moved.notify_all();
        }
    }
}

impl<T> Deref for Turn<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.state.value
    }
}

impl<T> DerefMut for Turn<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        &mut self.state.value
    }
}
