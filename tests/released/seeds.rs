//! A seed picks the same dice until someone changes them on purpose. These values are no promise, and say nothing of
//! what is right; when the simulation is meant to change, check the engines against each other and renew them.

use crate::support::*;

fn estimates(scenario: &str, measure: &str) -> Vec<String> {
    let rows = Desk::with(scenario).results("--engine simulate --trials 20000 --seed 7");
    rows.iter().filter(|row| row["measure"] == measure).map(|row| row["estimate"].clone()).collect()
}

#[test]
fn shipped_scenarios() {
    let first = |name: &str, measure: &str| {
        let text = std::fs::read_to_string(project(&format!("tests/released/scenarios/{name}.toml"))).unwrap();
        estimates(&text, measure).swap_remove(0)
    };
    let found = [
        first("battle-collapse", "success"),
        first("crypt", "routed"),
        first("sorcery-skill", "success"),
        first("wild-magic", "backlash"),
    ];
    assert_eq!(found, ["0.997", "5.5951", "0.3759", "0.1676"]);
}

/// A swept formula is one of the labels that pick a cell's dice, so these have every sign and function in them.
#[test]
fn swept_formulas() {
    let scenario = "system = 'custom'
rules = { start.a = 0, roll.r = 'd6', outcome = [{ name = 'x', set.a = 'd100' }] }
sweep.rules.roll.r = [
  '-abs(d6) + min(d4, 2) * max(d3, 2) / 2 - (not d2 == 1)',
  'if(d6 < 3 or d6 <= 4 and d6 != 2, d6 > 1, d6 >= 5)',
  '4d6ro1!kh3',
]";
    assert_eq!(estimates(scenario, "a"), ["50.54315", "50.6628", "50.2148"]);
}
