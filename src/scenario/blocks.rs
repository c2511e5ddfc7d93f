//! The `[[table]]`, `[[chart]]`, `[[solve]]` and `[[expect]]` blocks. Their measures and axes are looked up later,
//! once the cells have been read.

use super::fields::{self, Fields};
use super::node::{Node, Shape};
use super::{Address, Grid, Scenario, Spelling, Word, layout};
use crate::game::Unit;
use crate::keys::{System, Value, read_number};
use crate::limits;
use crate::problem::{Place, Problem, Result};
use crate::words::{counted, fold};

/// An entry of `[measures]`.
#[derive(Debug, Clone)]
pub struct NamedMeasure {
    pub name: Word,
    pub formula: Word,
}

impl NamedMeasure {
    pub(super) fn read_all(node: &Node) -> Result<Vec<Self>> {
        let mut all: Vec<Self> = Vec::new();
        for (key, value) in node.entries("[measures]")? {
            if all.len() == limits::NAMED_MEASURES {
                let cause = format!("[measures] passes the limit of {} names", limits::NAMED_MEASURES);
                return Err(Problem::new(cause, "use fewer").at(&key.place));
            }
            let name = Word::of(&Node::single(&key.text, &key.place))?;
            if all.iter().any(|known| fold(&known.name.text) == fold(&name.text)) {
                return Err(fields::given_twice(&name.text, &key.place));
            }
            let Shape::Single(text) = &value.shape else {
                let remedy = "write it as `\"Clean win\" = \"cleared and mp_left >= 4\"`, with the name in quotes too";
                return Err(Problem::new(format!("`{}` must be one formula", name.text), remedy).at(&value.place));
            };
            all.push(Self { name, formula: Word { text: text.clone(), place: value.place.clone() } });
        }
        Ok(all)
    }
}

#[derive(Debug, Clone)]
pub struct TableSpec {
    pub place: Place,
    pub name: Option<Word>,
    pub title: Option<Word>,
    /// Whether it shows the plan that was worked out, and not odds.
    pub is_plan: bool,
    pub measures: Vec<Word>,
    pub rows: Vec<Word>,
    pub columns: Vec<Word>,
    pub decimals: Option<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ChartKind {
    Line,
    Bar,
    Stacked,
    Heatmap,
    Distribution,
    /// A fight, round by round or scene by scene.
    Course,
}

#[derive(Debug, Clone)]
pub struct ChartSpec {
    pub place: Place,
    pub name: Option<Word>,
    pub title: Option<Word>,
    pub kind: Option<ChartKind>,
    pub measures: Vec<Word>,
    pub x: Option<Word>,
    pub series: Vec<Word>,
}

#[derive(Debug, Clone)]
pub struct SolveSpec {
    pub name: Option<Word>,
    pub title: Option<Word>,
    pub key: Address,
    pub over: Node,
    pub measure: Word,
    pub goals: Vec<Word>,
    pub decimals: Option<usize>,
}

#[derive(Debug, Clone)]
pub struct ExpectSpec {
    pub place: Place,
    pub measure: Word,
    pub min: Option<Word>,
    pub max: Option<Word>,
    pub near: Vec<Near>,
    pub within: Option<Word>,
    /// Only `tune` heeds it.
    pub best: Option<Best>,
    /// Axes, each with the values that count.
    pub only: Vec<(Word, Vec<Word>)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Best {
    Highest,
    Lowest,
}

impl ExpectSpec {
    pub fn has_a_limit(&self) -> bool {
        self.min.is_some() || self.max.is_some() || !self.near.is_empty()
    }
}

#[derive(Debug, Clone)]
pub struct Near {
    pub goal: Word,
    /// The axis and the value that it is for, unless it is for all.
    pub at: Option<(Word, Word)>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Either,
    AtLeast,
    AtMost,
}

#[derive(Debug, Clone)]
pub struct Goal {
    pub typed: String,
    pub side: Side,
    pub level: f64,
}

/// A level that a measure might reach: `75%` or `0.75` for a chance, and a plain number for an amount.
pub fn read_level(text: &str, unit: Unit, place: &Place) -> Result<f64> {
    let percent = text.trim().strip_suffix('%');
    let number = read_number(percent.unwrap_or(text)).map_err(|problem| problem.at(place))?;
    let level = if percent.is_some() { number / 100.0 } else { number };
    let (cause, remedy) = match unit {
        Unit::Amount | Unit::Ratio | Unit::Percentile if percent.is_some() => (
            "this measure is an amount, not a chance",
            "give a plain number, or use a threshold such as `destroyed>=3`".into(),
        ),
        Unit::YesNo if percent.is_none() && number > 1.0 => {
            ("this measure is a chance", format!("write \"{number}%\""))
        }
        Unit::YesNo if !(0.0..=1.0).contains(&level) => ("no chance is that", "use 0% to 100%".into()),
        _ => return Ok(level),
    };
    Err(Problem::new(format!("`{text}`: {cause}"), remedy).at(place))
}

impl Goal {
    pub fn read(word: &Word, unit: Unit) -> Result<Self> {
        let signs = [(">=", Side::AtLeast), ("≥", Side::AtLeast), ("<=", Side::AtMost), ("≤", Side::AtMost)];
        let signed = signs.iter().find_map(|&(sign, side)| Some((word.text.strip_prefix(sign)?, side)));
        let (rest, side) = signed.unwrap_or((&word.text, Side::Either));
        if rest.starts_with(['<', '>', '=']) {
            return Err(
                Problem::new("a goal takes only `>=` or `<=`", "write it as 75%, >=75% or <=5%").at(&word.place)
            );
        }
        Ok(Self { typed: word.text.clone(), side, level: read_level(rest, unit, &word.place)? })
    }
}

fn decimals(fields: &Fields) -> Result<Option<usize>> {
    Ok(fields.value("decimals")?.and_then(|value| value.as_number()).map(|places| places as usize))
}

impl TableSpec {
    pub(super) fn read(node: &Node) -> Result<Self> {
        let fields = Fields::of(node, "[[table]]", layout::TABLE)?;
        let is_plan = fields.value("kind")? == Some(Value::Choice("plan"));
        if let Some(idle) =
            ["measures", "rows", "columns", "decimals"].iter().find_map(|key| fields.node(key)).filter(|_| is_plan)
        {
            return Err(
                Problem::new("a table of the plan takes only a `name` and a `title`", "remove this").at(&idle.place)
            );
        }
        Ok(Self {
            is_plan,
            place: fields.place.clone(),
            name: fields.word("name")?,
            title: fields.word("title")?,
            measures: fields.words("measures")?,
            rows: fields.words("rows")?,
            columns: fields.words("columns")?,
            decimals: decimals(&fields)?,
        })
    }
}

impl ChartSpec {
    pub(super) fn read(node: &Node) -> Result<Self> {
        let fields = Fields::of(node, "[[chart]]", layout::CHART)?;
        let kind = fields.value("kind")?.map(|kind| match kind {
            Value::Choice("line") => ChartKind::Line,
            Value::Choice("bar") => ChartKind::Bar,
            Value::Choice("stacked") => ChartKind::Stacked,
            Value::Choice("heatmap") => ChartKind::Heatmap,
            Value::Choice("course") => ChartKind::Course,
            _ => ChartKind::Distribution,
        });
        Ok(Self {
            place: fields.place.clone(),
            name: fields.word("name")?,
            title: fields.word("title")?,
            kind,
            measures: fields.words("measures")?,
            x: fields.word("x")?,
            series: fields.words("series")?,
        })
    }
}

impl SolveSpec {
    pub(super) fn read(systems: &[&'static System], node: &Node) -> Result<Self> {
        let fields = Fields::of(node, "[[solve]]", layout::SOLVE)?;
        let goals = fields.words("goals")?;
        if goals.is_empty() {
            return Err(
                Problem::new("`goals` is empty", "give one, such as \"75%\"").at(&fields.required("goals").place)
            );
        }
        Ok(Self {
            name: fields.word("name")?,
            title: fields.word("title")?,
            key: Address::of(systems, &Word::of(fields.required("for"))?, Spelling::Full)?,
            over: fields.required("over").clone(),
            measure: Word::of(fields.required("measure"))?,
            goals,
            decimals: decimals(&fields)?,
        })
    }
}

impl ExpectSpec {
    pub(super) fn read(node: &Node, scenario: &Scenario) -> Result<Self> {
        let fields = Fields::of(node, "[[expect]]", layout::EXPECT)?;
        let min = fields.word("min")?;
        let max = fields.word("max")?;
        let goals = fields.words("near")?;
        let along = fields.word("along")?;
        let within = fields.word("within")?;
        let best = fields
            .value("best")?
            .map(|word| if word == Value::Choice("lowest") { Best::Lowest } else { Best::Highest });
        let mut only = Vec::new();
        if let Some(idle) = along.as_ref().or(within.as_ref()).filter(|_| goals.is_empty()) {
            return Err(Problem::new("this belongs with a `near` goal", "add `near`, or remove it").at(&idle.place));
        } else if min.is_none() && max.is_none() && goals.is_empty() && best.is_none() {
            return Err(Problem::new("this balance goal asks for nothing", "give it `min`, `max`, `near` or `best`")
                .at(fields.place));
        }
        if let Some(node) = fields.node("where") {
            conditions("", node, &mut only)?;
        }
        let near = match (along, goals.get(1)) {
            (Some(along), _) => paired(goals, &along, &only, &scenario.grid())?,
            (None, Some(second)) => {
                let remedy = "name the axis that they go with, as in `along = \"spell.level\"`";
                return Err(Problem::new("`near` has several goals", remedy).at(&second.place));
            }
            (None, None) => goals.into_iter().map(|goal| Near { goal, at: None }).collect(),
        };
        let measure = Word::of(fields.required("measure"))?;
        Ok(Self { place: fields.place.clone(), measure, min, max, near, within, best, only })
    }
}

/// Gives each goal its value of the axis now, since `--set` may take some values away.
fn paired(goals: Vec<Word>, along: &Word, only: &[(Word, Vec<Word>)], grid: &Grid) -> Result<Vec<Near>> {
    let axis = grid.find(along)?;
    let mut positions: Vec<usize> = (0..grid.axes[axis].values.len()).collect();
    if let Some((_, values)) = only.iter().find(|(name, _)| grid.find(name).is_ok_and(|other| other == axis))
        && goals.len() != positions.len()
    {
        positions = values.iter().map(|value| grid.axes[axis].select(value)).collect::<Result<Vec<_>>>()?.concat();
    }
    if goals.len() != positions.len() {
        let goals = counted(goals.len(), "goal");
        let values = counted(positions.len(), "value");
        let cause = format!("`near` has {goals}, and `{}` has {values}", along.text);
        return Err(Problem::new(cause, "give one goal for each value, in order").at(&along.place));
    }
    let value =
        |position: usize| Word { text: grid.axes[axis].values[position].typed.clone(), place: along.place.clone() };
    Ok(goals
        .into_iter()
        .zip(positions)
        .map(|(goal, position)| Near { goal, at: Some((along.clone(), value(position))) })
        .collect())
}

fn conditions(prefix: &str, node: &Node, found: &mut Vec<(Word, Vec<Word>)>) -> Result<()> {
    for (key, value) in node.entries("`where`")? {
        let text = format!("{prefix}{}", key.text);
        if let Shape::Table(_) = value.shape {
            conditions(&format!("{text}."), value, found)?;
        } else {
            let values = value.items().iter().map(|item| Word { text: item.as_typed(), place: item.place.clone() });
            found.push((Word { text, place: key.place.clone() }, values.collect()));
        }
    }
    Ok(())
}
