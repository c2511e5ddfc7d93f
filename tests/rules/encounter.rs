use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use spellodds::{Engine, Scenario};

use crate::support::*;

/// One round, in which nobody can miss unless a test lowers a skill.
fn fight(party: &str, foes: &str) -> Setup {
    Setup::new("encounter", &format!("rules.rounds = 1; rules.automatic = 0; party = [{party}]; foes = [{foes}]"))
}

const DUMMY: &str = "{ name = 'dummy', hp = 99 }";
const CLERIC: &str = "name = 'Maud', hp = 20, pow = 10, magic = 'chant', skill = 100, mp = 9, staff_pow = 9";
/// Her chants cannot fail, and land at once.
const AT_ONCE: &str = "rules.chant.automatic = 0; rules.chant.chant_rounds = 0";

#[test]
fn a_blow_must_hit_and_not_be_parried_and_armour_takes_its_share() {
    let duel =
        fight("{ name = 'a', hp = 1, attack = 60, damage = 'd6' }", "{ name = 'b', hp = 3, parry = 25, armour = 2 }");
    // Only a 5 or a 6 does 3 points.
    duel.gives("", &[("won", 0.6 * 0.75 / 3.0), ("unfinished", 0.85), ("rounds", 1.0)]);
    let story = duel.plays("", &[60, 26, 5], "won = yes; slain = 1");
    assert!(story.contains("Round 1.\nA strikes at b.") && story.contains("Armour stops 2.\nB is slain."), "{story}");
    duel.plays("", &[60, 25], "unfinished = yes");
    duel.plays("", &[61], "unfinished = yes");
}

#[test]
fn skills_are_held_to_the_band_except_for_none() {
    let duel = fight("{ name = 'a', hp = 1, attack = 200, damage = 1 }", "{ name = 'b', hp = 1, parry = 1 }");
    duel.gives("rules.automatic = 5", &[("won", 0.95 * 0.95)]);
}

#[test]
fn the_side_that_acts_first_wins_a_race() {
    let race =
        fight("{ name = 'a', hp = 1, attack = 100, damage = 1 }", "{ name = 'b', hp = 1, attack = 100, damage = 1 }");
    for (first, won) in [("party", 1.0), ("foes", 0.0), ("coin", 0.5)] {
        race.gives(&format!("rules.first = '{first}'"), &[("won", won), ("lost", 1.0 - won)]);
    }
}

#[test]
fn frontage_behind_and_arrival_decide_who_strikes_whom() {
    let party =
        "{ name = 'back', hp = 9, behind = true }, { name = 'front', hp = 2 }, { name = 'late', hp = 9, arrives = 2 }";
    let mob = fight(party, "{ name = 'orc', count = 5, hp = 1, attack = 100, damage = 1, picks = 'listed' }");
    mob.gives("", &[("fallen.front", 1.0), ("hp_left.back", 6.0), ("hp_left.late", 9.0)]);
    mob.gives("rules.frontage = 1", &[("hp_left.front", 1.0), ("hp_left.back", 9.0)]);
    mob.gives("rules.rounds = 2", &[("hp_left.back", 6.0), ("hp_left.late", 4.0)]);
}

#[test]
fn the_three_rulings_on_parries_and_blows_from_behind() {
    let two_orcs = "{ name = 'orc', count = 2, hp = 99, attack = 100, damage = 1 }";
    let guard = fight("{ name = 'a', hp = 9, parry = 100 }", two_orcs);
    guard.gives("rules.rounds = 2", &[("hp_left", 9.0)]);
    guard.gives("rules.rounds = 2; rules.one_parry = true", &[("hp_left", 7.0)]);

    let cleric = fight(&format!("{{ {CLERIC}, parry = 100, plan = [{{ effect = 'bless', level = 1 }}] }}"), two_orcs);
    cleric.gives("rules.chant.automatic = 0", &[("hp_left", 20.0)]);
    cleric.gives("rules.chant.automatic = 0; rules.parry_while_casting = false", &[("hp_left", 18.0)]);

    let archer =
        fight("{ name = 'a', hp = 1 }, { name = 'b', hp = 1, behind = true, attack = 100, damage = 99 }", DUMMY);
    archer.gives("", &[("won", 1.0)]);
    archer.gives("rules.blows_from_behind = false", &[("won", 0.0)]);
}

#[test]
fn a_wound_calls_for_concentration_and_a_lost_spell_costs_nothing() {
    let party = format!("{{ {CLERIC}, concentration = 30, plan = [{{ effect = 'bless', level = 2, once = true }}] }}");
    let pressed = fight(&party, "{ name = 'orc', count = 2, hp = 99, attack = 100, damage = 1 }");
    // Her chant must outlast both blows of the first round.
    pressed.gives(
        "rules.rounds = 2; rules.chant.automatic = 0; rules.chant.chant_rounds = 1",
        &[("mp_spent", 2.0 * 0.3 * 0.3)],
    );
}

#[test]
fn a_boon_lasts_for_the_rest_of_the_round_and_its_duration() {
    let party = format!("{{ {CLERIC}, plan = [{{ effect = 'protect', level = 2, once = true }}] }}");
    let warded = fight(&party, "{ name = 'orc', hp = 99, attack = 100, damage = 3 }").with(AT_ONCE);
    warded.gives("rules.rounds = 4; rules.chant.duration = 1", &[("hp_left", 20.0 - 1.0 - 1.0 - 3.0 - 3.0)]);

    let party = format!(
        "{{ {CLERIC}, plan = [{{ effect = 'bless', level = 3 }}] }}, {{ name = 'b', hp = 1, attack = 10, damage = 99 }}"
    );
    // The blessing reaches the second in the list two times in three.
    fight(&party, DUMMY).gives(AT_ONCE, &[("won", (0.10 + 2.0 * 0.25) / 3.0)]);
}

#[test]
fn protect_helps_the_undead_to_stand_but_does_not_lessen_the_drain() {
    let party = format!("{{ {CLERIC}, plan = [{{ effect = 'reduce-undead', level = 1 }}] }}");
    let lich = |pow: i64| {
        let magic = "magic = 'chant', skill = 100, mp = 2, staff_pow = 4, plan = [{ effect = 'protect', level = 2 }]";
        fight(&party, &format!("{{ name = 'lich', hp = 9, undead = true, pow = {pow}, {magic} }}")).with(AT_ONCE)
    };
    // 11 POW, less 1 and with 2 more, is 12 against her 10.
    lich(11).gives("rules.first = 'foes'", &[("routed", 0.4), ("standing", 0.6)]);
    lich(1).gives("rules.first = 'foes'", &[("stunned", 1.0), ("won", 1.0)]);
}

#[test]
fn a_dancer_casts_again_each_turn_until_his_fatigue_or_mp_run_out() {
    let dancer = |fatigue: i64, mp: i64| {
        let own = format!("name = 'H', hp = 1, magic = 'dance', skill = 100, mp = {mp}, fatigue = {fatigue}");
        fight(&format!("{{ {own}, plan = [{{ points = 3, fells = true }}] }}"), "{ name = 'rat', count = 9, hp = 1 }")
            .with("rules.rounds = 9; rules.dance.automatic = 0; rules.dance.warm_up = 2")
    };
    dancer(5, 20).gives("", &[("slain", 3.0), ("mp_spent", 5.0)]);
    dancer(20, 4).gives("", &[("slain", 2.0), ("exhausted", 1.0)]);
    dancer(2, 20).gives("", &[("slain", 0.0), ("mp_spent", 0.0)]);
    dancer(2, 20).gives("rules.dance.skill_rounds_tire = false", &[("slain", 1.0)]);
}

#[test]
fn a_mage_who_collapses_is_slain_and_the_next_figure_still_acts() {
    let mage =
        "{ name = 'm', hp = 5, magic = 'plausible', pa = 2, mp = 1, plan = [{ level = 2, dice = 2, damage = 1 }] }";
    let pair = fight(&format!("{mage}, {{ name = 'b', hp = 1, attack = 100, damage = 99 }}"), DUMMY);
    pair.gives("", &[("fallen.m", 1.0), ("won", 1.0), ("mp_spent", 1.0), ("hp_left", 1.0)]);
    fight(mage, DUMMY).gives("", &[("lost", 1.0)]);
}

#[test]
fn scenes_share_the_mp_with_a_rest_between_each_even_across_a_gap() {
    let party = format!("{{ {CLERIC}, plan = [{{ effect = 'reduce-undead', level = 3, once = true }}] }}");
    let skeleton = |scene: i64| format!("{{ name = 'skeleton', scene = {scene}, hp = 1, undead = true, pow = 1 }}");
    let day = fight(&party, &[1, 3].map(skeleton).join(", ")).with(AT_ONCE);
    day.gives("", &[("won", 1.0), ("scenes_won", 3.0), ("rounds", 2.0), ("destroyed", 2.0), ("mp_left", 3.0)]);
    day.gives("rules.rest_mp = 1", &[("mp_left", 5.0), ("mp_spent", 6.0)]);
    day.gives("rules.rest_mp = 9", &[("mp_left", 6.0)]);
}

#[test]
fn a_chooser_weighs_its_weapon_against_its_spell_and_a_foe_wants_the_opposite() {
    let smith = "hp = 1, attack = 30, damage = 1, magic = 'smith', sorcery = 20, mp = 1, plan = [{ intensity = 1, fells = true }]";
    let victim = "{ name = 'v', hp = 1 }";
    fight(&format!("{{ name = 's', {smith} }}"), victim).gives("", &[("won", 0.2)]);
    fight(&format!("{{ name = 's', chooses = true, {smith} }}"), victim).gives("", &[("won", 0.3)]);
    fight(victim, &format!("{{ name = 's', chooses = true, {smith} }}"))
        .gives("rules.aim = 'hp_left'", &[("lost", 0.3)]);
}

#[test]
fn a_cast_that_its_own_system_forbids_is_forbidden() {
    let party = format!("{{ {CLERIC}, plan = [{{ effect = 'bless', level = 1 }}] }}");
    fight(&party, DUMMY).forbids("party.Maud.attuned = false", "Maud: the staff is not attuned");
    fight(&party, DUMMY).forbids("party.Maud.count = 0", "no one in the party");
}

fn exact_means(text: &str, measures: &[&str]) -> Vec<f64> {
    let results = Scenario::parse(text).unwrap().run(Engine::Exact).unwrap();
    let cell = results.cells().next().unwrap();
    measures.iter().map(|measure| cell.mean(measure).unwrap().exact.unwrap()).collect()
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    /// At a skill of 70 or more, the chance that 60 rounds or 60 tries are too few is far below the tolerance.
    #[test]
    fn a_lone_cleric_against_undead_who_cannot_strike_has_the_odds_of_a_chant(
        (skill, pow, mp, reserve) in (70..100, 8..17, 2..5, 0..2),
        level in prop::sample::select(&["1", "2", "min(2, mp)"][..]),
        order in prop::sample::select(&["random", "listed", "weakest", "strongest"][..]),
        (skeletons, ghoul_pow) in (1..3, prop::sample::select(&["3", "12", "d2+1"][..])),
        sharing in prop::sample::select(&["one-roll", "roll-each", "pool"][..]),
        (drain_lasts, routed_leave, at_zero) in any::<(bool, bool, bool)>(),
    ) {
        let cleric = format!("skill = {skill}, pow = {pow}, mp = {mp}, reserve = {reserve}, staff_pow = 4");
        let spell = format!("effect = 'reduce-undead', level = '{level}', order = '{order}'");
        let rulings = format!("{{ sharing = '{sharing}', drain_lasts = {drain_lasts}, routed_leave = {routed_leave}, destroyed_at_zero = {at_zero} }}");
        let undead = |more: &str| format!("[{{ name = 's', count = {skeletons}, pow = 2{more} }}, {{ name = 'g', pow = '{ghoul_pow}'{more} }}]");
        let chant = format!(
            "system = 'chant'\ncaster = {{ {cleric} }}\nspell = {{ {spell}, casts = 60, stop_when_cleared = true }}\nrules = {rulings}\ntarget.undead = {}",
            undead("")
        );
        let encounter = format!(
            "system = 'encounter'\nrules = {{ rounds = 60, chant = {rulings} }}\nfoes = {}\nparty = [{{ name = 'c', hp = 1, magic = 'chant', {cleric}, plan = [{{ {spell} }}] }}]",
            undead(", hp = 1, undead = true")
        );
        let shared = ["destroyed", "stunned", "routed", "standing", "mp_spent"];
        let alone = exact_means(&chant, &[&shared[..], &["cleared"]].concat());
        let in_a_fight = exact_means(&encounter, &[&shared[..], &["won"]].concat());
        for (alone, in_a_fight) in alone.into_iter().zip(in_a_fight) {
            prop_assert!((alone - in_a_fight).abs() < 1e-9, "{alone} and {in_a_fight}");
        }
    }
}
