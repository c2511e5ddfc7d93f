//! `ask`, `odds`, `solve`, `crib`, `readings`, comparisons and `[[expect]]`.

use crate::support::*;

fn solved(desk: &Desk, options: &str) -> Vec<String> {
    csv_rows(&desk.run(&format!("solve s.toml --csv {options}"))).iter().map(|row| row["value"].clone()).collect()
}

#[test]
fn ask_answers_for_dezar() {
    // Of 1,296 rolls, 229 score 16 or 17 and 206 score more.
    assert_has(&Desk::new().run("ask plausible pa=4 mp=17 level=16 dice=4"), &["Success 17.7% Collapse 15.9%"]);
}

#[test]
fn odds_prints_a_table_a_csv_and_a_chart() {
    let desk = Desk::new();
    assert_has(&desk.run("odds 4d6kh3 'd6!o' --chart dice.svg"), &["18 1.620% 1.620% 100% █", "mean 4.083333"]);
    assert_has(&desk.text("dice.svg"), &["Odds of 4d6kh3 and d6!o"]);
    let csv = desk.run("odds d4-2 --csv");
    assert_eq!(
        csv,
        "formula,value,exactly,at_least,at_most\nd4-2,-1,0.25,1,0.25\nd4-2,0,0.25,0.75,0.5\nd4-2,1,0.25,0.5,0.75\nd4-2,2,0.25,0.25,1\n"
    );
}

#[test]
fn solve_takes_the_nearest_value_or_the_nearest_on_one_side() {
    let desk = Desk::with("system = 'plausible'\ncaster.pa = 1");
    let level = |goals| solved(&desk, &format!("--for target.level=2..9 --measure success --goal '{goals}'"));
    // One die reaches levels 2 to 6 five times in six to once in six, and no higher level at all.
    assert_eq!(level("55%,>=55%,<=45%,>=50%,0%,>=90%"), ["4", "3", "5", "4", "7", ""]);
    let csv = desk.run("solve s.toml --for level=1..6 --measure success --goal 50% --csv");
    assert_eq!(csv, "variant,caster,target,goal,value,achieved,method\nbase,caster,target,50%,4,0.5,exact\n");
}

#[test]
fn solve_does_not_assume_that_more_is_better() {
    // With 12 MP at level 7, one die never works, two do 58.3% of the time, three 64.8% and four 32.4%.
    let desk = Desk::with("system = 'plausible'\ncaster = { pa = 8, mp = 12 }\ntarget.level = 7");
    assert_eq!(solved(&desk, "--for spell.dice=1..8 --measure success --goal 100%,30%,55%"), ["3", "4", "2"]);
}

#[test]
fn solve_finds_a_list_entry_for_a_threshold() {
    let text = "system = 'chant'\ncaster = { skill = 100, pow = 9, mp = 9, staff_pow = 25 }\nrules.automatic = 0
target.undead = [{ name = 'ghoul', pow = 1 }]\nspell = { effect = 'reduce-undead', level = 5 }";
    // One chant destroys d5 of them, so all of n ghouls with chance (6 - n) / 5.
    let options = "--for target.undead.ghoul.count=1..9 --measure 'standing<1' --goal '>=80%,40%'";
    assert_eq!(solved(&Desk::with(text), options), ["2", "4"]);
}

#[test]
fn a_solve_block_is_a_table_of_the_report() {
    let block =
        "[[solve]]\nname = 'levels'\nfor = 'target.level'\nover = '1..12'\nmeasure = 'success'\ngoals = ['>=75%']";
    let desk = Desk::with(format!("system = 'plausible'\ncaster.pa = 2\n{block}"));
    desk.results("--trials 10");
    assert_has(&desk.text("reports/s/tables/levels.csv"), &["Goal,Level,Success >=75%,5,83.3%"]);
}

#[test]
fn the_crib_gives_levels_and_dice_in_every_format() {
    let desk = Desk::new();
    let sheet = desk.run("crib --pa 1,4 --mp 17 --decimals 1");
    assert_has(
        &sheet,
        &[
            "4 Level 10 12 14 17 19 Success 90.3% 76.1% 55.6% 23.9% 9.7%",
            "16 Dice rolled 4 Success 17.7% Collapse 15.9%",
        ],
    );
    desk.run("crib --pa 4 --format md,xlsx");
    assert_has(&desk.text("reports/crib/tables/levels.md"), &["| 75% | 12 | 76.1% |"]);
    desk.run("crib --pa 4 --out crib.pdf");
    assert!(shows(&pdf_text(&desk.bytes("crib.pdf"))[0], "Goal Level Success 90% 10 90.3% 75% 12 76.1%"));
}

#[test]
fn readings_show_that_pooling_matters_and_rolling_for_each_hardly_does() {
    let desk = Desk::with(std::fs::read(project("benches/workloads/crypt.toml")).unwrap());
    desk.run("readings s.toml --engine simulate --trials 50000 --format csv,svg");
    let rows = csv_rows(&desk.text("reports/s-readings/tables/readings.csv"));
    let change = |reading| {
        let row = row_with(&rows, &[("Other reading", reading)]);
        if row["Where"].contains("alike on average") || row["Where"] == "within the noise" {
            return 0.0;
        }
        row["Greatest change"].trim_matches(['\'', '+', '−', '<', '*']).parse::<f64>().unwrap()
    };
    assert_eq!(rows[0]["Other reading"], "sharing = pool");
    assert!(change("sharing = pool") > 1.0 && change("sharing = roll-each") <= 0.1);
    assert_has(&desk.text("reports/s-readings/charts/readings.svg"), &["sharing = pool"]);
}

#[test]
fn a_variant_is_put_into_words() {
    let text = "system = 'hott'\ncaster.class = 'magus'\ntarget.cleric_near = true\ntrials = 10000
variant = [{ name = 'Harder', rules.needs = 6 }, { name = 'Same', rules.needs = 5 }]";
    let desk = Desk::with(text);
    assert_has(
        &desk.run("run s.toml --format csv"),
        &[
            "Harder against base - Success: from 50.0% to 33.3%, a fall of 16.7 points.",
            "Same against base - There is no change in success",
        ],
    );
    assert_has(
        &desk.run("run s.toml --format csv --engine simulate"),
        &["Same against base - No change can be told from chance in success"],
    );
}

#[test]
fn a_missed_goal_gives_status_3_and_names_its_cells() {
    let desk = Desk::with("system = 'plausible'\ncaster.pa = 1\ntrials = 100\nsweep.target.level = '3..6'
[[expect]]\nmeasure = 'success'\nmin = '50%'\nwhere = { 'target.level' = [3, 4] }\n[[expect]]\nmeasure = 'mp_spent'\nmax = 3.5");
    assert_has(&desk.run("run s.toml --format csv"), &["2 balance goals met"]);
    let said = desk.attempt("run s.toml --format csv --quiet --set rules.die=5").with_status(3);
    assert_has(&said.out, &["`success` at s.toml:5, in 1 cell Level 4: 40.000%, below 50%"]);
}

#[test]
fn only_a_certainty_meets_a_goal_of_100_percent() {
    // Twenty dice miss 21 once in 6^20 rolls, which a float can barely tell from never.
    let desk = Desk::with(
        "system = 'plausible'\ncaster.pa = 20\nspell.dice = 20\ntrials = 1\nsweep.target.level = '19..21'
[[expect]]\nmeasure = 'success'\nmin = '100%'\nwhere.level = '20..21'",
    );
    assert_has(&desk.attempt("run s.toml --format csv").with_status(3).out, &["in 1 cell Level 21: >99.999%"]);
    assert_eq!(solved(&desk, "--set level=21 --for dice=20..20 --measure success --goal '>=100%'"), [""]);
}

#[test]
fn a_reading_that_forbids_the_cast_ranks_first() {
    let desk = Desk::with("system = 'sorcery'\ncaster = { sorcery = 10, mp = 10, range = 5 }\nspell.range = 3");
    assert_has(&desk.run("readings s.toml --format svg"), &["─ halves = down up – – – forbids 1 cast"]);
    assert_has(&desk.text("reports/s-readings/charts/readings.svg"), &["halves = down forbids 1 cast"]);
}

#[test]
fn the_crib_takes_rulings_and_no_other_keys() {
    let desk = Desk::new();
    assert_has(&desk.run("crib --pa 1 --set die=10"), &["90% 2 90.0%", "sets sides of the die to 10"]);
    assert_has(&desk.refusal("crib --set mp=5"), &["only keys of [rules]"]);
}

#[test]
fn a_range_in_where_picks_the_swept_values_that_it_holds() {
    let goal = |range| {
        format!(
            "{MAGE}trials = 1\nsweep.target.level = '2..20 by 2'\nexpect = [{{ measure = 'success', max = 0, where.level = '{range}' }}]"
        )
    };
    for (range, cells) in
        [("3..9", "in 3 cells Level 4"), ("4..12 by 4", "in 3 cells Level 4"), ("16..1e12", "in 1 cell Level 16")]
    {
        assert_has(&Desk::with(goal(range)).attempt("run s.toml --format csv").with_status(3).out, &[cells]);
    }
    assert_has(&Desk::with(goal("30..40")).refusal("check s.toml"), &["no cell has `30..40`"]);
}
