//! Every command and flag of the release, with the files that it wrote and its exit status.

use crate::support::*;

const RUNNING: &str = "--set mp=20 --trials 100 --precision 50% --seed 2 --threads 1 --engine both --quiet";
const FORMATS: [&str; 9] = ["csv", "png", "html", "svg", "pdf", "md", "tex", "typ", "xlsx"];

fn desk() -> Desk {
    let names = "caster.name = 'Ann'\ntarget = { name = 'Door', level = 12 }";
    let variant = "variant = [{ name = 'v', rules.die = 8 }]";
    Desk::with(format!("system = 'plausible'\ncaster.pa = 4\n{names}\n{variant}\n"))
}

#[track_caller]
fn writes(arguments: &str, files: &[&str]) {
    let desk = desk();
    desk.run(arguments);
    for file in files {
        assert!(desk.path(file).is_file(), "no {file} from `{arguments}`");
    }
}

#[test]
fn run() {
    let table = "o/s/tables/success-collapse-and-mp-left-by-variant";
    let tables = FORMATS.map(|format| format!("{table}.{format}"));
    let all = format!("run s.toml --out o --format {} --mono {RUNNING}", FORMATS.join(","));
    writes(&all, &tables.each_ref().map(String::as_str));
    writes("run s.toml -o o -q --engine exact --format markdown,latex,typst", &[&tables[5], &tables[6], &tables[7]]);
    let usual = ["reports/index.html", "reports/s/index.html", "reports/s/charts/success-and-collapse-by-variant.png"];
    writes("run . --engine simulate --trials 10", &usual);
    assert_has(&desk().run("run --help"), &["--watch"]);
}

#[test]
fn commands_that_write_files() {
    writes("new chant", &["chant.toml"]);
    writes("new custom mine", &["mine.toml"]);
    writes("odds 3d6 --chart d.png --mono", &["d.png"]);
    writes("readings s.toml --format csv", &["reports/s-readings/tables/readings.csv", "reports/s-readings/run.json"]);
    writes(
        &format!("readings s.toml --measure collapse --out o --format svg --mono {RUNNING}"),
        &["o/s-readings/charts/readings.svg"],
    );
    writes("crib --pa 2 --mp 1..4 --decimals 1 --set die=4 --format csv", &["reports/crib/tables/pa-2.csv"]);
    writes("crib --pa 1 -o o --format md", &["o/crib/tables/levels.md"]);
    writes("crib --pa 1 --out c.pdf --paper us-letter --mono", &["c.pdf"]);
    writes(&format!("zine s.toml --out z.pdf --title T --paper a5 --booklet --mono {RUNNING}"), &["z.pdf"]);
    for paper in ["a4", "letter", "half-letter"] {
        writes(&format!("zine s.toml -o z.pdf --paper {paper}"), &["z.pdf"]);
    }
}

#[test]
fn commands_that_print() {
    let ask = format!("ask plausible pa=4 level=12 --measure success,collapse {RUNNING}");
    let solve = format!("solve s.toml --for level=1..9 --measure success --goal 50% --goals 75% --csv {RUNNING}");
    let printed = [
        ("--version", "spellodds"),
        ("check s.toml --set mp=3", "s.toml: ok"),
        ("rules", "sorcery"),
        ("rules hott", "rules.needs"),
        ("explain s.toml --rolls 13 --caster Ann --target Door --variant v --set dice=2 --seed 3", "success = yes"),
        (&ask, "Collapse"),
        (&solve, "variant,caster,target,goal,value,achieved,method\n"),
        ("odds d2 --csv", "formula,value,exactly,at_least,at_most\nd2,1,0.5,1,0.5\n"),
        ("crib --pa 1", "PA 1"),
        ("schema", "\"$schema\""),
        ("completions bash", "spellodds"),
    ];
    for (arguments, part) in printed {
        assert!(desk().run(arguments).contains(part), "no `{part}` from `{arguments}`");
    }
}

#[test]
fn exit_statuses() {
    let desk = desk();
    desk.write("missed.toml", desk.text("s.toml") + "expect = [{ measure = 'success', max = '1%' }]");
    desk.write("bad.toml", "system = 'none'");
    let statuses = [
        ("run s.toml", 0),
        ("run s.toml --out s.toml/under", 1),
        ("run bad.toml", 2),
        ("run s.toml --no-such-flag", 2),
        ("run missed.toml", 3),
        ("run missed.toml bad.toml", 2),
    ];
    for (arguments, status) in statuses {
        desk.attempt(&format!("{arguments} --engine exact --format csv")).with_status(status);
    }
    desk.attempt("zine missed.toml --out z.pdf").with_status(3);
}
