//! Keys and their values in the reader's words.

use super::change::Change;
use super::{Layer, Scenario};
use crate::words::{fold, in_sentence, list, shorten};

/// A value as it was typed, without the signs that only a scenario needs.
pub fn value_in_words(typed: &str) -> String {
    match typed.to_lowercase().as_str() {
        "true" => return "yes".into(),
        "false" => return "no".into(),
        _ => {}
    }
    let mut words = shorten(typed, 120);
    if let Some(items) = words.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
        words = items.into();
    }
    for (sign, printed) in [("..", " to "), ("*", "×"), (">=", "≥"), ("<=", "≤"), ("!=", "≠"), ("==", "=")] {
        words = words.replace(sign, printed);
    }
    words.replace("  to  ", " to ")
}

/// What some changes do, to follow the name of whatever makes them: "sets the level to 4 and turns on …".
#[derive(Default)]
pub struct Deeds {
    set: Vec<String>,
    turned_on: Vec<String>,
    turned_off: Vec<String>,
    left_out: Vec<String>,
}

impl Deeds {
    /// With no value, the key is removed.
    pub fn add(&mut self, label: &str, typed: Option<&str>) {
        let name = match label.split_once(": ") {
            Some((table, own)) => format!("{} “{}”", in_sentence(table), own.replace('_', " ")),
            None => in_sentence(label),
        };
        let (list, words) = match typed.map(|typed| (typed.to_lowercase(), value_in_words(typed))) {
            None => (&mut self.left_out, name),
            Some((typed, _)) if typed == "true" => (&mut self.turned_on, format!("“{label}”")),
            Some((typed, _)) if typed == "false" => (&mut self.turned_off, format!("“{label}”")),
            Some((_, value)) => match name.strip_suffix(" (%)") {
                Some(name) => (&mut self.set, format!("{name} to {}%", value.trim_end_matches('%'))),
                None => (&mut self.set, format!("{name} to {value}")),
            },
        };
        // Several systems may share a ruling.
        if !list.contains(&words) {
            list.push(words);
        }
    }

    pub fn clauses(&self) -> Vec<String> {
        let all = [
            ("sets", &self.set),
            ("turns on", &self.turned_on),
            ("turns off", &self.turned_off),
            ("leaves out", &self.left_out),
        ];
        let clause = |(verb, objects): (&str, &Vec<String>)| format!("{verb} {}", list(objects, "and"));
        all.into_iter().filter(|(_, objects)| !objects.is_empty()).map(clause).collect()
    }
}

impl Scenario {
    /// The user's own fixed numbers that a formula reads, such as "bonus is 2".
    pub fn numbers_in_words(&self, formula: &str) -> Vec<String> {
        let words = Vec::from_iter(formula.split(|c: char| !c.is_alphanumeric() && c != '_').map(fold));
        let mut found = Vec::new();
        for change in &self.shared {
            if let Some(name) = change.address.root.strip_prefix("numbers.")
                && words.iter().any(|word| word == name)
                && self.addresses().filter(|other| other.is(&change.address)).count() == 1
            {
                found.push(format!("“{name}” is {}", change.typed()));
            }
        }
        found
    }

    /// What a variant changes, as a sentence. `None` for `base`, and past the last.
    pub fn variant_in_words(&self, variant: usize) -> Option<String> {
        if let Some(of_a_file) = &self.variants.get(variant)?.of_a_file {
            return of_a_file.in_words.clone();
        }
        let Layer { name, changes, set_aside, system, .. } = self.variants.get(variant).filter(|_| variant > 0)?;
        let mut deeds = Deeds::default();
        for change in changes {
            deeds.add(&change.address.label, change.setting.as_ref().map(|_| change.typed()).as_deref());
        }
        let mut clauses = Vec::from_iter(system.map(|system| format!("uses {}", system.title)));
        clauses.extend(deeds.clauses());
        let mut words = match clauses.is_empty() {
            true if set_aside.is_empty() => format!("“{name}” changes nothing."),
            true => format!("“{name}” is like the rest in this table."),
            false => format!("“{name}” {}.", clauses.join(", and ")),
        };
        for Change { address, .. } in set_aside {
            words +=
                &format!(" Its {} does not apply here, where that is the key to find.", in_sentence(&address.label));
        }
        Some(words)
    }
}
