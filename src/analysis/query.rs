//! A measure as someone asks for it: by name, and perhaps with a threshold.

use std::borrow::Cow;

use super::Survey;
use crate::dice::Comparison;
use crate::engine::Odds;
use crate::limits;
use crate::problem::{Problem, Result};
use crate::rules::{Role, Unit, read_whole};
use crate::scenario::Word;
use crate::words::{fold, suggest};

const MOST_HEADLINES: usize = 8;

#[derive(Debug, Clone)]
pub struct Query {
    /// The measure's place in the survey's list.
    pub measure: usize,
    pub threshold: Option<(Comparison, i64)>,
    pub name: String,
    pub label: String,
    pub unit: Unit,
}

impl Query {
    /// What is asked of its measure's odds.
    pub fn read<'a>(&self, odds: &'a Odds) -> Cow<'a, Odds> {
        match self.threshold {
            Some((test, against)) => Cow::Owned(odds.of_passing(|value| test.holds(value, against))),
            None => Cow::Borrowed(odds),
        }
    }
}

impl Survey {
    fn plain_query(&self, measure: usize) -> Query {
        let info = &self.measures[measure];
        Query { measure, threshold: None, name: info.name.to_string(), label: info.label.to_string(), unit: info.unit }
    }

    pub fn queries(&self, wanted: impl Fn(Role) -> bool) -> Vec<Query> {
        self.queries_among(0..self.measures.len(), wanted)
    }

    pub fn queries_among(&self, measures: impl Iterator<Item = usize>, wanted: impl Fn(Role) -> bool) -> Vec<Query> {
        measures
            .filter(|&measure| wanted(self.measures[measure].role))
            .map(|measure| self.plain_query(measure))
            .collect()
    }

    /// The few measures that a reader wants first. Never empty, unless every cell is forbidden.
    pub fn headlines(&self) -> Vec<Query> {
        self.headlines_among(0..self.measures.len())
    }

    pub fn headlines_among(&self, measures: impl Iterator<Item = usize>) -> Vec<Query> {
        self.queries_among(measures, |role| role != Role::Detail).into_iter().take(MOST_HEADLINES).collect()
    }

    /// The thresholds that the file or the command asks for, each once.
    pub fn thresholds(&self) -> Vec<Query> {
        let mut thresholds: Vec<Query> = Vec::new();
        for query in self.scenario.measures_asked().filter_map(|word| self.query(word).ok()) {
            if query.threshold.is_some() && thresholds.iter().all(|known| known.name != query.name) {
                thresholds.push(query);
            }
        }
        thresholds
    }

    fn measure_named(&self, name: &str) -> Option<usize> {
        self.measures.get_index_of(name).or_else(|| self.measures.keys().position(|known| fold(known) == fold(name)))
    }

    pub fn query(&self, Word { text, place }: &Word) -> Result<Query> {
        // A list entry's name may hold a sign itself, so the whole text is tried first, and then the last sign.
        if let Some(measure) = self.measure_named(text) {
            return Ok(self.plain_query(measure));
        }
        let is_sign = |c| matches!(c, '<' | '>' | '=' | '!' | '≥' | '≤' | '≠');
        let name = text.rfind(is_sign).map_or(text.as_str(), |last| text[..last].trim_end_matches(is_sign));
        let Some(measure) = self.measure_named(name) else {
            let is_known = self.scenario.system.measures.iter().any(|spec| spec.name == fold(name));
            let cause = if is_known { "no cell here has the measure" } else { "unknown measure" };
            let remedy = suggest(name, self.measures.keys().map(|name| &**name));
            return Err(Problem::new(format!("{cause} `{}`", name.trim()), remedy).at(place));
        };
        let unreadable = || Problem::new(format!("`{text}` is not a threshold"), format!("write it as `{name}>=3`"));
        let (test, number) = Comparison::split(&text[name.len()..]).ok_or_else(|| unreadable().at(place))?;
        let against =
            read_whole(number, -limits::CUSTOM_VALUE, limits::CUSTOM_VALUE).map_err(|problem| problem.at(place))?;
        let words = match test {
            Comparison::Less => format!("under {against}"),
            Comparison::AtMost => format!("{against} or fewer"),
            Comparison::Equal => format!("exactly {against}"),
            Comparison::Unequal => format!("not {against}"),
            Comparison::AtLeast => format!("{against} or more"),
            Comparison::Greater => format!("over {against}"),
        };
        let Query { name, label, .. } = self.plain_query(measure);
        let (name, label) = (format!("{name}{}{against}", test.sign()), format!("{label} ({words})"));
        Ok(Query { measure, threshold: Some((test, against)), name, label, unit: Unit::YesNo })
    }
}
