//! A JSON Schema for editors. It offers the usual spellings; the loader forgives more.

use serde_json::{Map, Value, json};

use super::layout;
use crate::keys::{Absent, Key, Kind, System, other_spelling};
use crate::rules::SYSTEMS;

fn one_or_list(item: Value) -> Value {
    let mut entry = item.clone();
    if let Some(properties) = item.get("properties") {
        // Once a key under `[[heading]]` is partly typed, Taplo looks one list too deep. Validators pass over this.
        entry["items"] = json!({ "properties": properties });
    }
    json!({ "anyOf": [item, { "type": "array", "items": entry }] })
}

fn of_kind(kind: Kind) -> Value {
    let formula = json!({ "type": ["integer", "string"] });
    match kind {
        Kind::Whole { least, most } => json!({ "type": ["number", "string"], "minimum": least, "maximum": most }),
        Kind::Percent | Kind::Number => json!({ "type": ["number", "string"], "minimum": 0 }),
        Kind::Flag => json!({ "enum": [true, false, "true", "false"] }),
        Kind::Text | Kind::TextOrWhole => json!({ "type": ["string", "number"] }),
        Kind::Choice(choices, aliases) => {
            let words = choices.iter().chain(aliases.iter().map(|alias| &alias.0));
            let flags = choices.iter().filter_map(|word| word.parse::<bool>().ok()).map(Value::from);
            json!({ "enum": Vec::from_iter(words.map(|&word| Value::from(word)).chain(flags)) })
        }
        Kind::WordOrSum(words, _) => json!({ "anyOf": [{ "enum": words }, formula] }),
        Kind::Roll(_) | Kind::Sum(_) | Kind::RolledStatistic | Kind::OpenFormula => formula,
        Kind::ChanceOr(other) => of_kind(*other),
        Kind::Point => json!({ "type": "array", "items": { "type": "number" }, "minItems": 2, "maxItems": 2 }),
        Kind::List { of, .. } => one_or_list(of_kind(*of)),
        Kind::Record([]) => json!({ "type": ["object", "array", "string"] }),
        Kind::Record(keys) => {
            let mut record = table(keys.iter().map(|key| (key.path, key)));
            let required = keys.iter().filter(|key| matches!(key.absent, Absent::Required));
            record["required"] = required.map(|key| key.path).collect();
            record
        }
        Kind::Formulas | Kind::Ranges => json!({ "type": "object", "additionalProperties": formula }),
        Kind::Lookups => json!({ "type": "object", "additionalProperties": of_kind(Kind::Ranges) }),
        Kind::OwnValue | Kind::WordOrOwn(_) => json!({ "type": ["number", "boolean", "string"] }),
    }
}

fn table<'a>(keys: impl Iterator<Item = (&'a str, &'a Key)>) -> Value {
    let described = |(name, key): (&str, &Key)| {
        let mut schema = of_kind(key.kind);
        schema["description"] = format!("{} ({})", key.about, key.describe_absence()).into();
        (name.to_owned(), schema)
    };
    let (nested, own): (Vec<_>, Vec<_>) = keys.partition(|(name, _)| name.contains('.'));
    let mut properties: Map<_, _> = own.into_iter().map(described).collect();
    for (path, key) in nested {
        let (inner, name) = path.split_once('.').unwrap_or_default();
        let inner =
            properties.entry(inner).or_insert_with(|| json!({ "type": "object", "additionalProperties": false }));
        inner["properties"][name] = described((name, key)).1;
    }
    let others = properties.shift_remove("*").unwrap_or(false.into());
    json!({ "type": "object", "properties": properties, "additionalProperties": others })
}

/// The top-level keys whose contents depend on the system.
fn tables_of(system: &System) -> Map<String, Value> {
    let tables = layout::TABLES.map(|name| {
        let keys = layout::NAMES.iter().chain([&layout::NUMBER]).chain(system.keys);
        let spellings =
            keys.flat_map(|key| [key.path].into_iter().chain(other_spelling(key.path)).map(move |path| (path, key)));
        (name, table(spellings.filter_map(|(path, key)| Some((path.strip_prefix(name)?.strip_prefix('.')?, key)))))
    });
    let mut properties = Map::new();
    let mut variant = json!({ "name": of_kind(Kind::Text), "unset": one_or_list(json!({ "type": "string" })) });
    variant["system"] = json!({ "enum": SYSTEMS.iter().map(|system| system.name).collect::<Vec<_>>() });
    for (name, schema) in tables {
        // A variant may be in another system, or reach into a list by an entry's name, so its keys are only hinted at.
        variant[name] = schema.clone();
        variant[name]["additionalProperties"] = true.into();
        for (_, key) in variant[name]["properties"].as_object_mut().into_iter().flatten() {
            if key.get("anyOf").is_some() {
                *key = json!({ "description": key["description"] });
            }
        }
        if ["caster", "target"].contains(&name) {
            let mut either = one_or_list(schema);
            either["anyOf"].as_array_mut().expect("it was just made").push(json!({ "type": "string" }));
            properties.insert(name.into(), either);
        } else {
            properties.insert(name.into(), schema);
        }
    }
    for roster in system.keys.iter().filter(|key| layout::ROSTERS.contains(&key.path)) {
        let mut entry = of_kind(Kind::Record(roster.entry_keys().unwrap_or_default()));
        // An entry may be the name of a spreadsheet.
        entry["type"] = json!(["object", "string"]);
        properties.insert(roster.path.into(), one_or_list(entry));
    }
    properties.insert(
        "variant".into(),
        one_or_list(json!({ "type": "object", "properties": variant, "required": ["name"] })),
    );
    let swept = system.keys.iter().map(|key| (key.path.to_owned(), json!({ "description": key.about })));
    properties.insert("sweep".into(), json!({ "properties": swept.collect::<Map<_, _>>() }));
    properties
}

/// A schema for one system, or else for all. Taplo, the language server of Even Better TOML, does not look for hints
/// inside `allOf` or `if`, so that of one system has neither.
pub fn schema(system: Option<&System>) -> Value {
    let mut schema = of_kind(Kind::Record(layout::TOP));
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    if let Some(system) = system {
        schema["title"] = format!("spellodds scenario: {}", system.title).into();
        schema["properties"]["system"]["enum"] = json!([system.name]);
        for (name, mut table) in tables_of(system) {
            table["description"] = schema["properties"][&name]["description"].take();
            schema["properties"][&name] = table;
        }
    } else {
        schema["title"] = "spellodds scenario".into();
        schema["properties"]["system"]["enum"] = SYSTEMS.iter().map(|system| system.name).collect();
        let mut cases = Vec::new();
        for system in SYSTEMS {
            let is_named = json!({ "properties": { "system": { "const": system.name } } });
            cases.push(json!({ "if": is_named, "then": { "properties": tables_of(system) } }));
        }
        schema["allOf"] = cases.into();
    }
    schema
}
