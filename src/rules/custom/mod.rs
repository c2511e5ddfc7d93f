//! A designer's own system: state, rolls and outcomes, all written as formulas.

mod program;
mod read;
mod table;

pub use read::{SYSTEM, read};

use self::program::{Code, Test};
use self::table::{Table, Taken};
use super::settings::Written;
use super::{Flow, Rule};
use crate::dice::{Counter, Expr, Play};
use crate::limits;
use crate::problem::Problem;
use crate::words::grouped;

const TRIES: Counter = Counter(0);

fn outcome_counter(index: usize) -> Counter {
    Counter(1 + index)
}

/// A formula, with what is needed to narrate it and to blame it.
struct Line<C = Code> {
    name: String,
    expr: Expr,
    code: C,
    written: Written,
}

impl Line {
    /// `None` if the formula failed, which ends the cell.
    #[inline(always)]
    fn assign(&self, register: usize, registers: &mut [i64], play: &mut impl Play) -> Option<()> {
        match self.code.run(&self.name, registers, play) {
            Ok(value) if (-limits::CUSTOM_VALUE..=limits::CUSTOM_VALUE).contains(&value) => {
                registers[register] = value;
                play.say(|| format!("{} is {value}.", self.name));
                Some(())
            }
            failed => {
                play.fail(self.problem(failed.err()));
                None
            }
        }
    }
}

impl Line<Test> {
    #[inline(always)]
    fn holds(&self, registers: &[i64], play: &mut impl Play) -> Option<bool> {
        self.code.run(&self.name, registers, play).map_err(|fault| play.fail(self.problem(Some(fault)))).ok()
    }
}

impl<C> Line<C> {
    #[cold]
    fn problem(&self, fault: Option<crate::dice::Fault>) -> Problem {
        let too_large = || {
            let cause = format!("the value can grow past the limit of {}", grouped(limits::CUSTOM_VALUE));
            Problem::new(cause, "hold it down with `min(…)`, or use fewer tries")
        };
        self.written.blame(fault.map_or_else(too_large, Problem::from))
    }
}

/// A line whose value goes into a register.
type Assignment = (usize, Line);

#[inline(always)]
fn assign_all(lines: &[Assignment], registers: &mut [i64], play: &mut impl Play) -> Option<()> {
    for (register, line) in lines {
        line.assign(*register, registers, play)?;
    }
    Some(())
}

struct Outcome {
    name: String,
    when: Line<Test>,
    /// Every new value reads the old state, so all but the last wait in spare registers.
    early_sets: Vec<Assignment>,
    last_set: Option<Assignment>,
    stop: bool,
}

/// The registers are `ZERO`, the state, the rolls, then room for the new values of one `set`.
struct Custom {
    start: Vec<Assignment>,
    condition: Line<Test>,
    rolls: Vec<Assignment>,
    outcomes: Vec<Outcome>,
    casts: i64,
    /// A short cut for simulation. The other engines work out every try, and so check it.
    table: Table,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Trial {
    registers: Vec<i64>,
    /// `None` until the state has been worked out.
    tries: Option<i64>,
    taken: Taken,
}

impl Custom {
    fn first_roll(&self) -> usize {
        1 + self.start.len()
    }

    fn first_spare(&self) -> usize {
        self.first_roll() + self.rolls.len()
    }

    fn state_counter(&self, index: usize) -> Counter {
        Counter(1 + self.outcomes.len() + index)
    }

    #[inline(always)]
    fn set(&self, outcome: &Outcome, registers: &mut [i64], play: &mut impl Play) -> Option<()> {
        let waiting = || outcome.early_sets.iter().zip(self.first_spare()..);
        for ((_, line), spare) in waiting() {
            line.assign(spare, registers, play)?;
        }
        if let Some((register, line)) = &outcome.last_set {
            line.assign(*register, registers, play)?;
        }
        waiting().for_each(|((register, _), spare)| registers[*register] = registers[spare]);
        Some(())
    }

    /// One try, and in simulation as many more as the table has.
    #[inline(always)]
    fn tries<P: Play>(&self, registers: &mut [i64], tries: &mut i64, taken: &mut Taken, play: &mut P) -> Option<Flow> {
        if !self.condition.holds(registers, play)? {
            play.say(|| "The `while` test fails, so the trial ends.".into());
            return Some(Flow::Stop);
        }
        loop {
            *tries += 1;
            play.say(|| format!("Try {tries}."));
            assign_all(&self.rolls, registers, play)?;
            let Some(row) = (!P::WANTS_SHORT_STEPS).then(|| self.table.row(registers)).flatten() else { break };
            row.apply(&mut registers[1..self.first_roll()], taken);
            if *tries == self.casts || !row.goes_on {
                return Some(Flow::Stop);
            }
        }
        for (index, outcome) in self.outcomes.iter().enumerate() {
            if outcome.when.holds(registers, play)? {
                play.say(|| format!("Outcome: {}.", outcome.name));
                play.count(outcome_counter(index), 1);
                self.set(outcome, registers, play)?;
                return Some(Flow::stop_if(*tries == self.casts || outcome.stop));
            }
        }
        play.say(|| "No outcome holds.".into());
        Some(Flow::stop_if(*tries == self.casts))
    }
}

impl Rule for Custom {
    type State = Trial;
    type Counters = Vec<i64>;

    fn counters(&self) -> Vec<i64> {
        vec![0; self.state_counter(self.start.len()).0]
    }

    fn start(&self) -> Trial {
        Trial { registers: vec![0; self.first_spare() + self.start.len()], tries: None, taken: Taken::default() }
    }

    #[inline(always)]
    fn restart(&self, trial: &mut Trial) {
        // No formula can read a register before it is written.
        (trial.tries, trial.taken) = (None, Taken::default());
    }

    #[inline(always)]
    fn step<P: Play>(&self, trial: &mut Trial, play: &mut P) -> Flow {
        match &mut trial.tries {
            Some(tries) => self.tries(&mut trial.registers, tries, &mut trial.taken, play).unwrap_or(Flow::Stop),
            None => {
                trial.tries = Some(0);
                Flow::stop_if(assign_all(&self.start, &mut trial.registers, play).is_none())
            }
        }
    }

    #[inline(always)]
    fn finish(&self, trial: &Trial, play: &mut impl Play) {
        play.count(TRIES, trial.tries.unwrap_or(0));
        trial.taken.count(self.outcomes.len(), play);
        for (index, (register, _)) in self.start.iter().enumerate() {
            play.count(self.state_counter(index), trial.registers[*register]);
        }
    }

    fn tidy(&self, trial: &mut Trial) {
        trial.registers[self.first_roll()..].fill(0);
    }

    fn heap_bytes(&self, trial: &Trial) -> usize {
        size_of_val(trial.registers.as_slice())
    }
}
