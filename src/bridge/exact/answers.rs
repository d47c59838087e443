use super::{Budget, Class, TooHard};
use crate::{
    SimdLevel,
    bits::bits,
    bridge::{
        Seat,
        formula::{DealLanes, LANES, Machine, Program},
    },
};

/// The results of a program for one class.
#[derive(Clone, Copy)]
pub(in crate::bridge) struct Answers<'m> {
    machine: &'m Machine<'m>,
    lane: usize,
}

impl Answers<'_> {
    /// The result with this index. A condition is 1 or 0.
    #[inline]
    pub(in crate::bridge) fn get(self, result: usize) -> i32 {
        self.machine.value(result, self.lane)
    }
}

/// Returns a function that runs `program` on a slice of classes, and visits those for which its
/// first result holds.
pub(super) fn asking(
    (program, budget): (&Program, &Budget),
    mut visit: impl FnMut(&Class, Answers<'_>),
) -> impl FnMut(&[Class]) -> Result<(), TooHard> {
    let (seats, mut machine): (Vec<Seat>, _) =
        (program.seats(), Machine::new(program, SimdLevel::default()));
    move |classes| {
        budget.spend(classes.len() * (4 + program.len() / 32))?;
        for classes in classes.chunks(LANES) {
            for &seat in &seats {
                machine.load(seat, classes.iter().map(|class| class.example[seat as usize]));
            }
            machine.run();
            for lane in bits(machine.holds(0) & DealLanes::first_lanes(classes.len())) {
                visit(&classes[lane], Answers { machine: &machine, lane });
            }
        }
        Ok(())
    }
}
