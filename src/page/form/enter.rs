//! What is typed in a field is what is used: a range becomes a sweep, one value ends it, and a key that the new one
//! excludes gives way.

use super::edit::{Edit, ValueStyle, applied};
use super::fields::{Slot, each_field, text_of};
use super::path::{Path, PathPart};
use super::ranges::{Ranging, address};
use super::tables::cell_sections;
use super::{Field, read};
use crate::keys::Kind;
use crate::problem::Place;
use crate::scenario::{Node, Shape, is_several};
use crate::words::{comma_separated, fold};

/// Whether the text gives several values of a key.
fn is_a_range(kind: Kind, text: &str) -> bool {
    match kind {
        Kind::Text | Kind::TextOrWhole | Kind::List { of: Kind::Point, .. } => false,
        Kind::List { .. } | Kind::Point => text.trim_start().starts_with('[') && text.matches('[').count() > 1,
        _ => is_several(kind, &Node::single(text, &Place::whole("", text))),
    }
}

fn names_the_axis(text: &str, axis: &str) -> bool {
    let dotted = |name: &str| String::from_iter(name.split('.').map(|part| format!(".{}", fold(part))));
    dotted(axis).ends_with(&dotted(text))
}

fn is_named_in(node: &Node, axis: &str) -> bool {
    match &node.shape {
        Shape::Single(text) => names_the_axis(text, axis),
        Shape::List(items) => items.iter().any(|item| is_named_in(item, axis)),
        Shape::Table(entries) => {
            entries.iter().any(|(word, inner)| names_the_axis(&word.text, axis) || is_named_in(inner, axis))
        }
    }
}

/// Takes away a sweep, and its place in the layout of each table and chart.
fn end_the_sweep(field: &Field, root: &Slot) -> Vec<Edit> {
    let Some(swept) = &field.swept else { return Vec::new() };
    let mut edits = vec![Edit::Remove { path: swept.clone() }];
    for block in ["table", "chart"].into_iter().flat_map(|key| root.child(key).entries()) {
        for slot in ["rows", "columns", "x", "series"].map(|key| block.child(key)) {
            let axes = slot.node.map(text_of).unwrap_or_default();
            let (named, others): (Vec<_>, Vec<_>) =
                comma_separated(&axes).partition(|axis| names_the_axis(axis, &field.name));
            match (named.is_empty(), others.is_empty()) {
                (true, _) => {}
                (false, true) => edits.push(Edit::Remove { path: slot.path }),
                (false, false) => {
                    edits.push(Edit::Set { path: slot.path, text: others.join(", "), style: ValueStyle::List })
                }
            }
        }
    }
    edits
}

/// `None` unless the field holds a key of the cells.
fn enter_a_key(whole: &str, name: &str, path: &Path, text: &str, plain: impl Fn(&Path) -> Edit) -> Option<Vec<Edit>> {
    let (system, root) = read(whole)?;
    let root = &Slot::root(&root);
    let mut sections = cell_sections(system, root, &[]);
    Ranging::over(system, root, &mut sections);
    let mut fields = Vec::new();
    sections.iter_mut().for_each(|section| each_field(&mut section.items, &mut fields));
    let field = fields.iter().find(|field| field.path == *path)?;
    let address = address(system, name)?;
    // Several casters or targets share one range.
    let twins = || fields.iter().filter(|other| other.name == name);
    let sweep_at = |path: Path| Edit::Set { path, text: text.into(), style: ValueStyle::List };
    let is_range = is_a_range(address.kind, text);

    let mut edits = Vec::new();
    let is_a_rival =
        |other: &&&mut Field| address.key.excludes.contains(&other.name.as_str()) && !text.trim().is_empty();
    for rival in fields.iter().filter(is_a_rival) {
        edits.extend(end_the_sweep(rival, root));
        if is_range || rival.swept.is_some() || rival.path[..rival.path.len() - 1] == path[..path.len() - 1] {
            edits.push(Edit::Remove { path: rival.path.clone() });
        }
    }
    let is_judged = root.child("expect").node.is_some_and(|goals| is_named_in(goals, name));
    match &field.swept {
        Some(swept) if is_range => edits.push(sweep_at(swept.clone())),
        // A goal that is for some of its values needs the axis, even with one value on it.
        Some(swept)
            if is_judged && twins().count() == 1 && !text.trim().is_empty() && field.style == ValueStyle::Single =>
        {
            edits.push(sweep_at(swept.clone()));
        }
        Some(_) => edits.extend(end_the_sweep(field, root).into_iter().chain(twins().map(|twin| plain(&twin.path)))),
        None if is_range => {
            let sweep = root.child("sweep");
            let table = sweep.entries().pop().unwrap_or(sweep).path;
            edits.push(sweep_at([table, vec![PathPart::Key(name.into())]].concat()));
            edits.extend(
                twins().filter(|twin| twin.value.is_some()).map(|twin| Edit::Remove { path: twin.path.clone() }),
            );
        }
        None => edits.push(plain(path)),
    }
    Some(edits)
}

/// Makes the edits one after another. An error is a sentence for the user.
pub fn edited(whole: &str, edits: &[Edit]) -> Result<String, String> {
    let [Edit::Enter { name, path, text, style, may_be_empty }] = edits else { return applied(whole, edits) };
    let is_gone = text.trim().is_empty() && !may_be_empty;
    let plain = |path: &Path| match is_gone {
        true => Edit::Remove { path: path.clone() },
        false => Edit::Set { path: path.clone(), text: text.clone(), style: *style },
    };
    if matches!(path.last(), Some(PathPart::Key(key)) if fold(key) == "name") {
        let renamed = Some(Edit::Rename { path: path.clone(), to: text.clone() }).filter(|_| !is_gone);
        // An entry that had no name yet has nothing to rename.
        return renamed
            .and_then(|edit| applied(whole, &[edit]).ok())
            .map_or_else(|| applied(whole, &[plain(path)]), Ok);
    }
    applied(whole, &enter_a_key(whole, name, path, text, plain).unwrap_or_else(|| vec![plain(path)]))
}
