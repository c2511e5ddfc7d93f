//! The house rule that comes nearest to a scenario's goals.

use std::borrow::Cow;

use super::{Answer, Part, Shell};
use crate::analysis::tune::{Search, Tuning};
use crate::problem::Result;
use crate::report::export::{self, CsvStyle};
use crate::report::figure;
use crate::scenario::Scenario;

pub struct Tuned {
    pub tuning: Tuning,
    /// The best candidate as a `[[variant]]`. `None` if every candidate forbids a cell that has a goal.
    variant: Option<String>,
}

pub async fn answer(scenario: Scenario, shell: &dyn Shell) -> Result<Tuned> {
    let search = Search::new(&scenario)?;
    shell.warn_of_all(search.survey.warnings.clone());
    shell.begin(&scenario.title)?;
    let tuning = search.run(shell.engine(), shell.crew()).await?;
    let winner = &tuning.leaders[0];
    let values = tuning.search.survey.grid.typed(winner.candidate).skip(tuning.search.first_tuned_axis);
    let variant = winner.miss.map(|_| scenario.variant_as_toml(values));
    Ok(Tuned { tuning, variant })
}

impl Tuned {
    pub fn verdict(&self) -> Vec<String> {
        figure::tune::verdict(&self.tuning)
    }
}

impl Answer for Tuned {
    fn parts(&self) -> Vec<Part<'_>> {
        let mut parts = vec![Part::of_table(figure::tune::table(&self.tuning))];
        parts.extend(self.verdict().into_iter().map(Part::Paragraph));
        parts.extend(self.variant.as_deref().map(Part::Variant));
        parts.extend(figure::tune::charts(&self.tuning).into_iter().map(|chart| Part::Chart(Cow::Owned(chart))));
        parts
    }

    fn csv(&self, style: CsvStyle) -> Option<Vec<u8>> {
        Some(export::tuning_csv(&self.tuning, style))
    }

    fn record(&self) -> Option<serde_json::Value> {
        let most_trials = self.tuning.leaders.iter().map(|score| score.trials).max().unwrap_or(0);
        Some(export::record_of(&self.tuning.search.survey, most_trials))
    }

    fn misses_a_goal(&self) -> bool {
        !self.tuning.leaders[0].meets
    }
}
