//! Plays one trial with the user's rolls, and tells what happens.

mod dealer;

use self::dealer::{CHECKING_STEPS, Dealer};
use super::lanes::Lanes;
use super::player::{Player, Referee};
use super::random::{Generator, Stream};
use crate::dice::{Budget, Faces, Fault, Handful, Opposed};
use crate::engine::best_play::Advisor;
use crate::engine::branches::Node;
use crate::formula::{Dice, Inputs, Pool, Throw};
use crate::game::{Counter, Play, Rule, Stage};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::words::{counted, list};

/// Dice that are rolled in search of faces with a given total.
const SEARCHED_DICE: usize = 5_000_000;

/// What the user says that one roll showed.
pub enum GivenRoll {
    /// A total, or one face of a pool.
    Number(i64),
    Faces(Vec<i64>),
}

pub struct Story {
    pub lines: Vec<String>,
    /// How many lines there were at the end of each turn.
    pub breaks: Vec<usize>,
    pub counts: Vec<i64>,
    /// Given rolls that the trial did not need.
    pub spare_rolls: usize,
    /// The length of the lines together.
    bytes: usize,
    /// The limits allow a trial of tens of millions of lines, which nobody could read. The counts are still whole.
    pub is_cut_short: bool,
}

pub fn narrate<R: Rule>(
    player: &Player<R>,
    stream: Stream,
    rolls: &[GivenRoll],
    advisor: Option<Advisor>,
) -> Result<Story> {
    let rule = &player.rule;
    let mut lanes = Lanes::new(&mut stream.seeds(0));
    let counts = vec![0; rule.counters()];
    let story = Story { lines: Vec::new(), breaks: Vec::new(), counts, spare_rolls: 0, bytes: 0, is_cut_short: false };
    let generator = Generator::new(&mut lanes);
    let mut play = Narrator { generator, rolls, used: 0, story, failure: None, advisor, stage: Stage::FIRST };
    player.play_trial(&mut rule.start(), Stage::FIRST, &mut play);
    let story = Story { spare_rolls: rolls.len().saturating_sub(play.used), ..play.story };
    play.failure.map_or(Ok(story), Err)
}

struct Narrator<'a, 'g> {
    advisor: Option<Advisor<'g>>,
    stage: Stage,
    generator: Generator<'a>,
    rolls: &'a [GivenRoll],
    used: usize,
    story: Story,
    failure: Option<Problem>,
}

impl Referee for Narrator<'_, '_> {
    fn counts(&mut self) -> &mut [i64] {
        &mut self.story.counts
    }

    fn give_reason(&mut self, node: Option<Node>, choice: impl FnOnce() -> String) {
        let mut advisor = self.advisor.take();
        let stage = self.stage;
        self.say(|| match advisor.as_mut().zip(node).and_then(|(advisor, node)| advisor.reason(node, stage)) {
            Some(reason) => reason,
            None => format!("Best play did not foresee this, and has no better advice than to {}.", choice()),
        });
        self.advisor = advisor;
    }

    fn reach(&mut self, stage: Stage) {
        if stage != self.stage || stage == Stage::Finishing {
            self.end_paragraph();
        }
        self.stage = stage;
    }
}

impl Narrator<'_, '_> {
    fn end_paragraph(&mut self) {
        if self.story.lines.len() > self.story.breaks.last().copied().unwrap_or(0) {
            self.story.breaks.push(self.story.lines.len());
            self.story.bytes += "\n".len();
        }
    }

    /// The next given roll if there is one and the dice can show it, and else `seeded`.
    fn next(&mut self, what: &str, dice: &str, seeded: i64, refusal: impl FnOnce(i64) -> Option<String>) -> i64 {
        self.used += 1;
        let given = match self.rolls.get(self.used - 1) {
            None => return seeded,
            Some(GivenRoll::Number(given)) => *given,
            Some(GivenRoll::Faces(faces)) if let [given] = faces[..] => given,
            Some(GivenRoll::Faces(faces)) => {
                self.refuse_the_count(what, dice, faces.len(), 1);
                return seeded;
            }
        };
        let Some(remedy) = refusal(given) else { return given };
        self.fail(Problem::new(format!("roll {} ({what}) is {given}, which {dice} cannot show", self.used), remedy));
        seeded
    }

    fn refuse_the_count(&mut self, what: &str, dice: &str, given: usize, wanted: usize) {
        let amount = if given < wanted { "few" } else { "many" };
        let cause = format!("roll {} ({what}) has {}, too {amount} for {dice}", self.used, counted(given, "face"));
        self.fail(Problem::new(cause, "give a face for each die, and one more for each reroll or explosion"));
    }

    /// Lets `roll` take the given faces, and checks that they are possible. Also gives how many it wanted.
    fn deal<T>(&mut self, what: &str, dice: &str, faces: &[i64], roll: impl FnOnce(&mut Dealer) -> T) -> (T, usize) {
        let mut dealer = Dealer::new(faces, &mut self.generator);
        let rolled = roll(&mut dealer);
        let Dealer { wanted, impossible, .. } = dealer;
        if let Some(face) = impossible {
            let cause = format!("roll {} ({what}) has the face {face}, which {dice} cannot show", self.used + 1);
            self.fail(Problem::new(cause, "give each face as it fell, before anything is added"));
        }
        (rolled, wanted)
    }

    /// `deal`, for a list in brackets, which must have just enough faces.
    fn deal_all<T>(&mut self, what: &str, dice: &str, faces: &[i64], roll: impl FnOnce(&mut Dealer) -> T) -> T {
        let (rolled, wanted) = self.deal(what, dice, faces, roll);
        self.used += 1;
        if wanted != faces.len() {
            self.refuse_the_count(what, dice, faces.len(), wanted);
        }
        rolled
    }

    fn die(&mut self, what: &str, sides: i64) -> i64 {
        let seeded = self.generator.face(sides);
        let refusal = |given| (!(1..=sides).contains(&given)).then(|| format!("give a roll from 1 to {sides}"));
        self.next(what, &format!("d{sides}"), seeded, refusal)
    }

    fn total(&mut self, what: &str, handful: &Handful) -> i64 {
        if handful.count == 0 {
            return 0;
        }
        if let Some(GivenRoll::Faces(faces)) = self.rolls.get(self.used) {
            return self.deal_all(what, &handful.to_string(), faces, |dealer| dealer.handful(handful));
        }
        let seeded = handful.roll(&mut self.generator, &mut Vec::new());
        let refusal = |given| {
            let odds = handful.distribution(&mut Budget::new(CHECKING_STEPS)).ok();
            let bounds = odds.as_ref().map_or(handful.bounds(), |odds| odds.bounds());
            let possible = bounds.values().contains(&given) && odds.is_none_or(|odds| odds.allows(given));
            (!possible).then(|| format!("give a total that it can show, from {} to {}", bounds.low, bounds.high))
        };
        self.next(what, &handful.to_string(), seeded, refusal)
    }

    /// Bare numbers are the faces of a pool, unless the first is too large for one.
    fn faces(&mut self, what: &str, pool: &Pool) -> Result<Vec<i64>, Fault> {
        let dice = pool.to_string();
        let roll = |dealer: &mut Dealer| pool.roll(&mut |die| dealer.die(die));
        let left = self.rolls.get(self.used..).unwrap_or_default();
        match left.first() {
            Some(GivenRoll::Faces(faces)) => return self.deal_all(what, &dice, faces, roll),
            Some(&GivenRoll::Number(total)) if total > pool.top() => return self.faces_with_total(what, pool, total),
            _ => {}
        }
        let bare = |given: &GivenRoll| if let GivenRoll::Number(face) = given { Some(*face) } else { None };
        let faces: Vec<_> = left.iter().map_while(bare).collect();
        let (rolled, wanted) = self.deal(what, &dice, &faces, roll);
        self.used += wanted.min(faces.len());
        rolled
    }

    fn faces_with_total(&mut self, what: &str, pool: &Pool, total: i64) -> Result<Vec<i64>, Fault> {
        let mut dealer = Dealer::new(&[], &mut self.generator);
        loop {
            let faces = pool.roll(&mut |die| dealer.die(die))?;
            let is_found = faces.iter().map(|&face| i128::from(face)).sum::<i128>() == total.into();
            if is_found || dealer.wanted > SEARCHED_DICE {
                self.used += 1;
                if is_found {
                    self.say(|| format!("{what}: the seed picks faces that make {total}."));
                } else {
                    let cause = format!("roll {} ({what}) is {total}, which {pool} seldom or never makes", self.used);
                    self.fail(Problem::new(cause, "give the faces in brackets, as in `[3,4,6]`"));
                }
                return Ok(faces);
            }
        }
    }
}

/// Rolls the dice of a formula, and keeps what each term showed.
struct Terms<'n, 'a, 'g> {
    narrator: &'n mut Narrator<'a, 'g>,
    what: &'n str,
    shown: Vec<(String, i64)>,
}

impl Terms<'_, '_, '_> {
    fn value_of(&mut self, dice: &Dice) -> i64 {
        dice.expr().evaluate(self).unwrap_or_else(|fault| {
            self.narrator.fail(fault.into());
            dice.bounds().low
        })
    }
}

impl Inputs for Terms<'_, '_, '_> {
    fn name(&mut self, _: usize) -> i64 {
        unreachable!("names are substituted before a formula is rolled")
    }

    fn roll(&mut self, handful: &Handful) -> i64 {
        let total = self.narrator.total(self.what, handful);
        self.shown.push((format!("{handful} rolls {total}"), total));
        total
    }

    fn throw(&mut self, throw: Throw) -> Result<Vec<i64>, Fault> {
        let faces = self.narrator.faces(self.what, &throw.pool)?;
        let total = faces.iter().fold(0i64, |sum, &face| sum.saturating_add(face));
        self.shown.push((format!("{} rolls {}", throw.pool, list(&faces, "and")), total));
        throw.read(faces)
    }
}

impl Play for Narrator<'_, '_> {
    fn roll(&mut self, what: &str, dice: &Dice) -> i64 {
        let mut terms = Terms { narrator: self, what, shown: Vec::new() };
        let value = terms.value_of(dice);
        let shown = terms.shown;
        self.say(|| match shown.as_slice() {
            [] => format!("{what}: {value}."),
            [(words, total)] if *total == value => format!("{what}: {words}."),
            _ => format!("{what}: {}, which makes {value}.", list(shown.iter().map(|(words, _)| words), "and")),
        });
        value
    }

    fn roll_part(&mut self, what: &str, dice: &Dice) -> i64 {
        let mut terms = Terms { narrator: self, what, shown: Vec::new() };
        let value = terms.value_of(dice);
        for (words, _) in terms.shown {
            self.say(|| format!("{what}: {words}."));
        }
        value
    }

    fn throw(&mut self, what: &str, throw: Throw) -> Result<Vec<i64>, Fault> {
        let faces = self.faces(what, &throw.pool)?;
        self.say(|| format!("{what}: {} rolls {}.", throw.pool, list(&faces, "and")));
        throw.read(faces)
    }

    fn roll_handful(&mut self, what: &str, handful: &Handful) -> i64 {
        let total = self.total(what, handful);
        self.say(|| format!("{what}: {handful} rolls {total}."));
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

    fn has_failed(&self) -> bool {
        self.failure.is_some()
    }

    fn announce(&mut self, line: impl FnOnce(i64) -> String) {
        if let Stage::Turn { turn, .. } = self.stage {
            self.say(|| line(turn + 1));
        }
    }

    fn tells_a_story(&self) -> bool {
        true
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
        if self.story.is_cut_short {
            return;
        }
        let line = line();
        self.story.bytes += line.len() + "\n".len();
        self.story.is_cut_short = self.story.bytes > limits::STORY_BYTES;
        self.story.lines.push(if self.story.is_cut_short { "The rest of the trial is too long to tell.".into() } else { line });
    }
}
