//! Bad input gets exit status 2, and a message with the place, the cause and the remedy.

use crate::support::*;

const CURE: &str = r#"system = "chant"
[caster]
skill = 65
mp = 12
staff_pow = 12
[target]
con = 12
[spell]
effect = "cure"
level = 2
"#;

#[track_caller]
fn refused(file: impl AsRef<[u8]>, parts: &[&str]) {
    let desk = Desk::with(file);
    let message = desk.refusal("run s.toml");
    assert_has(&message, &[&["s.toml"], parts].concat());
    assert!(!desk.path("reports").exists());
}

#[test]
fn a_misspelt_key_is_underlined_with_a_suggestion() {
    refused(
        CURE.replace("staff_pow", "staf_pow"),
        &["s.toml:5:1", "5 | staf_pow = 12 | ^^^^^^^^ |", "did you mean `staff_pow`?"],
    );
}

#[test]
fn mistakes_in_a_line() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("\"cure\"", "“cure”", &[":9:10", "curly quotes", "straight quotes"]),
        ("\"cure\"", "\"cure", &[":9:", "not closed"]),
        ("\"cure\"", "\"cuer\"", &[":9:10", "did you mean `cure`?"]),
        ("65", "65%", &[":3:", "write \"65%\""]),
        ("65", "0.65", &[":3:9", "write 65"]),
        ("65", "", &[":3:", "no value"]),
        ("65", "65 // percent", &[":3:", "comment with `#`"]),
        ("65", "[60, 65]", &[":3:9", "[sweep]"]),
        ("mp = 12", "mp = 12.5", &[":4:6", "write 12 or 13"]),
        ("mp = 12", "mp = '1,5'", &[":4:6", "not clearly a number"]),
        ("mp = 12", "mp = 12.000", &[":4:6", "write 12 or 12000"]),
        ("mp = 12", "mp = -1", &[":4:6", "use 0 or more"]),
        ("mp = 12", "mp = 12\nMP = 9", &[":5:1", "is given twice"]),
        ("mp = 12", "", &[":2:1", "`caster.mp` is missing"]),
        ("con = 12", "con = 12\nreserve = 1", &[":8:1", "belongs under [caster]"]),
        ("con = 12", "con = 12\nseed = 1", &[":8:1", "top of the file"]),
        ("mp = 12", "pa = 4", &[":4:1", "belongs to the `plausible` system"]),
        ("[spell]", "[spells]", &[":8:2", "did you mean `spell`?"]),
        ("\"chant\"", "\"chnat\"", &[":1:10", "did you mean `chant`?"]),
        ("level = 2", "level = 6", &["level 6 needs 36 POW in the staff; this one has 12"]),
    ];
    for (usual, mistaken, parts) in cases {
        refused(CURE.replace(usual, mistaken), parts);
    }
}

#[test]
fn mistakes_in_an_added_block() {
    let cases: &[(&str, &[&str])] = &[
        ("[rules]\ncure = 2d6+1", &[":12:", "write \"2d6+1\""]),
        ("[rules]\ncure = '2d6+Z'", &[":12:13", "unknown name `Z`", "`X`"]),
        ("[rules]\ncure = '6/(d6-1)'", &[":12:", "`rules.cure`", "divide by zero"]),
        ("[rules]\ncost = 'd6'", &[":12:", "may not roll dice"]),
        ("[sweep]\nspell.level = '6..1'", &[":12:15", "backward", "\"1..6\""]),
        ("[sweep]\nspell.level = '1..6 by 0'", &[":12:15", "steps of 0"]),
        ("[sweep]\nspell.level = []", &[":12:15", "empty"]),
        ("[sweep]\nspell.level = '1..'", &[":12:15", "\"1..6\""]),
        ("[sweep]\nspell.level = [1 2 3]", &[":12:", "[1, 2, 3]"]),
        ("[sweep]\nspell.level = [1, 2, '2']", &[":12:22", "twice"]),
        ("[sweep]\nspell.level = [1, 0]", &[":12:19", "too low"]),
        ("[sweep]\nspell.level = [4, 5]", &["every cast is forbidden"]),
        ("[sweep]\nspell.level = [1]\n[[variant]]\nname = 'v'\nspell.level = 2", &[":15:", "either sweep"]),
        ("[[variant]]\nname = 'Base'", &[":11:", "`base` is the name of the unchanged file"]),
        ("[[variant]]\nname = 'v'\ncaster.skil = 2", &[":13:8", "did you mean `skill`?"]),
        ("[[variant]]\nname = 'v'\ntarget.undead.ghoul.count = 2", &[":13:", "no entry named `ghoul`"]),
        ("[[table]]\nmeasures = 'heald'", &[":12:13", "did you mean `healed`?"]),
        ("[[table]]\nrows = 'castor'", &[":12:8", "did you mean `caster`?"]),
        ("[[table]]\nname = 'A b'\n[[table]]\nname = 'a-B'", &[":14:8", "same file name"]),
        ("[[chart]]\nkind = 'pie'", &[":12:8", "`heatmap`"]),
        ("[[chart]]\nkind = 'heatmap'", &[":11:", "two axes"]),
        ("[[expect]]\nmeasure = 'success'\nmin = 60", &[":13:7", "write \"60%\""]),
        ("[[expect]]\nmeasure = 'success'\nmin = '5%'\nwhere.caster = 'Bo'", &[":14:16", "no cell has `Bo`"]),
    ];
    for (block, parts) in cases {
        refused(format!("{CURE}{block}"), parts);
    }
}

#[test]
fn files_that_are_not_scenarios() {
    refused(format!("```toml\n{CURE}```"), &[":1:", "backticks"]);
    refused(CURE.replace('\n', "\r"), &["carriage returns", "line ends"]);
    refused("", &["empty", "spellodds new"]);
    refused("# only a comment\n", &["empty"]);
    refused(r"{\rtf1\ansi system = chant}", &["RTF", "plain text"]);
    refused(b"PK\x03\x04\x14\0", &["Word", "plain text"]);
    refused(b"system = 'chant'\ntitle = '\xc9owyn'", &[":2:10", "UTF-8"]);
    refused(CURE.replace("system = \"chant\"", ""), &["`system` is missing"]);
}

#[test]
fn paths_that_hold_no_scenario() {
    let desk = Desk::with(CURE);
    desk.write("notes/cure.toml.txt", CURE);
    assert_has(&desk.refusal("run notes"), &["notes has no scenarios", ".toml.txt"]);
    assert_has(&desk.refusal("run ss.toml"), &["cannot read ss.toml", "did you mean `s.toml`?"]);
}

#[test]
fn mistakes_on_the_command_line() {
    let desk = Desk::with(CURE);
    assert_has(&desk.refusal("run s.toml --set skil=3"), &["--set", "did you mean `caster.skill`?"]);
    assert_has(&desk.refusal("run s.toml --trials 0"), &["--trials", "use 1 or more"]);
    assert_has(&desk.refusal("run s.toml --precision 0.1"), &["\"0.1%\""]);
    assert_has(&desk.refusal("ask sorcery pow=3"), &["`caster.pow` or `target.pow`"]);
    assert_has(&desk.refusal("explain s.toml --rolls 101"), &["roll 1 (Chant skill) is 101", "from 1 to 100"]);
    assert_has(&desk.attempt("explain s.toml --rolls 99,3").with_status(0).err, &["warning", "1 roll to spare"]);
}

#[test]
fn one_bad_file_does_not_stop_a_folder() {
    let desk = Desk::new();
    desk.write("all/a.toml", "system = 'nope'");
    desk.write("all/b.toml", CURE);
    assert_has(&desk.refusal("run all --trials 100 --format csv"), &["a.toml:1:10"]);
    assert_has(&desk.text("reports/b/results.csv"), &["success"]);
}

#[test]
fn no_color_is_honoured() {
    let desk = Desk::with("system = 'nope'");
    let is_coloured = |no_color| {
        let output = desk.command("check s.toml").env("CLICOLOR_FORCE", "1").env("NO_COLOR", no_color).output();
        output.unwrap().stderr.contains(&0x1b)
    };
    assert_eq!([is_coloured(""), is_coloured("1")], [true, false]);
}
