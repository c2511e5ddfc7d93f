//! One try at a spell: the opposed roll of skill against its points, the cost, and the target's resistance.

use super::keys;
use crate::dice::Opposed;
use crate::game::Play;
use crate::keys::Settings;
use crate::keys::typed::Written;
use crate::problem::Result;
use crate::rules::pendragon::{self, Verdict};
use crate::rules::runequest::{Purse, pay};

/// What every spell of one sorcerer shares.
pub struct Sorcerer {
    pub skill: i64,
    pub purse: Purse,
    pub ties_win: bool,
    critical_cost: Written,
    fumble_cost: Written,
    failure_cost: Written,
}

impl Sorcerer {
    pub fn read(settings: &mut Settings) -> Result<Self> {
        Ok(Self {
            skill: settings.get(keys::SORCERY)?,
            purse: Purse::read(settings)?,
            ties_win: settings.get(keys::TIES_WIN)?,
            critical_cost: settings.get(keys::CRITICAL_COST)?,
            fumble_cost: settings.get(keys::FUMBLE_COST)?,
            failure_cost: settings.get(keys::FAILURE_COST)?,
        })
    }

    pub fn cast_at(&self, points: i64) -> Result<Cast> {
        let failure = self.failure_cost.cost(points)?;
        let critical = self.critical_cost.cost(points)?;
        let fumble = self.fumble_cost.cost(points)?;
        let cost = |verdict| match verdict {
            Verdict::Critical => critical,
            Verdict::Win => points,
            Verdict::Fumble => fumble,
            Verdict::Tie | Verdict::Loss | Verdict::Failure => failure,
        };
        Ok(Cast(pendragon::opposed(self.skill, points, self.ties_win).map(|verdict| (verdict, cost(verdict)))))
    }
}

/// A spell of so many points, by a caster of some skill. Each verdict of the roll comes with its cost.
pub struct Cast(Opposed<(Verdict, i64)>);

impl Cast {
    /// Rolls and pays.
    #[inline(always)]
    pub fn attempt(&self, mp: &mut i64, play: &mut impl Play) -> Verdict {
        let (verdict, cost) = play.opposed(["Sorcery", "The spell's points"], &self.0);
        play.say(|| narrate(verdict).into());
        pay(mp, cost, play);
        verdict
    }
}

/// `pows` is the opposed roll of the caster's POW against the target's.
pub fn overcomes(pows: &Opposed<Verdict>, play: &mut impl Play) -> bool {
    let overcomes = play.opposed(["Caster's POW", "Target's POW"], pows).wins();
    play.say(|| if overcomes { "The spell overcomes the target." } else { "The target resists." }.into());
    overcomes
}

fn narrate(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Critical => "A critical wins: the spell is cast.",
        Verdict::Win => "The caster wins: the spell is cast.",
        Verdict::Tie => "A tie: the spell is not cast.",
        Verdict::Loss => "The spell's roll is the better: it is not cast.",
        Verdict::Failure => "The roll is above the skill: the spell is not cast.",
        Verdict::Fumble => "A fumble: the spell is not cast.",
    }
}
