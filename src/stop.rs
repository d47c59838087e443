//! Stopping a job from outside.

use std::{
    cell::OnceCell,
    io,
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
        mpsc::{self, Receiver, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

/// Runs jobs that another thread can stop. Its clones share one request.
///
/// ```
/// use handmill::{Stop, bridge, random::Run};
///
/// let stop = Stop::default();
/// let request = stop.clone();
/// let hands = bridge::random_hands(Run::new(1, u64::MAX)).on_progress(move |_| request.request());
/// let report = stop.run(0, || bridge::stats(hands, &bridge::System::contest()))?;
/// assert!(report.is_none());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Stop(Arc<AtomicBool>);

thread_local! {
    /// The requests that can stop the job that this thread works on.
    static CURRENT: OnceCell<Vec<Stop>> = const { OnceCell::new() };
}

/// How long a job waits for something before it looks up.
const PATIENCE: Duration = Duration::from_millis(100);

/// What an exact count unwinds with.
struct Stopped;

impl Stop {
    /// Asks the jobs to stop. They do within a fraction of a second, unless they are waiting
    /// for a writer to take their output.
    pub fn request(&self) {
        self.0.store(true, Relaxed);
    }

    /// Runs `job` on this many new threads, or on one for each core if that is 0. Gives `None` if
    /// it was asked to stop.
    ///
    /// No thread outlives the job, unless it waits for a pipe. So this also works in a child process after `fork`,
    /// where the global [`rayon`] pool would hang.
    ///
    /// # Errors
    /// If the threads can't be started.
    pub fn run<T: Send>(
        &self,
        threads: usize,
        job: impl FnOnce() -> T + Send,
    ) -> io::Result<Option<T>> {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build_scoped(
            |thread| {
                CURRENT.with(|current| _ = current.set(vec![self.clone()]));
                thread.run();
            },
            |pool| panic::catch_unwind(AssertUnwindSafe(|| pool.install(job))),
        );
        match pool.map_err(io::Error::other)? {
            Err(payload) if !payload.is::<Stopped>() => panic::resume_unwind(payload),
            done => Ok(done.ok().filter(|_| !self.is_requested())),
        }
    }

    /// Runs `job` on each of `threads` plain threads, or as many as can be started. Whatever stops
    /// the calling thread stops them too.
    pub(crate) fn run_on_each<T: Send>(
        &self,
        threads: usize,
        job: impl Fn() -> T + Sync,
    ) -> Vec<T> {
        let mut stops = CURRENT.with(|current| current.get().cloned().unwrap_or_default());
        stops.push(self.clone());
        let work = || {
            CURRENT.with(|current| _ = current.set(stops.clone()));
            job()
        };
        thread::scope(|scope| {
            let start = |_| thread::Builder::new().spawn_scoped(scope, work).ok();
            let started = Vec::from_iter((0..threads).map_while(start));
            if started.is_empty() {
                return vec![job()];
            }
            let ends = started.into_iter().map(thread::ScopedJoinHandle::join);
            ends.map(|end| end.unwrap_or_else(|panic| panic::resume_unwind(panic))).collect()
        })
    }

    fn is_requested(&self) -> bool {
        self.0.load(Relaxed)
    }
}

fn is_stoppable() -> bool {
    CURRENT.with(|current| current.get().is_some())
}

/// Whether the job that this thread works on has been asked to stop.
pub(crate) fn is_requested() -> bool {
    CURRENT.with(|current| current.get().is_some_and(|stops| stops.iter().any(Stop::is_requested)))
}

/// Gives what `block` does, unless the job is asked to stop first. Then it goes on unheard.
pub(crate) fn wait_for<T: Send + 'static>(
    block: impl FnOnce() -> io::Result<T> + Send + 'static,
) -> io::Result<T> {
    if !is_stoppable() {
        return block();
    }
    let (sender, receiver) = mpsc::channel();
    let _helper =
        Helper::spawn(thread::Builder::new().name("handmill-opener".into()), move || {
            _ = sender.send(block())
        })?;
    receive(&receiver).and_then(Result::ok).unwrap_or(Err(io::ErrorKind::Interrupted.into()))
}

/// A thread that a job leaves behind if it is blocked. Within [`Stop::run`], dropping this gives
/// it a moment to end first: it may hold the embedding program's objects, or locks.
pub(crate) struct Helper(Receiver<()>);

impl Helper {
    pub(crate) fn spawn(
        thread: thread::Builder,
        work: impl FnOnce() + Send + 'static,
    ) -> io::Result<Self> {
        let (working, ended) = mpsc::channel();
        thread.spawn(move || {
            let _until_it_ends = working;
            work();
        })?;
        Ok(Self(ended))
    }
}

impl Drop for Helper {
    fn drop(&mut self) {
        if is_stoppable() {
            let _ended_or_blocked = self.0.recv_timeout(PATIENCE);
        }
    }
}

/// The next message, or `None` if the job is asked to stop first.
pub(crate) fn receive<T>(receiver: &Receiver<T>) -> Option<Result<T, RecvTimeoutError>> {
    loop {
        match receiver.recv_timeout(PATIENCE) {
            Err(RecvTimeoutError::Timeout) if is_requested() => return None,
            Err(RecvTimeoutError::Timeout) => {}
            received => return Some(received),
        }
    }
}

/// Lets long work that can't fail be stopped: unwinds to [`Stop::run`], without a panic's message.
pub(crate) fn checkpoint() {
    if cfg!(panic = "unwind") && is_requested() {
        panic::resume_unwind(Box::new(Stopped));
    }
}
