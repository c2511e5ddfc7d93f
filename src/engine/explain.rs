//! Plays one trial with the user's rolls, and tells what happens.

use super::Stream;
use super::lanes::Lanes;
use super::random::Generator;
use crate::dice::{Budget, Counter, Dice, Faces, Opposed, Play, Pool};
use crate::problem::{Problem, Result};
use crate::rules::{Flow, Rule};

pub struct Story {
    pub lines: Vec<String>,
    pub counts: Vec<i64>,
    /// Given rolls that the trial did not need.
    pub spare_rolls: usize,
}

pub fn narrate<R: Rule>(rule: &R, stream: Stream, rolls: &[i64]) -> Result<Story> {
    let mut lanes = Lanes::new(&mut stream.seeds(0));
    let story = Story { lines: Vec::new(), counts: vec![0; rule.counters()], spare_rolls: 0 };
    let mut play = Narrator { generator: Generator::new(&mut lanes), rolls, used: 0, story, failure: None };
    let mut state = rule.start();
    while rule.advance(&mut state, &mut play) == Flow::Go && play.failure.is_none() {}
    rule.finish(&state, &mut play);
    let story = Story { spare_rolls: rolls.len().saturating_sub(play.used), ..play.story };
    play.failure.map_or(Ok(story), Err)
}

struct Narrator<'a> {
    generator: Generator<'a>,
    rolls: &'a [i64],
    used: usize,
    story: Story,
    failure: Option<Problem>,
}

impl Narrator<'_> {
    /// The next given roll if there is one and the dice can show it, and else `seeded`.
    fn next(&mut self, what: &str, dice: &str, seeded: i64, refusal: impl FnOnce(i64) -> Option<String>) -> i64 {
        self.used += 1;
        let Some(&given) = self.rolls.get(self.used - 1) else { return seeded };
        let Some(remedy) = refusal(given) else { return given };
        self.fail(Problem::new(format!("roll {} ({what}) is {given}, which {dice} cannot show", self.used), remedy));
        seeded
    }

    fn die(&mut self, what: &str, sides: i64) -> i64 {
        let seeded = self.generator.face(sides);
        let refusal = |given| (!(1..=sides).contains(&given)).then(|| format!("give a roll from 1 to {sides}"));
        self.next(what, &format!("d{sides}"), seeded, refusal)
    }

    fn total(&mut self, what: &str, pool: &Pool) -> i64 {
        let seeded = pool.roll(&mut self.generator, &mut Vec::new());
        let refusal = |given| {
            let odds = pool.distribution(&mut Budget::new(10_000_000)).ok();
            let bounds = odds.as_ref().map_or(pool.bounds(), |odds| odds.bounds());
            let possible = bounds.values().contains(&given) && odds.is_none_or(|odds| odds.allows(given));
            (!possible).then(|| format!("give a total that it can show, from {} to {}", bounds.low, bounds.high))
        };
        if pool.count == 0 { 0 } else { self.next(what, &pool.to_string(), seeded, refusal) }
    }
}

impl Play for Narrator<'_> {
    fn roll(&mut self, what: &str, dice: &Dice) -> i64 {
        let mut terms = Vec::new();
        let value = dice.total(|pool| {
            let total = self.total(what, pool);
            terms.push((*pool, total));
            total
        });
        let shown: Vec<_> = terms.iter().map(|(pool, total)| format!("{pool} rolls {total}")).collect();
        self.say(|| match terms.as_slice() {
            [] => format!("{what}: {value}."),
            [(_, total)] if *total == value => format!("{what}: {}.", shown[0]),
            _ => format!("{what}: {}, which makes {value}.", crate::words::list(&shown, "and")),
        });
        value
    }

    fn roll_part(&mut self, what: &str, dice: &Dice) -> i64 {
        dice.total(|pool| self.roll_pool(what, pool))
    }

    fn roll_pool(&mut self, what: &str, pool: &Pool) -> i64 {
        let total = self.total(what, pool);
        self.say(|| format!("{what}: {pool} rolls {total}."));
        total
    }

    fn roll_under(&mut self, what: &str, sides: i64, most: i64) -> bool {
        let face = self.die(what, sides);
        let result = if face <= most { "a success" } else { "a failure" };
        self.say(|| format!("{what}: d{sides} rolls {face} against {most}, {result}."));
        face <= most
    }

    fn opposed<T: Copy>(&mut self, what: [&str; 2], dice: &Opposed<T>) -> T {
        let mut face = |what| {
            let face = self.die(what, dice.sides);
            self.say(|| format!("{what}: d{} rolls {face}.", dice.sides));
            face as usize - 1
        };
        let first = face(what[0]);
        let second = if dice.settled_by_first[first] { 0 } else { face(what[1]) };
        dice.table[first * dice.sides as usize + second]
    }

    fn pick(&mut self, among: usize) -> usize {
        self.generator.below(among as u32) as usize
    }

    fn count(&mut self, counter: impl Into<Counter>, by: i64) {
        self.story.counts[counter.into().0] += by;
    }

    fn fail(&mut self, problem: Problem) {
        self.failure.get_or_insert(problem);
    }

    fn say(&mut self, line: impl FnOnce() -> String) {
        // The limits allow a trial of tens of millions of lines, which nobody could read.
        const MOST_LINES: usize = 200_000;
        match self.story.lines.len() {
            ..MOST_LINES => self.story.lines.push(line()),
            MOST_LINES => self.story.lines.push("The rest of the trial is too long to tell.".into()),
            _ => {}
        }
    }
}
