//! What one step more of each number is worth.

use crate::patterns::{CHANT, DANCE, SORCERY};
use crate::support::*;

#[test]
fn each_change_is_that_between_two_separate_runs() {
    for pattern in [DANCE, SORCERY, CHANT] {
        for_texts_like(pattern, 5, |text| {
            let desk = Desk::with(text);
            let said = desk.attempt("worth s.toml --measure mp_spent --csv");
            if said.status != Some(0) {
                return assert_has(&said.err, &["forbidden"]);
            }
            let before = exact(&desk, "mp_spent", "");
            let rows = csv_rows(&said.out);
            for row in rows.iter().filter(|row| row["method"] == "exact") {
                let name = row["key"].rsplit('.').next().unwrap();
                let typed =
                    [" ", "."].iter().find_map(|start| text.split_once(&format!("{start}{name} = "))).unwrap().1;
                let now: f64 = typed
                    .trim_start_matches('\'')
                    .split(|c: char| !c.is_ascii_digit())
                    .next()
                    .unwrap()
                    .parse()
                    .unwrap();
                let after = exact(&desk, "mp_spent", &format!("--set {}={}", row["key"], now + number(row, "step")));
                assert_near(number(row, "change"), after - before);
            }
            let sizes = Vec::from_iter(rows.iter().filter_map(|row| row["change"].parse::<f64>().ok()).map(f64::abs));
            assert!(sizes.len() > 2 && sizes.is_sorted_by(|a, b| a >= b));
        });
    }
}

#[test]
fn steps_are_five_for_a_percentage_and_can_be_given() {
    let desk = Desk::with(
        "system = 'chant'\ncaster = { skill = 60, mp = 5, staff_pow = 4 }\nspell = { effect = 'bless', level = 2 }",
    );
    let said = desk.run("worth s.toml --measure success --csv");
    assert!(said.starts_with("key,step,change,low,high"));
    let rows = csv_rows(&said);
    assert_eq!([&rows[0]["key"], &rows[0]["step"]], ["caster.skill", "5"]);
    assert_near(number(&rows[0], "change"), 0.05);
    assert_has(&row_with(&rows, &[("key", "spell.level")])["note"], &["level 3 needs 9 POW"]);
    let rows = csv_rows(&desk.run("worth s.toml --measure success --csv --step skill=-10,casts=1"));
    assert_near(number(row_with(&rows, &[("key", "caster.skill")]), "change"), -0.1);
    assert_near(number(row_with(&rows, &[("key", "spell.casts")]), "change"), 0.4 * 0.6);
    assert_has(&desk.refusal("worth s.toml --step effect=1"), &["is not a number"]);
    assert_has(&desk.run("worth s.toml --measure success"), &["Chant skill (%) 60 +5 +5.0 points", "reports/s-worth"]);
}

#[test]
fn a_number_that_changes_nothing_changes_no_simulated_trial() {
    let desk = Desk::with(
        "system = 'chant'\ncaster = { skill = 60, mp = 5, staff_pow = 4 }\nspell = { effect = 'bless', level = 2 }",
    );
    let rows = csv_rows(&desk.run("worth s.toml --measure success --csv --engine simulate --trials 5000"));
    assert_eq!(row_with(&rows, &[("key", "caster.staff_pow")])["change"], "0");
}
