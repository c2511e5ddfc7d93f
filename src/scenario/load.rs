//! Reads a scenario's text, and checks what can be checked without reading its cells.

use std::collections::HashSet;

use super::change::{self, Change, Leaf};
use super::fields::{self, Fields};
use super::node::{Node, Shape};
use super::sampling::{read_precision, read_seed, read_trials};
use super::sheet::{Roster, SheetReader};
use super::sweep::Sweep;
use super::{
    Address, Assignment, BASE, ChartSpec, ExpectSpec, Layer, NamedMeasure, Scenario, SolveSpec, Spelling, TableSpec,
    Word, address, layout,
};
use crate::keys::Choosing;
use crate::keys::System;
use crate::limits;
use crate::problem::{Hint, Place, Problem, Result};
use crate::rules::SYSTEMS;
use crate::words::{fold, list};

fn read_system(root: &Node, name: &str) -> Result<&'static System> {
    let entries = root.entries("a scenario")?;
    let is_system = |(key, _): &&(Word, Node)| fold(&key.text) == "system";
    if let Some((_, node)) = entries.iter().find(is_system) {
        return System::named(node.text()?).map_err(|problem| problem.at(&node.place));
    }
    let systems = list(SYSTEMS.iter().map(|system| system.name), "or");
    let mut inner =
        entries.iter().flat_map(|(_, node)| node.items()).flat_map(|node| node.entries("").unwrap_or_default());
    Err(if entries.is_empty() {
        Problem::new("the file is empty", Hint::StartAfresh(systems.clone())).about(name)
    } else if let Some((key, _)) = inner.find(is_system) {
        Problem::new("`system` stands inside a table", layout::belongs_at_top("system").unwrap_or_default())
            .at(&key.place)
    } else {
        let remedy = format!("start the file with a line such as `system = \"plausible\"`; the systems are {systems}");
        let near = entries.iter().find(|(key, _)| crate::words::nearest(&key.text, &["system"]).is_some());
        Problem::new("`system` is missing", remedy).at(&near.unwrap_or(&entries[0]).0.place)
    })
}

fn read_changes<'a>(
    systems: &[&'static System],
    entries: impl IntoIterator<Item = (Vec<Word>, &'a Node)>,
) -> Result<Vec<Change>> {
    let mut leaves = Vec::new();
    entries.into_iter().try_for_each(|(path, node)| change::leaves(systems, &path, node, &mut leaves))?;
    leaves.into_iter().map(Change::of).collect()
}

fn read_table(systems: &[&'static System], table: &str, node: &Node) -> Result<Vec<Change>> {
    if let Shape::List(_) = node.shape {
        let remedy = format!("write [{table}] with single brackets; to compare several, use [[variant]] or [sweep]");
        return Err(Problem::new(format!("there can be only one `{table}`"), remedy).at(&node.place));
    }
    read_changes(systems, [(vec![Word { text: table.into(), place: node.place.clone() }], node)])
}

fn read_members(
    systems: &[&'static System],
    table: &str,
    top: &Fields,
    sheets: SheetReader,
    warnings: &mut Vec<Problem>,
) -> Result<Vec<Layer>> {
    let member = |node: &Node| {
        let mut changes = read_table(systems, table, node)?;
        let name = changes.extract_if(.., |change| change.address.is_name()).next().map(|change| change.typed());
        Ok(Layer::new(name.unwrap_or(table.into()), node.place.clone(), changes))
    };
    let mut roster = Roster::new(table, systems);
    let mut members = Vec::new();
    for item in top.items(table) {
        match item.shape {
            Shape::Single(_) => members.extend(roster.read(item, &member, sheets, warnings)?),
            _ => members.push(member(item)?),
        }
    }
    if members.is_empty() {
        members.push(Layer::new(table.into(), top.required("system").place.clone(), Vec::new()));
    }
    distinct(members, table)
}

/// Puts the rows of each spreadsheet that a roster names in the place of its name.
fn with_rows(
    system: &'static System,
    key: &str,
    node: &Node,
    sheets: SheetReader,
    warnings: &mut Vec<Problem>,
) -> Result<Node> {
    let Some(key) = system.keys.iter().find(|own| own.path == fold(key) && layout::ROSTERS.contains(&own.path)) else {
        return Ok(node.clone());
    };
    if node.items().iter().all(|item| item.text().is_err()) {
        return Ok(node.clone());
    }
    let systems = &[system];
    let mut roster = Roster::new(key.path, systems);
    let checked = |row: &Node| fields::read(key.kind, row, key.path).map(|_| row.clone());
    let mut rows = Vec::new();
    for item in node.items() {
        match item.shape {
            Shape::Single(_) => rows.extend(roster.read(item, &checked, sheets, warnings)?),
            _ => rows.push(item.clone()),
        }
    }
    Ok(Node { place: node.place.clone(), shape: Shape::List(rows) })
}

fn distinct(layers: Vec<Layer>, what: &str) -> Result<Vec<Layer>> {
    let mut seen = HashSet::new();
    let Some(repeat) = layers.iter().find(|layer| !seen.insert(layer.name.to_lowercase())) else { return Ok(layers) };
    let cause = match repeat.name.to_lowercase() {
        name if what == "variant" && name == layers[0].name.to_lowercase() => {
            format!("`{}` is the name of the unchanged file", layers[0].name)
        }
        name if name == what => format!("several {what}s need names"),
        _ => format!("two {what}s are named `{}`", repeat.name),
    };
    Err(Problem::new(cause, format!("give each {what} a `name` of its own")).at(&repeat.place))
}

fn read_variant(base: &'static System, node: &Node, sheets: SheetReader, warnings: &mut Vec<Problem>) -> Result<Layer> {
    let entries = node.entries("[[variant]]")?;
    let own = |name: &str| match entries.iter().filter(|(key, _)| fold(&key.text) == name).collect::<Vec<_>>()[..] {
        [_, (again, _), ..] => Err(fields::given_twice(name, &again.place)),
        ref given => Ok(given.first().map(|(_, node)| node)),
    };
    let name = own("name")?;
    let unset = own("unset")?;
    let system = match own("system")? {
        Some(node) => System::named(node.text()?).map_err(|problem| problem.at(&node.place))?,
        None => base,
    };
    let mut changes = Vec::new();
    for item in unset.map(Node::items).unwrap_or_default() {
        let address = Address::of(&[system], &Word::of(item)?, Spelling::Full)?;
        changes.push(Change { address, place: item.place.clone(), setting: None, node: item.clone() });
    }
    let keys = entries.iter().filter(|(key, _)| !["name", "unset", "system"].contains(&fold(&key.text).as_str()));
    let mut given = Vec::new();
    for (key, node) in keys {
        given.push((key.segments(), with_rows(system, &key.text, node, sheets, warnings)?));
    }
    changes.extend(read_changes(&[system], given.iter().map(|(path, node)| (path.clone(), node)))?);
    if let Some(change) = changes.iter().find(|change| change.address.is_name()) {
        return Err(Problem::new("a variant cannot change a name", "remove this key").at(&change.place));
    }
    let unnamed =
        || Problem::new("this variant has no `name`", "add one, such as `name = \"House rule\"`").at(&node.place);
    let layer = Layer::new(Word::of(name.ok_or_else(unnamed)?)?.text, node.place.clone(), changes);
    Ok(Layer { system: Some(system).filter(|system| system.name != base.name), ..layer })
}

fn sweep_leaves<'a>(systems: &[&'static System], tables: &'a [Node], what: &str) -> Result<Vec<Leaf<'a>>> {
    let mut leaves = Vec::new();
    for table in tables {
        for (key, node) in table.entries(what)? {
            change::leaves(systems, &key.segments(), node, &mut leaves)?;
        }
    }
    leaves.sort_by_key(|leaf| leaf.place.start());
    Ok(leaves)
}

/// Notes are often indented to suit the file, which Markdown would take for code.
fn notes(node: &Node) -> Result<Word> {
    let text = node.text()?;
    let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
    let indent = |line: &str| line.len() - line.trim_start().len();
    let is_indented_alone = indent(first) == 0 && rest.lines().all(|line| line.trim().is_empty() || indent(line) >= 4);
    let text = if is_indented_alone { format!("{first}\n{}", textwrap::dedent(rest)) } else { textwrap::dedent(text) };
    Ok(Word { text: text.trim().into(), place: node.place.clone() })
}

impl Scenario {
    /// `name` is what errors call the text.
    pub fn parse(name: &str, text: &str, overrides: &[Assignment]) -> Result<Self> {
        let mut no_files = |_: &Word| {
            let remedy = "give a table of keys here, or run the scenario from a file with the spreadsheet beside it";
            Err(Problem::new("a spreadsheet can be read only beside a scenario file", remedy))
        };
        Self::parse_with_sheets(name, text, overrides, &mut no_files)
    }

    pub fn parse_with_sheets(name: &str, text: &str, overrides: &[Assignment], sheets: SheetReader) -> Result<Self> {
        let root = &Node::of_file(&Place::whole(name, text))?;
        let system = read_system(root, name)?;
        let top = Fields::with_help(root, "the scenario", layout::TOP, |key| address::whereabouts(system, key))?;
        let mut scenario = Self::of_system(system, &top.required("system").place);
        scenario.title = top.word("title")?.map_or(scenario.title, |title| title.text);
        scenario.notes = top.node("notes").map(notes).transpose()?;
        scenario.trials = top.node("trials").map(read_trials).transpose()?;
        scenario.precision = top.node("precision").map(read_precision).transpose()?;
        scenario.seed = top.node("seed").map_or(Ok(scenario.seed), read_seed)?;
        scenario.variants[0].name = top.word("base")?.map_or(BASE.into(), |name| name.text);
        for node in top.items("variant") {
            scenario.variants.push(read_variant(system, node, sheets, &mut scenario.sheet_warnings)?);
        }
        scenario.variants = distinct(scenario.variants, "variant")?;
        let systems = &scenario.systems();
        scenario.casters = read_members(systems, "caster", &top, sheets, &mut scenario.sheet_warnings)?;
        scenario.targets = read_members(systems, "target", &top, sheets, &mut scenario.sheet_warnings)?;
        for (table, node) in layout::TABLES[2..].iter().filter_map(|&table| Some((table, top.node(table)?))) {
            scenario.shared.extend(read_table(systems, table, node)?);
            scenario.places.push((table, node.place.clone()));
        }
        for (roster, node) in layout::ROSTERS.iter().filter_map(|&roster| Some((roster, top.node(roster)?))) {
            let owner = systems.iter().find(|system| system.keys.iter().any(|key| key.path == roster));
            let rows = with_rows(owner.unwrap_or(&system), roster, node, sheets, &mut scenario.sheet_warnings)?;
            let path = vec![Word { text: roster.into(), place: node.place.clone() }];
            scenario.shared.extend(read_changes(systems, [(path, &rows)])?);
        }
        scenario.named_measures = top.node("measures").map_or(Ok(Vec::new()), NamedMeasure::read_all)?;
        for leaf in sweep_leaves(systems, top.items("sweep"), "[sweep]")? {
            scenario.sweeps.push(Sweep::of(leaf, scenario.cells())?);
        }
        for leaf in sweep_leaves(&[system], top.items("tune"), "[tune]")? {
            scenario.tuned.push(Sweep::of(leaf, 1)?);
        }
        if let Some(extra) =
            ["table", "chart", "solve", "expect"].iter().find_map(|name| top.items(name).get(limits::FIGURES))
        {
            return Err(Problem::new(format!("these blocks pass the limit of {}", limits::FIGURES), "use fewer")
                .at(&extra.place));
        }
        scenario.tables =
            top.node("table").map(|node| node.items().iter().map(TableSpec::read).collect()).transpose()?;
        scenario.charts =
            top.node("chart").map(|node| node.items().iter().map(ChartSpec::read).collect()).transpose()?;
        scenario.solves =
            top.items("solve").iter().map(|node| SolveSpec::read(systems, node)).collect::<Result<_>>()?;
        scenario.expects =
            top.items("expect").iter().map(|node| ExpectSpec::read(node, &scenario)).collect::<Result<_>>()?;
        scenario.with(overrides)
    }

    /// A scenario that says nothing but its system.
    pub fn of_system(system: &'static System, place: &Place) -> Self {
        let only = |name: &str| vec![Layer::new(name.into(), place.clone(), Vec::new())];
        Self {
            system,
            title: system.title.into(),
            notes: None,
            trials: None,
            precision: None,
            seed: 1,
            tables: None,
            charts: None,
            solves: Vec::new(),
            expects: Vec::new(),
            named_measures: Vec::new(),
            asked: Vec::new(),
            translations: Vec::new(),
            warnings: Vec::new(),
            sheet_warnings: Vec::new(),
            amounts: Vec::new(),
            differences: None,
            choosing: Choosing::AsPlanned,
            stories: None,
            variants: only(BASE),
            casters: only("caster"),
            targets: only("target"),
            shared: Vec::new(),
            sweeps: Vec::new(),
            tuned: Vec::new(),
            overridden: Vec::new(),
            as_written: None,
            places: vec![("", place.clone())],
        }
    }

    pub fn cells(&self) -> usize {
        let layers = [&self.variants, &self.casters, &self.targets].map(Vec::len);
        layers.into_iter().chain(self.sweeps.iter().map(|sweep| sweep.values.len())).fold(1, usize::saturating_mul)
    }
}
