//! Picks measures out of a survey's list.

use super::Survey;
use crate::game::{MeasureInfo, Role, Unit};

const MOST_HEADLINES: usize = 8;

#[derive(Debug, Clone)]
pub struct Query {
    /// The measure's place in the survey's list.
    pub measure: usize,
    pub name: String,
    pub label: String,
    pub unit: Unit,
}

impl Survey {
    pub fn query_at(&self, measure: usize) -> Query {
        let info = &self.measures[measure];
        Query { measure, name: info.name.to_string(), label: info.label.to_string(), unit: info.unit }
    }

    pub fn place_of(&self, info: &MeasureInfo) -> Option<usize> {
        self.measures.get_index_of(&(info.name.clone(), info.unit))
    }

    /// The measure of another survey's query.
    pub fn same_query(&self, query: &Query) -> Option<Query> {
        self.measures.get_index_of(&(query.name.clone().into(), query.unit)).map(|measure| self.query_at(measure))
    }

    pub fn queries(&self, wanted: impl Fn(Role) -> bool) -> Vec<Query> {
        self.queries_among(0..self.measures.len(), wanted)
    }

    /// The scenario's own come first. Those that are shown only where they are asked for are left out.
    pub fn queries_among(&self, measures: impl Iterator<Item = usize>, wanted: impl Fn(Role) -> bool) -> Vec<Query> {
        let role = |measure: &usize| self.measures[*measure].role;
        let mut measures: Vec<_> = measures
            .filter(|measure| !matches!(role(measure), Role::Asked | Role::Minor) && wanted(role(measure)))
            .collect();
        measures.sort_by_key(|measure| role(measure) != Role::Named);
        measures.into_iter().map(|measure| self.query_at(measure)).collect()
    }

    /// The few measures that a reader wants first. Never empty, unless every cell is forbidden.
    pub fn headlines(&self) -> Vec<Query> {
        self.headlines_among(0..self.measures.len())
    }

    /// The first headline, and the first that is a chance.
    pub fn chief_measures(&self) -> Vec<Query> {
        let headlines = self.headlines();
        let first_chance = headlines.iter().position(|query| query.unit == Unit::YesNo).filter(|&place| place > 0);
        [0].into_iter().chain(first_chance).filter_map(|place| headlines.get(place).cloned()).collect()
    }

    pub fn headlines_among(&self, measures: impl Iterator<Item = usize>) -> Vec<Query> {
        let mut headlines = self.queries_among(measures, |role| role.is_headline());
        let named = headlines.iter().filter(|query| self.measures[query.measure].role == Role::Named).count();
        headlines.truncate(MOST_HEADLINES.max(named));
        headlines
    }
}
