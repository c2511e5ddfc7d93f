use std::fs;
use std::path::Path;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::{edited, form_of};
use crate::analysis::Survey;
use crate::page::notice::Notice;
use crate::rules::SYSTEMS;
use crate::scenario::{self, Scenario};

/// What a user might type in any field, right or wrong.
const TYPED: [&str; 9] = ["2", "3", "1..3", "2, 4", "", "d6", "lots", "true", "1.."];

fn starter(name: &str) -> String {
    scenario::starter(SYSTEMS.iter().find(|system| system.name == name).unwrap(), "# A starter.")
}

fn examples() -> Vec<String> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios")).unwrap();
    let mut paths = Vec::from_iter(folder.map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().unwrap() == "toml");
    paths.sort();
    let shipped = paths.iter().map(|path| fs::read_to_string(path).unwrap());
    shipped.chain(SYSTEMS.iter().map(|system| starter(system.name))).collect()
}

fn attempt(text: &str, edits: &Value) -> Result<String, String> {
    edited(text, &serde_json::from_value::<Vec<_>>(edits.clone()).unwrap())
}

fn edit(text: &str, edits: Value) -> String {
    attempt(text, &edits).unwrap_or_else(|_| panic!("{edits} in {text}"))
}

/// Every field, group and action of the form.
fn parts_of(text: &str) -> Vec<Value> {
    let mut parts = vec![json!(form_of(text, &[]).unwrap_or_else(|| panic!("no form: {text}")))];
    let mut done = 0;
    while let Some(part) = parts.get(done).cloned() {
        parts.extend(
            ["groups", "items", "actions", "options"]
                .iter()
                .flat_map(|key| part[key].as_array().cloned().unwrap_or_default()),
        );
        done += 1;
    }
    parts
}

fn entering(field: &Value, typed: &str) -> Value {
    json!([{ "kind": "enter", "name": field["name"], "path": field["path"], "style": field["style"], "text": typed, "mayBeEmpty": field["isRemovable"] }])
}

/// Types in the last field of that name.
fn typed_in(text: &str, name: &str, typed: &str) -> String {
    edit(text, entering(parts_of(text).iter().rfind(|part| part["name"] == name).unwrap(), typed))
}

/// Every list of edits that some control of the form would make.
fn uses_of(part: &Value, typed: &str) -> Vec<Value> {
    let path = &part["path"];
    let all = [
        (part["edits"].is_array(), part["edits"].clone()),
        (part["kind"] == "field", entering(part, typed)),
        (part["isRemovable"] == true, json!([{ "kind": "remove", "path": path }])),
        (part["canBeRenamed"] == true, json!([{ "kind": "rename", "path": path, "to": "other" }])),
        (part["moves"]["up"] == true, json!([{ "kind": "move", "path": path, "isUp": true }])),
    ];
    all.into_iter().filter(|(is_there, _)| *is_there).map(|(_, edits)| edits).collect()
}

fn parsed(text: &str) -> Scenario {
    Scenario::parse("", text, &[]).unwrap_or_else(|problem| panic!("{problem}\n{text}"))
}

/// Each plain number that a cell of the unchanged file has must be in a field of that name, alone or in its range.
fn assert_it_shows_what_the_text_means(scenario: &Scenario, parts: &[Value], text: &str) {
    let grid = scenario.grid();
    for cell in 0..grid.stride(0).min(20) {
        for key in scenario.flat_keys(cell) {
            let Some(number) = key.number else { continue };
            let axis = grid.axes.iter().find(|axis| axis.name.eq_ignore_ascii_case(&key.path));
            let shows_it = |part: &&Value| {
                let is_its = part["name"].as_str().is_some_and(|name| {
                    name.replace("tries", "casts").eq_ignore_ascii_case(&key.path.replace("tries", "casts"))
                });
                let value = part["value"].as_str().unwrap_or_default();
                let first = axis.map_or(number.to_string(), |axis| axis.values[0].typed.clone());
                is_its && value.starts_with(&first)
            };
            let is_in_a_swept_list = grid.axes.iter().any(|axis| key.path.starts_with(&format!("{}.", axis.name)));
            assert!(
                is_in_a_swept_list || parts.iter().any(|part| shows_it(&part)),
                "{} = {number} is not shown in {text}",
                key.path
            );
        }
    }
}

/// A mistake must lie in some field or group, or name a key that has a field.
fn assert_it_can_be_mended(notice: Notice, parts: &[Value], text: &str) {
    let holds_it = |part: &Value| {
        notice.span.is_some_and(|span| {
            part["span"]["from"].as_u64().is_some_and(|from| from as usize <= span.to)
                && part["span"]["to"].as_u64().is_some_and(|to| span.from <= to as usize)
        })
    };
    let is_named = |part: &Value| {
        part["name"].as_str().is_some_and(|name| notice.cause.contains(name.rsplit('.').next().unwrap()))
    };
    let is_of_the_whole = notice
        .span
        .is_some_and(|span| text.lines().any(|line| line.starts_with("system") && text.find(line).unwrap() < span.to));
    assert!(is_of_the_whole || parts.iter().any(|part| holds_it(part) || is_named(part)), "{} in {text}", notice.cause);
}

proptest! {
    #![proptest_config(crate::seeded(30))]

    #[test]
    fn after_any_use_the_form_shows_what_the_text_means_and_can_mend_it(example: usize, presses: [(usize, usize); 5]) {
        let examples = examples();
        let mut text = examples[example % examples.len()].clone();
        let comments = Vec::from_iter(text.lines().filter_map(|line| Some(line.split_once("# ")?.1.to_owned())));
        for (press, typed) in presses {
            let all = Vec::from_iter(parts_of(&text).iter().flat_map(|part| uses_of(part, TYPED[typed % TYPED.len()])));
            match attempt(&text, &all[press % all.len()]) {
                Ok(new) => text = new,
                Err(words) => prop_assert!(words.contains("already"), "{} in {text}", all[press % all.len()]),
            }
            let parts = parts_of(&text);
            let scenario = Scenario::parse("", &text, &[]).inspect(|scenario| assert_it_shows_what_the_text_means(scenario, &parts, &text));
            if let Err(problem) = scenario.and_then(Survey::of) {
                assert_it_can_be_mended(Notice::of(&problem), &parts, &text);
            }
        }
        prop_assert!(comments.iter().all(|comment| text.contains(comment)), "{text}");
    }
}

#[test]
fn an_edit_changes_only_its_value_under_any_spelling() {
    let set = json!([{ "kind": "set", "path": ["caster", "mp"], "style": "single", "text": "9" }]);
    assert_eq!(edit("# Top\n[Caster]\nMP = 4   # tired\npa = 2\n", set), "# Top\n[Caster]\nMP = 9   # tired\npa = 2\n");
}

#[test]
fn a_second_caster_starts_as_a_copy_of_the_first() {
    let append = json!([{ "kind": "append", "path": ["caster"], "name": "B", "copies": true }]);
    for text in ["[caster]\npa = 2\n[spell]\ndice = 1\n", "caster.pa = 2\n", "caster = { pa = 2 }\n"] {
        let text = edit(&format!("system = 'plausible'\ntarget.level = 4\n{text}"), append.clone());
        let grid = parsed(&text).grid();
        assert_eq!(Vec::from_iter(grid.axes[1].values.iter().map(|value| &value.typed)), ["caster", "B"], "{text}");
        assert_eq!(text.matches("pa = 2").count(), 2);
    }
}

#[test]
fn a_range_is_a_sweep_and_one_value_or_a_rival_key_ends_it() {
    let one = typed_in(&starter("plausible"), "target.level", "16");
    assert_eq!((parsed(&one).cells(), parsed(&one).number(0, "target.level")), (1, Some(16)));
    let range = typed_in(&one, "caster.mp", "8..12");
    assert_eq!((parsed(&range).cells(), parsed(&range).warnings.len()), (5, 0));
    let list = parsed(&typed_in(&starter("plausible"), "target.levels", "8, 5, 10"));
    assert_eq!(list.cells(), 1);
    assert!(list.flat_keys(0).iter().any(|key| key.typed == "[8,5,10]"));
    let lists = typed_in(&one, "target.levels", "[3, \"d6\"], [4, 5]");
    assert_eq!(parsed(&lists).cells(), 2);
}

#[test]
fn a_new_name_reaches_every_reference_and_nothing_else() {
    let crypt = "system = 'chant'\ntitle = 'ghoul'\ntarget.undead = [{ name = 'ghoul', pow = 9 }]\nsweep = { 'target.undead.ghoul.count' = '1..2' }
table = [{ measures = 'destroyed.ghoul + 1', rows = 'ghoul.count' }]\n[[variant]]\nname = 'v'\ntarget.undead.ghoul.pow = 3\n";
    let renamed = typed_in(crypt, "target.undead.ghoul.name", "barrow wight");
    assert_eq!((renamed.matches("ghoul").count(), renamed.matches("barrow wight").count()), (1, 4), "{renamed}");
    assert!(renamed.contains("destroyed.barrow_wight + 1"));

    let renamed =
        edit(&starter("custom"), json!([{ "kind": "rename", "path": ["rules", "start", "mana"], "to": "power" }]));
    assert!(renamed.contains("power = \"caster.mana\"") && renamed.contains("power >= 2"), "{renamed}");
    assert!(renamed.contains("set = { power = \"power - 2\" }") && Survey::of(parsed(&renamed)).is_ok(), "{renamed}");
    let taken = json!([{ "kind": "rename", "path": ["rules", "roll", "hits"], "to": "pool" }]);
    assert!(attempt(&starter("custom"), &taken).unwrap_err().contains("already"));
}

#[test]
fn an_entry_keeps_its_comment_when_the_list_changes() {
    let text = "a = [\n  { n = 1 }, # one\n  { n = 2 }, # two\n]\n";
    let moved = edit(text, json!([{ "kind": "move", "path": ["a", 1], "isUp": true }]));
    assert_eq!(moved, "a = [\n  { n = 2 }, # two\n  { n = 1 }, # one\n]\n");
    let longer = edit(text, json!([{ "kind": "append", "path": ["a"], "name": "x", "copies": false }]));
    assert_eq!(longer, "a = [\n  { n = 1 }, # one\n  { n = 2 }, # two\n  { name = \"x\" },\n]\n");
    let blocks = "[[a]]\nn = 1\n[a.b]\nm = 1\n[[a]]\nn = 2\n[c]\nn = 3\n";
    let moved = edit(blocks, json!([{ "kind": "move", "path": ["a", 0], "isUp": false }]));
    assert_eq!(moved, "[[a]]\nn = 2\n[[a]]\nn = 1\n[a.b]\nm = 1\n[c]\nn = 3\n");
}
