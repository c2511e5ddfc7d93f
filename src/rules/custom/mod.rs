//! A designer's own system: state, rolls and outcomes, all written as formulas.

mod keys;
mod line;
mod read;

pub use keys::SYSTEM;
pub use read::read;

use self::line::Line;
use super::{Flow, Rule};
use crate::dice::{Counter, Play};

enum Count {
    Tries,
    /// How often that outcome was taken.
    Outcome(usize),
    /// The last value of that name of the state.
    Final(usize),
}

struct Outcome {
    name: String,
    /// Without one, it always holds.
    when: Option<Line>,
    set: Vec<Assignment>,
    stop: bool,
}

struct Assignment {
    /// Which name of the state gets the value.
    state: usize,
    line: Line,
}

struct Custom {
    start: Vec<Line>,
    condition: Option<Line>,
    rolls: Vec<Line>,
    outcomes: Vec<Outcome>,
    casts: i64,
}

#[derive(PartialEq, Eq, Hash)]
struct Trial {
    /// The state, then the rolls, then room for the new values of one `set`.
    values: Vec<i64>,
    /// `None` until the state has been worked out.
    tries: Option<i64>,
}

impl Clone for Trial {
    fn clone(&self) -> Self {
        Self { values: self.values.clone(), tries: self.tries }
    }

    fn clone_from(&mut self, other: &Self) {
        self.values.clone_from(&other.values);
        self.tries = other.tries;
    }
}

/// In these methods `None` means that a formula failed, and has told `play` so.
impl Custom {
    fn counter(&self, count: Count) -> Counter {
        match count {
            Count::Tries => Counter(0),
            Count::Outcome(index) => Counter(1 + index),
            Count::Final(index) => Counter(1 + self.outcomes.len() + index),
        }
    }

    fn first_spare(&self) -> usize {
        self.start.len() + self.rolls.len()
    }

    fn begin(&self, trial: &mut Trial, play: &mut impl Play) -> Option<Flow> {
        trial.tries = Some(0);
        for (index, line) in self.start.iter().enumerate() {
            trial.values[index] = line.value(&trial.values, play)?;
        }
        Some(Flow::Go)
    }

    fn try_once(&self, values: &mut [i64], tries: &mut i64, play: &mut impl Play) -> Option<Flow> {
        if let Some(condition) = &self.condition
            && !condition.holds(values, play)?
        {
            play.say(|| "The `while` test fails, so the trial ends.".into());
            return Some(Flow::Stop);
        }
        *tries += 1;
        play.say(|| format!("Try {tries}."));
        for (index, line) in self.rolls.iter().enumerate() {
            values[self.start.len() + index] = line.value(values, play)?;
        }
        for (index, outcome) in self.outcomes.iter().enumerate() {
            if let Some(when) = &outcome.when
                && !when.holds(values, play)?
            {
                continue;
            }
            play.say(|| format!("Outcome: {}.", outcome.name));
            play.count(self.counter(Count::Outcome(index)), 1);
            self.set(&outcome.set, values, play)?;
            return Some(Flow::stop_if(*tries == self.casts || outcome.stop));
        }
        play.say(|| "No outcome holds.".into());
        Some(Flow::stop_if(*tries == self.casts))
    }

    /// Every new value reads the old state, so all are worked out before any is stored.
    fn set(&self, set: &[Assignment], values: &mut [i64], play: &mut impl Play) -> Option<()> {
        for (index, assignment) in set.iter().enumerate() {
            values[self.first_spare() + index] = assignment.line.value(values, play)?;
        }
        for (index, assignment) in set.iter().enumerate() {
            values[assignment.state] = values[self.first_spare() + index];
        }
        Some(())
    }
}

impl Rule for Custom {
    type State = Trial;

    fn no_counts(&self) -> impl AsMut<[i64]> {
        vec![0; 1 + self.outcomes.len() + self.start.len()]
    }

    fn start(&self) -> Trial {
        Trial { values: vec![0; self.first_spare() + self.start.len()], tries: None }
    }

    fn step(&self, trial: &mut Trial, play: &mut impl Play) -> Flow {
        let flow = match &mut trial.tries {
            None => self.begin(trial, play),
            Some(tries) => self.try_once(&mut trial.values, tries, play),
        };
        flow.unwrap_or(Flow::Stop)
    }

    fn finish(&self, trial: &Trial, play: &mut impl Play) {
        play.count(self.counter(Count::Tries), trial.tries.unwrap_or(0));
        for index in 0..self.start.len() {
            play.count(self.counter(Count::Final(index)), trial.values[index]);
        }
    }

    fn tidy(&self, trial: &mut Trial, _: &mut impl Play) {
        trial.values[self.start.len()..].fill(0);
    }

    fn heap_bytes(&self, trial: &Trial) -> usize {
        size_of_val(trial.values.as_slice())
    }
}
