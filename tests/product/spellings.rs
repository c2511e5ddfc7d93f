//! A file as people really type it gives the same numbers as a clean one.

use crate::support::*;

const CLEAN: &str = r#"system = "chant"
trials = 1000

[caster]
name = "Éowyn"
skill = 65
pow = 14
mp = 12
staff_pow = 9
attuned = true

[target]
undead = [{ name = "ghoul", pow = "2d6" }]

[spell]
effect = "reduce-undead"

[rules]
reduction = "2*X-1"

[sweep]
"spell.level" = "1..3"
"#;

fn results(file: impl AsRef<[u8]>) -> Vec<Row> {
    Desk::with(file).results("")
}

#[test]
fn encodings_and_line_ends() {
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{CLEAN}").encode_utf16().flat_map(bytes).collect::<Vec<_>>();
    let clean = results(CLEAN);
    for file in [
        format!("\u{feff}{CLEAN}").into(),
        CLEAN.replace('\n', "\r\n").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ] {
        assert_eq!(results(file), clean);
    }
}

#[test]
fn keys_choices_and_numbers() {
    let clean = results(CLEAN);
    let respellings: [(&str, &[&str]); 12] = [
        ("system = \"chant\"", &["SYSTEM = 'Chant'", "system = 'Clerical Chant'"]),
        ("trials = 1000", &["trials = 1e3", "trials = \"1,000\"", "Trials = 1_000"]),
        ("[caster]", &["[Caster]", "[[caster]]", "[ CASTER ]"]),
        ("skill = 65", &["skill = \"65%\"", "skill = ' 65 % '", "skill = '65'", "skill\u{a0}=\u{a0}65"]),
        ("mp = 12", &["MP = 12", "mp = 12.0", "mp = \"12\"", "mp = +12"]),
        ("staff_pow", &["staff-pow", "Staff POW", "\"Staff Pow\""]),
        ("true", &["True", "\"yes\""]),
        ("\"2d6\"", &["\" 2D6 \""]),
        ("reduce-undead", &["Reduce Undead", "REDUCE_UNDEAD"]),
        ("2*X-1", &["2 × x − 1", "2*X–1"]),
        ("\"1..3\"", &["\"1-3\"", "\"1 to 3\"", "\"1–3\"", "[1, 2, 3]", "\"1 .. 3 by 1\""]),
        ("\"spell.level\"", &["spell.level", "\"Spell.Level\""]),
    ];
    for (usual, others) in respellings {
        assert!(CLEAN.contains(usual));
        for other in others {
            assert_eq!(results(CLEAN.replace(usual, other)), clean, "{other}");
        }
    }
}

#[test]
fn classes_of_sorcerer() {
    let success = |class| Desk::new().run(&format!("ask hott 'class={class}' cleric_near=true --measure success"));
    assert_has(&success("magi"), &["50.0%"]);
    assert_has(&success("Hedge Wizard"), &["16.7%"]);
}

#[test]
fn ranges_and_lists_mean_the_same_in_a_key_that_takes_a_formula() {
    let desk = Desk::new();
    for dice in ["2..4", "2-4", "2,3,4", "'2, 3-4'", "'[\"2-3\", 4]'"] {
        // Two, three and four dice reach 12 in 1 of 36, 81 of 216 and 986 of 1,296 rolls.
        assert_has(
            &desk.run(&format!("ask plausible pa=4 level=12 dice={dice} --measure success")),
            &["2 2.8% 3 37.5% 4 76.1%"],
        );
    }
    assert_has(
        &desk.run("ask plausible pa=4 level=12 'dice=min(3,pa)' mp=1,000 --measure success"),
        &["Success 37.5%"],
    );
    assert_has(&desk.refusal("ask dance skill=30,100"), &["one number or several", "[30, 100]"]);
}

#[test]
fn a_range_that_can_only_be_read_as_a_subtraction_gets_a_warning() {
    let said = Desk::with(CLEAN.replace("2d6", "3-18")).attempt("check s.toml");
    assert_has(&said.err, &["warning: `3-18` is read as a subtraction, which makes -15", "s.toml:13:"]);
}

#[test]
fn a_list_or_a_point_may_go_without_its_brackets() {
    let desk = Desk::new();
    // Three tasks that one die reaches 5, 4 and 3 times in 6.
    for levels in ["2,3,4", "'2, 3, 4'", "'[2,3,4]'"] {
        assert_has(&desk.run(&format!("ask plausible pa=1 mp=99 levels={levels} --measure successes")), &["2.00"]);
    }
    assert_has(&desk.refusal("ask plausible pa=1 levels=8,100"), &["one number or several", "[8, 100]"]);
    assert_has(&desk.refusal("ask hott class=magus caster.at=0,0 target.at=600,800"), &["1000 paces away"]);
}
