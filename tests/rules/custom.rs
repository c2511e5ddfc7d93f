use crate::support::Setup;

fn custom(keys: &str) -> Setup {
    Setup::new("custom", keys)
}

/// 2d6 + 2 hits on 7 or more, in 21 ways of 36, and backlashes on a 2.
fn witch() -> Setup {
    custom(
        "caster = { mana = 10, skill = 2 }; target.ward = 9;
        rules.start = { mana = 'caster.mana' }; rules.while = 'mana >= 2';
        rules.roll = { score = '2d6 + caster.skill' };
        rules.outcome = [
            { name = 'hit', when = 'score >= target.ward', set = { mana = 'mana - 2' } },
            { name = 'backlash', when = 'score <= 4', stop = true },
            { name = 'miss', set = { mana = 'mana - 1' } },
        ]",
    )
}

/// Each try adds 1 to `n`.
fn counter() -> Setup {
    custom("spell.casts = 5; rules.start = { n = 0 }; rules.outcome = [{ name = 'tick', set = { n = 'n + 1' } }]")
}

#[test]
fn one_try_takes_one_outcome() {
    let (hit, backlash, miss) = (21.0 / 36.0, 1.0 / 36.0, 14.0 / 36.0);
    let mana = 10.0 - 2.0 * hit - miss;
    witch().gives("", &[("hit", hit), ("backlash", backlash), ("miss", miss), ("mana", mana), ("attempts", 1.0)]);
    witch().gives("spell.casts = 2", &[("attempts", 2.0 - backlash), ("hit>=2", hit * hit)]);
    witch().plays("spell.casts = 6", &[7, 6, 2], "hit = 1; miss = 1; backlash = 1; mana = 7; attempts = 3");
}

#[test]
fn the_first_outcome_that_holds_is_taken() {
    witch().gives("target.ward = 0", &[("hit", 1.0), ("backlash", 0.0), ("miss", 0.0)]);
}

#[test]
fn a_try_with_no_outcome_changes_nothing() {
    let never = "rules.outcome = [{ name = 'tick', when = 'n > 0', set = { n = 9 }, stop = true }]";
    counter().gives(never, &[("attempts", 5.0), ("tick", 0.0), ("n", 0.0)]);
}

#[test]
fn while_is_tested_before_each_try() {
    for (test, tries) in [("n < 0", 0.0), ("n < 3", 3.0), ("n < 9", 5.0), ("d2 == 1", 31.0 / 32.0)] {
        counter().gives(&format!("rules.while = '{test}'"), &[("attempts", tries), ("n", tries)]);
    }
}

#[test]
fn set_applies_before_stop() {
    let once = "rules.outcome = [{ name = 'tick', set = { n = 7 }, stop = true }]";
    counter().gives(once, &[("n", 7.0), ("attempts", 1.0)]);
}

#[test]
fn set_reads_the_state_before_the_try() {
    let turn = "rules.outcome = [{ name = 'turn', set = { a = 'b', b = 'c', c = 'a' } }]";
    custom("rules.start = { a = 1, b = 2, c = 3 }").gives(turn, &[("a", 2.0), ("b", 3.0), ("c", 1.0)]);
}

#[test]
fn the_start_is_worked_out_once_in_file_order() {
    let start = "rules.start = { z = 'd6', n = '0 - z' }; rules.while = 'n < 0'; spell.casts = 9";
    counter().gives(start, &[("z", 3.5), ("attempts", 3.5), ("n", 0.0)]);
}

#[test]
fn rolls_are_made_for_each_try_and_may_read_earlier_ones() {
    let doubles = custom("spell.casts = 2; rules.start = { sum = 0 }; rules.roll = { z = 'd6', a = 'z + z' }");
    let outcome = "rules.outcome = [{ name = 'top', when = 'a == 12', set = { sum = 'sum + a' } }]";
    doubles.gives(outcome, &[("top", 2.0 / 6.0), ("top>=2", 1.0 / 36.0), ("sum", 12.0 * 2.0 / 6.0)]);
}

#[test]
fn formulas_read_the_designers_keys_which_may_be_negative() {
    let keys = "caster.k = -100; target.k = 20; spell.k = 3; rules.start = { n = 'caster.k + target.k + spell.k' }";
    counter().gives(keys, &[("n", -77.0 + 5.0)]);
}

#[test]
fn explain_takes_start_while_roll_when_and_set_in_turn() {
    let dice = "rules.start = { a = 'd4' }; rules.while = 'd6 == 6'; rules.roll = { r = 'd8' }";
    let outcome = "rules.outcome = [{ name = 'hit', when = 'd10 == 10', set = { a = 'a + r + d12' } }]";
    custom(dice).plays(outcome, &[4, 6, 8, 10, 12], "a = 24");
}

#[test]
fn bad_input() {
    witch().refuses_each("spell.casts", 0);
    for (changes, words) in [
        ("rules.while = 'score > 0'", "score"),
        ("rules.while = 'caster.luck'", "caster.luck"),
        ("rules.roll = { score = 'later', later = 'd6' }", "later"),
        ("rules.roll = { score = 'd6', mana = 'd6' }", "mana"),
        ("rules.roll = { score = 'd6', d6 = 1 }", "d6"),
        ("rules.roll = { score = '6 / (d6 - 1)' }", "score"),
        ("rules.outcome = [{ name = 'hit', set = { score = 1 } }]", "score"),
        ("rules.outcome = [{ name = 'hit' }, { name = 'hit' }]", "hit"),
        ("rules.outcome = [{ name = 'mana' }]", "mana"),
        ("rules.outcome = [{ name = 'attempts' }]", "attempts"),
    ] {
        witch().refuses(changes, words);
    }
}
