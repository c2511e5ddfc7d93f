//! Reads the creatures that a lone chanter faces.

use super::by_level::ByLevel;
use super::creature::{Creature, Fate};
use super::crowd::Crowd;
use super::crypt::{Crypt, Entry, UndeadCount};
use super::keys;
use super::reduce::Reduce;
use super::{Common, Measured};
use crate::game::{Measure, MeasureSpec, Role};
use crate::keys::Settings;
use crate::keys::typed::Written;
use crate::limits;
use crate::problem::{Problem, Result};
use crate::words::{capitalised, grouped};

const FATES: [(Fate, MeasureSpec); 4] = [
    (Fate::Destroyed, keys::DESTROYED),
    (Fate::Stunned, keys::STUNNED),
    (Fate::Routed, keys::ROUTED),
    (Fate::Standing, keys::STANDING),
];

fn measures(entries: &[Entry]) -> Vec<Measure> {
    let mut measures = Vec::new();
    for (fate, spec) in FATES {
        measures.push(spec.counted(UndeadCount::All(fate)).with_role(Role::Part));
    }
    measures.push(keys::CLEARED.derived(UndeadCount::All(Fate::Standing), |standing| standing == 0).headline());
    measures.push(keys::STUN_ROUNDS.counted(UndeadCount::StunRounds));
    for (index, Entry { name, .. }) in entries.iter().enumerate() {
        for (fate, spec) in FATES {
            let label = format!("{} {}", capitalised(name), spec.name);
            measures
                .push(spec.counted(UndeadCount::OfEntry(index, fate)).renamed(format!("{}.{name}", spec.name), label));
        }
    }
    measures
}

struct Listed {
    name: String,
    count: i64,
    pow: Written,
}

fn read_list(settings: &mut Settings) -> Result<Vec<Listed>> {
    let listed = settings.each(keys::UNDEAD, |entry| {
        Ok(Listed {
            name: entry.get(keys::UNDEAD_NAME)?,
            count: entry.get(keys::UNDEAD_COUNT)?,
            pow: entry.get(keys::UNDEAD_POW)?,
        })
    })?;
    let total: i64 = listed.iter().map(|entry| entry.count).sum();
    if total == 0 {
        return Err(settings.missing(keys::UNDEAD.untyped()));
    } else if total > limits::CREATURES {
        let cause = format!("{} creatures pass the limit of {}", grouped(total), grouped(limits::CREATURES));
        return Err(Problem::new(cause, "list fewer undead").at(settings.place(keys::UNDEAD).as_ref()));
    }
    Ok(listed)
}

pub(super) fn read(settings: &mut Settings, common: &Common) -> Measured<Crypt> {
    let listed = read_list(settings)?;
    let stun_rounds = settings.get(keys::STUN_ROLL)?;
    let levels = common.levels()?;
    let mut crypt = Crypt {
        attention: settings.get(keys::ATTENTION)?,
        stop_when_cleared: settings.get(keys::STOP_WHEN_CLEARED)?,
        order: settings.get(keys::ORDER)?,
        chanter_pow: settings.get(keys::POW)?,
        spell: Reduce::read(settings, common.cleric.band, &levels)?,
        stun_rounds: ByLevel::new(&levels, |level| settings.dice(&stun_rounds, level))?,
        entries: Vec::new(),
        entry_at: Vec::new(),
        ready: Crowd::default(),
        to_roll: Vec::new(),
    };
    for Listed { name, count, pow } in listed {
        let dice = settings.rolled_statistic(&pow)?;
        if dice.bounds().high < 1 {
            let cause = format!("`{name}` starts with a POW of 1, since no creature can start with less");
            let remedy = "to leave out a creature that is already stunned, remove its entry";
            settings.findings.doubts.push(Problem::new(cause, remedy).at(pow.place.as_ref()).into_warning());
        }
        let first = crypt.entry_at.len();
        for place in first as u16..first as u16 + count as u16 {
            match pow.formula.literal() {
                Some(pow) => crypt.ready.join(Creature::new(pow, place)),
                None => crypt.to_roll.push(place),
            }
            crypt.entry_at.push(crypt.entries.len());
        }
        crypt.entries.push(Entry { name, pow: dice, first_place: first as u16, count });
    }
    crypt.ready.line_up(crypt.order);
    let measures = measures(&crypt.entries);
    Ok((crypt, measures))
}
