use std::fs;
use std::path::Path;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::asking::{self, News};
use super::files::Files;
use super::form::{edited, form_of};
use super::sharing::EarlierRuns;
use crate::rules::SYSTEMS;
use crate::scenario;

fn examples() -> Vec<String> {
    let folder = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios")).unwrap();
    let mut paths = Vec::from_iter(folder.map(|entry| entry.unwrap().path()));
    paths.retain(|path| path.extension().unwrap() == "toml");
    paths.sort();
    let shipped = paths.iter().map(|path| fs::read_to_string(path).unwrap());
    shipped.chain(SYSTEMS.iter().map(|system| scenario::starter(system))).collect()
}

fn edit(text: &str, edits: Value) -> String {
    edited(text, &serde_json::from_value::<Vec<_>>(edits.clone()).unwrap())
        .unwrap_or_else(|| panic!("{edits} in {text}"))
}

/// Every list of edits that some control of the form would make.
fn edits_in(part: &Value, found: &mut Vec<Value>) {
    found.extend(
        ["edits", "rangeEdits"].iter().filter_map(|key| part.get(key)).filter(|edits| **edits != json!([])).cloned(),
    );
    if part["kind"] == "field" {
        found.push(json!([{ "kind": "set", "path": part["path"], "style": part["style"], "text": "2" }]));
    }
    if part["isRemovable"] == true || part["value"].is_string() && part["kind"] == "field" {
        found.push(json!([{ "kind": "remove", "path": part["path"] }]));
    }
    let inner = part.as_array().into_iter().flatten().chain(part.as_object().into_iter().flat_map(|all| all.values()));
    inner.for_each(|inner| edits_in(inner, found));
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn any_use_of_the_form_leaves_a_form_and_every_comment(example: usize, presses: [usize; 6]) {
        let examples = examples();
        let mut text = examples[example % examples.len()].clone();
        let comments = Vec::from_iter(text.lines().filter_map(|line| Some(line.split_once("# ")?.1.to_owned())));
        for press in presses {
            let mut all = Vec::new();
            edits_in(&json!(form_of(&text, &["mages.csv".into()]).unwrap_or_else(|| panic!("no form: {text}"))), &mut all);
            text = edit(&text, all.swap_remove(press % all.len()));
        }
        prop_assert!(form_of(&text, &[]).is_some() && comments.iter().all(|comment| text.contains(comment)), "{text}");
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
        let grid = scenario::Scenario::parse("", &text, &[]).unwrap().grid();
        assert_eq!(Vec::from_iter(grid.axes[1].values.iter().map(|value| &value.typed)), ["caster", "B"], "{text}");
        assert_eq!(text.matches("pa = 2").count(), 2);
    }
}

/// As the page does it, with this many workers.
fn download_with(workers: usize, scenario: &str) -> Vec<u8> {
    let (mut files, mut earlier) = (Files::default(), EarlierRuns::default());
    files.add("s.toml", scenario.into());
    loop {
        let mut shares = Vec::new();
        for index in 0..workers {
            let request = json!({
                "question": "odds", "file": "s.toml", "inputs": {}, "chartWidth": 300, "ink": "mono", "csvStyle": "plain",
                "share": { "index": index, "count": workers }, "download": { "kind": "offer", "label": "Whole report (zip)" },
            });
            let reply = asking::ask(&serde_json::from_value(request).unwrap(), &files, &earlier, &|_| {});
            match reply.news {
                News::Share { run } => shares.push((run, reply.bytes)),
                News::File { .. } => return reply.bytes,
                other => panic!("{}", json!(other)),
            }
        }
        shares.into_iter().for_each(|(run, bytes)| earlier.add(&run, bytes));
    }
}

#[test]
fn the_number_of_workers_changes_no_byte() {
    let scenario =
        "system = 'plausible'\ncaster.pa = 2\ntrials = 9000\nsweep.target.level = '4..7'\nspell.dice = 'optimal'
        chart = []\nsolve = [{ for = 'caster.mp', over = '1..5', measure = 'success', goals = '20%' }]";
    assert!(download_with(1, scenario) == download_with(3, scenario));
}
