//! The five ways of picking dice.

use super::terms::{Levels, Terms};
use crate::dice::{Bounds, Budget, Dice, Distribution, Fault, Lookup};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::rules::{Settings, Value};
use crate::words::grouped;

/// Choices this close are equal, and the mage takes the fewer dice.
const TIE: f64 = 1e-12;
/// Steps charged for a number that is stored, so that the budget bounds memory too.
const STORED: usize = 20;

pub trait Picker: Send + Sync + 'static {
    /// Whether the number of dice can differ between tasks.
    const VARIES: bool = true;

    /// How many dice, and those dice.
    fn pick(&self, task: usize, level: i64, mp: i64) -> (i64, &Dice);
}

pub enum Style {
    Fixed(i64),
    Formula(Lookup),
    Best,
    Optimal(Outlook),
}

/// What a mage who plans ahead knows and wants.
pub struct Outlook {
    collapse_penalty: f64,
    drawn_levels: Option<Distribution>,
    regens: Vec<Distribution>,
}

impl Style {
    pub fn read(settings: &mut Settings, terms: &Terms) -> Result<Self> {
        let place = settings.place("spell.dice").or(settings.place("caster.pa"));
        let too_long = |style: &str| {
            let cause =
                format!("planning the `{style}` dice passes the limit of {} steps", grouped(limits::PREPARATION));
            let remedy = "use fewer MP, tasks, levels or dice, or set `spell.dice` to a number or a formula";
            Problem::new(cause, remedy).at(place.as_ref())
        };
        match settings.get("spell.dice")? {
            Value::Choice("max") => Ok(Self::Fixed(terms.pa)),
            Value::Choice("best") => afford_best(terms, &mut settings.budget).map_err(|_| too_long("best")),
            Value::Choice(_) => {
                let penalty = settings.get("spell.collapse_penalty")?;
                afford_optimal(terms, penalty, &mut settings.budget).map_err(|_| too_long("optimal"))
            }
            _ => {
                let written = settings.formula("spell.dice")?;
                if let Some(count) = written.formula.literal() {
                    return Ok(Self::Fixed(count));
                }
                let domain = [terms.levels.bounds(), terms.mp_reachable(), Bounds::new(terms.pa, terms.pa)];
                let level_possible = terms.levels.possible(&mut settings.budget);
                let possible = |[level, mp, _]: [Option<i64>; 3]| level.is_none_or(&level_possible) && mp != Some(0);
                let lookup = Lookup::new(written.formula.expr.clone(), domain, possible, &mut settings.budget);
                lookup.map(Self::Formula).map_err(|fault| written.blame(fault))
            }
        }
    }
}

/// Pays for the odds of every number of dice, and returns how many scores they have in all.
fn afford_scores(terms: &Terms, budget: &mut Budget) -> Result<usize, Fault> {
    let (pa, sides) = (terms.pa as usize, terms.sides as usize);
    if pa * sides > limits::DISTINCT_VALUES {
        return Err(Fault::TooManyValues);
    }
    let scores = pa * (pa + 1) / 2 * (sides - 1) + pa;
    budget.set_aside([scores, STORED]).map(|()| scores)
}

/// The levels that have a row of their own in a plan: one for each listed task, or each level that may be drawn.
fn level_rows(terms: &Terms) -> Vec<i64> {
    match &terms.levels {
        Levels::Listed(levels) => levels.clone(),
        Levels::Drawn(level) => level.bounds().values().collect(),
    }
}

/// Past the highest cost, more MP make no difference to one task.
fn mp_that_matter_now(terms: &Terms) -> Bounds {
    let (reachable, plenty) = (terms.mp_reachable(), terms.highest_cost() + 1);
    Bounds::new(reachable.low.min(plenty), reachable.high.min(plenty))
}

fn afford_best(terms: &Terms, budget: &mut Budget) -> Result<Style, Fault> {
    let (scores, rows) = (afford_scores(terms, budget)?, level_rows(terms).len());
    budget.set_aside([rows, scores, terms.costs.work()])?;
    budget.set_aside([rows, terms.pa as usize, mp_that_matter_now(terms).span(), STORED])?;
    Ok(Style::Best)
}

fn afford_optimal(terms: &Terms, collapse_penalty: f64, budget: &mut Budget) -> Result<Style, Fault> {
    let (scores, mps) = (afford_scores(terms, budget)?, terms.mp_reachable().span());
    let drawn = if let Levels::Drawn(level) = &terms.levels { Some(level) } else { None };
    let rows = drawn.map_or(1, |level| level.bounds().span());
    budget.set_aside([terms.tasks, rows, scores + STORED * terms.pa as usize, mps + terms.costs.work()])?;
    let mut regens = Vec::new();
    for (_, regen) in &terms.regens {
        budget.set_aside([terms.tasks, mps, regen.bounds().span()])?;
        regens.push(regen.distribution(budget)?.clone());
    }
    let drawn_levels = drawn.map(|level| level.distribution(budget).cloned()).transpose()?;
    Ok(Style::Optimal(Outlook { collapse_penalty, drawn_levels, regens }))
}

pub struct Fixed(i64, Dice);

impl Fixed {
    pub fn new(count: i64, terms: &Terms) -> Self {
        Self(count, Dice::plain(count, terms.sides))
    }
}

impl Picker for Fixed {
    const VARIES: bool = false;

    #[inline(always)]
    fn pick(&self, _: usize, _: i64, _: i64) -> (i64, &Dice) {
        (self.0, &self.1)
    }
}

pub struct Varying {
    pa: i64,
    /// By number of dice.
    hands: Vec<Dice>,
    choice: Choice,
}

enum Choice {
    Formula(Lookup),
    Planned(Plan),
}

impl Varying {
    pub fn new(style: Style, terms: &Terms) -> Self {
        let choice = match style {
            Style::Formula(lookup) => Choice::Formula(lookup),
            Style::Optimal(outlook) => Choice::Planned(Plan::optimal(terms, &outlook)),
            Style::Best | Style::Fixed(_) => Choice::Planned(Plan::best(terms)),
        };
        Self { pa: terms.pa, hands: (0..=terms.pa).map(|count| Dice::plain(count, terms.sides)).collect(), choice }
    }
}

impl Picker for Varying {
    #[inline(always)]
    fn pick(&self, task: usize, level: i64, mp: i64) -> (i64, &Dice) {
        let count = match &self.choice {
            Choice::Formula(_) if mp == 0 => 0,
            Choice::Formula(lookup) => lookup.get([level, mp, self.pa]).clamp(0, self.pa),
            Choice::Planned(plan) => plan.dice(task, level, mp),
        };
        (count, &self.hands[count as usize])
    }
}

/// The number of dice for every task, level and MP, worked out before the battle.
struct Plan {
    dice: Vec<u16>,
    mp: Bounds,
    rows_a_task: usize,
    rows_a_level: usize,
    lowest_level: i64,
}

impl Plan {
    #[inline(always)]
    fn dice(&self, task: usize, level: i64, mp: i64) -> i64 {
        let row = task * self.rows_a_task + (level - self.lowest_level) as usize * self.rows_a_level;
        let columns = (self.mp.high - self.mp.low + 1) as usize;
        self.dice[row * columns + (mp.min(self.mp.high) - self.mp.low) as usize].into()
    }

    /// The best chance at each task, with no thought for the next.
    fn best(terms: &Terms) -> Self {
        let (mp, scores) = (mp_that_matter_now(terms), scores(terms));
        let mut dice = Vec::new();
        let can_come_up = terms.levels.possible(&mut Budget::for_preparation());
        for level in level_rows(terms) {
            if !can_come_up(level) {
                dice.resize(dice.len() + mp.span(), 0);
                continue;
            }
            let chances = scores.iter().zip(0..).map(|(scores, count)| {
                let mut chances = vec![0.0; mp.span()];
                for &(score, chance) in scores.outcomes().iter().filter(|outcome| count > 0 && outcome.0 >= level) {
                    let needed = terms.costs.of(score, level, count) + terms.must_keep;
                    if let Some(first_enough) = chances.get_mut((needed - mp.low).max(0) as usize) {
                        *first_enough += chance;
                    }
                }
                (1..chances.len()).for_each(|column| chances[column] += chances[column - 1]);
                chances
            });
            let chances: Vec<_> = chances.collect();
            dice.extend((0..mp.span()).map(|column| fewest_dice(&chances, column, |best| best * (1.0 - TIE))));
        }
        let listed = usize::from(matches!(terms.levels, Levels::Listed(_)));
        Self { dice, mp, rows_a_task: listed, rows_a_level: 1 - listed, lowest_level: terms.lowest_level }
    }

    /// The most expected successes over the rest of the battle, found by working back from the last task.
    fn optimal(terms: &Terms, outlook: &Outlook) -> Self {
        let (mp, scores, lowest_level) = (terms.mp_reachable(), scores(terms), terms.lowest_level);
        let rows_a_level = usize::from(outlook.drawn_levels.is_some());
        let rows_a_task = if rows_a_level == 1 { terms.levels.bounds().span() } else { 1 };
        // MP outside the bounds only follow from a task and MP that cannot occur together.
        let column = |points: i64| (points.clamp(mp.low, mp.high) - mp.low) as usize;
        let mut dice = vec![0; terms.tasks * rows_a_task * mp.span()];
        let mut later = vec![0.0; mp.span()];
        for task in (0..terms.tasks).rev() {
            let levels = match (&terms.levels, &outlook.drawn_levels) {
                (Levels::Listed(levels), _) => &Distribution::certain(levels[task]),
                (_, drawn) => drawn.as_ref().expect("the outlook has the odds of drawn levels"),
            };
            let mut now = vec![0.0; mp.span()];
            for &(level, level_chance) in levels.outcomes() {
                let mut worths = vec![later.clone()];
                for (scores, count) in scores.iter().zip(0..).skip(1) {
                    let mut worth = vec![0.0; mp.span()];
                    for &(score, chance) in scores.outcomes() {
                        let (cost, gain) = (terms.costs.of(score, level, count), f64::from(score >= level));
                        for (worth, points) in worth.iter_mut().zip(mp.low..) {
                            let felled = terms.fells(cost, points);
                            *worth += chance
                                * if felled { -outlook.collapse_penalty } else { gain + later[column(points - cost)] };
                        }
                    }
                    worths.push(worth);
                }
                let row = task * rows_a_task + (level - lowest_level) as usize * rows_a_level;
                for (index, points) in mp.values().enumerate() {
                    let count = if points == 0 { 0 } else { fewest_dice(&worths, index, |best| best - TIE) };
                    dice[row * mp.span() + index] = count;
                    now[index] += level_chance * worths[usize::from(count)][index];
                }
            }
            later = outlook.regens.iter().fold(now, |after, regen| {
                let expected = |points: i64| {
                    regen.outcomes().iter().map(|&(gain, p)| p * after[column(points + gain.max(0))]).sum()
                };
                mp.values().map(expected).collect()
            });
        }
        Self { dice, mp, rows_a_task, rows_a_level, lowest_level }
    }
}

/// The odds of the score, by number of dice.
fn scores(terms: &Terms) -> Vec<Distribution> {
    let next = |fewer: &Distribution| fewer.plus_die(terms.sides).ok();
    std::iter::successors(Some(Distribution::certain(0)), next).take(terms.pa as usize + 1).collect()
}

/// The fewest dice whose worth in `column` is as good as the best.
fn fewest_dice(worths: &[Vec<f64>], column: usize, as_good_as: impl Fn(f64) -> f64) -> u16 {
    let enough = as_good_as(worths.iter().map(|worth| worth[column]).fold(f64::MIN, f64::max));
    worths.iter().position(|worth| worth[column] >= enough).unwrap_or(0) as u16
}
