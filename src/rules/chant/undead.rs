//! Reduce Undead: each chant drains POW from a few creatures, and what is left decides their fate.

use std::cmp::Reverse;
use std::hint::select_unpredictable as select;

use super::{Common, Effect, OWN_COUNTERS, Progress, keys};
use crate::dice::{Counter, Dice, Play};
use crate::limits;
use crate::problem::Problem;
use crate::rules::rule::forbid_if;
use crate::rules::runequest::Band;
use crate::rules::{Measure, Refusal, Role, Settings};
use crate::words::{capitalised, grouped};

const STUN_ROUNDS: Counter = Counter(OWN_COUNTERS);

/// Worst first, since a creature keeps the worst fate that it has met.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(u16)]
enum Fate {
    Destroyed,
    Stunned,
    Routed,
    Standing,
}

const FATES: [Fate; 4] = [Fate::Destroyed, Fate::Stunned, Fate::Routed, Fate::Standing];

/// The counter of a fate in a group: group 0 is all the creatures, and each entry of the list follows.
#[inline(always)]
fn counter(group: usize, fate: Fate) -> Counter {
    Counter(OWN_COUNTERS + 1 + FATES.len() * group + fate as usize)
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    Random,
    Listed,
    Weakest,
    Strongest,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sharing {
    OneRoll,
    RollEach,
    Pool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Creature {
    pow: i32,
    /// Its place in the list. Where order is random, like creatures share one, so that their states merge.
    place: u16,
    fate: Fate,
}

struct Entry {
    name: String,
    pow: Dice,
}

pub struct Reduce {
    entries: Vec<Entry>,
    /// By place in the list.
    entry_of: Vec<usize>,
    /// Those whose POW is fixed, in order, and the places of those whose POW is rolled, last first.
    ready: Vec<Creature>,
    to_roll: Vec<u16>,
    order: Order,
    sharing: Sharing,
    targets: Dice,
    reduction: Dice,
    stun_rounds: Dice,
    drain_lasts: bool,
    routed_leave: bool,
    fate_at_zero: Fate,
    band: Band,
    chanter_pow: i64,
    attention: i64,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Crypt {
    /// The creatures that a chant can still reach; the others have been counted and forgotten. First come the
    /// `unreached`, with the next in order at their end, then those whom the present chant has reached.
    near: Vec<Creature>,
    unreached: usize,
    unrolled: usize,
    /// Creatures that the present chant has still to reach, and the POW that it has for each or, pooled, for all.
    to_reach: i64,
    loss: i64,
}

impl Reduce {
    /// Sorts so that the next to be reached is last.
    fn line_up(&self, near: &mut [Creature], already_sorted: usize) {
        let rank = |creature: &Creature| match self.order {
            Order::Weakest => Reverse((creature.pow, creature.place)),
            Order::Strongest => Reverse((-creature.pow, creature.place)),
            Order::Listed | Order::Random => Reverse((0, creature.place)),
        };
        if near.len() - already_sorted > 8 {
            return near.sort_unstable_by_key(rank);
        }
        for index in already_sorted..near.len() {
            let position = near[..index].partition_point(|creature| rank(creature) < rank(&near[index]));
            near[position..=index].rotate_right(1);
        }
    }

    #[inline(always)]
    fn count_fate(&self, creature: Creature, by: bool, play: &mut impl Play) {
        play.count_if(counter(0, creature.fate), by);
        play.count_if(counter(1 + self.entry_of[usize::from(creature.place)], creature.fate), by);
    }

    fn name(&self, creature: Creature) -> &str {
        &self.entries[self.entry_of[usize::from(creature.place)]].name
    }

    #[inline(always)]
    fn reach_one(&self, crypt: &mut Crypt, play: &mut impl Play) {
        let next = crypt.unreached - 1;
        let chosen = if self.order == Order::Random { play.pick(crypt.unreached) } else { next };
        let mut creature = crypt.near[chosen];
        crypt.near[chosen] = crypt.near[next];
        crypt.unreached = next;

        let loss = match self.sharing {
            Sharing::OneRoll => crypt.loss,
            Sharing::RollEach => play.roll_amount("POW lost", &self.reduction),
            Sharing::Pool => {
                // Rounding each share up gives the odd points to the first reached.
                let share = (crypt.loss + crypt.to_reach - 1) / crypt.to_reach;
                crypt.loss -= share;
                share
            }
        };
        crypt.to_reach -= 1;
        let pow = i64::from(creature.pow) - loss;
        play.say(|| format!("{}: POW {} falls to {pow}.", capitalised(self.name(creature)), creature.pow));
        let stands = play
            .only_if(pow > 0, |play| self.band.overcomes("Its POW against the chanter's", pow, self.chanter_pow, play));
        // Selected, not branched on, since no processor could predict a fate.
        let if_some_left = select(stands == Some(true), Fate::Standing, Fate::Routed);
        let fate = select(pow > 0, if_some_left, select(pow == 0, self.fate_at_zero, Fate::Destroyed));
        creature.fate = select(fate < creature.fate, fate, creature.fate);
        play.say(|| format!("It {}.", ["is destroyed", "is stunned", "is routed", "stands"][creature.fate as usize]));
        if self.drain_lasts {
            creature.pow = select(pow > 0, pow as i32, 0);
        }

        let leaves = (creature.fate == Fate::Destroyed) | (self.routed_leave & (creature.fate == Fate::Routed));
        self.count_fate(creature, leaves, play);
        let remaining = crypt.near.len() - usize::from(leaves);
        let last = crypt.near[crypt.near.len() - 1];
        crypt.near[next] = select(leaves, last, creature);
        crypt.near.truncate(remaining);
    }
}

impl Effect for Reduce {
    type State = Crypt;
    type Counters = Vec<i64>;

    fn counters(&self) -> Vec<i64> {
        vec![0; counter(1 + self.entries.len(), Fate::Destroyed).0]
    }

    fn start(&self) -> Crypt {
        let mut crypt = Crypt { near: Vec::new(), unreached: 0, unrolled: 0, to_reach: 0, loss: 0 };
        self.restart(&mut crypt);
        crypt
    }

    #[inline(always)]
    fn restart(&self, crypt: &mut Crypt) {
        crypt.near.clone_from(&self.ready);
        (crypt.unreached, crypt.unrolled, crypt.to_reach, crypt.loss) = (self.entry_of.len(), self.to_roll.len(), 0, 0);
    }

    #[inline(always)]
    fn open(&self, crypt: &mut Crypt, play: &mut impl Play) -> Progress {
        if crypt.unrolled == 0 {
            return Progress::Done;
        }
        crypt.unrolled -= 1;
        let place = self.to_roll[crypt.unrolled];
        let entry = &self.entries[self.entry_of[usize::from(place)]];
        play.say(|| format!("{}:", capitalised(&entry.name)));
        crypt.near.push(Creature { pow: play.roll("POW", &entry.pow).max(1) as i32, place, fate: Fate::Standing });
        if crypt.unrolled == 0 && self.order != Order::Random {
            self.line_up(&mut crypt.near, self.ready.len());
        }
        Progress::UnderWay
    }

    #[inline(always)]
    fn apply(&self, crypt: &mut Crypt, play: &mut impl Play) -> Progress {
        if crypt.to_reach > 0 {
            self.reach_one(crypt, play);
        } else {
            crypt.to_reach = play.roll_amount("Creatures reached", &self.targets).min(crypt.near.len() as i64);
            if crypt.to_reach > 0 && self.sharing != Sharing::RollEach {
                crypt.loss = play.roll_amount("POW lost", &self.reduction);
            }
        }
        if crypt.to_reach > 0 {
            return Progress::UnderWay;
        }
        if self.order != Order::Random {
            self.line_up(&mut crypt.near, crypt.unreached);
        }
        (crypt.unreached, crypt.loss) = (crypt.near.len(), 0);
        if crypt.near.is_empty() { Progress::AllDone } else { Progress::Done }
    }

    #[inline(always)]
    fn finish(&self, crypt: &Crypt, play: &mut impl Play) {
        let mut any_stunned = false;
        for &creature in &crypt.near {
            self.count_fate(creature, true, play);
            any_stunned |= creature.fate == Fate::Stunned;
        }
        let rounds = play.only_if(any_stunned, |play| play.roll_amount("Rounds of stun", &self.stun_rounds));
        play.count(STUN_ROUNDS, rounds.map_or(0, |rounds| self.attention + rounds));
    }

    fn tidy(&self, crypt: &mut Crypt) {
        let boundary = crypt.unreached.min(crypt.near.len());
        let (unreached, reached) = crypt.near.split_at_mut(boundary);
        reached.sort_unstable();
        if self.order == Order::Random {
            unreached.sort_unstable();
        }
    }

    fn heap_bytes(&self, crypt: &Crypt) -> usize {
        size_of_val(crypt.near.as_slice())
    }
}

fn measures(entries: &[Entry]) -> Vec<Measure> {
    let specs = || [keys::DESTROYED, keys::STUNNED, keys::ROUTED, keys::STANDING].into_iter().zip(FATES);
    let mut measures: Vec<_> =
        specs().map(|(spec, fate)| spec.counted(counter(0, fate)).with_role(Role::Part)).collect();
    measures.push(keys::CLEARED.derived(counter(0, Fate::Standing), |standing| standing == 0).headline());
    measures.push(keys::STUN_ROUNDS.counted(STUN_ROUNDS));
    for (index, Entry { name, .. }) in entries.iter().enumerate() {
        measures.extend(specs().map(|(spec, fate)| {
            let label = format!("{} {}", capitalised(name), spec.name);
            spec.counted(counter(1 + index, fate)).renamed(format!("{}.{name}", spec.name), label)
        }));
    }
    measures
}

pub(super) fn read(settings: &mut Settings, common: &Common) -> Result<(Reduce, Vec<Measure>), Refusal> {
    let listed = settings.each("target.undead", |entry| {
        Ok((entry.get::<String>("name")?, entry.get::<i64>("count")?, entry.formula("pow")?))
    })?;
    let total: i64 = listed.iter().map(|entry| entry.1).sum();
    if total == 0 {
        return Err(settings.missing("target.undead").into());
    } else if total > limits::CREATURES {
        let cause = format!("{} creatures pass the limit of {}", grouped(total), grouped(limits::CREATURES));
        return Err(Problem::new(cause, "list fewer undead").at(settings.place("target.undead").as_ref()).into());
    }
    let order = settings.choice("spell.order", &[Order::Random, Order::Listed, Order::Weakest, Order::Strongest])?;
    let sharing = settings.choice("rules.sharing", &[Sharing::OneRoll, Sharing::RollEach, Sharing::Pool])?;
    let [targets, reduction, stun_rounds] =
        ["rules.undead_targets", "rules.reduction", "rules.stun_rounds"].map(|path| settings.formula(path));
    let (drain_lasts, routed_leave) = (settings.get("rules.drain_lasts")?, settings.get("rules.routed_leave")?);
    let fate_at_zero = if settings.get("rules.destroyed_at_zero")? { Fate::Destroyed } else { Fate::Stunned };
    let (chanter_pow, attention) = (settings.get("caster.pow")?, settings.get("spell.attention")?);
    let (distance, range): (f64, _) = (settings.get("target.distance")?, common.level * common.staff_pow);
    let band = common.band.for_resistance(settings);
    common.allow()?;
    forbid_if(distance > range as f64, || {
        format!("level {} reaches {range} metres with this staff; the undead are {distance} away", common.level)
    })?;

    let (mut entries, mut entry_of, mut ready, mut to_roll) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for (name, count, pow) in listed {
        let (fixed, first) = (pow.formula.literal(), entry_of.len());
        for place in first..first + count as usize {
            let place = if order == Order::Random { first } else { place } as u16;
            match fixed {
                Some(pow) => {
                    ready.push(Creature { pow: pow.clamp(1, limits::STATISTIC) as i32, place, fate: Fate::Standing })
                }
                None => to_roll.push(place),
            }
            entry_of.push(entries.len());
        }
        entries.push(Entry { name, pow: settings.rolled_statistic(&pow)? });
    }
    to_roll.reverse();
    let measures = measures(&entries);
    let mut reduce = Reduce {
        targets: settings.dice(&targets?, common.level)?,
        reduction: settings.dice(&reduction?, common.level)?,
        stun_rounds: settings.dice(&stun_rounds?, common.level)?,
        band,
        ready: Vec::new(),
        entries,
        entry_of,
        to_roll,
        order,
        sharing,
        drain_lasts,
        routed_leave,
        fate_at_zero,
        chanter_pow,
        attention,
    };
    reduce.line_up(&mut ready, 0);
    reduce.ready = ready;
    Ok((reduce, measures))
}
