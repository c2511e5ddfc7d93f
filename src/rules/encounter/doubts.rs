//! Warnings about plans that cannot do what they say.

use super::caster::{Caster, Line, MP, Need, Seen};
use super::entry::Entry;
use super::tradition::Tradition;
use crate::dice::Bounds;
use crate::keys::Findings;
use crate::problem::Problem;

/// With more MP than this, it is not worked out whether one line shuts out another.
const MOST_MP_TRIED: i64 = 200;

pub fn of_a_caster(entry: &Entry, caster: &Caster, tradition: &Tradition, entries: &[Entry], findings: &mut Findings) {
    let doubt = if caster.lines.is_empty() {
        let remedy = "add a `plan`, with a line for each spell";
        Some(Problem::new(format!("`{}` has magic, but no plan, and so never casts", entry.name), remedy))
    } else if matches!(tradition, Tradition::Plausible(powers) if !powers.regens.is_empty()) {
        let cause = format!("`{}` gains nothing from `regen`, since a fight has no tasks", entry.name);
        Some(Problem::new(cause, "MP come back between scenes, with `rules.rest_mp`"))
    } else {
        None
    };
    findings.uses.push((entry.place.clone(), doubt));
    let enemies = Vec::from_iter(entries.iter().filter(|other| other.team != entry.team && entry.meets(other)));
    for (number, line) in caster.lines.iter().enumerate() {
        let never_cast = why_never_open(caster, number, tradition, &enemies).map(|(reason, remedy)| {
            Problem::new(
                format!("`{}` can never cast line {} of the plan, since {reason}", entry.name, number + 1),
                remedy,
            )
        });
        findings.uses.push((line.place.clone(), never_cast.or_else(|| always_held_down(line, tradition))));
    }
}

fn always_held_down(line: &Line, tradition: &Tradition) -> Option<Problem> {
    let (highest, limit) = tradition.ceiling()?;
    let asked = line.strength.as_ref()?.bounds().low;
    let cause = format!("this spell is cast at {highest} and not {asked}, which is the most that {limit}");
    (asked > highest).then(|| Problem::new(cause, "weaken the spell, or strengthen the caster"))
}

/// Gives the reason and the remedy.
fn why_never_open(
    caster: &Caster,
    number: usize,
    tradition: &Tradition,
    enemies: &[&Entry],
) -> Option<(&'static str, &'static str)> {
    let line = &caster.lines[number];
    let spare_mp = caster.purse.spare(caster.purse.full);
    Some(if line.when.as_ref().is_some_and(|test| test.bounds() == Bounds::new(0, 0)) {
        ("its `when` cannot hold in this fight", "see that the numbers in the test are within reach")
    } else if line.need == Need::UndeadEnemy && !enemies.iter().any(|enemy| enemy.is_undead) {
        ("there are no undead to reduce", "give such enemies `undead = true` and a `pow`")
    } else if line.highest < 1 || line.strength.as_ref().is_some_and(|formula| formula.bounds().high < 1) {
        ("its strength never comes to 1", "strengthen the spell, or the caster")
    } else if !could_begin(line, spare_mp) {
        ("it takes more MP or dice than the caster has", "weaken the spell, or strengthen the caster")
    } else if matches!(tradition, Tradition::Dance(dancer) if dancer.fatigue == 0) {
        ("the dancer has no fatigue", "raise `fatigue`")
    } else if caster.chooser.is_none() && spare_mp <= MOST_MP_TRIED && is_shut_out(caster, number, enemies) {
        (
            "an earlier line is open whenever it is",
            "only the first open line is cast, so move this one up, or give the earlier one a `when`",
        )
    } else {
        return None;
    })
}

fn could_begin(line: &Line, mp: i64) -> bool {
    line.strengths().any(|strength| line.spell(strength).is_some_and(|spell| spell.can_begin(strength, mp)))
}

fn is_shut_out(caster: &Caster, number: usize, enemies: &[&Entry]) -> bool {
    let line = &caster.lines[number];
    let has_someone = |earlier: &Line| match earlier.need {
        Need::UndeadEnemy if enemies.iter().all(|enemy| enemy.is_undead) => true,
        need => need == Need::Anyone || need == line.need,
    };
    let goes_by_mp_alone = |earlier: &Line| (0..Seen::default().len()).all(|name| name == MP || !earlier.reads(name));
    let is_steady = |earlier: &&Line| !earlier.is_once && has_someone(earlier) && goes_by_mp_alone(earlier);
    let steady = Vec::from_iter(caster.lines[..number].iter().filter(is_steady));
    let is_open = |earlier: &Line, mp: i64| {
        let mut seen = Seen::default();
        seen[MP] = mp;
        let strength = earlier.strength_by_formula(seen);
        earlier.when.as_ref().is_none_or(|test| test.get(seen) != 0)
            && earlier.spell(strength).is_some_and(|spell| spell.can_begin(strength, mp))
    };
    (0..=caster.purse.spare(caster.purse.full))
        .all(|mp| steady.iter().any(|earlier| is_open(earlier, mp)) || !could_begin(line, mp))
}
