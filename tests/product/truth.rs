//! The words and marks around the numbers are true of them.

use crate::support::*;

const BATTLE: &str = "system = 'plausible'\ncaster.pa = 4\ntarget.level = '2d4+2'\nspell.casts = 5\n";
const SWINGY: &str =
    "system = 'custom'\nrules.start.damage = '3d6'\nvariant = [{ name = 'Swingy', rules.start.damage = 'd20' }]\n";

fn printed(scenario: &str, options: &str) -> String {
    Desk::with(scenario).run(&format!("run s.toml --format csv {options}"))
}

#[test]
fn a_summary_tells_of_thresholds_and_of_a_new_spread_around_the_old_average() {
    let scenario = format!("{SWINGY}table = [{{ measures = 'damage>=17' }}]");
    let spread = "The average holds but the spread changes for damage at the end.";
    // 4 rolls of 216 against 4 of 20.
    let moved = "Damage at the end (17 or more): from 1.9% to 20.0%, a rise of 18.1 points.";
    assert_has(&printed(&scenario, "--engine exact"), &[moved, spread, "no change in tries."]);
    assert_has(
        &printed(&scenario, "--engine simulate --trials 2000"),
        &["(17 or more): from about", "a rise of about", spread],
    );
}

#[test]
fn a_summary_looks_at_every_measure() {
    let outcomes: Vec<_> = (1..=30).map(|face| format!("{{ name = 's{face}', when = 'r == {face}' }}")).collect();
    let scenario = format!(
        "system = 'custom'\nrules = {{ roll.r = 'd30', outcome = [{}] }}\nvariant = [{{ name = 'v', rules.outcome.s30.when = 0 }}]",
        outcomes.join(", ")
    );
    assert_has(
        &printed(&scenario, "--engine exact"),
        &["S30: from 3.3% to 0%, a fall of 3.3 points", "Nothing else changes."],
    );
}

#[test]
fn a_variant_equal_to_base_is_called_a_change_in_at_most_5_seeds_of_100() {
    let desk = Desk::with(format!("{BATTLE}variant = [{{ name = 'Same', rules.die = 6 }}]\nchart = []"));
    for trials in [2, 12, 3000] {
        let mut false_alarms = 0;
        for seed in 1..=100 {
            let text = desk.run(&format!("run s.toml --format csv --engine simulate --trials {trials} --seed {seed}"));
            let findings: Vec<_> = text.lines().filter(|line| line.starts_with("- ")).collect();
            false_alarms +=
                usize::from(!matches!(findings[..], [only] if only.starts_with("- No change can be told from chance")));
        }
        // A rate of 5% gives more than 9 in one set of seeds in 35.
        assert!(false_alarms <= 9, "{false_alarms} at {trials} trials");
    }
}

#[test]
fn a_rare_count_that_only_a_variant_has_is_a_change() {
    let scenario = "system = 'custom'\nrules = { roll.r = 'd1000', outcome = [{ name = 'hit', when = 'r < 1' }] }
variant = [{ name = 'v', rules.outcome.hit.when = 'r == 1' }]";
    assert_has(
        &printed(scenario, "--engine simulate --trials 100000"),
        &["Hit: from under 0.1% to about 0.1%, a rise"],
    );
}

/// The least and the greatest chance in the one chart's description.
fn extremes_of_distribution(start: &str, options: &str) -> [String; 2] {
    let desk =
        Desk::with(format!("system = 'custom'\nrules.start.a = '{start}'\nchart = [{{ kind = 'distribution' }}]"));
    desk.run(&format!("run s.toml --format html {options}"));
    let page = desk.text("reports/s/index.html").replace("&lt;", "<");
    ["lowest ", "highest "].map(|word| page.split_once(word).unwrap().1.split(' ').next().unwrap().into())
}

#[test]
fn a_simulated_distribution_marks_values_that_never_came_up_and_those_gathered_in_bins() {
    // Wilson's interval for no hits in 12 reaches 24.2%.
    assert_eq!(extremes_of_distribution("d40", "--engine simulate --trials 12")[0], "<25%");
    assert!(extremes_of_distribution("d2000", "--engine simulate").iter().all(|chance| chance != "0%"));
    assert_eq!(extremes_of_distribution("2*d2", "--engine exact"), ["0%", "50.0%"]);
}

#[test]
fn an_amount_that_simulation_never_saw_is_not_shown_as_0() {
    let desk = Desk::new();
    let question = "ask plausible pa=9 dice=9 level=54 --measure successes --engine simulate --trials 50000";
    assert_has(&desk.run(question), &["Spells that work <0.01 Simulated throughout"]);
}

#[test]
fn the_interval_of_a_rare_count_is_never_below_0_and_holds_the_truth() {
    let scenario = "system = 'custom'\nspell.casts = 2\nsweep.target.n = '1..1000'
rules = { roll.r = 'd1000', outcome = [{ name = 'x', when = 'r <= 2 and target.n > 0' }] }";
    let rows = Desk::with(scenario).results("--trials 1000");
    let seen: Vec<_> = rows.iter().filter(|row| row["measure"] == "x" && !row["low"].is_empty()).collect();
    assert!(seen.len() > 950 && seen.iter().all(|row| number(row, "low") > 0.0));
    let held = seen.iter().filter(|row| (number(row, "low")..=number(row, "high")).contains(&0.004)).count();
    assert!(held * 100 >= seen.len() * 93, "{held} of {}", seen.len());
}

#[test]
fn a_goal_inside_the_interval_is_too_close_to_call_and_a_miss_shows_its_gap() {
    // One face in ten.
    let desk = Desk::with(
        "system = 'plausible'\ncaster.pa = 1\nrules.die = 10\ntarget.level = 10\nexpect = [{ measure = 'success', min = '10%' }]",
    );
    assert_has(&desk.run("run s.toml --format csv --trials 10"), &["1 balance goal met"]);
    let mut statuses = Vec::new();
    for seed in 1..=8 {
        let said = desk.attempt(&format!("run s.toml --format csv --engine simulate --trials 10000 --seed {seed}"));
        let rows = desk.rows("results.csv");
        let row = row_with(&rows, &[("measure", "success")]);
        let is_close = (number(row, "low")..=number(row, "high")).contains(&0.1);
        assert_eq!(said.out.contains("too close to call"), is_close, "{}", said.out);
        assert_eq!(said.status, Some(if number(row, "estimate") < 0.1 { 3 } else { 0 }));
        if let Some((before, _)) = said.out.split_once("%*, below 10%") {
            assert!(before.rsplit(' ').next().unwrap().parse::<f64>().unwrap() < 10.0, "{}", said.out);
        }
        statuses.push(said.status);
    }
    assert!(statuses.contains(&Some(0)) && statuses.contains(&Some(3)));
}

#[test]
fn a_variant_whose_key_is_solved_for_is_not_said_to_change_nothing() {
    let desk = Desk::with(format!("{BATTLE}caster.mp = 12\nvariant = [{{ name = 'Rich', caster.mp = 24 }}]"));
    let said = desk.attempt("solve s.toml --for mp=1..24 --measure success --goal 50%").with_status(0);
    assert_has(&said.out, &["Its MP does not apply here"]);
    assert!(!said.out.contains("changes nothing"));
    assert_eq!(said.err, "");
}

#[test]
fn readings_try_a_ruling_that_is_swept() {
    // Only with a collapse at 0 does a 6 fell a mage of 6 MP.
    let desk = Desk::with(
        "system = 'plausible'\ncaster.pa = 1\ntarget.level = 4\nsweep.rules.collapse_at_zero = [true, false]",
    );
    assert_has(&desk.run("readings s.toml --format csv"), &["collapse_at_zero = true false -16.7 points 50.0% 33.3%"]);
}

#[test]
fn readings_try_the_smiths_open_points() {
    let caster = "caster = { smithing = 50, ceremony = 50, enchant = 50, sorcery = 50, pow = 20, mp = 9 }";
    let desk =
        Desk::with(format!("system = 'smith'\n{caster}\ntarget.pow = 5\nspell = {{ intensity = 9, existing = 6 }}"));
    let others =
        ["failure_cost = 0 1", "failure_cost = X 1", "reforging_pays_all = false true", "automatic_resistance = 0 5"];
    assert_has(&desk.run("readings s.toml --format csv --measure mp_spent"), &others);
    assert_has(&desk.run("readings s.toml --format csv --set automatic_resistance=0"), &["automatic_resistance = 5 0"]);
}

#[test]
fn solve_says_when_simulation_cannot_choose_between_two_values() {
    // One die reaches 3 with chance 2/3 and 4 with chance 1/2, so 58.33% lies halfway between them.
    let desk = Desk::with("system = 'plausible'\ncaster.pa = 1\ntarget.level = 1");
    let solve = |options: &str| desk.run(&format!("solve s.toml --for target.level=1..6 --measure success {options}"));
    assert_has(&solve("--goal 58.33%,35% --engine simulate --trials 5000"), &["an answer for 58.33%: it is too close"]);
    assert_has(&solve("--goal '>=50%' --engine simulate --trials 5000"), &["too close to call"]);
    assert!(!solve("--goal 58.33%,'>=50%' --engine exact").contains("too close"));
}
