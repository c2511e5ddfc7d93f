//! A custom rule's keys, and the checking of the names in its formulas.

use super::program::{Code, Test};
use super::table::Table;
use super::{Assignment, Custom, Line, Outcome, TRIES, outcome_counter};
use crate::dice::{Bounds, Budget, Expr, Fault, Formula, is_free_name};
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::rules::measure::ATTEMPTS;
use crate::rules::settings::Written;
use crate::rules::{Key, Kind, MeasureSpec, Refusal, RuleUser, Settings, System};
use crate::words::{capitalised, fold, suggest};

const OUTCOME_COUNT: MeasureSpec =
    MeasureSpec::amount("OUTCOME", "each outcome", "for each outcome, how often it was taken");
const FINAL_VALUE: MeasureSpec =
    MeasureSpec::amount("STATE", "each state name", "for each name in `start`, its final value");

const OUTCOME: Kind = Kind::Record(&[
    Key::new("name", "name", Kind::Text, "the outcome, and the measure that counts it"),
    Key::new("when", "when", Kind::OpenFormula, "the test; without one, the outcome always holds").optional(),
    Key::new("set", "set", Kind::Formulas, "new values for the state, each worked out from the state before the try")
        .optional(),
    Key::new("stop", "stop", Kind::Flag, "whether the trial ends, after `set`").or("false"),
]);

#[rustfmt::skip]
pub const SYSTEM: System = System {
    name: "custom",
    title: "Custom rules",
    credit: "the scenario's own author",
    keys: &[
        Key::new("caster.*", "", Kind::SIGNED, "a number of your own naming, which formulas read as `caster.NAME`").optional(),
        Key::new("target.*", "", Kind::SIGNED, "a number of your own naming, which formulas read as `target.NAME`").optional(),
        Key::new("spell.*", "", Kind::SIGNED, "a number of your own naming, which formulas read as `spell.NAME`").optional(),
        Key::new("spell.casts", "Tries allowed", Kind::CASTS, "the most tries").or("1"),
        Key::new("rules.start", "Start", Kind::Formulas, "the state, worked out once a trial in file order").optional(),
        Key::new("rules.while", "While", Kind::OpenFormula, "tested before each try; it cannot read the rolls").optional(),
        Key::new("rules.roll", "Roll", Kind::Formulas, "rolled for each try in file order; each may read earlier ones").optional(),
        Key::new("rules.outcome", "Outcomes", Kind::list(&OUTCOME, 0), "the first whose `when` holds is taken; if none does, nothing changes").required_for("without `start`"),
    ],
    measures: &[OUTCOME_COUNT, FINAL_VALUE, ATTEMPTS],
    starter: &[
        ("caster.mana", "10"), ("caster.skill", "2"), ("spell.casts", "6"),
        ("rules.start", "{ mana = \"caster.mana\" }"), ("rules.while", "\"mana >= 2\""), ("rules.roll", "{ score = \"2d6 + caster.skill\" }"),
        ("rules.outcome", "[\n  { name = \"hit\", when = \"score >= target.ward\", set = { mana = \"mana - 2\" } },\n  { name = \"backlash\", when = \"score <= 4\", stop = true },\n  { name = \"miss\", set = { mana = \"mana - 1\" } },\n]"),
    ],
    starter_sweep: ("target.ward", "\"7..12\""),
    starter_variant: "rules.roll.score = \"3d6kh2 + caster.skill\"",
};

/// The names declared so far. A register's number is its place in `readable`, counting from 1.
struct Scope {
    readable: Vec<String>,
    taken: Vec<String>,
    /// Every state and roll name, for telling a misspelling from a name that is read too soon.
    all: Vec<String>,
}

impl Scope {
    fn declare(&mut self, name: &str, place: Option<&Place>) -> Result<()> {
        let folded = fold(name);
        let cause = if self.taken.contains(&folded) {
            format!("the name `{name}` is already in use")
        } else if !is_free_name(&folded) {
            format!("`{name}` cannot be a name: a formula would not read it as one")
        } else {
            self.taken.push(folded);
            return Ok(());
        };
        let remedy = "choose another name: letters, digits and `_`, starting with a letter, and not dice or `attempts`";
        Err(Problem::new(cause, remedy).at(place))
    }

    fn register(&self, name: &str) -> Option<usize> {
        self.readable.iter().position(|known| known == name).map(|index| index + 1)
    }

    fn resolve(&self, name: &str, settings: &mut Settings) -> Result<Expr> {
        if let Some(register) = self.register(name) {
            return Ok(Expr::Name(register));
        } else if name == "spell.casts" {
            return settings.get("spell.casts").map(Expr::Number);
        } else if let Some(number) = settings.own_number(name) {
            return Ok(Expr::Number(number));
        }
        if self.all.iter().any(|known| known == name) {
            let remedy = "`start` and `roll` read only earlier names, and `while` cannot read the rolls";
            return Err(Problem::new(format!("`{name}` has no value yet at this point"), remedy));
        }
        let known = self.readable.iter().map(String::as_str).chain(settings.given_numbers());
        Err(Problem::new(format!("unknown name `{name}` in the formula"), suggest(name, known)))
    }

    fn line<C>(
        &self,
        name: &str,
        written: Written,
        settings: &mut Settings,
        compile: fn(&Expr, &mut Budget) -> Result<C, Fault>,
    ) -> Result<Line<C>> {
        let values: Result<Vec<_>> = written.formula.names.iter().map(|name| self.resolve(name, settings)).collect();
        let values = values.map_err(|problem| written.blame(problem))?;
        let expr = written.formula.expr.substitute(&|index| values[index].clone());
        if !expr.has_names() && !expr.has_dice() {
            expr.plain_value(&[]).map_err(|fault| written.blame(fault))?;
        }
        let any_value = vec![Bounds::new(-limits::CUSTOM_VALUE, limits::CUSTOM_VALUE); self.readable.len() + 1];
        settings.findings.may_fail_in_play |= expr.bounds(&any_value).is_none();
        let code = compile(&expr, &mut settings.budget).map_err(|fault| written.blame(fault))?;
        Ok(Line { name: name.into(), expr, code, written })
    }

    /// A test that is left out always holds.
    fn test(&self, name: &str, written: Option<Written>, settings: &mut Settings) -> Result<Line<Test>> {
        let always = || Written { key: name.into(), formula: Formula::number(1).into(), place: None };
        self.line(name, written.unwrap_or_else(always), settings, Test::compile)
    }

    fn assignments(&mut self, formulas: Vec<(String, Written)>, settings: &mut Settings) -> Result<Vec<Assignment>> {
        let one = |(name, written): (String, Written)| {
            self.declare(&name, written.place.as_ref())?;
            let line = self.line(&name, written, settings, Code::compile)?;
            self.readable.push(name);
            Ok((self.readable.len(), line))
        };
        formulas.into_iter().map(one).collect()
    }
}

pub fn read<U: RuleUser>(settings: &mut Settings, user: U) -> Result<U::Output, Refusal> {
    let (start, rolls) = (settings.formulas("rules.start"), settings.formulas("rules.roll"));
    let all = start.iter().chain(&rolls).map(|(name, _)| name.clone()).collect();
    let mut scope = Scope { readable: Vec::new(), taken: vec![ATTEMPTS.name.into()], all };
    let start = scope.assignments(start, settings)?;
    let condition = scope.test("while", settings.maybe_formula("rules.while"), settings)?;
    let rolls = scope.assignments(rolls, settings)?;
    let listed = settings.each("rules.outcome", |outcome| {
        let name: String = outcome.get("name")?;
        scope.declare(&name, outcome.place("name").as_ref())?;
        Ok((name, outcome.maybe_formula("when"), outcome.formulas("set"), outcome.get("stop")?))
    })?;
    if listed.is_empty() && start.is_empty() {
        return Err(settings.missing("rules.outcome").into());
    }
    let mut outcomes = Vec::new();
    for (name, when, changes, stop) in listed {
        let when = scope.test(&name, when, settings)?;
        let mut set = Vec::new();
        for (target, written) in changes {
            let Some(register) = scope.register(&target).filter(|&register| register <= start.len()) else {
                let remedy = suggest(&target, scope.readable[..start.len()].iter().map(String::as_str));
                return Err(written
                    .blame(Problem::new(format!("`{target}` is not a name in `rules.start`"), remedy))
                    .into());
            };
            set.push((register, scope.line(&target, written, settings, Code::compile)?));
        }
        outcomes.push(Outcome { name, when, last_set: set.pop(), early_sets: set, stop });
    }
    let custom =
        Custom { start, condition, rolls, outcomes, casts: settings.get("spell.casts")?, table: Table::default() };

    let label = |name: &str| capitalised(&name.replace('_', " "));
    let counts = custom.outcomes.iter().enumerate().map(|(index, Outcome { name, .. })| {
        OUTCOME_COUNT.counted(outcome_counter(index)).renamed(name.clone(), label(name)).headline()
    });
    let finals = custom.start.iter().enumerate().map(|(index, (_, Line { name, .. }))| {
        FINAL_VALUE.counted(custom.state_counter(index)).renamed(name.clone(), label(name) + " at the end").headline()
    });
    let measures = counts.chain(finals).chain([ATTEMPTS.counted(TRIES)]).collect();
    Ok(user.take(measures, || Custom { table: Table::of(&custom).unwrap_or_default(), ..custom }))
}
