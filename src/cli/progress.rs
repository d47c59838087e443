//! The progress bar of a long run.

use std::{
    io::{self, IsTerminal},
    sync::{Arc, LazyLock, Once},
    time::{Duration, Instant},
};

use console::Term;

use crate::bulk::{Cases, Extent};
use indicatif::{
    HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle, TermLike,
};

/// Hidden until a run turns out to be long.
static BAR: LazyLock<ProgressBar> = LazyLock::new(ProgressBar::hidden);

const PATIENCE: Duration = Duration::from_millis(500);

/// Shows how far `cases` have got, if standard error is a terminal.
pub fn watch<C>(cases: Cases<'_, C>) -> Cases<'_, C> {
    if !io::stderr().is_terminal() {
        return cases;
    }
    let (total, counts_bytes) = match cases.extent() {
        Extent::Cases(cases) => (Some(cases), false),
        Extent::Bytes(bytes) => (Some(bytes), true),
        Extent::Typed => return cases,
        _ => (None, true),
    };
    let template = match (total, counts_bytes) {
        (Some(_), false) => "{wide_bar} {percent:>3}%  {rate} cases/s  {eta} left",
        (Some(_), true) => "{wide_bar} {percent:>3}%  {decimal_bytes_per_sec}  {eta} left",
        (None, _) => "{spinner} {decimal_bytes} read  {decimal_bytes_per_sec}",
    };
    let rate = |state: &ProgressState, out: &mut dyn std::fmt::Write| {
        let _ = write!(out, "{}", HumanCount(state.per_sec() as u64));
    };
    BAR.set_style(
        ProgressStyle::with_template(template)
            .expect("the templates are valid")
            .with_key("rate", rate),
    );
    BAR.set_length(total.unwrap_or(0));

    let start = Instant::now();
    cases.on_progress(move |done| show(start, if counts_bytes { done.bytes } else { done.cases }))
}

/// A function that shows what share of a job is done, if standard error is a terminal. The bar is
/// removed when the job is complete.
pub fn of_share() -> Option<Arc<dyn Fn(f64) + Send + Sync>> {
    const STEPS: f64 = 1000.0;
    if !io::stderr().is_terminal() {
        return None;
    }
    let (start, styled) = (Instant::now(), Once::new());
    Some(Arc::new(move |done| {
        styled.call_once(|| {
            let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed}");
            BAR.set_style(style.expect("the template is valid"));
            BAR.set_length(STEPS as u64);
        });
        show(start, (done * STEPS) as u64);
        if done >= 1.0 && !BAR.is_hidden() {
            BAR.finish_and_clear();
            BAR.reset();
            BAR.set_draw_target(ProgressDrawTarget::hidden());
        }
    }))
}

fn show(start: Instant, position: u64) {
    if BAR.is_hidden() && start.elapsed() > PATIENCE {
        BAR.set_draw_target(ProgressDrawTarget::term_like_with_hz(
            Box::new(Narrowed(Term::stderr())),
            10,
        ));
    }
    BAR.set_position(position);
}

/// Keeps the bar out of the way while `write` uses the terminal.
pub fn suspend(write: impl FnOnce()) {
    BAR.suspend(write);
}

pub fn clear() {
    BAR.finish_and_clear();
}

/// A terminal with a margin. Without one, the echo of Ctrl-C would wrap to a new line, and leave
/// the bar out of reach on the line above.
#[derive(Debug)]
struct Narrowed(Term);

macro_rules! pass_on {
    ($($method:ident($($argument:ident: $type:ty)?)),*) => {
        $(fn $method(&self $(, $argument: $type)?) -> io::Result<()> {
            TermLike::$method(&self.0 $(, $argument)?)
        })*
    };
}

impl TermLike for Narrowed {
    fn width(&self) -> u16 {
        TermLike::width(&self.0).saturating_sub(4).max(1)
    }

    pass_on!(
        move_cursor_up(n: usize),
        move_cursor_down(n: usize),
        move_cursor_right(n: usize),
        move_cursor_left(n: usize),
        write_line(text: &str),
        write_str(text: &str),
        clear_line(),
        flush()
    );
}
