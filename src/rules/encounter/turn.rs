//! One figure's turn, and the blow that it may strike.

use super::entry::{Entry, Team};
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
    pub blows_left: &'s mut i64,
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
    pub fn strike(&mut self, play: &mut impl Play) {
        let entry = self.entry();
        let Some(weapon) = &entry.weapon else { return };
        if !self.encounter.can_strike(entry, self.allies, self.enemies, self.time, *self.blows_left) {
            return;
        }
        *self.blows_left -= i64::from(self.encounter.frontage.is_some());
        // Whom a miss was aimed at matters only to the story.
        let named = play.tells_a_story().then(|| self.enemies.pick(&self.enemies.exposed, entry.picks, play));
        play.say(|| format!("{} strikes at {}.", self.name(), self.enemy_name(named.unwrap_or(0))));
        if !self.encounter.band.skill_roll("Attack", self.figure().blessed(weapon.attack)).succeeds(play) {
            return;
        }
        let target = match named {
            Some(target) => target,
            None => self.enemies.pick(&self.enemies.exposed, entry.picks, play),
        };
        if self.is_parried_by(target, play) {
            return;
        }
        let defender = &self.enemies.figures[target];
        let armour = self.encounter.entry_of(defender).armour + i64::from(defender.protection.level);
        let damage = play.roll_amount("Damage", &weapon.damage);
        if armour > 0 && damage > 0 {
            play.say(|| {
                format!("Armour stops {}.", if armour < damage { armour.to_string() } else { "it all".into() })
            });
        }
        self.wound(target, damage - armour, play);
    }

    #[inline(always)]
    fn is_parried_by(&mut self, target: usize, play: &mut impl Play) -> bool {
        let encounter = self.encounter;
        let defender = &mut self.enemies.figures[target];
        let parry = encounter.entry_of(defender).parry;
        if parry == 0 || defender.has_parried {
            return false;
        }
        if !encounter.parry_while_casting && matches!(defender.doing, Doing::WindingUp { .. }) {
            return false;
        }
        defender.has_parried = encounter.one_parry;
        encounter.band.skill_roll("Parry", defender.blessed(parry)).succeeds(play)
    }

    #[inline(always)]
    pub fn wound(&mut self, target: usize, points: i64, play: &mut impl Play) {
        if points <= 0 {
            return;
        }
        let encounter = self.encounter;
        let victim = &mut self.enemies.figures[target];
        victim.hp -= points;
        if victim.hp <= 0 {
            return self.slay(target, play);
        }
        play.say(|| format!("{} has {} left.", encounter.name_of(victim), counted(victim.hp, "hit point")));
        if matches!(victim.doing, Doing::WindingUp { .. })
            && let Some(concentration) =
                encounter.entry_of(victim).caster.as_ref().and_then(|caster| caster.concentration)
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
    pub fn can_strike(&self, entry: &Entry, allies: &Side, enemies: &Side, time: Time, blows_left: i64) -> bool {
        let is_shielded = || !self.entry_of(&allies.figures[usize::from(allies.exposed[0])]).is_behind;
        entry.weapon.is_some()
            && blows_left > 0
            && entry.arrives <= time.round
            && !enemies.exposed.is_empty()
            && (self.blows_from_behind || !entry.is_behind || !is_shielded())
    }
}
