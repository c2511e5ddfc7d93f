//! A custom rule's count is shown as a chance if it cannot pass 1, unless the scenario treats it as an amount.

use super::Survey;
use crate::game::{MeasureInfo, Role, Unit};
use crate::scenario::Word;
use crate::words::fold;

impl Survey {
    /// The chances that must be amounts: so that a measure is of one kind in all cells, a goal such as `min = 0.4`
    /// keeps its meaning, and a chart of several measures stays one chart.
    pub(super) fn chances_used_as_amounts(&self) -> Vec<String> {
        let is_chance =
            |info: &MeasureInfo| info.unit == Unit::YesNo && matches!(info.role, Role::Outcome | Role::Tally);
        let is_named = |info: &MeasureInfo, word: &Word| fold(&word.text) == fold(&info.name);
        let mut amounts = Vec::new();
        for info in self.measures.values().filter(|info| is_chance(info)) {
            let is_elsewhere = self.measures.contains_key(&(info.name.clone(), Unit::Amount));
            let has_plain_goal =
                self.goals().any(|(measure, goal)| is_named(info, measure) && !goal.text.contains('%'));
            let shares_a_chart = self.scenario.charts.iter().flatten().any(|chart| {
                let is_shown = |other: &MeasureInfo| match &chart.measures[..] {
                    [] => chart.series.is_empty() && other.role.is_headline(),
                    words => words.iter().any(|word| is_named(other, word)),
                };
                is_shown(info) && self.measures.values().any(|other| other.unit == Unit::Amount && is_shown(other))
            });
            if is_elsewhere || has_plain_goal || (info.role == Role::Outcome && shares_a_chart) {
                amounts.push(info.name.to_string());
            }
        }
        amounts
    }

    /// Each goal of the scenario, after its measure.
    fn goals(&self) -> impl Iterator<Item = (&Word, &Word)> {
        let expected = self.scenario.expects.iter().flat_map(|spec| {
            let goals = spec.near.iter().map(|near| &near.goal).chain(&spec.min).chain(&spec.max);
            goals.map(|goal| (&spec.measure, goal))
        });
        expected.chain(self.scenario.solves.iter().flat_map(|spec| spec.goals.iter().map(|goal| (&spec.measure, goal))))
    }
}
