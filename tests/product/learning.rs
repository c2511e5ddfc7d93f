//! Plans that are learned by simulation.

use crate::patterns::{CHOOSING, ENCOUNTER};
use crate::support::*;

const CURE: &str = r"system = 'chant'
caster = \{ skill = [3-9]0, mp = [4-9], staff_pow = 16 \}
target = \{ con = [1-9], damage = 1[1-9] \}
spell = \{ effect = 'cure', casts = [2-4], aim = 'fully_healed' \}";

const BATTLE: &str = r"system = 'plausible'
caster = \{ pa = [2-4], mp = 1[0-9] \}
target\.level = '(2d4|d10\+2)'
spell\.casts = [2-4]";

const CROWDED: &str = "system = 'chant'
caster = { skill = 70, pow = 16, mp = 16, staff_pow = 36 }
target.undead = [{ name = 'skeleton', count = 5, pow = 4 }, { name = 'ghoul', count = 3, pow = '2d6+6' }]
spell = { effect = 'reduce-undead', casts = 10, aim = 'cleared', level = 'learned' }";

const QUICK: &str = "--trials 3000";

#[test]
fn a_learned_plan_lies_between_the_best_fixed_choice_and_best_play() {
    for (pattern, key, measure, choices) in
        [(CURE, "level", "fully_healed", 1..=4), (BATTLE, "dice", "successes", 1..=2)]
    {
        for_texts_like(pattern, 8, |text| {
            let desk = Desk::with(text);
            let with = |plan: &str| exact(&desk, measure, &format!("{QUICK} --set 'spell.{key}={plan}'"));
            let learned = with("learned");
            assert!(learned <= with("optimal") + 1e-9, "{text}");
            for choice in choices.clone() {
                assert!(learned >= with(&format!("min({choice}, mp)")) - 0.02, "{text}");
            }
        });
    }
}

#[test]
fn a_custom_rule_that_learns_never_beats_best_play_and_its_engines_agree() {
    for_texts_like(CHOOSING, 25, |text| {
        let aim = text.lines().find_map(|line| line.strip_prefix("spell.aim = ")).unwrap();
        let desk = Desk::with(format!("{text}\nmeasures.wanted = {aim}"));
        // Under `both`, a run fails if the engines disagree.
        let learned = desk.results("--trials 9000 --set spell.choices=learned");
        let learned = number(row_with(&learned, &[("measure", "wanted")]), "exact");
        assert!(learned <= exact(&desk, "wanted", "") + 1e-9, "{text}");
    });
}

#[test]
fn a_party_that_learns_never_beats_best_play() {
    for_texts_like(ENCOUNTER, 25, |text| {
        let (party, foes) = text.split_once("[[foes]]").unwrap();
        let party = party.replace("chooses = true", "").replace("name = 'caster'", "name = 'caster'\nchooses = true");
        let desk = Desk::with(format!("{party}[[foes]]{}", foes.replace("chooses = true", "")));
        let learned = desk.results("--trials 9000 --set party.caster.chooses=learned");
        assert!(number(row_with(&learned, &[("measure", "won")]), "exact") <= exact(&desk, "won", "") + 1e-9, "{text}");
    });
}

#[test]
fn the_card_has_a_row_for_each_side_of_the_best_threshold() {
    // A second d6 averages 3.5, so it is worth taking in place of a 3 and not of a 4.
    let desk = Desk::with(
        "system = 'custom'\nspell = { aim = 'score', choices = 'learned' }
rules.roll = { first = 'd6', swap = 'choose(0, 1)' }\nrules.tally.score = 'if(swap, d6, first)'",
    );
    let said = desk.run(&format!("run s.toml {QUICK} --format csv"));
    assert_has(&said, &["The learned plan", "up to 3 set swap to 1", "4 or more set swap to 0", "may not be the best"]);
    assert_near(exact(&desk, "score", QUICK), (3.0 * 3.5 + 4.0 + 5.0 + 6.0) / 6.0);
}

#[test]
fn a_plan_can_go_by_the_faces_of_a_pool() {
    let desk = Desk::with(
        "system = 'custom'\nspell = { aim = 'gain', choices = 'learned' }
rules.roll = { hand = '3d6', bet = 'choose(0, 1)' }\nrules.tally.gain = 'bet * if(count(hand >= 5) >= 2, 1, -1)'",
    );
    // Two or three of the dice show 5 or more in 7 of 27 throws.
    assert_near(exact(&desk, "gain", "--trials 20000"), 7.0 / 27.0);
}

#[test]
fn any_threads_learn_the_same_plan() {
    let desk = Desk::with(CROWDED);
    for threads in [1, 3] {
        desk.run(&format!("run s.toml {QUICK} --format csv --threads {threads} --out on{threads}"));
    }
    assert_eq!(desk.contents("on1"), desk.contents("on3"));
}

#[test]
fn a_learned_plan_stands_in_for_best_play_that_is_too_large_and_says_so() {
    let desk = Desk::with(
        "system = 'plausible'\ncaster = { pa = 60, mp = 5000 }\ntarget.level = 'd100'\nspell = { dice = 'optimal', casts = 40 }",
    );
    assert_has(&desk.run("run s.toml --trials 500 --format csv"), &["a learned plan stands in for it"]);
    assert!(desk.rows("results.csv").iter().all(|row| row["note"].contains("too large for best play")));
    assert_has(&desk.refusal("run s.toml --engine exact"), &["passes the limit", "\"learned\""]);
}

#[test]
fn a_scenario_and_an_article_ask_for_the_card_by_name() {
    let desk =
        Desk::with(format!("trials = 3000\n{CROWDED}\n[[table]]\nkind = 'plan'\nname = 'card'\ntitle = 'For Maud'"));
    assert_has(&desk.run("run s.toml --format csv"), &["For Maud", "chant level"]);
    assert_has(&desk.text("reports/s/tables/card.csv"), &["chant level"]);
    desk.write("a.md", "# Maud\n\n![Her card](s.toml#plan)");
    desk.run("zine a.md -o a.html");
    assert_has(&desk.text("a.html"), &["Her card", "chant level"]);
    assert_has(&desk.refusal("check s.toml --set level=3"), &["no plan to print"]);
}

#[test]
fn names_that_a_file_defines_win_over_the_new_words() {
    let mage =
        Desk::with(format!("{}\ntarget.level = 7\nnumbers.learned = 2", MAGE.replace("dice = 4", "dice = 'learned'")));
    assert_near(exact(&mage, "success", ""), 21.0 / 36.0);
    let custom = Desk::with("system = 'custom'\nspell.choices = 'd4'\nrules.tally.a = 'spell.choices'");
    assert_near(exact(&custom, "a", ""), 2.5);
}

#[test]
fn advice_under_a_learned_plan_is_marked_as_simulated_and_never_called_the_best() {
    let desk = Desk::with(
        "system = 'custom'\ntrials = 5000\nspell = { aim = 'score', choices = 'learned' }
rules.roll = { first = 'd6', swap = 'choose(0, 1)' }\nrules.tally.score = 'if(swap, d6, first)'",
    );
    assert_has(&desk.run("advise s.toml --after 2"), &["best found", "Simulated", "a learned plan"]);
    let rows = csv_rows(&desk.run("advise s.toml --after 2 --csv"));
    assert_eq!(rows[0]["aim"], "2");
    assert!(number(&rows[1], "low") < 3.55 && number(&rows[1], "high") > 3.45 && rows[1]["best"] == "1");
}
