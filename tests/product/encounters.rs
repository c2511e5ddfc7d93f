//! Encounters as a referee meets them: from spreadsheets, through each command, and with the usual mistakes.

use crate::support::*;

/// Each side slays the other with one blow in two, and the party strikes first.
const RACE: &str = "system = 'encounter'
party = [{ name = 'Piers', hp = 1, attack = 50, damage = 1 }]
foes = [{ name = 'ghoul', hp = 1, attack = 50, damage = 1 }]
";

fn with_cleric(own: &str, foe: &str) -> String {
    format!(
        "system = 'encounter'\nrules.rounds = 3\nfoes = [{{ name = 'ghoul', hp = 3, attack = 50, damage = 1{foe} }}]\n\
         [[party]]\nname = 'Maud'\nhp = 4\npow = 12\nmagic = 'chant'\nskill = 70\nmp = 4\nstaff_pow = 9\n{own}\n"
    )
}

const UNDEAD: &str = ", undead = true, pow = 4";
const REDUCE: &str = "{ effect = 'reduce-undead', level = 'min(2, mp)' }";

#[test]
fn solve_finds_a_fair_number_of_foes_and_none_is_an_answer() {
    // He beats each ghoul that he gets the first blow at 2 times in 3.
    let out = Desk::with(RACE).run("solve s.toml --for ghoul.count=0..3 --measure won --goal 100%,67% --csv");
    let rows = csv_rows(&out);
    assert_eq!([&rows[0]["value"], &rows[1]["value"]], ["0", "1"]);
    assert_near(number(&rows[1], "achieved"), 2.0 / 3.0);
}

#[test]
fn the_course_of_a_race_halves_and_halves() {
    let desk = Desk::with(RACE);
    desk.run("run s.toml --format csv,svg");
    let table = desk.text("reports/s/tables/the-fight-round-by-round.csv");
    assert_has(&table, &["After round,Party still stands,Foes still stand", "Simulated throughout"]);
    // A round ends the fight with a win in 1/2 of the trials, and with a loss in 1/4.
    for (line, (party, foes)) in table.lines().skip(1).zip([(75.0, 50.0), (68.75, 37.5), (67.19, 34.38)]) {
        let found =
            Vec::from_iter(line.split(',').skip(1).map(|cell| cell.trim_end_matches('%').parse::<f64>().unwrap()));
        assert!((found[0] - party).abs() < 1.5 && (found[1] - foes).abs() < 1.5, "{line}");
    }
    assert_has(&desk.text("reports/s/charts/the-fight-round-by-round.svg"), &["Party still stands"]);
}

#[test]
fn a_dungeon_s_key_is_a_spreadsheet() {
    let listed = "[{ name = 'rat', count = 2, hp = 1, attack = 20, damage = 'd2' }, { name = 'rat', scene = 2, hp = 2, undead = true, pow = 3 }]";
    let party = "[{ name = 'Piers', hp = 2, attack = 50, damage = 1 }]";
    let inline = Desk::with(format!("system = 'encounter'\nrules.rounds = 5\nparty = {party}\nfoes = {listed}"));
    let desk = Desk::with("system = 'encounter'\nrules.rounds = 5\nparty = 'party.csv'\nfoes = 'key.csv'");
    desk.write("party.csv", "Name,Hit points,Attack (%),Damage\nPiers,2,50%,1\n");
    desk.write("key.csv", "The barrow\nScene;Name;Count;HP;Attack;Damage;Undead;POW;# Room\n1;rat;2;1;20;d2;;;hall\n2;rat;;2;;;yes;3;pit\n");
    assert_eq!(desk.results("--trials 1000"), inline.results("--trials 1000"));
    assert_has(&desk.refusal("run s.toml --set foes.rat.count=3"), &["several entries named `rat`", "`foes.1`"]);
    desk.write("key.csv", "Name,HP,Attack\nrat,1,20\n");
    assert_has(&desk.refusal("check s.toml"), &["`damage` is missing", "row 2", "a column headed `damage`"]);
    desk.write("key.csv", "Name,HP,Armor\nrat,1,2\n");
    assert_has(&desk.refusal("check s.toml"), &["did you mean `armour`?"]);
}

#[test]
fn a_variant_reaches_a_line_by_its_number_and_a_ruling_by_its_system() {
    let base = with_cleric(&format!("plan = [{REDUCE}]"), UNDEAD);
    let desk =
        Desk::with(format!("{base}[[variant]]\nname = 'v'\nparty.Maud.plan.1.level = 1\nrules.chant.chant_rounds = 0"));
    let by_hand = Desk::with(
        base.replace("min(2, mp)", "1").replace("rules.rounds = 3", "rules = { rounds = 3, chant.chant_rounds = 0 }"),
    );
    let won = |rows: &[Row], variant| number(row_with(rows, &[("variant", variant), ("measure", "won")]), "exact");
    assert_near(won(&desk.results("--engine exact"), "v"), won(&by_hand.results("--engine exact"), "base"));
    assert_has(&desk.run("run s.toml --engine exact --format csv"), &["sets plan line 1 level (Maud) to 1"]);
    assert_has(&desk.refusal("run s.toml --set Maud.plan.2.level=1"), &["Maud"]);
    assert_has(
        &desk.refusal("run s.toml --set party.Maud.plan.2.level=1"),
        &["`party.Maud.plan` has no entry named `2`"],
    );
    assert_has(&desk.run("readings s.toml --measure won --format csv"), &["first = foes", "chant.chant_rounds = X*d2"]);
}

#[test]
fn tune_finds_the_numbers_of_a_plan() {
    let plan =
        "plan = [{ effect = 'reduce-undead', level = 'loud' }]\n[numbers]\nloud = 1\n[tune]\n'numbers.loud' = '1..3'";
    let desk =
        Desk::with(with_cleric(&format!("{plan}\n[[expect]]\nmeasure = 'mp_spent'\nnear = 0\nwithin = 0.01"), UNDEAD));
    // A chant of level 3 takes at least four rounds with its skill roll, so it is never paid for in three.
    assert_eq!(csv_rows(&desk.run("tune s.toml --csv"))[0]["numbers.loud"], "3");
}

#[test]
fn advice_is_for_the_first_figure_that_chooses() {
    let desk = Desk::with(with_cleric(
        "attack = 30\ndamage = 3\nchooses = true\nplan = [{ effect = 'reduce-undead', level = 'optimal' }]",
        UNDEAD,
    ));
    let rows = csv_rows(&desk.run("advise s.toml --set rules.rounds=1 --csv"));
    // No chant lands in one round, so only the mace can win.
    assert_eq!(Vec::from_iter(rows.iter().map(|row| number(row, "aim"))), [0.0, 0.0, 0.0, 0.3]);
    assert_has(&desk.run("advise s.toml"), &["turn of Maud", "Cast Reduce", "at level 2", "Strike"]);
    assert_has(&Desk::with(RACE).refusal("advise s.toml"), &["`chooses = true`"]);
}

#[test]
fn a_plan_that_cannot_do_what_it_says_gets_a_warning() {
    for (own, foe, words) in [
        (format!("plan = [{REDUCE}]"), "", "there are no undead to reduce"),
        (
            format!("plan = [{REDUCE}, {{ effect = 'cure', level = 1 }}]"),
            UNDEAD,
            "line 2 of the plan, since an earlier line is open",
        ),
        ("plan = [{ when = 'wounds >= 4', effect = 'cure', level = 1 }]".into(), "", "its `when` cannot hold"),
        ("plan = [{ effect = 'bless', level = 0 }]".into(), "", "never comes to 1"),
        ("plan = [{ effect = 'bless', level = 5 }]".into(), "", "cast at 3 and not 5"),
        ("reserve = 3\nplan = [{ effect = 'bless', level = 2 }]".into(), "", "more MP or dice than the caster has"),
        ("plan = [{ effect = 'bless', level = 1, damage = 2 }]".into(), "", "`damage` has no bearing here"),
        (format!("fatigue = 3\nplan = [{REDUCE}]"), UNDEAD, "`fatigue` has no bearing here"),
        (String::new(), "", "has magic, but no plan"),
    ] {
        let said = Desk::with(with_cleric(&own, foe)).attempt("check s.toml").with_status(0).err;
        assert_has(&said, &[words]);
        assert_eq!(said.matches("warning:").count(), 1, "{said}");
    }
    let swept = with_cleric(&format!("plan = [{REDUCE}]\n[sweep]\n'foes.ghoul.count' = '0..2'"), UNDEAD);
    assert_eq!(Desk::with(swept).attempt("check s.toml").err, "");
    let stalemate = RACE.replace("hp = 1,", "hp = 1, armour = 1,");
    assert_has(
        &Desk::with(stalemate).attempt("check s.toml").err,
        &["still going when a scene reaches its limit of 100 rounds"],
    );
}

#[test]
fn what_makes_no_sense_or_is_too_large_is_refused() {
    let optimal = "plan = [{ effect = 'bless', level = 'optimal' }]";
    let no_pow = with_cleric(&format!("plan = [{REDUCE}]"), UNDEAD).replace("pow = 12\n", "");
    let smith = |line: &str| {
        RACE.replace("'Piers',", &format!("'Piers', magic = 'smith', sorcery = 50, mp = 9000, plan = [{{ {line} }}],"))
    };
    for (text, words) in [
        (with_cleric(optimal, ""), "only for a figure that chooses"),
        (with_cleric("", ", undead = true"), "`pow` is missing"),
        (no_pow, "must overcome the POW of `ghoul`"),
        (RACE.replace("'Piers',", "'Piers', plan = [{ level = 1 }],"), "`magic` is missing"),
        (smith("intensity = 1"), "does not say what its spell does"),
        (smith("intensity = 1, heal = 1, fells = true"), "only one of"),
        (smith("intensity = 'mp', fells = true"), "limit of 2,000 strengths"),
        (RACE.replace("hp = 1,", "hp = 1, count = 600,"), "1,200 figures pass the limit of 1,000"),
        (
            format!(
                "{}rules.rounds = 10000",
                RACE.replace("'ghoul',", "'ghoul', scene = 99,").replace("'Piers',", "'Piers', count = 20,")
            ),
            "past the limit of 10,000,000",
        ),
        ("system = 'encounter'".into(), "an encounter needs its `party`"),
        (format!("{RACE}rules.cost = 2"), "belongs under [rules.chant]"),
        (format!("{RACE}caster.mp = 2"), "`party.NAME.mp`"),
        (RACE.replace("encounter", "chant"), "belongs to the `encounter` system"),
    ] {
        assert_has(&Desk::with(text).refusal("check s.toml"), &[words]);
    }
}
