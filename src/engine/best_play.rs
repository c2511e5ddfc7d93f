//! Finds the choices that serve an aim best, by working back from the ends of a trial.

use rustc_hash::FxHashMap;

use super::allowance::{Allowance, Halt};
use super::transitions::{Brancher, Transition, finish, transitions};
use crate::dice::Play;
use crate::rules::{Aim, Choosing, Flow, Rule};

/// Choices whose worth is this close are equal, and the lowest is taken.
const TIE: f64 = 1e-12;

/// A rule whose every choice is the best one.
pub struct BestPlay<R: Rule> {
    rule: R,
    decisions: FxHashMap<R::State, Decision>,
}

#[derive(Clone, Copy)]
struct Decision {
    choice: i64,
    /// The mean that the aim will still gain.
    worth: f64,
}

impl<R: Choosing> BestPlay<R> {
    pub fn solve(rule: R, aim: &Aim) -> Self {
        let mut solver = Solver {
            rule: &rule,
            aim,
            play: Brancher::new(&rule, Allowance::ENDLESS),
            known: Known {
                before_step: FxHashMap::default(),
                decisions: FxHashMap::default(),
                at_end: FxHashMap::default(),
            },
        };
        solver.solve().expect("a rule that chooses has checked its size and its formulas");
        let decisions = solver.known.decisions;
        Self { rule, decisions }
    }
}

/// A moment of a trial.
enum Moment<S> {
    BeforeStep(S),
    Choosing(S),
    Ended(S),
}

/// The worth of the moments that have been solved.
struct Known<S> {
    before_step: FxHashMap<S, f64>,
    decisions: FxHashMap<S, Decision>,
    at_end: FxHashMap<S, f64>,
}

/// A moment whose worth is being added up. The stack of these stands in for recursion, which a trial of ten thousand
/// steps would overflow.
struct Pending<S> {
    moment: Moment<S>,
    /// For each option, or for the only way on.
    worths: Vec<f64>,
    /// The outcomes that `worths` still lack, because they lead to moments that were not yet solved.
    waiting: Vec<Waiting<S>>,
}

struct Waiting<S> {
    option: usize,
    chance: f64,
    next: Moment<S>,
}

struct Solver<'a, R: Rule> {
    rule: &'a R,
    aim: &'a Aim,
    play: Brancher,
    known: Known<R::State>,
}

impl<S> Moment<S> {
    fn as_ref(&self) -> Moment<&S> {
        match self {
            Self::BeforeStep(state) => Moment::BeforeStep(state),
            Self::Choosing(state) => Moment::Choosing(state),
            Self::Ended(state) => Moment::Ended(state),
        }
    }
}

impl<S: Clone> Moment<&S> {
    fn cloned(&self) -> Moment<S> {
        match *self {
            Self::BeforeStep(state) => Moment::BeforeStep(state.clone()),
            Self::Choosing(state) => Moment::Choosing(state.clone()),
            Self::Ended(state) => Moment::Ended(state.clone()),
        }
    }
}

impl<S: Eq + std::hash::Hash> Known<S> {
    #[inline]
    fn worth(&self, moment: &Moment<&S>) -> Option<f64> {
        match *moment {
            Moment::BeforeStep(state) => self.before_step.get(state).copied(),
            Moment::Choosing(state) => self.decisions.get(state).map(|decision| decision.worth),
            Moment::Ended(state) => self.at_end.get(state).copied(),
        }
    }
}

impl<R: Choosing> Solver<'_, R> {
    fn solve(&mut self) -> Result<(), Halt> {
        let mut stack = vec![self.open(Moment::BeforeStep(self.rule.start()))?];
        while let Some(top) = stack.last_mut() {
            let Some(waiting) = top.waiting.last() else {
                self.close(stack.pop().expect("it was just seen"));
                continue;
            };
            let next = waiting.next.as_ref();
            match self.known.worth(&next) {
                Some(worth) => {
                    top.worths[waiting.option] += waiting.chance * worth;
                    top.waiting.pop();
                }
                None => {
                    let deeper = self.open(next.cloned())?;
                    stack.push(deeper);
                }
            }
        }
        Ok(())
    }

    /// Goes through the outcomes of a moment, and adds up all that is already known of them.
    fn open(&mut self, moment: Moment<R::State>) -> Result<Pending<R::State>, Halt> {
        let Self { rule, aim, play, known } = self;
        let (mut worths, mut waiting) = (Vec::new(), Vec::new());
        let mut gain = |option: usize, transition: &Transition<R::State>, next: Option<Moment<&R::State>>| {
            let mut gain = aim.worth_of(transition.counts);
            if let Some(next) = next {
                match known.worth(&next) {
                    Some(later) => gain += later,
                    None => waiting.push(Waiting { option, chance: transition.chance, next: next.cloned() }),
                }
            }
            transition.chance * gain
        };
        match &moment {
            Moment::BeforeStep(state) => {
                let mut worth = 0.0;
                transitions(*rule, state, lead_up, play, |transition, _| {
                    worth += gain(0, &transition, Some(Moment::Choosing(transition.next)));
                    Ok(())
                })?;
                worths.push(worth);
            }
            Moment::Choosing(state) => {
                for (option, choice) in rule.options(state).enumerate() {
                    let mut worth = 0.0;
                    let act = |rule: &R, state: &mut R::State, play: &mut Brancher| rule.act(state, choice, play);
                    transitions(*rule, state, act, play, |transition, _| {
                        let next = match transition.flow {
                            Flow::Go => Moment::BeforeStep(transition.next),
                            Flow::Stop => Moment::Ended(transition.next),
                        };
                        worth += gain(option, &transition, Some(next));
                        Ok(())
                    })?;
                    worths.push(worth);
                }
            }
            Moment::Ended(state) => {
                let mut worth = 0.0;
                transitions(*rule, state, finish, play, |transition, _| {
                    worth += gain(0, &transition, None);
                    Ok(())
                })?;
                worths.push(worth);
            }
        }
        Ok(Pending { moment, worths, waiting })
    }

    fn close(&mut self, Pending { moment, worths, .. }: Pending<R::State>) {
        match moment {
            Moment::BeforeStep(state) => _ = self.known.before_step.insert(state, worths[0]),
            Moment::Ended(state) => _ = self.known.at_end.insert(state, worths[0]),
            Moment::Choosing(state) => {
                let best = worths.iter().copied().fold(f64::MIN, f64::max);
                let option = worths.iter().position(|&worth| worth >= best - TIE).unwrap_or(0);
                let choice = self.rule.options(&state).start() + option as i64;
                self.known.decisions.insert(state, Decision { choice, worth: worths[option] });
            }
        }
    }
}

fn lead_up<R: Choosing>(rule: &R, state: &mut R::State, play: &mut Brancher) -> Flow {
    rule.lead_up(state, play);
    Flow::Go
}

impl<R: Choosing> Rule for BestPlay<R> {
    type State = R::State;

    fn counters(&self) -> usize {
        self.rule.counters()
    }

    fn start(&self) -> R::State {
        self.rule.start()
    }

    fn step(&self, state: &mut R::State, play: &mut impl Play) -> Flow {
        self.rule.lead_up(state, play);
        self.rule.tidy(state, play);
        let choice = match self.decisions.get(state) {
            Some(decision) => decision.choice,
            // Only a roll that was given to `explain`, and that dice cannot show, leads here.
            None => *self.rule.options(state).start(),
        };
        self.rule.act(state, choice, play)
    }

    fn finish(&self, state: &R::State, play: &mut impl Play) {
        self.rule.finish(state, play);
    }

    fn tidy(&self, state: &mut R::State, play: &mut impl Play) {
        self.rule.tidy(state, play);
    }

    fn stage(&self, state: &R::State) -> i64 {
        self.rule.stage(state)
    }

    fn heap_bytes(&self, state: &R::State) -> usize {
        self.rule.heap_bytes(state)
    }
}
