//! What the parts of a scenario file mean.

use crate::support::*;

const CRYPT: &str = "system = 'chant'
caster = { skill = 100, pow = 10, mp = 9, staff_pow = 9 }
target.undead = [{ name = 'Old ghoul', count = 2, pow = 1 }, { name = 'wight', pow = 50 }]
spell = { effect = 'reduce-undead', level = 3, order = 'listed' }
rules = { automatic = 0, undead_targets = 9 }
";

fn exact(rows: &[Row], fields: &[(&str, &str)]) -> f64 {
    number(row_with(rows, fields), "exact")
}

#[test]
fn the_columns_of_the_data_files_are_fixed() {
    let desk = Desk::with(format!("{MAGE}sweep.target.level = [3]\n[[variant]]\nname = 'v'\ncaster.pa = 3"));
    let rows = desk.results("--trials 10");
    let header = |file| desk.text(&format!("reports/s/{file}.csv")).lines().next().unwrap().to_owned();
    assert_eq!(header("results"), "variant,caster,target,target.level,measure,estimate,low,high,exact,trials,note");
    assert_eq!(header("distributions"), "variant,caster,target,target.level,measure,value,estimate,exact");
    assert_eq!(header("comparison"), "variant,caster,target,target.level,measure,difference,low,high,exact");
    let forbidden = row_with(&rows, &[("variant", "v"), ("measure", ""), ("estimate", ""), ("exact", "")]);
    assert_eq!(forbidden["note"], "4 dice need PA 4; this mage has 3");
}

#[test]
fn cells_are_every_combination() {
    let text = "system = 'plausible'\ncaster = [{ name = 'a', pa = 1 }, { name = 'b', pa = 2 }]\ntarget = [{ name = 'x' }, { name = 'y' }, { name = 'z' }]
variant = [{ name = 'v', spell.dice = 2 }]\n[sweep]\n'target.level' = '0..20 by 5'\nspell.casts = [1, '3..4']";
    assert_has(&Desk::with(text).run("check s.toml"), &["180 cells (45 forbidden)"]);
}

#[test]
fn set_changes_every_caster_and_narrows_a_sweep() {
    let text =
        "system = 'plausible'\ncaster = [{ name = 'a', pa = 3 }, { name = 'b', pa = 2 }]\nsweep.target.level = '1..9'";
    let rows = Desk::with(text).results("--engine exact --set caster.pa=1 --set level=5");
    assert!(rows.iter().all(|row| row["target.level"] == "5" && row["estimate"].is_empty()));
    for caster in ["a", "b"] {
        assert_near(exact(&rows, &[("caster", caster), ("measure", "success")]), 2.0 / 6.0);
    }
}

#[test]
fn a_list_entry_is_reached_by_its_name_and_a_list_is_replaced_whole() {
    let variants = "[[variant]]\nname = 'weak'\ntarget.undead.wight.pow = 2\n[[variant]]\nname = 'other'\ntarget.undead = [{ name = 'rat', pow = 1 }]";
    let rows = Desk::with(format!("{CRYPT}{variants}")).results("--engine exact");
    let destroyed = |variant| exact(&rows, &[("variant", variant), ("measure", "destroyed")]);
    assert_eq!(["base", "weak", "other"].map(destroyed), [2.0, 3.0, 1.0]);

    let rows = Desk::with(format!("{CRYPT}[sweep]\n'target.undead.old_ghoul.count' = [4]")).results("--engine exact");
    assert_eq!(exact(&rows, &[("measure", "destroyed.Old ghoul")]), 4.0);
}

#[test]
fn unset_removes_a_key() {
    let text = "system = 'sorcery'\ncaster = { sorcery = 10, pow = 10, mp = 10 }\ntarget.pow = 10\nspell.points = 10
variant = [{ name = 'willing', unset = ['target.pow'] }]";
    let desk = Desk::with(text);
    let rows = desk.results("--engine exact");
    let once = 145.0 / 400.0;
    assert_near(exact(&rows, &[("variant", "base"), ("measure", "success")]), once * once);
    assert_near(exact(&rows, &[("variant", "willing"), ("measure", "success")]), once);
    assert_near(exact(&desk.rows("comparison.csv"), &[("measure", "success")]), once - once * once);
}

#[test]
fn a_variant_that_gives_one_of_two_exclusive_keys_drops_the_other() {
    let rows = Desk::with(format!("{MAGE}target.level = 30\nvariant = [{{ name = 'v', target.levels = [1, 1] }}]"))
        .results("--engine exact --set mp=99");
    assert_eq!(exact(&rows, &[("variant", "v"), ("measure", "successes")]), 2.0);
}

#[test]
fn a_key_with_no_bearing_gets_a_warning() {
    let said = Desk::with(format!("{CRYPT}target.con = 12")).attempt("check s.toml").with_status(0);
    assert_has(&said.err, &["warning: `target.con` has no bearing", "s.toml:6:"]);
}

#[test]
fn an_axis_that_a_table_leaves_out_gives_one_table_for_each_value() {
    let blocks = "[sweep]\ntarget.level = [4, 24]\ncaster.mp = [24, 30]\n[[table]]\nname = 'T'\nmeasures = 'mp_left>=26'\nrows = 'target.level'\ndecimals = 3";
    let desk = Desk::with(format!("{MAGE}{blocks}"));
    desk.results("--engine exact");
    assert_has(&desk.text("reports/s/tables/t-mp-24.csv"), &["4,0% 24,0%"]);
    // Only four ones leave 26 of 30 MP.
    assert_has(&desk.text("reports/s/tables/t-mp-30.csv"), &["Level,MP left (26 or more) 4,0.077% 24,0.077%"]);
}

#[test]
fn every_starter_runs_without_a_warning_and_its_house_rule_matters() {
    for system in SYSTEMS {
        let desk = Desk::new();
        desk.run(&format!("new {system} s.toml"));
        let said = desk.attempt("run s.toml --trials 1000").with_status(0);
        assert!(said.err.is_empty() && !desk.contents("reports/s/charts").is_empty(), "{system}: {}", said.err);

        let starter = desk.text("s.toml");
        let (rules, variant) = starter.split_at(starter.find("# [[variant]]").unwrap());
        desk.write("s.toml", rules.to_owned() + &variant.replace("# ", ""));
        desk.results("--trials 1000");
        let has_moved = |row: &Row| match row["exact"].as_str() {
            "" => !row["low"].is_empty() && number(row, "low") > 0.0,
            exact => exact != "0",
        };
        assert!(desk.rows("comparison.csv").iter().any(has_moved), "{system}");

        assert_has(&desk.refusal(&format!("new {system} s.toml")), &["exists already"]);
        assert!(desk.text("s.toml").contains("\n[[variant]]"));
    }
}

#[test]
fn every_shipped_scenario_runs_without_a_warning() {
    let desk = Desk::new();
    desk.fetch("scenarios");
    let said = desk.attempt("run scenarios --trials 2000 --format html").with_status(0);
    assert_eq!(said.err, "");
    let scenarios = desk.contents("scenarios").iter().filter(|(path, _)| path.extension().unwrap() == "toml").count();
    assert_eq!(desk.text("reports/index.html").matches("/index.html").count(), scenarios);
}

#[test]
fn a_variant_that_changes_nothing_gets_a_warning() {
    let said = Desk::with(format!("{MAGE}target.level = 9\n[[variant]]\nname = 'v'\n[rules]\ndie = 8"))
        .attempt("check s.toml");
    assert_has(&said.err, &["warning: the variant `v` changes nothing", "[variant.rules]"]);
}

#[test]
fn each_effect_gets_default_tables_of_its_own_measures() {
    let desk = Desk::with(format!(
        "{CRYPT}target.con = 9\nsweep = {{ spell.level = '1..3', spell.effect = ['cure', 'reduce-undead'] }}"
    ));
    let printed = desk.run("run s.toml --engine exact --format svg");
    assert_has(&printed, &["(Effect: cure) Level Points healed", "(Effect: reduce-undead)", "Undead routed"]);
    let figures = [desk.contents("reports/s/tables"), desk.contents("reports/s/charts")].concat();
    assert!(figures.len() >= 4);
    assert!(figures.iter().all(|(_, file)| !String::from_utf8_lossy(file).contains("does not apply")));
}

#[test]
fn goals_are_judged_on_the_cells_that_set_leaves() {
    let desk = Desk::with(format!(
        "{MAGE}sweep.target.level = [4, 16, 18]\nexpect = [{{ measure = 'success', min = '50%', where.level = [4, 16] }}]"
    ));
    let run = |change: &str| desk.attempt(&format!("run s.toml --format csv --engine exact --set {change}"));
    assert_has(&run("level=4").with_status(0).out, &["1 balance goal met"]);
    assert_has(&run("level=16..18").with_status(3).out, &["in 1 cell Level 16"]);
    for change in ["level=18", "levels=4,5"] {
        let said = run(change).with_status(0);
        assert_has(&said.err, &["warning: the goal for `success` is not judged"]);
        assert!(!said.out.contains("met"));
    }
    desk.write("s.toml", desk.text("s.toml").replace("[4, 16] }", "[5] }"));
    assert_has(&run("mp=20").with_status(2).err, &["no cell has `5`"]);
}

#[test]
fn an_empty_list_of_charts_or_tables_means_none() {
    let desk = Desk::with(format!("{MAGE}target.level = 9\nchart = []"));
    assert_has(&desk.run("check s.toml"), &["1 table and 0 charts"]);
    desk.write("s.toml", desk.text("s.toml") + "\ntable = []");
    desk.run("run s.toml --trials 10");
    assert_eq!(desk.contents("reports/s").len(), ["distributions.csv", "index.html", "results.csv", "run.json"].len());
    desk.run("zine s.toml --out z.pdf");
}
