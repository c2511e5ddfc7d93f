//! The ranking of other readings.

use crate::analysis::{Effect, Query, Results};
use crate::engine::{Basis, Figure, Interval};
use crate::report::chart::{Body, Plot, Style};
use crate::report::footnote::Footnote;
use crate::report::summary::in_points;
use crate::report::table::{Entry, Row};
use crate::report::{Chart, Shown, Table};
use crate::rules::Unit;
use crate::words::{counted, in_sentence};

fn readings_frame(base: &Results, query: &Query, effects: &[Effect]) -> Table {
    let mut footnote = Footnote::new(base, Vec::new());
    (0..base.cells.len()).filter(|&cell| base.played(cell).is_ok()).for_each(|cell| _ = footnote.look_up(cell, query));
    let mut notes = footnote.notes();
    let has_simulated = effects
        .iter()
        .filter_map(|effect| effect.movement.as_ref())
        .any(|moved| moved.largest.is_simulated() || (moved.is_simulated && !moved.is_real()));
    if has_simulated && !notes[0].contains('*') {
        let (trials, seed) = (base.survey.scenario.sampling().trials, base.survey.scenario.seed);
        notes.push(format!("* Simulated: {} a cell, seed {seed}.", counted(trials, "trial")));
    }
    for effect in effects {
        let note = |flip| format!("{} {flip}, which its figure leaves out.", reading_label(effect)[0]);
        notes.extend(flips_in_words(effect).map(note));
    }
    let title = format!("How far other readings move {}", in_sentence(&query.label));
    Table { name: "readings".into(), title, stubs: vec!["Other reading".into()], notes, ..Table::default() }
}

fn flips_in_words(effect: &Effect) -> impl Iterator<Item = String> {
    let flips =
        [("forbids", effect.flips.forbidden), ("allows", effect.flips.allowed)].into_iter().filter(|flip| flip.1 > 0);
    flips.map(|(verb, count)| format!("{verb} {}", counted(count, "cast")))
}

fn reading_label(effect: &Effect) -> Vec<String> {
    vec![format!("{} = {}", effect.key.path.trim_start_matches("rules."), effect.reading)]
}

pub fn readings_table(base: &Results, query: &Query, effects: &[Effect]) -> Table {
    let row = |effect: &Effect| {
        let mut entries = vec![Entry::Text(effect.present.clone()), Entry::Dash, Entry::Dash, Entry::Dash];
        let mut remarks = Vec::new();
        match &effect.movement {
            Some(moved) if moved.is_real() => {
                let (size, sign) =
                    (Shown::size_of_change(moved.largest), if moved.largest.value > 0.0 { "+" } else { "-" });
                entries[1] = Entry::Number(Shown { text: format!("{sign}{}", in_points(&size)), ..size });
                entries[2] = Entry::Number(Shown::new(moved.before, None));
                entries[3] = Entry::Number(Shown::new(moved.after, None));
                remarks.push(effect.place.clone());
            }
            Some(moved) if moved.respread > 0 => remarks.push("spread differently, though alike on average".into()),
            Some(moved) => remarks.push(if moved.is_simulated { "within the noise" } else { "no change" }.into()),
            None => {}
        }
        remarks.extend(flips_in_words(effect));
        remarks.retain(|remark| !remark.is_empty());
        entries.push(Entry::Text(remarks.join("; ")));
        Row { labels: reading_label(effect), entries }
    };
    let columns = ["In place of", "Greatest change", "From", "To", "Where"].map(String::from).into();
    let mut table = Table { columns, rows: effects.iter().map(row).collect(), ..readings_frame(base, query, effects) };
    if table.entries().any(|entry| matches!(entry, Entry::Dash)) {
        table.notes.push("– No change can be told in this figure; the reading may still move another.".into());
    }
    table
}

pub fn readings_chart(base: &Results, query: &Query, effects: &[Effect]) -> Chart {
    let row = |effect: &Effect| {
        let size = effect.movement.as_ref().map_or(Entry::Dash, |moved| {
            let (value, reach) = (moved.largest.value.abs(), moved.largest.margin());
            let around = Basis::Simulated(Interval { low: (value - reach).max(0.0), high: value + reach });
            let basis = if moved.largest.is_simulated() { around } else { moved.largest.basis };
            Entry::Number(Shown::size_of_change(Figure { value, basis, ..moved.largest }))
        });
        Row { labels: reading_label(effect), entries: vec![size] }
    };
    let value_label =
        format!("Greatest change, either way{}", if query.unit == Unit::YesNo { " (points)" } else { "" });
    let (columns, rows) = (vec![value_label.clone()], effects.iter().map(row).collect());
    let plot = Plot { style: Style::Bars, unit: query.unit, value_label, positions: None };
    Chart { table: Table { columns, rows, ..readings_frame(base, query, effects) }, body: Body::Plot(plot) }
}
