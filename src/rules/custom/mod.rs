//! A designer's own system: state, rolls and outcomes, all written as formulas.

mod program;
mod read;

pub use read::{SYSTEM, read};

use self::program::Code;
use super::settings::Written;
use super::{Flow, Rule};
use crate::dice::{Counter, Play};
use crate::limits;
use crate::problem::Problem;
use crate::words::grouped;

const TRIES: Counter = Counter(0);

/// A formula, with what is needed to narrate it and to blame it.
struct Line {
    name: String,
    code: Code,
    written: Written,
}

impl Line {
    /// `None` if the formula failed, which ends the cell.
    #[inline(always)]
    fn value(&self, registers: &[i64], play: &mut impl Play) -> Option<i64> {
        match self.code.run(&self.name, registers, play) {
            Ok(value) if value.unsigned_abs() <= limits::CUSTOM_VALUE as u64 => Some(value),
            failed => {
                play.fail(self.problem(failed.err()));
                None
            }
        }
    }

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

struct Outcome {
    name: String,
    counter: Counter,
    when: Option<Line>,
    set: Vec<Assignment>,
    stop: bool,
}

/// The registers are `ZERO`, the state, the rolls, then room for the new values of one `set`.
struct Custom {
    start: Vec<Assignment>,
    condition: Option<Line>,
    rolls: Vec<Assignment>,
    outcomes: Vec<Outcome>,
    casts: i64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Trial {
    registers: Vec<i64>,
    /// `None` until the state has been worked out.
    tries: Option<i64>,
}

impl Custom {
    fn first_roll(&self) -> usize {
        1 + self.start.len()
    }

    #[inline(always)]
    fn first_spare(&self) -> usize {
        self.first_roll() + self.rolls.len()
    }

    fn state_counter(&self, index: usize) -> Counter {
        Counter(1 + self.outcomes.len() + index)
    }

    #[inline(always)]
    fn assign(lines: &[Assignment], registers: &mut [i64], play: &mut impl Play) -> Option<()> {
        for (register, line) in lines {
            registers[*register] = line.value(registers, play)?;
            play.say(|| format!("{} is {}.", line.name, registers[*register]));
        }
        Some(())
    }

    #[inline(always)]
    fn one_try(&self, registers: &mut [i64], tries: &mut i64, play: &mut impl Play) -> Option<Flow> {
        if let Some(condition) = &self.condition
            && condition.value(registers, play)? == 0
        {
            play.say(|| "The `while` test fails, so the trial ends.".into());
            return Some(Flow::Stop);
        }
        *tries += 1;
        play.say(|| format!("Try {tries}."));
        Self::assign(&self.rolls, registers, play)?;
        for outcome in &self.outcomes {
            if let Some(when) = &outcome.when
                && when.value(registers, play)? == 0
            {
                continue;
            }
            play.say(|| format!("Outcome: {}.", outcome.name));
            play.count(outcome.counter, 1);
            // Every new value reads the old state, so all but the last wait in spare registers.
            if let Some((last, others)) = outcome.set.split_last() {
                for ((_, line), spare) in others.iter().zip(self.first_spare()..) {
                    registers[spare] = line.value(registers, play)?;
                }
                registers[last.0] = last.1.value(registers, play)?;
                for ((register, _), spare) in others.iter().zip(self.first_spare()..) {
                    registers[*register] = registers[spare];
                }
            }
            for (register, line) in &outcome.set {
                play.say(|| format!("{} is now {}.", line.name, registers[*register]));
            }
            return Some(Flow::stop_if(outcome.stop | (*tries == self.casts)));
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
        Trial { registers: vec![0; self.first_spare() + self.start.len()], tries: None }
    }

    #[inline(always)]
    fn restart(&self, trial: &mut Trial) {
        // No formula can read a register before it is written.
        trial.tries = None;
    }

    #[inline(always)]
    fn step<P: Play>(&self, trial: &mut Trial, play: &mut P) -> Flow {
        match &mut trial.tries {
            Some(tries) => self.one_try(&mut trial.registers, tries, play).unwrap_or(Flow::Stop),
            None => {
                trial.tries = Some(0);
                Flow::stop_if(Self::assign(&self.start, &mut trial.registers, play).is_none())
            }
        }
    }

    #[inline(always)]
    fn finish(&self, trial: &Trial, play: &mut impl Play) {
        play.count(TRIES, trial.tries.unwrap_or(0));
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
