//! Plans, best play and `advise`.

use proptest::prelude::*;
use proptest::string::string_regex;
use spellodds::{Engine, Scenario};

use crate::support::*;

/// No skill roll fails, and a chant purifies X² SIZ, so a plan plays out with no luck in it.
const SURE: &str =
    "ask chant skill=100 automatic=0 effect=purify casts=9 --measure purified,mp_left,successes,exhausted";

#[test]
fn a_plan_is_followed_held_and_ended_as_the_rules_say() {
    let cases = [
        ("mp=10 staff_pow=99 'level=min(4,mp)'", "36 MP left 0 Spells that work 3 Out of MP 100%"),
        ("mp=10 staff_pow=9 level=mp", "28 MP left 0 Spells that work 4"),
        ("mp=10 staff_pow=99 free_int=2 reserve=3 level=mp", "13 MP left 3 Spells that work 4 Out of MP 100%"),
        ("mp=10 staff_pow=99 level=attempts+2", "29 MP left 1 Spells that work 3 Out of MP 0%"),
        ("mp=10 staff_pow=99 level=2-successes", "5 MP left 7 Spells that work 2"),
        ("mp=10 staff_pow=99 siz=11 'level=if(left>=9,3,1)'", "11 MP left 5 Spells that work 3"),
        ("mp=10 staff_pow=16 levels=6,2", "28 MP left 0 Spells that work 4"),
        ("mp=10 staff_pow=16 level=optimal", "36 MP left 0 Spells that work 3"),
        ("mp=10 staff_pow=16 siz=18 level=optimal 'aim=fully_purified*20-mp_spent'", "18 MP left 4"),
    ];
    for (keys, expected) in cases {
        assert_has(&Desk::new().run(&format!("{SURE} {keys}")), &[&format!("SIZ purified {expected}")]);
    }
}

#[test]
fn an_entry_of_a_list_is_tried_until_it_succeeds_and_a_boon_has_the_level_that_worked() {
    let ask = |keys: &str| Desk::new().run(&format!("ask chant skill=50 mp=9 staff_pow=25 casts=2 {keys}"));
    assert_has(&ask("effect=virtue levels=3,1 --measure bonus"), &["6.75"]);
    assert_has(&ask("effect=virtue level=attempts+2 --measure bonus"), &["4.25"]);
    // Level 1 stuns it and level 3 stuns it again, so the stun is that of the last chant that worked.
    let stun = "effect=reduce-undead pow=9 'undead={name=\"a\",pow=1}' levels=1,3 reduction=X==1 stun_rounds=10*X";
    assert_has(&ask(&format!("{stun} --measure stun_rounds")), &["12.50"]);
    assert_has(
        &ask("effect=reduce-undead pow=9 'undead={name=\"a\",pow=1}' distance=30 levels=1,2 --measure attempts"),
        &["Tries 0"],
    );
}

#[test]
fn a_plan_that_makes_no_sense_is_refused() {
    let refusal =
        |keys: &str| Desk::new().refusal(&format!("ask chant skill=50 mp=9 staff_pow=25 effect=bless {keys}"));
    assert_has(&refusal("level=left"), &["nothing for `left` to count"]);
    assert_has(&refusal("level=d3"), &["may not roll dice"]);
    assert_has(&refusal("level=optimum"), &["did you mean `optimal`?"]);
    assert_has(&refusal("level=optimal 'aim=bonus per mp_spent'"), &["only make an average largest"]);
    assert_has(&refusal("level=optimal aim=bonsu"), &["did you mean `bonus`?"]);
}

/// The exact mean of `aim` in each cell that is allowed. The first is that of best play.
fn aims(text: &str, aim: &str) -> Vec<f64> {
    let results =
        Scenario::parse(&format!("trials = 3000\nspell.aim = '{aim}'\nmeasures.m = '{aim}'\n{text}")).unwrap();
    results.run(Engine::Both).unwrap().cells().filter_map(|cell| cell.mean("m")?.exact).collect()
}

fn assert_unbeaten(text: &str, aim: &str) {
    let aims = aims(text, aim);
    assert!(aims.len() >= 4 && aims.iter().all(|other| *other <= aims[0] + 1e-9), "{aims:?} for {aim} in {text}");
}

fn pattern(text: &str) -> impl Strategy<Value = String> + use<> {
    string_regex(text).unwrap()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn no_level_or_plan_beats_best_play_in_a_crypt(
        keys in pattern(r"caster = \{ skill = [3-9]0, pow = [5-9], mp = [3-7], staff_pow = 9 \}
target[.]undead = \[\{ name = 'a', count = [12], pow = [1-4] \}, \{ name = 'b', pow = '(d2|7)' \}\]
rules = \{ failure_cost = [01], routed_leave = (true|false), sharing = '(pool|one-roll)' \}
spell[.]order = '(random|weakest)'"),
        plans in pattern(r"\{ name = 'f', spell[.]level = '(min|max)\([1-3], (mp|left) - attempts/[12]\)' \}, \{ name = 'l', spell[.]levels = \[[1-3], [1-3]\] \}"),
        aim in pattern("cleared|destroyed|-standing|destroyed[.]b \\* 3 - mp_spent|cleared and mp_left >= 2|stun_rounds|routed == 1"),
    ) {
        let fixed = "{ name = '1', spell.level = 1 }, { name = '2', spell.level = 2 }, { name = '3', spell.level = 3 }";
        let spell = "spell.effect = 'reduce-undead'\nspell.casts = 3\nspell.level = 'optimal'";
        assert_unbeaten(&format!("system = 'chant'\n{spell}\n{keys}\nvariant = [{fixed}, {plans}]"), &aim);
    }

    #[test]
    fn no_way_of_picking_dice_beats_best_play_in_a_battle(
        keys in pattern(r"caster = \{ pa = 3, mp = 1[0-8](, boosts = \[\{ regen = 'd3' \}\])? \}
target[.]levels = \[[2-9], '(d6|2d4)', [2-9]\]"),
        formula in pattern(r"(level|mp)/[2-5] - [01]"),
        aim in pattern("all_tasks|successes == 2|successes \\* 9 - mp_spent|successes >= 1 and mp_spent < 9|success and not collapse"),
    ) {
        let others = ["1", "2", "max", "best", "80%", &formula].map(|dice| format!("{{ name = '{dice}', spell.dice = '{dice}' }}"));
        assert_unbeaten(&format!("system = 'plausible'\nspell.dice = 'optimal'\n{keys}\nvariant = [{}]", others.join(", ")), &aim);
    }
}

#[test]
fn a_chance_picks_the_fewest_dice_that_give_it() {
    // At level 8, two dice give 41.7%, three 83.8% and four 97.3%. No dice give 100%, so that is as "best".
    let said = Desk::new().run("ask plausible pa=6 level=8 dice=40%,80%,90%,100% --measure dice_rolled");
    assert_has(&said, &["40% 2 80% 3 90% 4 100% 6"]);
}

#[test]
fn advice_has_a_line_for_each_choice_and_marks_the_best() {
    // One die: 3 to 6 reach level 3. Only a 3 or 4 leaves MP that a second roll of 2, or of 2 or 3, can be paid from.
    let rows = csv_rows(&Desk::new().run("advise plausible pa=1 levels=3,2 --csv"));
    let after_a_roll = (4.0 + (4.0 + 3.0 + 2.0 + 1.0) / 6.0) / 6.0;
    assert_eq!(rows.iter().map(|row| (&*row["choice"], &*row["best"])).collect::<Vec<_>>(), [("0", "0"), ("1", "1")]);
    assert_near(number(&rows[0], "aim"), 5.0 / 6.0);
    assert_near(number(&rows[1], "aim"), after_a_roll);
    assert_near(number(&rows[1], "success"), 4.0 / 6.0);
    let desk = Desk::with(std::fs::read(project("tests/cases/plans-cure.toml")).unwrap());
    let rows = csv_rows(&desk.run("advise s.toml --csv"));
    assert_near(number(row_with(&rows, &[("variant", "Best play"), ("best", "1")]), "aim"), best_cure());
    assert_has(&desk.refusal("advise dance skill=50 mp=9 fatigue=9 points=1"), &["no choice"]);
}

fn best_cure() -> f64 {
    let expected = csv_rows(&std::fs::read_to_string(project("tests/cases/plans-cure.csv")).unwrap());
    number(row_with(&expected, &[("variant", "Best play"), ("measure", "Healed with MP to spare")]), "mean")
}

#[test]
fn the_plan_is_printed_and_each_choice_is_explained() {
    let desk = Desk::with("system = 'plausible'\ncaster.pa = 1\ntarget.levels = [3, 2]\nspell.dice = 'optimal'");
    // With 1 MP no roll can both reach 2 and be paid for.
    assert_has(&desk.run("ask plausible pa=1 levels=3,2 dice=optimal"), &["1 pass 2 to 6 roll 1 die"]);
    desk.results("--trials 10");
    assert_has(&desk.text("reports/s/tables/best-play.csv"), &["2 to 6,roll 1 die"]);
    assert_has(
        &desk.run("explain s.toml --rolls 5"),
        &["roll 1 die. On average it would cost 0.11 to pass", "pass. On average it would cost nothing to roll"],
    );
}

#[cfg(unix)]
#[test]
fn best_play_that_is_too_large_is_refused_in_little_memory() {
    let desk = Desk::with(std::fs::read(project("scenarios/crypt.toml")).unwrap());
    let caps = "ulimit -v 700000 2>/dev/null; export RAYON_NUM_THREADS=2 MALLOC_ARENA_MAX=1";
    assert_has(
        &desk.attempt_under(caps, "run s.toml --set level=optimal --engine exact").with_status(2).err,
        &["best play passes its limit", "`spellodds tune`"],
    );
}

#[test]
fn long_plans_do_not_swamp_a_scenario_that_chooses_its_tables() {
    let has_plans = |casts: &str, tables: &str| {
        let desk = Desk::with(format!(
            "system = 'plausible'\ncaster.pa = 5\ntarget.level = 'd7+3'\nspell.dice = 'optimal'\nsweep.'spell.casts' = {casts}\n{tables}"
        ));
        desk.run("run s.toml --trials 10");
        desk.text("reports/s/index.html").contains("The plan of best play")
    };
    let chosen = "[[table]]\nmeasures = 'collapse'";
    assert!(has_plans("[1]", chosen));
    assert!(has_plans("[2, 3, 4]", ""));
    assert!(!has_plans("[2, 3, 4]", chosen));
}

#[test]
fn advice_is_given_once_for_situations_that_look_and_are_alike() {
    let desk = Desk::with(
        "system = 'custom'\nspell.aim = 'x'\nrules.tally = { x = 'count(p == n)', y = 'highest(p)' }
rules.roll = { p = 'pool(1d2, 2d2)', n = 'count(p < 2) + covered(p, 0)', c = 'choose(0, 1)' }",
    );
    // Three two-sided dice show from no twos to three.
    assert_eq!(desk.run("advise s.toml").matches("What now?").count(), 4);
}
