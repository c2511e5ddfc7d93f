//! One figure's turn, and the blow that it may strike.

use super::entry::{Entry, Team};
use super::keys::Picks;
use super::outlook::Time;
use super::setup::Encounter;
use super::side::{Doing, Figure, Side};
use crate::game::Play;
use crate::rules::chant::crowd::Crowd;
use crate::words::counted;

pub struct Turn<'a, 's> {
    pub encounter: &'a Encounter,
    pub team: Team,
    /// The place among the allies of the figure whose turn it is.
    pub actor: usize,
    pub allies: &'s mut Side,
    pub enemies: &'s mut Side,
    pub time: Time,
    /// The blows that the side may still try in this round.
    pub blows_left: i64,
    pub crowd: &'s mut Crowd,
}

impl<'a> Turn<'a, '_> {
    #[inline(always)]
    pub fn figure(&self) -> &Figure {
        &self.allies.figures[self.actor]
    }

    #[inline(always)]
    pub fn figure_mut(&mut self) -> &mut Figure {
        &mut self.allies.figures[self.actor]
    }

    #[inline(always)]
    pub fn entry(&self) -> &'a Entry {
        self.encounter.entry_of(self.figure())
    }

    pub fn name(&self) -> String {
        self.encounter.name_of(self.figure())
    }

    pub fn enemy_name(&self, place: usize) -> String {
        self.encounter.name_of(&self.enemies.figures[place])
    }

    /// Strikes a blow, if it has a weapon and someone to use it on.
    #[inline(always)]
    pub fn strike(&mut self, entry: &Entry, play: &mut impl Play) {
        let encounter = self.encounter;
        let Some(weapon) = &entry.weapon else { return };
        if !encounter.can_strike(entry, self.allies, self.enemies, self.time, self.blows_left) {
            return;
        }
        self.blows_left -= i64::from(encounter.frontage.is_some());
        let enemies = &*self.enemies;
        // Whom a miss was aimed at matters only to the story.
        let named = if play.tells_a_story() { Some(enemies.pick(&enemies.exposed, entry.picks, play)) } else { None };
        play.say(|| {
            format!("{} strikes at {}.", self.name(), self.enemy_name(enemies.exposed[named.unwrap_or(0)].into()))
        });
        let hits = encounter.band.skill_roll("Attack", self.figure().blessed(weapon.attack)).succeeds(play);
        let picked = match named {
            Some(picked) => picked,
            None if entry.picks == Picks::Random => play.only_if(hits, |play| play.pick(enemies.exposed.len())),
            None if hits => enemies.pick(&enemies.exposed, entry.picks, play),
            None => return,
        };
        let target = usize::from(enemies.exposed[picked]);
        let defender = &mut self.enemies.figures[target];
        let defence = encounter.entry_of(defender);
        let parries = hits & (defence.parry > 0) & encounter.lets_parry(defender);
        let parry = encounter.band.skill_roll("Parry", defender.blessed(defence.parry).max(1));
        let is_parried = play.only_if(parries, |play| parry.succeeds(play));
        defender.has_parried |= parries & encounter.one_parry;

        let damage = play.only_if(hits & !is_parried, |play| play.roll_amount("Damage", &weapon.damage));
        let armour = defence.armour + i64::from(defender.protection.level);
        if armour > 0 && damage > 0 {
            play.say(|| {
                format!("Armour stops {}.", if armour < damage { armour.to_string() } else { "it all".into() })
            });
        }
        self.wound(target, (damage - armour).max(0), play);
    }

    /// The points may be 0.
    #[inline(always)]
    pub fn wound(&mut self, target: usize, points: i64, play: &mut impl Play) {
        let encounter = self.encounter;
        let victim = &mut self.enemies.figures[target];
        victim.hp -= points;
        if victim.hp <= 0 {
            return self.slay(target, play);
        }
        if points > 0 {
            play.say(|| format!("{} has {} left.", encounter.name_of(victim), counted(victim.hp, "hit point")));
        }
        if matches!(victim.doing, Doing::WindingUp { .. })
            && let Some(caster) = &encounter.entry_of(victim).caster
            && let Some(concentration) = caster.concentration
            && points > 0
            && !concentration.succeeds(play)
        {
            victim.doing = Doing::Nothing;
            play.say(|| "The spell is lost.".into());
        }
    }

    #[inline(always)]
    pub fn slay(&mut self, target: usize, play: &mut impl Play) {
        play.say(|| format!("{} is slain.", self.enemy_name(target)));
        self.enemies.slay(target, &self.encounter.entries, self.time.round);
    }
}

impl Encounter {
    #[inline(always)]
    fn lets_parry(&self, defender: &Figure) -> bool {
        !defender.has_parried & (self.parry_while_casting | !matches!(defender.doing, Doing::WindingUp { .. }))
    }

    #[inline(always)]
    pub fn can_strike(&self, entry: &Entry, allies: &Side, enemies: &Side, time: Time, blows_left: i64) -> bool {
        let is_shielded = || !self.entry_of(&allies.figures[usize::from(allies.exposed[0])]).is_behind;
        entry.weapon.is_some()
            && blows_left > 0
            && entry.arrives <= time.round
            && !enemies.exposed.is_empty()
            && (self.blows_from_behind || !entry.is_behind || !is_shielded())
    }
}
