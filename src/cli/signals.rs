//! Ends an interrupted run in good order: with a message, no progress bar and no half-written file.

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

use super::{exit, output};

static INPUT_SHRANK: AtomicBool = AtomicBool::new(false);

pub fn handle() -> io::Result<()> {
    // Catching SIGXFSZ makes a write past a limit on file sizes fail like any other.
    let mut signals = Signals::new([SIGINT, SIGTERM, SIGXFSZ])?;
    thread::Builder::new().stack_size(256 << 10).spawn(move || {
        let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) else { return };
        let _nothing_may_be_committed = output::abandon();
        if INPUT_SHRANK.load(SeqCst) {
            exit::error("an input file was truncated, or its disk failed, while it was being read");
            low_level::exit(1);
        }
        exit::error(if signal == SIGINT { "interrupted" } else { "terminated" });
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
