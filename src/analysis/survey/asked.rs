//! Measures that are formulas: those that a scenario names, and those that it or a command asks for.

use super::{Query, Survey};
use crate::dice::{Binary, Comparison};
use crate::formula::{Expr, MeasureFormula};
use crate::game::{Measure, MeasureInfo, Role, Unit};
use crate::keys::{Meaning, Understood, read_whole};
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::scenario::{NamedMeasure, Word};
use crate::statistics::Question;
use crate::words::{fold, grouped, is_separator, one_line, suggest};

#[derive(Clone)]
pub struct Asked {
    pub info: MeasureInfo,
    /// Its names are the terms of the survey's vocabulary.
    formula: MeasureFormula,
    place: Place,
    doubt: Option<Problem>,
}

/// What a formula is in one cell.
pub enum Bound {
    Question(Question),
    /// It reads a measure that the cell lacks.
    NotMeasured,
    /// It reads a key that has no fixed number there.
    NotFixed,
}

impl Survey {
    /// Adds the formulas to the list of measures. A mistake in one shows when it is queried.
    pub(super) fn add_formulas(&mut self) -> Result<()> {
        for ((name, unit), info) in &self.measures {
            let is_also_an_amount = *unit == Unit::YesNo && self.measures.contains_key(&(name.clone(), Unit::Amount));
            if !is_also_an_amount {
                self.vocabulary.add(name, &info.label, Meaning::Measure(*unit));
            }
        }
        for (name, label) in self.scenario.number_keys() {
            self.vocabulary.add(&name, &label, Meaning::Number);
        }
        for named in self.scenario.named_measures.clone() {
            match self.read_named(&named) {
                Ok(asked) => {
                    self.vocabulary.add(&named.name.text, &named.name.text, Meaning::Named(asked.formula.clone()));
                    self.register(asked)?;
                }
                Err(problem) => self.unreadable.push((named.name.text, problem)),
            }
        }
        let mut words: Vec<_> = self.scenario.measures_asked().cloned().collect();
        let down_the_side = self.scenario.tables.iter().flatten().flat_map(|spec| &spec.rows);
        words.extend(down_the_side.filter(|word| self.grid.find(word).is_err() && self.is_a_number(word)).cloned());
        for word in words {
            if self.listed(&word.text).is_none()
                && let Ok(asked) = self.read_formula(&word)
                && self.place_of(&asked.info).is_none()
            {
                self.register(asked)?;
            }
        }
        Ok(())
    }

    fn register(&mut self, asked: Asked) -> Result<()> {
        if (self.asked.len() + 1) * self.grid.cells() > limits::RESULT_MEASURES {
            let cells = grouped(self.grid.cells());
            let limit = grouped(limits::RESULT_MEASURES);
            let cause = format!("so many formulas in each of {cells} cells pass the limit of {limit} results");
            return Err(Problem::new(cause, "use fewer cells or fewer measures").at(&asked.place));
        }
        self.measures.insert((asked.info.name.clone(), asked.info.unit), asked.info.clone());
        self.warnings.extend(asked.doubt.clone());
        self.asked.push(asked);
        Ok(())
    }

    /// The keys that the formulas read.
    pub(super) fn numbers_asked(&self) -> Vec<&str> {
        let terms =
            self.asked.iter().flat_map(|asked| asked.formula.names()).map(|index| &self.vocabulary.terms[index]);
        terms.filter(|term| matches!(term.meaning, Meaning::Number)).map(|term| term.name.as_str()).collect()
    }

    /// Whether `[measures]` has a name that stands for just this measure.
    pub fn has_another_name(&self, query: &Query) -> bool {
        let Some(index) = self.vocabulary.terms.iter().position(|term| term.name == query.name) else { return false };
        let alone = MeasureFormula::mean_of(Expr::Name(index));
        self.asked.iter().any(|asked| asked.info.role == Role::Named && asked.formula == alone)
    }

    /// Whether the word names one of the cells' numbers, such as `target.level`.
    pub fn is_a_number(&self, word: &Word) -> bool {
        self.vocabulary
            .terms
            .iter()
            .any(|term| matches!(term.meaning, Meaning::Number) && fold(&term.name) == fold(&word.text))
    }

    /// The measure of this name. One of the scenario's own wins over a system's that is only spelt alike.
    fn listed(&self, name: &str) -> Option<usize> {
        let alike = |is_named: bool| {
            let is_alike = |info: &MeasureInfo| {
                info.role != Role::Asked && (info.role == Role::Named) == is_named && fold(&info.name) == fold(name)
            };
            self.measures.values().position(is_alike)
        };
        let exact = self.measures.values().position(|info| info.name == name);
        // A hyphen in front is a minus.
        let is_negated = name.trim_start().starts_with(|first| first != '_' && is_separator(first));
        if is_negated { exact } else { exact.or_else(|| alike(true)).or_else(|| alike(false)) }
    }

    /// A measure by its name, or a formula that the scenario was told to ask for.
    pub fn query(&self, word: &Word) -> Result<Query> {
        if let Some((_, problem)) = self.unreadable.iter().find(|(name, _)| *name == word.text) {
            return Err(problem.clone());
        }
        match self.listed(&word.text) {
            Some(measure) => Ok(self.query_at(measure)),
            None => {
                // Tables show labels, so people type those too. A formula keeps its meaning, though.
                let is_its_label = |info: &MeasureInfo| fold(&info.label) == fold(&word.text);
                let info = match (self.read_formula(word), self.measures.values().position(is_its_label)) {
                    (Err(_), Some(measure)) => return Ok(self.query_at(measure)),
                    (read, _) => read?.info,
                };
                let unasked =
                    || Problem::new(format!("`{}` was not asked for before the run", word.text), "ask for it first");
                Ok(self.query_at(self.place_of(&info).ok_or_else(|| unasked().at(&word.place))?))
            }
        }
    }

    fn read_named(&self, NamedMeasure { name, formula }: &NamedMeasure) -> Result<Asked> {
        if self.measures.values().any(|info| info.name == name.text) {
            let cause = format!("`{}` is already the name of a measure", name.text);
            return Err(Problem::new(cause, "choose another name").at(&name.place));
        }
        let mut asked = self.read_formula(formula).map_err(|problem| problem.about(format!("`{}`", name.text)))?;
        let text = name.text.clone();
        asked.info = MeasureInfo { name: text.clone().into(), label: text.into(), role: Role::Named, ..asked.info };
        Ok(asked)
    }

    pub fn read_formula(&self, Word { text, place }: &Word) -> Result<Asked> {
        let (name, Understood { formula, unit, label, doubt }) = match self.threshold(text) {
            Some(threshold) => threshold,
            None => (one_line(text), self.understand(text, place)?),
        };
        for term in formula.names().into_iter().map(|index| &self.vocabulary.terms[index]) {
            let is_fixed_in = |cell| self.scenario.number(cell, &term.name).is_some();
            if matches!(term.meaning, Meaning::Number) && !(0..self.grid.cells()).any(is_fixed_in) {
                let cause = format!("`{}` is not a fixed whole number in any cell", term.name);
                return Err(Problem::new(cause, "give it one, with no dice").at(&place.around_name(&term.name)));
            }
        }
        let info = MeasureInfo { name: name.into(), label: label.into(), unit, role: Role::Asked };
        Ok(Asked { info, formula, place: place.clone(), doubt })
    }

    fn understand(&self, text: &str, place: &Place) -> Result<Understood> {
        let name = text.split(is_sign).next().unwrap_or_default().trim();
        let specs = self.scenario.systems().into_iter().flat_map(|system| system.measures);
        if self.listed(name).is_none()
            && specs.into_iter().any(|spec| spec.name == fold(name))
            && !name.starts_with('-')
        {
            let remedy = suggest(name, self.measures.values().map(|info| &*info.name));
            let cause = format!("no cell here has the measure `{name}`");
            return Err(Problem::new(cause, remedy).at(&place.around_name(name)));
        }
        self.vocabulary.read(text, place)
    }

    /// A measure against a number has one name however it is typed, and a label of its own. A list entry's name may
    /// hold a sign itself, so the last one counts.
    fn threshold(&self, text: &str) -> Option<(String, Understood)> {
        let name = text[..text.rfind(is_sign)?].trim_end_matches(is_sign);
        let info = &self.measures[self.listed(name.trim())?];
        let (index, term) = self.vocabulary.terms.iter().enumerate().find(|(_, term)| term.name == info.name)?;
        let Meaning::Measure(_) = term.meaning else { return None };
        let (test, number) = Comparison::split(&text[name.len()..])?;
        let against = read_whole(number, -limits::CUSTOM_VALUE, limits::CUSTOM_VALUE).ok()?;
        let words = match test {
            Comparison::Less => format!("under {against}"),
            Comparison::AtMost => format!("{against} or fewer"),
            Comparison::Equal => format!("exactly {against}"),
            Comparison::Unequal => format!("not {against}"),
            Comparison::AtLeast => format!("{against} or more"),
            Comparison::Greater => format!("over {against}"),
        };
        let value = Expr::Binary(Binary::Compare(test), Box::new([Expr::Name(index), Expr::Number(against)]));
        let label = format!("{} ({words})", info.label);
        let understood = Understood { formula: MeasureFormula::mean_of(value), unit: Unit::YesNo, label, doubt: None };
        Some((format!("{}{}{against}", info.name, test.sign()), understood))
    }

    /// `measures` are the cell's own.
    pub fn bind(&self, asked: &Asked, cell: usize, measures: &[Measure]) -> Bound {
        let names = asked.formula.names();
        let mut meanings = Vec::new();
        for term in names.iter().map(|&index| &self.vocabulary.terms[index]) {
            if matches!(term.meaning, Meaning::Number) {
                meanings.push(self.scenario.number(cell, &term.name).map(Expr::Number));
            } else if let Some(position) = measures.iter().position(|measure| measure.info.name == term.name) {
                meanings.push(Some(Expr::Name(position)));
            } else {
                return Bound::NotMeasured;
            }
        }
        let Some(meanings) = meanings.into_iter().collect::<Option<Vec<_>>>() else { return Bound::NotFixed };
        let formula = asked.formula.substitute(&|index| meanings[names.partition_point(|&name| name < index)].clone());
        Bound::Question(Question { formula, unit: asked.info.unit, place: asked.place.clone() })
    }

    /// The value in one cell of a measure that reads only the cell's numbers.
    pub fn fixed_value(&self, query: &Query, cell: usize) -> Option<i64> {
        let asked = self.asked.iter().find(|asked| self.place_of(&asked.info) == Some(query.measure))?;
        let Bound::Question(Question { formula, unit: Unit::Amount, .. }) = self.bind(asked, cell, &[]) else {
            return None;
        };
        formula.value.plain_value(&[]).ok().filter(|_| formula.condition.is_none())
    }
}

fn is_sign(character: char) -> bool {
    matches!(character, '<' | '>' | '=' | '!' | '≥' | '≤' | '≠')
}
