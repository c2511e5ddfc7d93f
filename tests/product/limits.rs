//! Input past a limit is refused by every command, under caps on memory and processor time.
#![cfg(unix)]

use crate::support::*;

/// The time is generous, since tests run a build with little optimisation. macOS has no cap on memory.
const CAPS: &str = "ulimit -t 15; ulimit -v 500000 2>/dev/null; export RAYON_NUM_THREADS=2 MALLOC_ARENA_MAX=1";
const CHANT: &str = "system = 'chant'\ncaster = { skill = 70, pow = 9, mp = 9, staff_pow = 9 }\nspell = { effect = 'reduce-undead', level = 1 }\n";
const PLAUSIBLE: &str = "system = 'plausible'\ncaster.pa = 8\n";

#[track_caller]
fn refused_by(commands: &[&str], scenario: &str, limit: &str) {
    let desk = Desk::with(scenario);
    for command in commands {
        assert_has(&desk.attempt_under(CAPS, command).with_status(2).err, &[limit]);
    }
}

#[track_caller]
fn refused(scenario: &str, limit: &str) {
    let solve = "solve s.toml --for caster.mp=1000000..1000000 --measure attempts --goal 1";
    refused_by(
        &["run s.toml", "check s.toml", "explain s.toml", "readings s.toml", "zine s.toml --out z.pdf", solve],
        scenario,
        limit,
    );
}

#[test]
fn each_limit() {
    let level = |formula: String| format!("{PLAUSIBLE}target.level = '{formula}'");
    refused(&format!("{PLAUSIBLE}#{}", "x".repeat(1_000_000)), "limit of 1,000,000 bytes");
    refused(&format!("{PLAUSIBLE}sweep.target.level = '0..100000'"), "limit of 100,000");
    refused(&format!("{PLAUSIBLE}sweep.target.level = '0..1e18'"), "limit of 100,000");
    refused(&format!("{PLAUSIBLE}trials = 1_000_000_000_001"), "limit of 1,000,000,000,000");
    refused(&format!("{PLAUSIBLE}spell.casts = 10001"), "limit of 10,000");
    refused("system = 'smith'\nspell.tries = 10001", "limit of 10,000");
    refused("system = 'smith'\nspell.contacts = 10001", "limit of 10,000");
    refused(&format!("{PLAUSIBLE}caster.max_mp = 1000001"), "limit of 1,000,000");
    refused("system = 'sorcery'\nspell.duration = 31", "limit of 30");
    refused(
        &format!(
            "{CHANT}target.undead = [{{ name = 'a', count = 600, pow = 1 }}, {{ name = 'b', count = 401, pow = 1 }}]"
        ),
        "limit of 1,000",
    );
    refused(&level("1001d6".into()), "limit of 1,000");
    refused(&level("d10001".into()), "limit of 10,000");
    refused(&level("1+".repeat(500) + "1"), "limit of 1,000 characters");
    refused(&level(format!("{}1{}", "(".repeat(33), ")".repeat(33))), "limit of 32");
    refused(&format!("{PLAUSIBLE}notes = {}", "[".repeat(100_000)), "cannot be read");
}

#[test]
fn products_of_limits() {
    refused_by(
        &["run s.toml --engine exact"],
        &format!("{PLAUSIBLE}caster.mp = 1000000\ntarget.level = 9\nspell = {{ dice = 'optimal', casts = 10000 }}"),
        "limit of 400,000,000 steps",
    );
    refused(&format!("{PLAUSIBLE}target.level = '1000d10000kh500'"), "limit of 1,000,000");
    refused(
        &format!("{PLAUSIBLE}sweep = {{ target.level = '1..1000', caster.max_mp = '1..1000' }}"),
        "limit of 100,000",
    );

    let whole = ["run s.toml", "check s.toml", "zine s.toml --out z.pdf"];
    let grid = "sweep = { spell.casts = '1..1000', caster.mp = '1..100' }\nspell.dice = 1\n";
    refused_by(
        &whole,
        &format!("{PLAUSIBLE}{grid}target.level = 9\nchart = [{{ kind = 'distribution' }}]"),
        "limit of 500",
    );
    refused_by(
        &whole,
        &format!("{PLAUSIBLE}{grid}target.level = '30d100kh15/(2*d6-7)'"),
        "limit of 20,000,000,000 steps",
    );
    let growing =
        "system = 'custom'\nspell.casts = 10000\nrules = { start.a = 1, outcome = [{ name = 'x', set.a = '2*a' }] }";
    refused_by(&["run s.toml", "explain s.toml"], growing, "limit of 1,000,000,000,000,000");
}

#[test]
fn commands_without_a_file() {
    refused_by(&["odds 1000d10000kh500", "odds 1000d10000", "odds 'd10000*d10000*d10000'"], "", "limit of");
    refused_by(
        &[
            "ask plausible pa=8 mp=1000000 level=9 casts=10000 dice=optimal --engine exact",
            "ask plausible pa=8 level=1..1e9",
        ],
        "",
        "limit of",
    );
    refused_by(&["crib --pa 1000", "crib --pa 1..1e9", "crib --pa 6 --mp 1..1e9"], "", "limit of");
}

#[test]
fn a_crib_is_refused_before_any_work_and_quotes_only_what_was_typed() {
    let desk = Desk::new();
    for (options, cause) in [
        ("--pa 1..50 --set die=20", "this sheet passes the limit of 30,000,000"),
        ("--pa 40..50 --set die=20 --set success_cost=1..3", "this sheet passes the limit of 30,000,000"),
        ("--pa 2 --set die=21", "limit of 20"),
        ("--pa 2 --set die=6..8", "one die"),
    ] {
        let said = desk.attempt_under(CAPS, &format!("crib {options}")).with_status(2).err;
        assert_has(&said, &[cause, options]);
        assert!(!said.contains("system ="), "{said}");
    }
}

#[test]
fn the_exact_engine_gives_up_in_little_memory() {
    let desk = Desk::with(format!("{CHANT}target.undead = [{{ name = 'a', count = 1000, pow = '3d6' }}]"));
    desk.attempt_under(CAPS, "run s.toml --trials 100 --format csv").with_status(0);
    assert_has(&desk.text("reports/s/results.csv"), &["simulated only"]);
}

#[test]
fn many_wide_measures_meet_their_limit_before_memory_runs_out() {
    let start: Vec<_> = (0..900).map(|index| format!("s{index}x = 'd10000*10+d10'")).collect();
    let desk = Desk::with(format!("system = 'custom'\nrules.start = {{ {} }}", start.join(", ")));
    let caps = "ulimit -v 1200000 2>/dev/null; export RAYON_NUM_THREADS=2 MALLOC_ARENA_MAX=1";
    let said = desk.attempt_under(caps, "run s.toml --engine simulate --format csv").with_status(2);
    assert_has(&said.err, &["limit of 30,000,000 distinct values"]);
}

fn article(desk: &Desk, body: &str, out: &str) -> Said {
    desk.write("a.md", format!("# T\n\n{body}"));
    desk.attempt_under(CAPS, &format!("zine a.md --engine exact --out {out}"))
}

#[test]
fn a_picture_is_held_once_however_often_it_is_named() {
    // The pixels take 3 MB, so 250 copies would pass the cap on memory. A tenth of them are noise, which does not pack.
    let desk = Desk::new();
    let noise = |x: u32, y: u32| (x * 7919 + y * 104_729).wrapping_pow(3).to_le_bytes();
    let pixel = |x, y| image::Rgb(if y < 150 { [1, 2, 3].map(|byte| noise(x, y)[byte]) } else { [0; 3] });
    image::RgbImage::from_fn(1000, 1000, pixel).save(desk.path("p.png")).unwrap();
    let mentions = "![](p.png)\n\n![](./p.png)\n\n".repeat(125);
    article(&desk, &mentions, "a.pdf").with_status(0);
    assert_eq!(String::from_utf8_lossy(&desk.bytes("a.pdf")).matches("/BitsPerComponent").count(), 1);
    assert_has(&article(&desk, &mentions, "a.html").with_status(2).err, &["limit of 100,000,000 bytes for a web page"]);
}

#[test]
fn sheets_are_limited_together() {
    let desk = Desk::new();
    let refusal = |names: Vec<String>| {
        desk.write("s.toml", format!("system = 'plausible'\ntarget.level = 4\ncaster = {names:?}"));
        desk.attempt_under(CAPS, "check s.toml").with_status(2).err
    };
    let rows: String = (0..60_000).map(|row| format!("m{row},2\n")).collect();
    desk.write("m.csv", format!("name,pa\n{rows}"));
    desk.write("n.csv", format!("name,pa\n{}", rows.replace('m', "n")));
    assert_has(&refusal(vec!["m.csv".into(); 20]), &["m.csv is listed twice"]);
    assert_has(&refusal(vec!["m.csv".into(), "n.csv".into()]), &["limit of 100,000"]);
    let names = Vec::from_iter((0..5).map(|index| format!("{index}.csv")));
    for name in &names {
        desk.write(name, format!("name,pa,#\n{name},2,{}", "x".repeat(900_000)));
    }
    assert_has(&refusal(names), &["limit of 4,000,000 bytes in all"]);
}

#[test]
fn what_an_article_holds_is_limited() {
    let table = "table = [{ measures = 'success', rows = 'level', columns = 'mp' }]";
    let grid = "sweep = { target.level = '1..40', caster.mp = '1..25' }";
    let desk = Desk::with(format!("{PLAUSIBLE}spell.dice = 1\n{table}\n{grid}"));
    let long = "spell.casts = 2000\nrules.start.a = 0\nrules.outcome = [{ name = 'x', set.a = '3d6' }]";
    desk.write("long.toml", format!("system = 'custom'\n{long}"));
    for (line, times, limit) in [
        ("![](s.toml#rulings)\n\n", 2001, "limit of 2,000 figures"),
        ("![](s.toml#table)\n\n", 1100, "limit of 1,000,000 entries"),
        ("![](long.toml#example)\n\n", 2000, "limit of 1,000,000 bytes of examples"),
        ("a\n\n", 70_000, "limit of 2,000 pages"),
    ] {
        let said = article(&desk, &line.repeat(times), "a.pdf").with_status(2).err;
        assert_eq!(said.matches(limit).count(), 1, "{said}");
    }
    let said = article(&desk, &"{{s.toml: luck}}\n\n".repeat(10_000), "a.pdf").with_status(2).err;
    assert_eq!(said.matches("error:").count(), 50);
    assert_has(&said, &["there may be more"]);
}

#[test]
fn an_article_may_be_all_citations_and_one_of_them_long() {
    // One die reaches 4 half of the time.
    let desk = Desk::with(format!("{PLAUSIBLE}spell.dice = 1\ntarget.level = 4"));
    let long = format!("{{{{s.toml:{}success}}}}", " ".repeat(70_000));
    article(&desk, &("{{s.toml: success}}\n\n".repeat(15_000) + &long), "a.html").with_status(0);
    assert_eq!(desk.text("a.html").matches("<p>50.0%</p>").count(), 15_001);
}

#[test]
fn a_long_story_is_cut_short_and_its_ending_is_still_that_of_the_whole_trial() {
    let rule = "rules.start.a = 0\nrules.outcome = [{ name = 'x', set.a = 'a + count(1000d6 >= 1)' }]";
    let desk = Desk::with(format!("system = 'custom'\nspell.casts = 10000\n{rule}"));
    let said = desk.attempt_under(CAPS, "explain s.toml").with_status(0);
    assert!(said.out.len() < 10_001_000);
    assert_has(&said.out[said.out.len() - 1000..], &["too long to tell", "= 10000000"]);
    assert_has(&said.err, &["limit of 10,000,000 bytes"]);
}
