//! Lets an interrupted run end in good order.

use std::{
    io,
    sync::atomic::{AtomicBool, Ordering::SeqCst},
    thread,
};

use signal_hook::{
    consts::{SIGBUS, SIGINT, SIGTERM, SIGXFSZ},
    iterator::Signals,
    low_level,
};

use crate::os::Stop;

static INPUT_SHRANK: AtomicBool = AtomicBool::new(false);

/// Calls `tidy_up` before a signal ends the process. What that gives is never dropped.
pub fn on_stop<G>(tidy_up: impl FnOnce(Stop) -> G + Send + 'static) -> io::Result<()> {
    // Catching SIGXFSZ makes a write past a limit on file sizes fail like any other.
    // A shell has its background jobs ignore SIGINT, so that Ctrl-C leaves them running.
    let interrupt = Some(SIGINT).filter(|&signal| !is_ignored(signal));
    let mut signals = Signals::new([SIGTERM, SIGXFSZ].into_iter().chain(interrupt))?;
    thread::Builder::new().stack_size(256 << 10).spawn(move || {
        let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) else { return };
        if INPUT_SHRANK.load(SeqCst) {
            let _kept = tidy_up(Stop::InputShrank);
            low_level::exit(1);
        }
        let _kept = tidy_up(if signal == SIGINT { Stop::Interrupted } else { Stop::Terminated });
        // Dying of the signal tells a shell's loop to stop too.
        let _does_not_return = low_level::emulate_default_handler(signal);
    })?;

    #[expect(unsafe_code)]
    // SAFETY: the handler has the signature that `signal` expects, and is async-signal-safe.
    unsafe {
        libc::signal(SIGBUS, on_bus_error as extern "C" fn(_) -> _ as libc::sighandler_t)
    };
    Ok(())
}

#[expect(unsafe_code)]
fn is_ignored(signal: libc::c_int) -> bool {
    // SAFETY: all zeros are a valid `sigaction`, and with no new action the call only fills it in.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(signal, std::ptr::null(), &mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

/// A mapped page is gone. Returning would only fault again, so this hands over to the thread above.
#[expect(unsafe_code)]
extern "C" fn on_bus_error(_: libc::c_int) -> ! {
    INPUT_SHRANK.store(true, SeqCst);
    // SAFETY: these calls take no pointers, and POSIX allows them in a signal handler.
    unsafe {
        libc::kill(libc::getpid(), SIGTERM);
        loop {
            libc::pause();
        }
    }
}
