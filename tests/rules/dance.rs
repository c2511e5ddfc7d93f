use crate::support::Setup;

fn harrick() -> Setup {
    Setup::new("dance", "caster.skill = 65; caster.mp = 12; caster.fatigue = 30; spell.points = 3")
}

/// He passes his first roll, warms up for four rounds, and has a crowd to heal.
fn sure() -> Setup {
    harrick().with("caster.skill = 100; rules.automatic = 0; rules.warm_up = 4; target.count = 50")
}

#[test]
fn harrick_dances_healing_3() {
    let ending = "attempts = 2; rounds = 9; fatigue_spent = 9; successes = 2; mp_spent = 4; all_targets = yes";
    let story = harrick().plays("target.count = 2", &[66, 65, 6], ending);
    assert!(story.contains("3d3"), "{story}");
}

#[test]
fn the_warm_up_is_a_d3_for_each_point() {
    let once = harrick().with("spell.tries = 1");
    once.gives("", &[("success", 0.65), ("rounds", 1.0 + 0.65 * 6.0), ("rounds>=10", 0.65 / 27.0)]);
    once.gives("spell.points = 5", &[("rounds", 1.0 + 0.65 * 10.0), ("mp_spent", 0.65 * 5.0)]);
    once.gives("rules.warm_up = 'X * d3'", &[("rounds>=10", 0.65 / 3.0)]);
    once.gives("rules.warm_up = 'X - 9'", &[("success", 0.65), ("rounds", 1.0)]);
}

#[test]
fn the_skill_is_held_within_the_automatic_band() {
    for (changes, chance) in [
        ("caster.skill = 120", 0.95),
        ("caster.skill = 1", 0.05),
        ("caster.skill = 0", 0.0),
        ("caster.skill = 120; rules.automatic = 0", 1.0),
        ("caster.skill = 1; rules.automatic = 0", 0.01),
        ("rules.automatic = 50", 0.5),
    ] {
        harrick().with("spell.tries = 1").gives(changes, &[("success", chance)]);
    }
}

#[test]
fn he_rolls_until_he_succeeds_tires_or_gives_up() {
    harrick().gives("spell.tries = 2", &[("success", 1.0 - 0.35 * 0.35), ("attempts", 1.35)]);
    harrick().gives("caster.skill = 0", &[("attempts", 30.0), ("rounds", 30.0), ("tired", 1.0)]);
    harrick().gives("caster.skill = 0; caster.fatigue = 500", &[("attempts", 100.0), ("tired", 0.0)]);
    harrick().gives("caster.fatigue = 0", &[("attempts", 0.0), ("tired", 1.0)]);
}

#[test]
fn skill_rounds_may_be_free() {
    let free = sure().with("rules.skill_rounds_tire = false");
    free.gives("caster.fatigue = 4", &[("successes", 1.0), ("rounds", 5.0), ("fatigue_spent", 4.0)]);
    free.gives("caster.fatigue = 0; caster.skill = 0", &[("attempts", 100.0), ("rounds", 100.0)]);
}

#[test]
fn the_warm_up_may_take_his_last_fatigue_but_no_more() {
    sure().gives("caster.fatigue = 5", &[("successes", 1.0), ("mp_spent", 3.0), ("tired", 1.0)]);
    sure().gives("caster.fatigue = 4", &[("successes", 0.0), ("mp_spent", 0.0), ("rounds", 4.0), ("tired", 1.0)]);
    // Four rounds are left after a first roll and three after a second. 3d3 is 3 in one way, and 4 in three.
    harrick().gives("caster.fatigue = 5", &[("success", 0.65 * 4.0 / 27.0 + 0.35 * 0.65 / 27.0)]);
}

#[test]
fn he_goes_on_until_fatigue_mp_or_targets_run_out() {
    for (changes, successes, mp_spent, [tired, exhausted, all_targets]) in [
        ("", 10.0, 12.0, [0.0, 1.0, 0.0]),
        ("caster.fatigue = 7", 3.0, 5.0, [1.0, 0.0, 0.0]),
        ("target.count = 9", 9.0, 11.0, [0.0, 0.0, 1.0]),
        ("caster.reserve = 4", 6.0, 8.0, [0.0, 1.0, 0.0]),
        ("rules.recast_cost = 'X - 1'", 5.0, 11.0, [0.0, 1.0, 0.0]),
        ("rules.recast_cost = 'X - 9'", 26.0, 3.0, [1.0, 0.0, 0.0]),
    ] {
        let rounds = 4.0 + successes;
        let ends = [("tired", tired), ("exhausted", exhausted), ("all_targets", all_targets)];
        let counts = [("successes", successes), ("mp_spent", mp_spent), ("rounds", rounds), ("fatigue_spent", rounds)];
        sure().gives(changes, &[&ends[..], &counts].concat());
    }
}

#[test]
fn he_does_not_begin_without_the_mp() {
    for changes in ["caster.mp = 2", "caster.reserve = 10", "caster.reserve = 20"] {
        sure().gives(changes, &[("attempts", 0.0), ("rounds", 0.0), ("exhausted", 1.0)]);
    }
    sure().gives("caster.reserve = 9", &[("successes", 1.0)]);
}

#[test]
fn bad_input() {
    harrick().requires("caster.skill caster.mp caster.fatigue spell.points");
    harrick().refuses_each("spell.points spell.tries target.count", 0);
    harrick().refuses_each("caster.skill caster.mp caster.fatigue caster.reserve rules.automatic", -1);
    harrick().refuses_each("rules.automatic", 51);
    harrick().refuses("rules.recast_cost = 'd2'", "rules.recast_cost");
}
