//! Reads an entry's magic and its plan, once it is known who else is on the field.

use super::caster::{Caster, Line, Offer, Resistance, Spell};
use super::doubts;
use super::draft::{Draft, Purpose};
use super::entry::{Entry, Team};
use super::keys::{self, Chooses, Magic};
use super::tradition::{Tradition, leaves_dice_to_the_chooser};
use crate::dice::Bounds;
use crate::formula::Tabulated;
use crate::keys::typed::{NamedByWords, WordOr, Written};
use crate::keys::{Refusal, Settings};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::rules::runequest::Band;
use crate::words::grouped;

pub struct PlanReader<'a> {
    pub entries: &'a [Entry],
    pub band: Band,
    pub rounds: i64,
    pub scenes: i64,
    /// How many choosers, and how many strengths of spells, the plans so far have had.
    pub choosers: usize,
    pub strengths: usize,
    /// Why the rules forbid one of the casters, if they do.
    pub objection: Option<String>,
}

impl PlanReader<'_> {
    pub fn read(&mut self, entry: &Entry, settings: &mut Settings) -> Result<Option<Box<Caster>>> {
        let caster = match settings.maybe(keys::MAGIC) {
            Some(magic) => self.caster(entry, magic, settings),
            None if settings.place(keys::PLAN).is_some() => return Err(settings.missing(keys::MAGIC.untyped())),
            None => return Ok(None),
        };
        match caster {
            Ok(caster) => {
                settings.expect_to_have_read(keys::ENTRY_KEYS);
                Ok(Some(caster.into()))
            }
            Err(Refusal::Bad(problem)) => Err(problem.at(&entry.place)),
            Err(Refusal::Forbidden(reason)) => {
                settings.excuse(keys::ENTRY_KEYS);
                self.objection =
                    self.objection.take().or((entry.count > 0).then(|| format!("{}: {reason}", entry.name)));
                Ok(None)
            }
        }
    }

    fn caster(&mut self, entry: &Entry, magic: Magic, settings: &mut Settings) -> Result<Caster, Refusal> {
        let system = Magic::WORDS[magic as usize];
        let tradition = settings.as_read_by(system, |settings| Tradition::read(magic, settings))?;
        let drafts = settings.each(keys::PLAN, |line| Draft::read(magic, line))?;
        let how = settings.get(keys::CHOOSES)?;
        let chooses = how != Chooses::Never;
        let winds_up = matches!(magic, Magic::Chant | Magic::Dance);
        let concentration = if winds_up { settings.maybe(keys::CONCENTRATION) } else { None };
        let mut caster = Caster {
            purse: tradition.purse(),
            fatigue: if let Tradition::Dance(dancer) = &tradition { dancer.fatigue } else { 0 },
            concentration: concentration.map(|skill| self.band.skill_roll("Concentration", skill)),
            resistance: tradition.resistance(),
            lines: Vec::new(),
            offers: Vec::new(),
            chooser: (chooses && entry.count > 0).then_some(self.choosers),
            learns: how == Chooses::Learned || drafts.iter().any(Draft::asks_to_learn),
        };
        self.choosers += usize::from(caster.chooser.is_some());
        for draft in drafts {
            self.require_pow(entry, &draft.purpose, caster.resistance, settings)?;
            let dice = match (&tradition, &draft.picking) {
                (Tradition::Plausible(powers), Some(picking)) if leaves_dice_to_the_chooser(picking) => Some(powers.pa),
                _ => None,
            };
            let line = settings.as_read_by(system, |settings| self.line(entry, &tradition, draft, settings))?;
            if !chooses && (dice.is_some() || line.strength.is_none()) {
                let (word, value) = if caster.learns { ("learned", "\"learned\"") } else { ("optimal", "true") };
                let remedy = format!("add `chooses = {value}` to this entry, or give a number");
                let cause = format!("`{word}` is only for a figure that chooses");
                return Err(Problem::new(cause, remedy).at(&line.place).into());
            }
            add_offers(&mut caster, line, dice)?;
        }
        tradition.check()?;
        doubts::of_a_caster(entry, &caster, &tradition, self.entries, &mut settings.findings);
        Ok(caster)
    }

    /// A caster needs POW for a spell that some figure will resist.
    fn require_pow(&self, entry: &Entry, purpose: &Purpose, resistance: Resistance, settings: &Settings) -> Result<()> {
        let resists = |other: &&Entry| {
            let is_enemy = other.team != entry.team;
            let is_resisted = match (purpose, resistance) {
                (Purpose::Reduce(_), _) => is_enemy && other.is_undead,
                (_, Resistance::Never) | (Purpose::Heal(_), Resistance::Opposed { .. }) => false,
                (Purpose::Heal(_), _) => !is_enemy,
                _ => is_enemy,
            };
            is_resisted && other.pow.is_some() && entry.meets(other)
        };
        match self.entries.iter().find(resists) {
            Some(other) if entry.pow.is_none() => {
                let reason = format!("a spell of `{}` must overcome the POW of `{}`", entry.name, other.name);
                Err(settings.missing(keys::POW.untyped().meaning("the caster's own POW")).with_more_help(&reason))
            }
            _ => Ok(()),
        }
    }

    /// What each name in a line's formulas can come to.
    fn seen_by(&self, entry: &Entry, spare_mp: i64) -> [Bounds; 7] {
        let of_team = |team: Team| self.entries.iter().filter(move |other| other.team == team && entry.meets(other));
        let most_at_once = |team: Team| {
            let mut by_scene = vec![0; self.scenes as usize + 1];
            of_team(team).for_each(|other| by_scene[other.scene as usize] += other.count);
            Bounds::new(1, by_scene.into_iter().max().unwrap_or(0).max(1))
        };
        let most_hp = |entry: &Entry| entry.hp.bounds().high.max(1);
        [
            Bounds::new(0, spare_mp.max(0)),
            Bounds::new(1, most_hp(entry)),
            Bounds::new(1, self.rounds),
            if entry.team == Team::Party { Bounds::new(1, self.scenes) } else { Bounds::new(entry.scene, entry.scene) },
            most_at_once(entry.team.other()),
            most_at_once(entry.team),
            Bounds::new(0, of_team(entry.team).map(most_hp).max().unwrap_or(1) - 1),
        ]
    }

    fn line(
        &mut self,
        entry: &Entry,
        tradition: &Tradition,
        draft: Draft,
        settings: &mut Settings,
    ) -> Result<Line, Refusal> {
        let purse = tradition.purse();
        let seen = self.seen_by(entry, purse.spare(purse.full));
        let mut tabulate = |written: &Written| {
            Tabulated::new(written.formula.expr.clone(), seen, |_| true, &mut settings.budget)
                .map_err(|fault| written.blame(fault))
        };
        let when = draft.when.as_ref().map(&mut tabulate).transpose()?;
        let strength = if let WordOr::Formula(written) = &draft.strength { Some(tabulate(written)?) } else { None };
        let highest = tradition.ceiling().map_or(i64::MAX, |(highest, _)| highest);
        let asked = strength.as_ref().map_or(Bounds::new(1, tradition.strongest()), Tabulated::bounds);
        let lowest = asked.low.min(highest).max(1);
        // A mage may roll for a level that he cannot reach, and pay for it.
        let last = if draft.picking.is_some() { asked.high } else { asked.high.min(tradition.strongest()) };
        self.strengths = self.strengths.saturating_add((last.saturating_sub(lowest) + 1).max(0) as usize);
        if self.strengths > limits::STRENGTHS {
            let cause = format!("the plans pass the limit of {} strengths of spells", grouped(limits::STRENGTHS));
            return Err(Problem::new(cause, "hold this one down with `min`, as in \"min(mp, 10)\"")
                .at(&draft.place)
                .into());
        }
        let mut strengths = Vec::new();
        for strength in lowest..=last {
            match tradition {
                Tradition::Chant(cleric) if !cleric.can_afford(strength)? => {}
                _ => strengths.push(strength),
            }
        }
        let methods = tradition.methods(&strengths, draft.picking, settings)?;
        let effects = draft.purpose.effects(&strengths, tradition, entry.picks, settings)?;
        let mut spells = Vec::from_iter((lowest..=last).map(|_| None));
        for ((strength, method), effect) in strengths.into_iter().zip(methods).zip(effects) {
            spells[(strength - lowest) as usize] = Some(Spell { method, effect });
        }
        let need = draft.purpose.need();
        Ok(Line { place: draft.place, when, strength, highest, is_once: draft.is_once, need, lowest, spells })
    }
}

/// `most_dice` is given if the line leaves its dice to the chooser.
fn add_offers(caster: &mut Caster, line: Line, most_dice: Option<i64>) -> Result<()> {
    let strengths = if line.strength.is_some() { vec![None] } else { line.strengths().map(Some).collect() };
    let all_dice = most_dice.map_or(vec![None], |most| (1..=most).map(Some).collect());
    if caster.offers.len() + strengths.len() * all_dice.len() > limits::OPTIONS as usize {
        let cause = format!("this figure's choices pass the limit of {}", grouped(limits::OPTIONS));
        return Err(Problem::new(cause, "give this line a number in place of a word").at(&line.place));
    }
    for strength in strengths {
        caster.offers.extend(all_dice.iter().map(|&dice| Offer { line: caster.lines.len(), strength, dice }));
    }
    caster.lines.push(line);
    Ok(())
}
