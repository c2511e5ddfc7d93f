use super::console;
use crate::problem::Result;
use crate::report::reference;
use crate::rules::System;

/// List the rule systems, or one system's keys, rulings and measures
#[derive(clap::Args)]
#[command(after_help = "Example:\n  spellodds rules chant")]
pub struct Rules {
    /// The system to describe
    system: Option<String>,
}

impl Rules {
    pub fn run(self) -> Result<()> {
        let Some(name) = &self.system else { return console::print(console::whole_table(&reference::systems())) };
        let system = System::named(name)?;
        let mut text = console::paragraph(&format!("{}. Source: {}.", system.title, system.credit));
        for table in reference::of_system(system) {
            text += &format!("\n{}\n", table.title);
            for row in &table.rows {
                let [first, second] = [0, 1].map(|column| row.entries[column].text());
                let second = if second.starts_with('`') { format!("default {second}") } else { second.into() };
                let rest = row.entries[2..].iter().map(|entry| entry.text()).collect::<Vec<_>>().join(" ");
                text += &crate::report::wrapped(
                    &format!("  {} ({first}; {second})", row.labels[0]).replace('`', ""),
                    console::width(),
                    "    ",
                );
                text += &crate::report::wrapped(&format!("      {rest}"), console::width(), "      ");
            }
        }
        console::print(text)
    }
}
