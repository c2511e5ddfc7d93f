//! The file that `spellodds new` writes.

use std::fmt::Write;

use super::layout;
use crate::keys::System;

/// `advice` is the comment at the top, which says what to do with the file.
pub fn starter(system: &System, advice: &str) -> String {
    let System { name, title, starter, starter_sweep: (swept, values), starter_variant, .. } = system;
    let about = |path: &str| {
        let any = format!("{}.*", path.split('.').next().unwrap_or_default());
        let mut keys = system.keys.iter().chain(&layout::NAMES);
        keys.clone().find(|key| key.path == path).or(keys.find(|key| key.path == any)).map_or("", |key| key.about)
    };
    let mut text = format!("{advice}\ntitle = \"{title}\"\nsystem = \"{name}\"\n");
    for (roster, entry) in starter.iter().filter(|(path, _)| layout::ROSTERS.contains(path)) {
        let _ = writeln!(text, "\n[[{roster}]]\n{entry}");
    }
    for table in layout::TABLES {
        let keys = starter
            .iter()
            .filter_map(|(path, value)| Some((path.strip_prefix(table)?.strip_prefix('.')?, path, value)));
        for (index, (key, path, value)) in keys.enumerate() {
            let heading = if index == 0 { format!("\n[{table}]\n") } else { String::new() };
            let line = format!("{key} = {value}");
            let _ = match line.len() {
                ..=24 => writeln!(text, "{heading}{line:24} # {}", about(path)),
                _ => writeln!(text, "{heading}# {}\n{line}", about(path)),
            };
        }
    }
    let _ = write!(
        text,
        "\n# Each value is tried in turn: a range such as \"1..6\", or a list.\n[sweep]\n\"{swept}\" = {values}\n"
    );
    text += "\n# To compare a house rule, remove the # from the three lines below.\n";
    text + &format!("# [[variant]]\n# name = \"House rule\"\n# {starter_variant}\n")
}
