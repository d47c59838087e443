//! Lets an interrupted run end in good order.

use std::{io, thread};

use signal_hook::{
    consts::{SIGINT, SIGTERM, SIGXFSZ},
    iterator::Signals,
    low_level,
};

use crate::os::Signal;

/// Calls `tidy_up` before a signal ends the process. What that gives is never dropped.
pub fn on_signal<G>(tidy_up: impl FnOnce(Signal) -> G + Send + 'static) -> io::Result<()> {
    // Catching SIGXFSZ makes a write past a limit on file sizes fail like any other.
    // A shell has its background jobs ignore SIGINT, so that Ctrl-C leaves them running.
    let interrupt = Some(SIGINT).filter(|&signal| !is_ignored(signal));
    let mut signals = Signals::new([SIGTERM, SIGXFSZ].into_iter().chain(interrupt))?;
    thread::Builder::new().stack_size(256 << 10).spawn(move || {
        let Some(signal) = signals.forever().find(|&signal| signal != SIGXFSZ) else { return };
        let _kept =
            tidy_up(if signal == SIGINT { Signal::Interrupted } else { Signal::Terminated });
        // Dying of the signal tells a shell's loop to stop too.
        let _does_not_return = low_level::emulate_default_handler(signal);
    })?;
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
