//! What a figure that learns can see: all that its lines can read, and which of them are open.

use super::caster::{Caster, Line, Need, ROUND, Seen};
use super::entry::{Entry, Team};
use super::outlook::Outlook;
use super::words::spell_name;
use crate::game::{Cue, Dilemma};

const SEEN: [&str; 7] =
    ["MP", "Own hit points", "Round", "Scene", "Enemies standing", "Allies standing", "Worst wounds"];
const _: () = assert!(SEEN.len() == size_of::<Seen>() / size_of::<i64>());

/// After the numbers that lines read, there is one for each line.
pub fn sight(outlook: &Outlook, turn: i64, number: usize) -> i64 {
    match number.checked_sub(SEEN.len()) {
        Some(line) => outlook.is_open(line).into(),
        // The state counts rounds only as far as the lines tell them apart.
        None if number == ROUND => turn + 1,
        None => outlook.seen[number],
    }
}

pub fn dilemma(entry: &Entry, caster: &Caster) -> Dilemma {
    let mut cues = Vec::from_iter(SEEN.iter().enumerate().map(|(number, &label)| Cue::new(number, label)));
    if caster.purse.spare(0) < 0 {
        cues[0].label += " beyond the reserve";
    }
    // A lone line is open whenever there is a choice at all.
    let may_be_shut =
        |line: &Line| caster.lines.len() > 1 && (line.when.is_some() || line.is_once || line.need != Need::Anyone);
    for (place, line) in caster.lines.iter().enumerate().filter(|(_, line)| may_be_shut(line)) {
        let name = line.spells.iter().flatten().next().map_or("its spell", spell_name);
        cues.insert(
            0,
            Cue { number: SEEN.len() + place, label: format!("Line {} ({name}) is open", place + 1), is_yes_no: true },
        );
    }
    Dilemma { title: entry.name.clone(), cues, is_opposed: entry.team == Team::Foes }
}
