//! Answers from where the table's rolls have left a trial.

use crate::patterns::{CHOOSING, ENCOUNTER, POOLS, UNDEAD};
use crate::support::*;

const BARROW: &str = "system = 'chant'
caster = { skill = 70, pow = 10, mp = 7, staff_pow = 9 }
target.undead = [{ name = 'skeleton', count = 2, pow = 2 }, { name = 'ghoul', pow = 9 }]
spell = { effect = 'reduce-undead', level = 2, casts = 3 }";

/// The figure that `ask` prints for one measure.
fn asked(desk: &Desk, measure: &str, rest: &str) -> String {
    let said = desk.run(&format!("ask s.toml --measure '{measure}' {rest}"));
    let mut from_the_rule = said.lines().skip_while(|line| !line.starts_with('─'));
    from_the_rule.nth(1).unwrap().split_whitespace().last().unwrap().into()
}

#[test]
fn a_battle_after_some_rolls_is_the_battle_that_starts_there() {
    for_texts_like(r"[1-6],[1-6],[1-6],(1[3-9]|2[0-4])", 12, |text| {
        let [first, second, third, mp] =
            text.split(',').map(|word| word.parse::<i64>().unwrap()).collect::<Vec<_>>()[..]
        else {
            panic!()
        };
        let desk = Desk::with("system = 'plausible'\ncaster.pa = 3\nspell.dice = 2");
        let after = format!("mp={mp} levels=5,9,7,8 --after 'choose 1, {first}, {second}+{third}'");
        let there = format!("mp={} levels=7,8", mp - first - second - third);
        if mp > first + second + third {
            assert_eq!(asked(&desk, "mp_left * 1000", &after), asked(&desk, "mp_left * 1000", &there));
            let advice = |rest: &str| {
                Vec::from_iter(
                    csv_rows(&desk.run(&format!("advise s.toml aim=mp_spent --csv {rest}")))
                        .iter()
                        .map(|row| number(row, "aim")),
                )
            };
            for (after, there) in advice(&after).into_iter().zip(advice(&there)) {
                assert_near(after, there + (first + second + third) as f64);
            }
        }
    });
}

#[test]
fn a_crypt_after_named_picks_is_the_crypt_that_is_left() {
    let desk = Desk::with(BARROW);
    // Level 3 reaches two and drains 5: a skeleton crumbles, and the ghoul stands with POW 4.
    let after = "--after 'choose 3, 41, 4, 2, 5, skeleton 2, ghoul, 3'";
    let there = "mp=4 casts=2 skeleton.count=1 ghoul.pow=4"
        .replace("skeleton", "undead.skeleton")
        .replace("ghoul", "undead.ghoul");
    for measure in ["cleared * 1000", "routed * 1000"] {
        assert_eq!(asked(&desk, measure, after), asked(&desk, measure, &there));
    }
    assert_eq!(desk.attempt(&format!("ask s.toml {after}")).err, "");
    assert_has(&desk.attempt("ask s.toml --after '41, 3, 2, 2, 50'").err, &["the seed has guessed that", "was picked"]);
}

#[test]
fn rolls_may_end_in_the_middle_of_a_step() {
    let desk = Desk::with("system = 'custom'\nrules.roll = { a = 'd6 + d4', b = 'd8' }\nrules.tally.sum = 'a + b'");
    for engine in ["exact", "simulate"] {
        let mean = asked(&desk, "sum", &format!("--after 6 --engine {engine} --trials 400000"));
        assert!((mean.parse::<f64>().unwrap() - (6.0 + 2.5 + 4.5)).abs() < 0.06, "{mean}");
    }
    assert_eq!(asked(&desk, "sum", "--after 6,1,2"), "9");
}

#[test]
fn the_odds_after_each_face_of_the_first_roll_average_to_the_odds_before_it() {
    let desk = Desk::with(
        "system = 'encounter'\nrules.rounds = 3
party = [{ name = 'knight', hp = 3, attack = 100, damage = 'd3' }]\nfoes = [{ name = 'rat', hp = 4, attack = 50, damage = 2 }]",
    );
    let won = |rolls: &str| {
        asked(&desk, "won * 100000", &format!("--after '{rolls}'")).replace(',', "").parse::<f64>().unwrap()
    };
    assert!((["1, 1", "1, 2", "1, 3"].map(won).iter().sum::<f64>() / 3.0 - won("1")).abs() < 0.02);
}

#[test]
fn whatever_the_seed_would_roll_can_be_given_and_the_engines_agree_from_there() {
    for pattern in [UNDEAD, POOLS, CHOOSING, ENCOUNTER] {
        for_texts_like(pattern, 8, |text| {
            let desk = Desk::with(text);
            // Any die can show 1, and a total that cannot is refused.
            for rolls in ["1", "1, 1", "1, 2, 1"] {
                let [exact, simulated] = ["exact", "simulate"].map(|engine| {
                    desk.attempt(&format!("ask s.toml --after '{rolls}' --engine {engine} --trials 20000"))
                });
                assert!(
                    matches!(exact.status, Some(0 | 2)) && exact.status == simulated.status,
                    "{text}\n{}",
                    exact.err
                );
                let first = |said: &Said| {
                    let row = said.out.lines().skip_while(|line| !line.starts_with('─')).nth(1)?;
                    let word = row.split_whitespace().last()?;
                    Some(
                        word.trim_matches(['<', '>', '%']).parse::<f64>().ok()?
                            / if word.ends_with('%') { 100.0 } else { 1.0 },
                    )
                };
                if let Some((exact, simulated)) = first(&exact).zip(first(&simulated)) {
                    assert!(
                        (exact - simulated).abs() < 0.06 * exact.abs().max(1.0),
                        "{text}\n{rolls}: {exact}, {simulated}"
                    );
                }
            }
        });
    }
}

#[test]
fn a_roll_that_cannot_be_is_refused_with_what_was_due() {
    let desk = Desk::with(BARROW);
    for (rolls, words) in [
        ("101", &["roll 1 (Chant skill) is 101", "from 1 to 100"][..]),
        ("41, choose 2", &["no choice is due", "2d2", "Rounds of chanting"]),
        ("choose 4", &["not open", "`choose 3` to chant level 3"]),
        ("41, 3, 1, 2, lich", &["`lich`", "`Ghoul`"]),
        ("ghoul", &["no one's name is due", "Chant skill"]),
        ("99, 99, 99, 5", &["roll 4 is one too many", "nothing is due"]),
    ] {
        for command in ["ask", "advise"] {
            assert_has(&desk.refusal(&format!("{command} s.toml --after '{rolls}'")), words);
        }
    }
}

#[test]
fn explain_says_how_each_roll_moved_the_odds_and_where_they_end() {
    let desk = Desk::with(
        "system = 'custom'\nrules.roll = { a = 'd6', b = 'd6' }\nrules.outcome = [{ name = 'hit', when = 'a + b >= 9' }]",
    );
    // Two dice reach 9 in 10 of 36 throws, and after a 6 in 4 of 6.
    assert_has(
        &desk.run("explain s.toml --rolls 6"),
        &["Your roll 1: this takes “hit” from 27.8% to 66.7%", "Your rolls end here"],
    );
    let whole = desk.run("explain s.toml --rolls 6,1");
    assert_has(&whole, &["Your roll 2: this takes “hit” from 66.7% to 0%", "was a fall, at roll 2"]);
    assert!(!whole.contains("end here") && !desk.run("explain s.toml").contains("Your"));
}
