//! Spells and figures in game words.

use super::caster::{BoonKind, Effect, Method, Spell};
use super::entry::Entry;
use super::figure::{Boon, Doing, Fate, Figure};
use crate::words::counted;

pub fn spell_name(spell: &Spell) -> &'static str {
    match (&spell.effect, &spell.method) {
        (Effect::Reduce(..), _) => "Reduce Undead",
        (Effect::Boon { kind: BoonKind::Bless, .. }, _) => "Bless",
        (Effect::Boon { kind: BoonKind::Protect, .. }, _) => "Protect",
        (Effect::Heal(_), Method::Chant(_)) => "Cure",
        (Effect::Heal(_), _) => "a healing spell",
        (Effect::Harm(..), _) => "a wounding spell",
        (Effect::Fell(_), _) => "a slaying spell",
    }
}

pub fn spell_in_words(spell: &Spell, strength: i64) -> String {
    let name = spell_name(spell);
    match spell.method {
        Method::Chant(_) | Method::Plausible(_) => format!("{name} at level {strength}"),
        Method::Dance { .. } | Method::Sorcery { .. } => format!("{name} of {}", counted(strength, "point")),
        Method::Smith(_) => format!("{name} of intensity {strength}"),
    }
}

/// All about a figure that a chooser could go by.
pub fn figure_in_words(figure: &Figure, entry: &Entry) -> String {
    let mut words = vec![match figure.fate {
        Fate::Standing if figure.full_hp == 0 => return "not yet rolled".into(),
        Fate::Standing if entry.hp.fixed().is_some() => format!("{} hp", figure.hp),
        Fate::Standing => format!("{} of {} hp", figure.hp, figure.full_hp),
        Fate::Routed => "routed".into(),
        Fate::Stunned => "stunned".into(),
        Fate::Destroyed | Fate::Slain => "gone".into(),
    }];
    if entry.pow.as_ref().is_some_and(|pow| pow.fixed() != Some(figure.pow)) {
        words.push(format!("POW {}", figure.pow));
    }
    if let Some(caster) = &entry.caster {
        words.push(format!("{} MP", figure.mp));
        if caster.fatigue > 0 {
            words.push(format!("{} fatigue", figure.fatigue));
        }
        let spent = (0..caster.lines.len()).filter(|line| figure.spent_lines >> line & 1 == 1);
        words.extend(spent.map(|line| format!("line {} spent", line + 1)));
    }
    match figure.doing {
        Doing::Nothing => {}
        Doing::WindingUp { line, strength, turns_left } => {
            words.push(format!("casting line {} at {strength} for {}", line + 1, counted(turns_left, "more turn")));
        }
        Doing::Dancing { line, strength } => words.push(format!("dancing line {} at {strength}", line + 1)),
    }
    for (name, Boon { level, rounds_left }) in [("Bless", figure.blessing), ("Protect", figure.protection)] {
        if level > 0 {
            words.push(format!("{name} {level} for {}", counted(rounds_left, "more round")));
        }
    }
    if figure.has_parried {
        words.push("has parried".into());
    }
    words.join(", ")
}
