//! What a spell does when it lands in a fight.

use super::caster::{BoonKind, Effect, Resistance};
use super::figure::{Boon, Fate, Figure};
use super::keys::Picks;
use super::side::Stance;
use super::turn::Turn;
use crate::formula::Dice;
use crate::game::Play;
use crate::rules::chant::creature::{self, Creature, Plight};
use crate::rules::chant::keys::Order;
use crate::rules::chant::reduce::{Landing, Reduce};
use crate::rules::{pendragon, sorcery};
use crate::words::{counted, list};

impl Turn<'_, '_> {
    pub fn land(&mut self, effect: &Effect, strength: i64, resistance: Resistance, play: &mut impl Play) {
        match effect {
            Effect::Harm(damage, picks) => {
                if let Some(target) = self.overcome_an_enemy(*picks, resistance, play) {
                    let points = play.roll_amount("Damage", damage);
                    self.encounter.wound(self.enemies, target, points, self.time.round, play);
                }
            }
            Effect::Fell(picks) => {
                if let Some(target) = self.overcome_an_enemy(*picks, resistance, play) {
                    let all_it_has = self.enemies.figures[target.place()].hp;
                    self.encounter.wound(self.enemies, target, all_it_has, self.time.round, play);
                }
            }
            Effect::Heal(healing) => self.heal(healing, resistance, play),
            Effect::Boon { kind, people, duration } => {
                let people = play.roll_amount("People reached", people);
                let rounds = play.roll_amount("Rounds that it lasts", duration).min(self.encounter.rounds);
                self.grant(*kind, Boon { level: strength as u16, rounds_left: rounds as u16 }, people, play);
            }
            Effect::Reduce(reduce, order) => self.reduce_undead(reduce, strength, *order, play),
        }
    }

    fn overcomes(&self, target: &Figure, resistance: Resistance, play: &mut impl Play) -> bool {
        let mine = self.figure().warded_pow();
        let theirs = target.warded_pow();
        match resistance {
            _ if self.encounter.entry_of(target).pow.is_none() => true,
            Resistance::Never => true,
            Resistance::Opposed { ties_win } => {
                sorcery::cast::overcomes(pendragon::opposed(mine, theirs, ties_win), play)
            }
            Resistance::Percentile(band) => band.overcomes("POW against POW", mine, theirs, play),
        }
    }

    /// The enemy that is picked, unless it resists.
    fn overcome_an_enemy(&self, picks: Picks, resistance: Resistance, play: &mut impl Play) -> Option<Stance> {
        let target = self.enemies.pick(&self.enemies.standing, picks, |figure| self.encounter.describe(figure), play);
        let figure = &self.enemies.figures[target.place()];
        play.say(|| format!("It is aimed at {}.", self.encounter.name_of(figure)));
        self.overcomes(figure, resistance, play).then_some(target)
    }

    fn heal(&mut self, healing: &Dice, resistance: Resistance, play: &mut impl Play) {
        let Some(place) = self.allies.worst_wounded() else {
            return play.say(|| "No one is wounded now.".into());
        };
        let name = |patient: &Figure| self.encounter.name_of(patient);
        play.say(|| format!("It is for {}.", name(&self.allies.figures[place])));
        // Only a smith's spell is resisted even when it helps.
        if matches!(resistance, Resistance::Percentile(_))
            && !self.overcomes(&self.allies.figures[place], resistance, play)
        {
            return;
        }
        let patient = &mut self.allies.figures[place];
        patient.hp = patient.full_hp.min(patient.hp + play.roll_amount("Healing", healing));
        play.say(|| format!("{} now has {}.", self.encounter.subject(patient), counted(patient.hp, "hit point")));
    }

    fn grant(&mut self, kind: BoonKind, boon: Boon, people: i64, play: &mut impl Play) {
        let people = people.min(self.allies.standing.len() as i64) as usize;
        for stance in &self.allies.standing[..people] {
            let ally = &mut self.allies.figures[stance.place()];
            *(if kind == BoonKind::Bless { &mut ally.blessing } else { &mut ally.protection }) = boon;
        }
        self.allies.line_up(&self.encounter.drill, self.time.round);
        play.say(|| {
            let names =
                list(self.allies.standing_figures().take(people).map(|ally| self.encounter.name_of(ally)), "and");
            match kind {
                _ if people == 0 => "It reaches no one.".into(),
                BoonKind::Bless => format!("It adds {}% to attack and parry for {names}.", 5 * boon.level),
                BoonKind::Protect => format!("It adds {} to armour and POW for {names}.", boon.level),
            }
        });
    }

    /// The undead enemies become a crowd for the chant, and then take back what has become of them.
    fn reduce_undead(&mut self, reduce: &Reduce, level: i64, order: Order, play: &mut impl Play) {
        let encounter = self.encounter;
        let mut join = |place: usize, plight: Plight| {
            let enemy = &self.enemies.figures[place];
            self.crowd.join(Creature::new(1, place as u16).warded(enemy.protection.level).with(enemy.pow, plight));
        };
        for stance in
            self.enemies.standing.iter().filter(|stance| encounter.drill.entries[usize::from(stance.entry)].is_undead)
        {
            join(stance.place(), Plight::STANDING);
        }
        for (place, enemy) in self.enemies.figures.iter().enumerate() {
            if enemy.fate == Fate::Stunned {
                join(place, Plight::of(creature::Fate::Stunned));
            } else if !encounter.routed_leave && enemy.fate == Fate::Routed {
                join(place, Plight::ROUTED);
            }
        }
        self.crowd.line_up(order);
        let chant = Landing { level, order, chanter_pow: self.figure().warded_pow() };
        let describe = |creature: Creature| encounter.describe(&self.enemies.figures[usize::from(creature.place())]);
        reduce.land(chant, self.crowd, describe, play);
        for creature in self.crowd.creatures() {
            let enemy = &mut self.enemies.figures[usize::from(creature.place())];
            (enemy.pow, enemy.fate) = (creature.pow(), fate_of(creature.fate()));
        }
        self.enemies.drop_the_fallen(&encounter.drill, self.time.round);
        self.crowd.clear();
    }
}

fn fate_of(fate: creature::Fate) -> Fate {
    match fate {
        creature::Fate::Standing => Fate::Standing,
        creature::Fate::Routed => Fate::Routed,
        creature::Fate::Stunned => Fate::Stunned,
        creature::Fate::Destroyed => Fate::Destroyed,
    }
}
