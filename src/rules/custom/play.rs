//! Plays a custom rule's program.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::lookups::blame;
use super::program::{Program, SlotReading, Step};
use super::script::{Count, NamedExpr};
use super::trial::{Known, Trial, faces_in_words};
use super::{Custom, cues};
use crate::dice::{Fault, Handful};
use crate::formula::{Die, Expr, Function, Inputs, Lookup, Pool, Reader, Reading, Throw};
use crate::game::{Chooser, Dilemma, Flow, Play, Rule, Situation};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::words::grouped;

impl Rule for Custom {
    type State = Trial;
    const IS_SLOW: bool = true;
    const TO_SHRINK: &str = "use fewer tries, choices or dice, or an aim that is a plain measure";

    fn counters(&self) -> usize {
        self.script.counter(Count::CutShort).0 + 1
    }

    fn turns(&self) -> i64 {
        self.script.casts
    }

    fn start(&self) -> Trial {
        Trial::new(self.as_written.slots.max(self.for_branching.slots))
    }

    fn step(&self, trial: &mut Trial, choice: i64, play: &mut impl Play) -> Flow {
        let program = self.program_for(trial, play.follows_every_branch());
        if play.has_failed() {
            return Flow::Stop;
        }
        self.run(program, trial, choice, play).unwrap_or_else(|problem| {
            play.fail(problem);
            trial.at = program.try_at;
            Flow::Stop
        })
    }

    fn finish(&self, trial: &mut Trial, play: &mut impl Play) -> Flow {
        for index in 0..self.script.start.len() {
            play.count(self.script.counter(Count::Final(index)), trial.values[index]);
        }
        // A story has no use for this count, and must not ask for a roll that the table would never make.
        if !trial.has_stopped && !play.tells_a_story() && !play.has_failed() {
            let holds = |test: &NamedExpr| self.in_play(test, trial, play, |inputs| test.expr.evaluate(inputs));
            let would_go_on = self.script.condition.as_ref().map(holds).is_none_or(|value| !matches!(value, Ok(0)));
            play.count_if(self.script.counter(Count::CutShort), would_go_on);
        }
        Flow::Stop
    }

    fn tidy(&self, trial: &mut Trial, counts: &mut [i64]) {
        let program = self.program_for(trial, true);
        if let Some(Step::Pause { gist }) = trial.at.checked_sub(1).map(|last| &program.steps[last]) {
            return trial.note_gist(gist);
        }
        for &slot in &self.totals {
            // A larger value stays in the state, where it is held to the limit.
            if trial.values[slot].abs() <= limits::AMOUNT {
                counts[self.script.counter(Count::Final(slot)).0] += std::mem::take(&mut trial.values[slot]);
            }
        }
        trial.note_carried(self.script.carried.len());
    }

    fn options(&self, trial: &Trial) -> Option<RangeInclusive<i64>> {
        self.due(trial).map(|choice| choice.range(trial))
    }

    fn chooser(&self, trial: &Trial) -> Chooser {
        Chooser { dilemma: self.choices().take_while(|&at| at < trial.at).count(), ..Chooser::default() }
    }

    fn sight(&self, trial: &Trial, turn: i64, number: usize) -> i64 {
        cues::sight(trial, turn, number)
    }

    fn dilemmas(&self) -> Vec<Dilemma> {
        self.choices().map(|at| self.dilemma_at(at)).collect()
    }

    fn situation(&self, trial: &Trial, turn: i64) -> Situation {
        self.as_seen(trial, turn + 1)
    }

    fn in_words(&self, trial: &Trial, number: i64) -> String {
        let name = self.due(trial).map_or("", |choice| choice.line.name());
        format!("set {} to {number}", name.replace('_', " "))
    }
}

impl Custom {
    /// One engine may take up a trial that another began. The two programs meet only between tries.
    fn program_for(&self, trial: &mut Trial, is_branching: bool) -> &Program {
        let program = |is_branching| if is_branching { &self.for_branching } else { &self.as_written };
        if trial.at == program(trial.is_branching).try_at {
            (trial.at, trial.is_branching) = (program(is_branching).try_at, is_branching);
        } else if trial.at == 0 {
            trial.is_branching = is_branching;
        }
        program(trial.is_branching)
    }

    /// Plays on to the next pause or end. `chosen` is for a choice, which can only be the first of those steps.
    fn run(&self, program: &Program, trial: &mut Trial, chosen: i64, play: &mut impl Play) -> Result<Flow> {
        loop {
            trial.at += 1;
            match &program.steps[trial.at - 1] {
                Step::Work { line, slot } => {
                    trial.values[*slot] = self.value(line, limits::CUSTOM_VALUE, trial, play)?;
                    if line.source.is_told {
                        play.say(|| format!("{} is {}.", line.name(), trial.values[*slot]));
                    }
                }
                Step::Tally { line, slot, counter } => {
                    trial.values[*slot] = self.value(line, limits::AMOUNT, trial, play)?;
                    play.count(*counter, trial.values[*slot]);
                    play.say(|| format!("{} gains {}.", line.name(), trial.values[*slot]));
                }
                Step::Limit { line, slot } => {
                    trial.values[*slot] = self.value(line, limits::CUSTOM_VALUE, trial, play)?;
                }
                Step::Hold { line, slot } => {
                    let pool = self.in_play(line, trial, play, |inputs| line.expr.pool(inputs)?.settle(inputs))?;
                    play.say(|| format!("{} is {}.", line.name(), faces_in_words(&pool)));
                    trial.pools.push((*slot, pool));
                }
                Step::Read { line, readings } => {
                    let values = self.in_play(line, trial, play, |inputs| read(&line.expr, readings, inputs))?;
                    for (reading, value) in readings.iter().zip(values) {
                        trial.values[reading.slot] = value;
                    }
                }
                Step::Branch { test, otherwise } => {
                    if self.in_play(test, trial, play, |inputs| test.expr.evaluate(inputs))? == 0 {
                        trial.at = *otherwise;
                    }
                }
                Step::BeginTry => play.announce(|number| format!("Try {number}.")),
                Step::EndTry => play.count(self.script.counter(Count::Tries), 1),
                Step::Take { outcome, counter } => {
                    play.say(|| format!("Outcome: {}.", self.script.outcomes[*outcome].name));
                    play.count(*counter, 1);
                }
                Step::Say(words) => play.say(|| (*words).into()),
                Step::Pause { .. } => {
                    if let Step::Choose(choice) = &program.steps[trial.at] {
                        choice.check_range(trial)?;
                    }
                    return Ok(Flow::Go);
                }
                Step::Choose(choice) => trial.values[choice.slot] = chosen,
                Step::End { moves, flow } => {
                    for (slot, value) in moves {
                        let value = value.plain_value(&trial.values);
                        trial.values[*slot] = value.expect("the limits keep a count from overflowing");
                    }
                    trial.pools.clear();
                    trial.at = program.try_at;
                    trial.has_stopped = *flow == Flow::Stop;
                    return Ok(*flow);
                }
            }
        }
    }

    #[inline]
    fn in_play<P: Play, T>(
        &self,
        line: &NamedExpr,
        trial: &Trial,
        play: &mut P,
        work: impl FnOnce(&mut InPlay<P>) -> Result<T, Fault>,
    ) -> Result<T> {
        work(&mut InPlay { custom: self, line, trial, play })
            .map_err(|fault| blame(fault, &line.source.written, &self.tables))
    }

    #[inline]
    fn value(&self, line: &NamedExpr, most: i64, trial: &Trial, play: &mut impl Play) -> Result<i64> {
        let value = self.in_play(line, trial, play, |inputs| line.expr.evaluate(inputs))?;
        if (-most..=most).contains(&value) { Ok(value) } else { Err(too_large(line, most)) }
    }
}

#[cold]
fn too_large(line: &NamedExpr, most: i64) -> Problem {
    let cause = format!("the value can grow past the limit of {}", grouped(most));
    line.source.written.blame(Problem::new(cause, "hold it down with `min(…)`, or use fewer tries"))
}

fn read(pool: &Expr, wanted: &[SlotReading], inputs: &mut impl Inputs) -> Result<Vec<i64>, Fault> {
    let mut readings = Vec::new();
    for SlotReading { reader, numbers, .. } in wanted {
        let numbers = numbers.iter().map(|number| number.evaluate(inputs)).collect::<Result<_, _>>()?;
        readings.push(Reading { reader: reader.clone(), numbers });
    }
    pool.pool(inputs)?.read(readings, inputs)
}

struct InPlay<'a, P> {
    custom: &'a Custom,
    line: &'a NamedExpr,
    trial: &'a Trial,
    play: &'a mut P,
}

impl<P: Play> Inputs for InPlay<'_, P> {
    #[inline]
    fn name(&mut self, slot: usize) -> i64 {
        self.trial.values[slot]
    }

    fn roll_prepared(&mut self, index: usize) -> i64 {
        self.play.roll_part(self.line.name(), &self.custom.dice[index])
    }

    fn roll(&mut self, handful: &Handful) -> i64 {
        self.play.roll_handful(self.line.name(), handful)
    }

    fn throw(&mut self, throw: Throw) -> Result<Vec<i64>, Fault> {
        self.play.throw(self.line.name(), throw)
    }

    fn held(&self, slot: usize) -> Pool {
        Known(self.trial).held(slot)
    }

    /// As one die, a lookup branches once for each result, and not for each way of reaching it.
    fn look_up(&mut self, lookup: &Lookup, args: Vec<i64>) -> Result<i64, Fault> {
        if !self.play.follows_every_branch() {
            return lookup.play(&args, self);
        }
        let call = Function::LookUp(lookup.clone()).of(args.into_iter().map(Expr::Number).collect());
        let pool = Pool::of(1, Die::Formula(Arc::new(call)))?;
        Ok(self.throw(Throw { pool, readings: vec![Reading::plain(Reader::Total)] })?[0])
    }
}
