//! Joins the measures of all the cells into one list.

use std::borrow::Cow;

use indexmap::{IndexMap, IndexSet};

use crate::game::{MeasureInfo, Role, Unit};
use crate::words::capitalised;

/// Measures of one name and one unit are one measure.
pub type MeasureList = IndexMap<(Cow<'static, str>, Unit), MeasureInfo>;

/// The measures of some cells, with the most telling first.
#[derive(PartialEq, Eq, Hash)]
pub struct MeasureSet {
    pub system_title: &'static str,
    pub measures: Vec<MeasureInfo>,
}

/// Also gives, for each cell that has a set, the place in the list of its most telling measure.
pub fn list(sets: &IndexSet<MeasureSet>, set_of_cell: &[Option<usize>]) -> (MeasureList, Vec<Option<usize>>) {
    let mut list = MeasureList::new();
    let mut system_titles = Vec::new();
    for set in sets {
        for info in &set.measures {
            merge(&mut list, info);
            system_titles.resize(list.len(), set.system_title);
        }
    }
    tell_twins_apart(&mut list, &system_titles);
    let lead_of = |set: usize| list.get_index_of(&key_of(sets[set].measures.first()?));
    let leads = set_of_cell.iter().map(|set| set.and_then(lead_of)).collect();
    (list, leads)
}

fn key_of(info: &MeasureInfo) -> (Cow<'static, str>, Unit) {
    (info.name.clone(), info.unit)
}

fn merge(list: &mut MeasureList, info: &MeasureInfo) {
    let known = list.entry(key_of(info)).or_insert_with(|| info.clone());
    if !known.role.is_headline() && info.role != Role::Minor {
        known.role = info.role;
    }
    // One system's "Rounds danced" is not true of another's rounds.
    if known.label != info.label {
        known.label = capitalised(&info.name.replace('_', " ")).into();
    }
}

/// A name may be a chance in one system and an amount in another. The later label then names its system.
fn tell_twins_apart(list: &mut MeasureList, system_titles: &[&str]) {
    for (place, title) in system_titles.iter().enumerate() {
        let info = &list[place];
        let other_unit = if info.unit == Unit::YesNo { Unit::Amount } else { Unit::YesNo };
        let twin = list.get_index_of(&(info.name.clone(), other_unit));
        if twin.is_some_and(|twin| twin < place && list[twin].label == info.label) {
            list[place].label = format!("{} ({title})", info.label).into();
        }
    }
}
