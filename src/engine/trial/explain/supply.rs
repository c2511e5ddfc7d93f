//! Where a story's rolls come from: first the user, who is held to what the dice can show, and then the seed.

use super::Extent;
use super::dealer::{CHECKING_STEPS, Dealer};
use super::story::Due;
use crate::dice::{Budget, Faces, Fault, Handful};
use crate::engine::branches::Brancher;
use crate::engine::trial::random::Generator;
use crate::formula::Pool;
use crate::game::{Pickable, Play};
use crate::problem::Problem;
use crate::words::{counted, fold, list, shorten};

/// Dice that are rolled in search of faces with a given total.
const SEARCHED_DICE: usize = 5_000_000;
/// Names or choices that an error lists.
const MOST_LISTED: usize = 12;

/// One thing that the user says has happened.
#[derive(Debug, Clone)]
pub enum GivenRoll {
    /// A total, or one face of a pool.
    Number(i64),
    Faces(Vec<i64>),
    /// What follows the word `choose`: the choice's number, or some of its words.
    Choice(String),
    /// Whom a random pick reached.
    Name(String),
}

pub struct Supply<'a, 'g> {
    pub(super) rolls: &'a [GivenRoll],
    pub(super) used: usize,
    pub(super) extent: Extent,
    pub(super) generator: &'a mut Generator<'g>,
    /// The rolls of a step that is being played again. They come before any others.
    pub to_repeat: &'a [Vec<i64>],
    /// It takes the place of the seed.
    pub brancher: Option<&'a mut Brancher>,
    /// The rolls of the present step, up to the one that is due.
    pub made: Vec<Vec<i64>>,
    /// The first roll that was not given, in a story that stops there.
    pub due: Option<Due>,
    pub guesses: Vec<String>,
    pub failure: Option<Problem>,
}

impl<'a, 'g> Supply<'a, 'g> {
    pub fn new(rolls: &'a [GivenRoll], extent: Extent, generator: &'a mut Generator<'g>) -> Self {
        Self {
            rolls,
            used: 0,
            extent,
            generator,
            to_repeat: &[],
            brancher: None,
            made: Vec::new(),
            due: None,
            guesses: Vec::new(),
            failure: None,
        }
    }

    pub fn is_used_up(&self) -> bool {
        self.spare_rolls() == 0
    }

    pub fn spare_rolls(&self) -> usize {
        self.rolls.len().saturating_sub(self.used)
    }

    /// The brancher, once it is its turn to roll.
    pub fn branching(&mut self) -> Option<&mut Brancher> {
        self.brancher.as_deref_mut().filter(|_| self.to_repeat.is_empty())
    }

    fn fail(&mut self, cause: String, remedy: impl Into<String>) {
        self.failure.get_or_insert(Problem::new(cause, remedy.into()));
    }

    /// Makes one roll, unless it is to be repeated. `due` describes it, if the user has not given it.
    fn supply(&mut self, roll: impl FnOnce(&mut Self) -> Vec<i64>, due: impl FnOnce(&[i64]) -> Due) -> Vec<i64> {
        if let Some(repeated) = self.to_repeat.split_off_first() {
            return repeated.clone();
        }
        let is_seeded = self.is_used_up();
        let rolled = roll(self);
        if self.extent == Extent::AsFarAsTheRolls && self.due.is_none() {
            if is_seeded { self.due = Some(due(&rolled)) } else { self.made.push(rolled.clone()) }
        }
        rolled
    }

    /// The choice that the user made, if that is what comes next.
    pub fn choice(&mut self, open: impl FnOnce() -> Vec<(i64, String)>) -> Option<i64> {
        let Some(GivenRoll::Choice(typed)) = self.rolls.get(self.used) else { return None };
        self.used += 1;
        let open = open();
        let number = typed.parse::<i64>().ok();
        let fits = |(choice, words): &&(i64, String)| match number {
            Some(number) => number == *choice,
            None => {
                typed.split_whitespace().all(|word| words.split([' ', '(', ')']).any(|own| fold(own) == fold(word)))
            }
        };
        let fitting = Vec::from_iter(open.iter().filter(fits));
        if fitting.len() != 1 {
            let fault = if fitting.is_empty() { "which is not open" } else { "which fits several choices" };
            let choices = open.iter().map(|(choice, words)| format!("`choose {choice}` to {words}"));
            self.fail(
                format!("roll {} is `choose {}`, {fault}", self.used, shorten(typed, 40)),
                format!("give {}", some_of(choices)),
            );
        }
        Some(fitting.first().copied().or(open.first()).map_or(0, |&(choice, _)| choice))
    }

    pub fn pick(&mut self, among: usize, describe: &dyn Fn(usize) -> Pickable) -> usize {
        let is_named = matches!(self.rolls.get(self.used), Some(GivenRoll::Name(_)));
        if among == 1 && !is_named {
            return self.generator.below(1) as usize;
        } else if let Some(brancher) = self.branching() {
            return brancher.pick(among, describe);
        }
        let due = |picked: &[i64]| {
            let mut names = Vec::from_iter((0..among).map(|one| describe(one).name));
            names.sort_by_key(|name| (name.trim_end_matches(char::is_numeric).to_owned(), name.len(), name.clone()));
            Due::Pick { names, seeded: describe(picked[0] as usize).name }
        };
        let picked = self.supply(|supply| vec![supply.next_pick(among, describe) as i64], due)[0];
        // With only one to pick there is nothing to repeat, whether it was named or not.
        self.made.pop_if(|_| among == 1);
        picked as usize
    }

    fn next_pick(&mut self, among: usize, describe: &dyn Fn(usize) -> Pickable) -> usize {
        let seeded = self.generator.below(among as u32) as usize;
        let Some(given) = self.rolls.get(self.used) else { return seeded };
        let all = Vec::from_iter((0..among).map(describe));
        let are_alike = |some: &[usize]| some.iter().all(|&one| all[one].likeness == all[some[0]].likeness);
        let GivenRoll::Name(typed) = given else {
            if !are_alike(&Vec::from_iter(0..among)) {
                self.guesses.push(format!("{} was picked before roll {}", all[seeded].name, self.used + 1));
            }
            return seeded;
        };
        self.used += 1;
        let bare = |name: &str| fold(name).replace('_', "");
        let called = |name_of: &dyn Fn(&str) -> &str| {
            Vec::from_iter((0..among).filter(|&one| bare(name_of(&all[one].name)) == bare(typed)))
        };
        let mut fitting = called(&|name| name);
        if fitting.is_empty() {
            fitting = called(&|name| name.trim_end_matches(char::is_numeric));
        }
        if fitting.is_empty() || !are_alike(&fitting) {
            let fault =
                if fitting.is_empty() { "who cannot be picked now" } else { "and there are several that differ" };
            let names = some_of(all.iter().map(|one| format!("`{}`", one.name)));
            self.fail(format!("roll {} is `{}`, {fault}", self.used, shorten(typed, 40)), format!("name {names}"));
        }
        fitting.first().copied().unwrap_or(seeded)
    }

    pub fn die(&mut self, what: &str, sides: i64) -> i64 {
        if let Some(brancher) = self.branching() {
            return brancher.pick(sides as usize, |_| unreachable!("only a story asks")) as i64 + 1;
        }
        let dice = format!("d{sides}");
        let roll = |supply: &mut Self| {
            let seeded = supply.generator.face(sides);
            let refusal = |given| (!(1..=sides).contains(&given)).then(|| format!("give a roll from 1 to {sides}"));
            vec![supply.next(what, &dice, seeded, refusal)]
        };
        self.supply(roll, |face| roll_due(what, &dice, face[0].to_string()))[0]
    }

    pub fn total(&mut self, what: &str, handful: &Handful) -> i64 {
        if handful.count == 0 {
            return 0;
        } else if let Some(brancher) = self.branching() {
            return brancher.roll_handful(what, handful);
        }
        let due = |total: &[i64]| roll_due(what, &handful.to_string(), total[0].to_string());
        self.supply(|supply| vec![supply.next_total(what, handful)], due)[0]
    }

    fn next_total(&mut self, what: &str, handful: &Handful) -> i64 {
        if let Some(GivenRoll::Faces(faces)) = self.rolls.get(self.used) {
            return self.deal_all(what, &handful.to_string(), faces, |dealer| dealer.handful(handful));
        }
        let seeded = handful.roll(self.generator, &mut Vec::new());
        let refusal = |given| {
            let odds = handful.distribution(&mut Budget::new(CHECKING_STEPS)).ok();
            let bounds = odds.as_ref().map_or(handful.bounds(), |odds| odds.bounds());
            let possible = bounds.values().contains(&given) && odds.is_none_or(|odds| odds.allows(given));
            (!possible).then(|| format!("give a total that it can show, from {} to {}", bounds.low, bounds.high))
        };
        self.next(what, &handful.to_string(), seeded, refusal)
    }

    /// The next given roll if there is one and the dice can show it, and else `seeded`.
    fn next(&mut self, what: &str, dice: &str, seeded: i64, refusal: impl FnOnce(i64) -> Option<String>) -> i64 {
        self.refuse_words(what, dice);
        self.used += 1;
        let given = match self.rolls.get(self.used - 1) {
            Some(GivenRoll::Number(given)) => *given,
            Some(GivenRoll::Faces(faces)) if let [given] = faces[..] => given,
            Some(GivenRoll::Faces(faces)) => {
                self.refuse_the_count(what, dice, faces.len(), 1);
                return seeded;
            }
            _ => return seeded,
        };
        let Some(remedy) = refusal(given) else { return given };
        self.fail(format!("roll {} ({what}) is {given}, which {dice} cannot show", self.used), remedy);
        seeded
    }

    /// Fails if a choice or a name comes next, where these dice are due.
    fn refuse_words(&mut self, what: &str, dice: &str) {
        let (typed, kind) = match self.rolls.get(self.used) {
            Some(GivenRoll::Choice(typed)) => (format!("choose {typed}"), "no choice"),
            Some(GivenRoll::Name(typed)) => (typed.clone(), "no one's name"),
            _ => return,
        };
        let cause = format!("roll {} is `{}`, but {kind} is due", self.used + 1, shorten(&typed, 40));
        self.fail(cause, format!("give what {dice} showed ({what})"));
    }

    fn refuse_the_count(&mut self, what: &str, dice: &str, given: usize, wanted: usize) {
        let amount = if given < wanted { "few" } else { "many" };
        let cause = format!("roll {} ({what}) has {}, too {amount} for {dice}", self.used, counted(given, "face"));
        self.fail(cause, "give a face for each die, and one more for each reroll or explosion");
    }

    /// The next given roll, if it is too large for one face of the pool and so must be its total.
    pub fn total_given_for(&self, pool: &Pool) -> Option<i64> {
        match self.rolls.get(self.used) {
            Some(&GivenRoll::Number(total)) if total > pool.top() => Some(total),
            _ => None,
        }
    }

    pub fn faces(&mut self, what: &str, pool: &Pool) -> Result<Vec<i64>, Fault> {
        let mut fault = None;
        let mut dealt = Vec::new();
        let roll = |supply: &mut Self| {
            supply.next_faces(what, pool, &mut dealt).unwrap_or_else(|found| {
                fault = Some(found);
                Vec::new()
            })
        };
        let was_due = self.due.is_some();
        let faces = self.supply(roll, |_| Due::Nothing);
        if !was_due && self.due.is_some() {
            // A pool of no dice asks for nothing.
            let typed = format!("[{}]", Vec::from_iter(dealt.iter().map(i64::to_string)).join(","));
            self.due = (!dealt.is_empty()).then(|| roll_due(what, &pool.to_string(), typed));
            self.made.extend(dealt.is_empty().then(|| faces.clone()));
        }
        fault.map_or(Ok(faces), Err)
    }

    /// `dealt` is given each face that the seed rolls, with those of rerolls and explosions.
    fn next_faces(&mut self, what: &str, pool: &Pool, dealt: &mut Vec<i64>) -> Result<Vec<i64>, Fault> {
        let dice = pool.to_string();
        let mut roll = |dealer: &mut Dealer| {
            let faces = pool.roll(&mut |die| dealer.die(die));
            *dealt = std::mem::take(&mut dealer.seeded);
            faces
        };
        let left = self.rolls.get(self.used..).unwrap_or_default();
        if let Some(GivenRoll::Faces(faces)) = left.first() {
            return self.deal_all(what, &dice, faces, roll);
        } else if let Some(total) = self.total_given_for(pool) {
            return self.faces_with_total(what, pool, total);
        }
        let bare = |given: &GivenRoll| if let GivenRoll::Number(face) = given { Some(*face) } else { None };
        let faces: Vec<_> = left.iter().map_while(bare).collect();
        let (rolled, wanted) = self.deal(what, &dice, &faces, &mut roll);
        if wanted > 0 && faces.is_empty() {
            self.refuse_words(what, &dice);
        }
        self.used += wanted.min(faces.len());
        if (1..wanted).contains(&faces.len()) && self.extent == Extent::AsFarAsTheRolls {
            self.refuse_the_count(what, &dice, faces.len(), wanted);
        }
        rolled
    }

    /// Lets `roll` take the given faces, and checks that they are possible. Also gives how many it wanted.
    fn deal<T>(&mut self, what: &str, dice: &str, faces: &[i64], roll: impl FnOnce(&mut Dealer) -> T) -> (T, usize) {
        let mut dealer = Dealer::new(faces, self.generator);
        let rolled = roll(&mut dealer);
        let Dealer { wanted, impossible, .. } = dealer;
        if let Some(face) = impossible {
            let cause = format!("roll {} ({what}) has the face {face}, which {dice} cannot show", self.used + 1);
            self.fail(cause, "give each face as it fell, before anything is added");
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

    fn faces_with_total(&mut self, what: &str, pool: &Pool, total: i64) -> Result<Vec<i64>, Fault> {
        let mut dealer = Dealer::new(&[], self.generator);
        loop {
            let faces = pool.roll(&mut |die| dealer.die(die))?;
            dealer.seeded.clear();
            let is_found = faces.iter().map(|&face| i128::from(face)).sum::<i128>() == total.into();
            if is_found || dealer.wanted > SEARCHED_DICE {
                self.used += 1;
                self.guesses.push(format!("the faces of roll {} were {}", self.used, list(&faces, "and")));
                if !is_found {
                    let cause = format!("roll {} ({what}) is {total}, which {pool} seldom or never makes", self.used);
                    self.fail(cause, "give the faces in brackets, as in `[3,4,6]`");
                }
                return Ok(faces);
            }
        }
    }
}

fn roll_due(what: &str, dice: &str, seeded: String) -> Due {
    Due::Roll { what: what.into(), dice: dice.into(), seeded }
}

fn some_of(items: impl ExactSizeIterator<Item = String>) -> String {
    let rest = (items.len() > MOST_LISTED).then(|| "another".into());
    list(items.take(MOST_LISTED).chain(rest), "or")
}
