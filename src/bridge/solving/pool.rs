//! A queue of problems, the worker threads that search them, and a cache of the results.

use std::{
    collections::BTreeMap,
    io,
    panic::{self, AssertUnwindSafe},
    sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc},
    thread,
};

use indexmap::IndexMap;
use rustc_hash::FxHashSet;

use super::{
    dds::Searcher,
    problem::{Known, Problem},
};
use crate::{
    bridge::{Deal, Strain},
    stop,
};

pub(super) struct SearchPool {
    shared: Arc<Shared>,
    /// A search can't be interrupted, so a stopped job leaves these threads to finish in the
    /// background.
    threads: Mutex<Vec<stop::Helper>>,
    pub max_threads: usize,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    /// Keyed by `[priority, client number, request number]`; the lowest goes first.
    queue: BTreeMap<[u64; 3], Task>,
    /// Searches in progress. Another problem with the same deal and strain waits, as the result may
    /// answer it.
    busy: FxHashSet<(Deal, Strain)>,
    /// Cached results, oldest first.
    known: IndexMap<(Deal, Strain), Known>,
    clients: u64,
    searches: u64,
    is_closed: bool,
}

struct Task {
    problem: Problem,
    tag: usize,
    reply_to: mpsc::Sender<io::Result<Reply>>,
}

pub(super) struct Reply {
    /// The tag that the problem was submitted with.
    pub tag: usize,
    pub problem: Problem,
    pub known: Known,
}

/// Submits problems, and receives the replies in any order. Dropping it withdraws the problems that
/// are still queued.
pub(super) struct Client<'p> {
    pool: &'p SearchPool,
    priority: u64,
    number: u64,
    submitted: u64,
    received: u64,
    replies: (mpsc::Sender<io::Result<Reply>>, mpsc::Receiver<io::Result<Reply>>),
}

impl Default for SearchPool {
    fn default() -> Self {
        let max_threads = rayon::current_num_threads().min(threads_that_fit(memory()));
        Self { shared: Arc::default(), threads: Mutex::default(), max_threads }
    }
}

/// The bytes of memory in the machine, or the container's limit.
fn memory() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let limit = system.cgroup_limits().map(|limits| limits.total_memory);
    Some(limit.unwrap_or(system.total_memory())).filter(|&bytes| bytes > 0)
}

/// Leaves a quarter of the memory for everything else.
fn threads_that_fit(memory: Option<u64>) -> usize {
    memory.map_or(usize::MAX, |bytes| (bytes / 4 * 3 / Searcher::MEMORY).max(1) as usize)
}

impl SearchPool {
    /// Problems with a lower `priority` are searched first. Without one, clients are served in the
    /// order of their creation.
    pub(super) fn client(&self, priority: Option<u64>) -> Client<'_> {
        let mut state = self.shared.lock();
        state.clients += 1;
        let (number, replies) = (state.clients, mpsc::channel());
        Client {
            pool: self,
            priority: priority.unwrap_or(number),
            number,
            submitted: 0,
            received: 0,
            replies,
        }
    }

    pub(super) fn solve_all(
        &self,
        problems: impl Iterator<Item = Problem>,
    ) -> io::Result<Vec<Known>> {
        let mut client = self.client(None);
        problems.enumerate().try_for_each(|(tag, problem)| client.submit(tag, problem))?;
        let mut answers = vec![Known::NOTHING; client.submitted as usize];
        while let Some(reply) = client.next_reply()? {
            answers[reply.tag] = reply.known;
        }
        Ok(answers)
    }

    pub(super) fn searches(&self) -> u64 {
        self.shared.lock().searches
    }

    /// Starts one more thread if there are fewer than `wanted`. Fails only if no thread is running.
    fn spawn_worker_if_needed(&self, wanted: usize) -> io::Result<()> {
        let mut threads = self.threads.lock().unwrap_or_else(PoisonError::into_inner);
        if threads.len() < wanted.min(self.max_threads) {
            let shared = Arc::clone(&self.shared);
            let thread =
                thread::Builder::new().name("handmill-solver".into()).stack_size(Searcher::STACK);
            match stop::Helper::spawn(thread, move || shared.worker_loop()) {
                Ok(thread) => threads.push(thread),
                Err(error) if threads.is_empty() => return Err(error),
                Err(_) => {}
            }
        }
        Ok(())
    }
}

impl Drop for SearchPool {
    fn drop(&mut self) {
        self.shared.lock().is_closed = true;
        self.shared.changed.notify_all();
    }
}

impl Client<'_> {
    pub(super) fn submit(&mut self, tag: usize, problem: Problem) -> io::Result<()> {
        let task = Task { problem, tag, reply_to: self.replies.0.clone() };
        let mut state = self.pool.shared.lock();
        self.submitted += 1;
        let known = state.known_about(problem);
        if known.answers(problem.goal) {
            task.reply(Ok(known));
            return Ok(());
        }
        state.queue.insert([self.priority, self.number, self.submitted], task);
        let wanted = state.queue.len() + state.busy.len();
        drop(state);
        self.pool.shared.changed.notify_one();
        self.pool.spawn_worker_if_needed(wanted)
    }

    /// `None` once every problem has had its reply.
    pub(super) fn next_reply(&mut self) -> io::Result<Option<Reply>> {
        if self.received == self.submitted {
            return Ok(None);
        }
        self.received += 1;
        let reply =
            stop::receive(&self.replies.1).and_then(Result::ok).filter(|_| !stop::is_requested());
        reply.unwrap_or(Err(io::ErrorKind::Interrupted.into())).map(Some)
    }
}

impl Drop for Client<'_> {
    fn drop(&mut self) {
        if self.received < self.submitted {
            self.pool.shared.lock().queue.retain(|&[_, client, _], _| client != self.number);
        }
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn worker_loop(&self) {
        let mut searcher = Searcher::new();
        while let Some((task, mut known)) = self.next_task() {
            let search = AssertUnwindSafe(|| searcher.search(task.problem, &mut known));
            let searched =
                panic::catch_unwind(search).map_err(|_| io::Error::other("the solver failed"));
            self.lock().finish(task.problem, known);
            self.changed.notify_all();
            task.reply(searched.map(|()| known));
        }
    }

    /// Waits for a task that needs a search. `None` once the pool is closed.
    fn next_task(&self) -> Option<(Task, Known)> {
        let mut state = self.lock();
        while !state.is_closed {
            let State { queue, busy, .. } = &mut *state;
            let is_free =
                |_: &_, task: &mut Task| !busy.contains(&(task.problem.deal, task.problem.strain));
            let free = queue.extract_if(.., is_free).next();
            let Some((_, task)) = free else {
                state = self.changed.wait(state).unwrap_or_else(PoisonError::into_inner);
                continue;
            };
            let known = state.known_about(task.problem);
            if !known.answers(task.problem.goal) {
                state.busy.insert((task.problem.deal, task.problem.strain));
                return Some((task, known));
            }
            task.reply(Ok(known));
        }
        None
    }
}

impl State {
    fn known_about(&self, Problem { deal, strain, .. }: Problem) -> Known {
        self.known.get(&(deal, strain)).copied().unwrap_or(Known::NOTHING)
    }

    fn finish(&mut self, Problem { deal, strain, .. }: Problem, known: Known) {
        /// Hours of searching, in about 100 MB.
        const MAX_KNOWN: usize = 1_000_000;
        if self.known.len() == MAX_KNOWN {
            self.known.drain(..MAX_KNOWN / 10);
        }
        self.known.insert((deal, strain), known);
        self.busy.remove(&(deal, strain));
        self.searches += 1;
    }
}

impl Task {
    fn reply(self, known: io::Result<Known>) {
        let Self { problem, tag, reply_to } = self;
        // The client may have been dropped.
        let _ = reply_to.send(known.map(|known| Reply { tag, problem, known }));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_threads_fit_the_memory() {
        let threads = [Some(100 << 20), Some(2 << 30), Some(16 << 30), None].map(threads_that_fit);
        assert_eq!(threads, [1, 5, 42, usize::MAX]);
        assert!(memory().is_some_and(|bytes| bytes > 100 << 20));
    }
}
