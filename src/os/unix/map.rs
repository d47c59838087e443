//! Mapped files that may be truncated while they are read.
//!
//! Touching a page beyond the new end raises SIGBUS, which would end the process. So while any map
//! is alive, a handler puts zeros in the place of the map that faults, and the reader finds out
//! afterwards. Every other SIGBUS goes to whichever handler the program had before.

#![expect(unsafe_code)]

use std::{
    cell::UnsafeCell,
    ffi::{c_int, c_void},
    fs::File,
    io, mem,
    ops::Range,
    ptr,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst},
    },
};

use memmap2::{Mmap, UncheckedAdvice};

/// A whole file, mapped read-only.
pub(crate) struct Map {
    bytes: Mmap,
    slot: &'static Slot,
}

/// Where a map is, in a form that a signal handler may read. It is free while `len` is 0.
struct Slot {
    start: AtomicUsize,
    len: AtomicUsize,
    has_faulted: AtomicBool,
}

static SLOTS: [Slot; 256] = [const {
    Slot {
        start: AtomicUsize::new(0),
        len: AtomicUsize::new(0),
        has_faulted: AtomicBool::new(false),
    }
}; _];

/// How many maps are alive. Slots and handlers change only under this lock.
static ALIVE: Mutex<usize> = Mutex::new(0);

struct Previous(UnsafeCell<libc::sigaction>);

// SAFETY: it is written only under `ALIVE`, by the call that installs the handler which reads it.
unsafe impl Sync for Previous {}

// SAFETY: all zeros are a valid `sigaction`: the default action.
static PREVIOUS: Previous = Previous(UnsafeCell::new(unsafe { mem::zeroed() }));

impl Map {
    pub(crate) fn new(file: &File) -> io::Result<Self> {
        // SAFETY: the map is read-only and only ever seen as bytes, which are checked like any
        // other input. If the file shrinks, they turn to zeros and the run fails.
        let bytes = unsafe { Mmap::map(file) }?;
        let mut alive = ALIVE.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = SLOTS.iter().find(|slot| slot.len.load(SeqCst) == 0);
        let slot = slot.filter(|_| !bytes.is_empty()).ok_or(io::ErrorKind::QuotaExceeded)?;
        if *alive == 0 {
            install_handler();
        }
        *alive += 1;
        slot.has_faulted.store(false, SeqCst);
        slot.start.store(bytes.as_ptr().addr(), SeqCst);
        slot.len.store(bytes.len(), SeqCst);
        Ok(Self { bytes, slot })
    }

    /// Whether a page could not be read. All the bytes are zeros from then on.
    pub(crate) fn has_faulted(&self) -> bool {
        self.slot.has_faulted.load(SeqCst)
    }

    /// Takes the pages of `range` out of resident memory.
    pub(crate) fn release(&self, range: Range<usize>) {
        // SAFETY: the pages are the file's or zeros, and a later read would find the same.
        let _only_advice = unsafe {
            self.bytes.unchecked_advise_range(UncheckedAdvice::DontNeed, range.start, range.len())
        };
    }
}

impl AsRef<[u8]> for Map {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Map {
    fn drop(&mut self) {
        let mut alive = ALIVE.lock().unwrap_or_else(PoisonError::into_inner);
        self.slot.len.store(0, SeqCst);
        *alive -= 1;
        if *alive == 0 {
            restore_handler();
        }
    }
}

fn install_handler() {
    // SAFETY: all zeros are a valid `sigaction`, the handler has the signature that `SA_SIGINFO`
    // asks for, and the caller holds `ALIVE`.
    unsafe {
        let mut action: libc::sigaction = mem::zeroed();
        action.sa_sigaction = on_bus_error as extern "C" fn(_, _, _) as libc::sighandler_t;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK;
        libc::sigaction(libc::SIGBUS, &action, PREVIOUS.0.get());
    }
}

fn restore_handler() {
    // SAFETY: `PREVIOUS` holds what the system gave, and a signal handler may make this call.
    unsafe { libc::sigaction(libc::SIGBUS, PREVIOUS.0.get(), ptr::null_mut()) };
}

/// Returning makes the thread try the same read again.
extern "C" fn on_bus_error(_: c_int, info: *mut libc::siginfo_t, _: *mut c_void) {
    // SAFETY: the system passes a valid `siginfo_t`.
    let (address, is_fault) = unsafe { ((*info).si_addr(), (*info).si_code > 0) };
    for slot in SLOTS.iter().filter(|_| is_fault) {
        let (len, start) = (slot.len.load(SeqCst), slot.start.load(SeqCst));
        if (start..start + len).contains(&address.addr()) {
            slot.has_faulted.store(true, SeqCst);
            let flags = libc::MAP_FIXED | libc::MAP_PRIVATE | libc::MAP_ANON;
            // SAFETY: this replaces exactly the pages of a map that the faulting thread borrows.
            let zeros =
                unsafe { libc::mmap(address.with_addr(start), len, libc::PROT_READ, flags, -1, 0) };
            if zeros != libc::MAP_FAILED {
                return;
            }
        }
    }
    restore_handler();
    if !is_fault {
        // SAFETY: a signal handler may make this call.
        unsafe { libc::raise(libc::SIGBUS) };
    }
}
