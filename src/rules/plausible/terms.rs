//! The terms of a battle: the mage, the tasks and the costs.

use crate::dice::{Bounds, Budget, Dice, Distribution, Expr, Fault, Lookup};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::rules::Settings;

pub struct Terms {
    /// Boosts included, as in the two figures for MP.
    pub pa: i64,
    pub mp: i64,
    pub max_mp: i64,
    pub sides: i64,
    pub tasks: usize,
    pub regens: Vec<(String, Dice)>,
    pub levels: Levels,
    pub lowest_level: i64,
    pub costs: Costs,
    /// The MP that must remain after paying.
    pub must_keep: i64,
}

pub enum Levels {
    Drawn(Dice),
    Listed(Vec<i64>),
}

pub enum Costs {
    Score,
    /// For a failure, then for a success.
    Formulas(Box<[Lookup; 2]>),
}

impl Costs {
    #[inline(always)]
    pub fn of(&self, score: i64, level: i64, dice: i64) -> i64 {
        match self {
            Self::Score => score,
            Self::Formulas(costs) => costs[usize::from(score >= level)].get([score, level, dice]).max(0),
        }
    }

    pub fn work(&self) -> usize {
        if let Self::Formulas(costs) = self { costs[0].work().max(costs[1].work()) } else { 1 }
    }
}

impl Levels {
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Drawn(dice) => dice.bounds(),
            Self::Listed(levels) => Bounds::around(levels.iter().copied()).unwrap_or(Bounds::new(0, 0)),
        }
    }

    /// Which levels can come up, so that a formula is not blamed for failing at any other.
    pub fn possible(&self, budget: &mut Budget) -> impl Fn(i64) -> bool + use<> {
        let mut known = match self {
            Self::Listed(levels) => Some(levels.clone()),
            Self::Drawn(dice) => {
                let values = |odds: &Distribution| odds.outcomes().iter().map(|outcome| outcome.0).collect();
                dice.distribution(budget).ok().map(values)
            }
        };
        known.iter_mut().for_each(|levels| levels.sort_unstable());
        move |level| known.as_ref().is_none_or(|levels| levels.binary_search(&level).is_ok())
    }
}

impl Terms {
    #[inline(always)]
    pub fn fells(&self, cost: i64, mp: i64) -> bool {
        cost + self.must_keep > mp
    }

    /// Every task is alike, no MP come back, and the cost is the score.
    pub fn is_steady(&self) -> bool {
        let has_one_level = self.levels.bounds().span() == 1
            && !matches!(&self.levels, Levels::Drawn(level) if level.fixed().is_none());
        has_one_level && self.regens.is_empty() && matches!(self.costs, Costs::Score)
    }

    pub fn highest_cost(&self) -> i64 {
        match &self.costs {
            Costs::Score => self.pa * self.sides,
            Costs::Formulas(costs) => costs[0].bounds().high.max(costs[1].bounds().high).max(0),
        }
    }

    pub fn highest_regen(&self) -> i64 {
        self.regens.iter().map(|(_, regen)| regen.bounds().high.max(0)).sum()
    }

    /// The MP that the mage can have when picking dice.
    pub fn mp_reachable(&self) -> Bounds {
        let over_battle = |each: i64| each.saturating_mul(self.tasks as i64 - 1);
        let most = self.mp.saturating_add(over_battle(self.highest_regen())).min(self.max_mp).max(self.mp);
        Bounds::new((self.mp - over_battle(self.highest_cost())).max(0), most)
    }

    pub fn read(settings: &mut Settings) -> Result<Self> {
        let (own_pa, sides): (i64, i64) = (settings.get("caster.pa")?, settings.get("rules.die")?);
        let mp: Option<i64> = settings.maybe("caster.mp");
        let max_mp = settings.maybe("caster.max_mp").unwrap_or((own_pa * sides).max(mp.unwrap_or(0)));
        let (mut pa, mut extra_mp) = (own_pa, 0);
        let regens = settings.each("caster.boosts", |boost| {
            pa += boost.get::<i64>("pa")?;
            extra_mp += boost.get::<i64>("mp")?;
            let name =
                boost.maybe("name").map_or("Regeneration".into(), |name: String| format!("Regeneration ({name})"));
            Ok(boost.maybe_formula("regen").map(|regen| (name, regen)))
        })?;
        if pa > limits::DICE {
            return Err(Problem::from(Fault::TooManyDice(pa)).at(settings.place("caster.boosts").as_ref()));
        }
        let regens = regens.into_iter().flatten().map(|(name, regen)| Ok((name, settings.dice(&regen, 0)?)));
        let regens = regens.collect::<Result<_>>()?;
        let (tasks, levels) = match settings.maybe::<Vec<i64>>("target.levels") {
            Some(levels) => (levels.len(), Levels::Listed(levels)),
            None => {
                let level = settings.formula("target.level")?;
                (settings.get::<i64>("spell.casts")? as usize, Levels::Drawn(settings.rolled_statistic(&level)?))
            }
        };
        Ok(Self {
            costs: read_costs(settings, pa, sides, &levels)?,
            must_keep: i64::from(settings.get::<bool>("rules.collapse_at_zero")?),
            mp: mp.unwrap_or(max_mp) + extra_mp,
            max_mp: max_mp + extra_mp,
            pa,
            sides,
            tasks,
            regens,
            lowest_level: levels.bounds().low,
            levels,
        })
    }
}

fn read_costs(settings: &mut Settings, pa: i64, sides: i64, levels: &Levels) -> Result<Costs> {
    let written = [settings.formula("rules.failure_cost")?, settings.formula("rules.success_cost")?];
    if written.iter().all(|cost| cost.formula.expr == Expr::Name(0)) {
        return Ok(Costs::Score);
    }
    let (level_bounds, level_possible) = (levels.bounds(), levels.possible(&mut settings.budget));
    let domain = [Bounds::new(1, pa * sides), level_bounds, Bounds::new(1, pa)];
    let mut lookup = |success: bool| {
        let possible = |[score, level, dice]: [Option<i64>; 3]| {
            let fits_dice = score.zip(dice).is_none_or(|(score, dice)| (dice..=dice * sides).contains(&score));
            let nearest = level.unwrap_or(if success { level_bounds.low } else { level_bounds.high });
            let extreme = if success { dice.unwrap_or(pa) * sides } else { dice.unwrap_or(1) };
            fits_dice && level.is_none_or(&level_possible) && (score.unwrap_or(extreme) >= nearest) == success
        };
        let cost = &written[usize::from(success)];
        let lookup = Lookup::new(cost.formula.expr.clone(), domain, possible, &mut settings.budget);
        let lookup = lookup.map_err(|fault| cost.blame(fault))?;
        cost.keep_within(lookup.bounds().high, limits::AMOUNT).map(|()| lookup)
    };
    Ok(Costs::Formulas(Box::new([lookup(false)?, lookup(true)?])))
}
