//! Nothing is lost: not the last report, and not files that the product did not write.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::time::Duration;

use crate::support::*;

const ENDLESS: &str = "run s.toml --trials 1e12 --threads 1";

fn desk_with_a_report() -> Desk {
    let desk = Desk::with(format!("{MAGE}target.level = 16\ntrials = 100"));
    desk.run("run s.toml --format csv,html");
    desk
}

/// A run that has opened its folder, and will not end by itself.
fn under_way(desk: &Desk) -> Child {
    let mut child = desk.command(ENDLESS).stderr(Stdio::null()).spawn().unwrap();
    while !desk.path("reports/s/.spellodds-unfinished/lock").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(10));
    }
    child
}

#[test]
fn a_new_run_replaces_its_own_files_and_no_others() {
    let desk = desk_with_a_report();
    for file in ["reports/s/mine.txt", "reports/s/tables/mine.csv", "reports/index.html"] {
        desk.write(file, "mine");
    }
    assert_has(&desk.attempt("run . --format html").with_status(0).err, &["index.html was left alone"]);
    desk.run("run s.toml --format md");
    let names: Vec<_> =
        desk.contents("reports/s").iter().map(|(path, _)| path.file_name().unwrap().to_owned()).collect();
    assert_eq!(names, ["distributions.csv", "mine.txt", "results.csv", "run.json", "mine.csv", "outcomes.md"]);
    assert_eq!(desk.text("reports/index.html"), "mine");
}

#[test]
fn a_foreign_file_in_the_way_stops_the_run_and_stays() {
    let desk = desk_with_a_report();
    desk.write("reports/s/tables/outcomes.md", "mine");
    let before = desk.contents("reports");
    assert_has(&desk.attempt("run s.toml --format md --seed 2").with_status(1).err, &["outcomes.md is in the way"]);
    assert!(desk.contents("reports") == before);
}

#[test]
fn a_tampered_record_cannot_delete_files_elsewhere() {
    let desk = desk_with_a_report();
    desk.write("reports/s/run.json", desk.text("reports/s/run.json").replace("index.html", "../../s.toml"));
    desk.run("run s.toml --format csv");
    assert!(desk.path("s.toml").exists());
}

#[test]
fn an_unwritable_folder_is_found_before_the_simulation() {
    let desk = desk_with_a_report();
    assert_has(&desk.attempt(&format!("{ENDLESS} --out s.toml/under")).with_status(1).err, &["cannot write"]);
    desk.attempt("zine s.toml --engine simulate --trials 1e12 --out s.toml/z.pdf").with_status(1);
}

#[test]
fn a_kill_leaves_the_last_report_whole_and_the_next_run_clears_up() {
    let desk = desk_with_a_report();
    let (before, mut child) = (desk.contents("reports"), under_way(&desk));
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(before.iter().all(|file| desk.contents("reports").contains(file)));
    desk.run("run s.toml --format csv,html");
    assert!(desk.contents("reports") == before);
}

#[cfg(unix)]
#[test]
fn ctrl_c_stops_cleanly_and_a_second_run_cannot_barge_in() {
    let desk = desk_with_a_report();
    let (before, mut child) = (desk.contents("reports"), under_way(&desk));
    std::thread::sleep(Duration::from_millis(300));
    let second = desk.attempt("run s.toml");
    std::process::Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_has(&second.with_status(1).err, &["another run is writing"]);
    assert!(desk.contents("reports") == before);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_the_last_report_whole() {
    let desk = desk_with_a_report();
    let before = desk.contents("reports");
    // A cap on the size of files makes writes fail part of the way through, as a full disk does.
    let said = desk.attempt_under("trap '' XFSZ; ulimit -f 8", "run s.toml --seed 2");
    assert_has(&said.with_status(1).err, &["cannot write"]);
    assert!(desk.contents("reports") == before);
}

#[test]
fn a_closed_pipe_is_no_error() {
    let desk = Desk::new();
    let mut child = desk.command("odds 100d100 --csv").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(Said::from(child.wait_with_output().unwrap()).with_status(0).err, "");
}

#[test]
fn watch_runs_on_each_save_and_survives_a_half_typed_file() {
    let desk = Desk::with(format!("{MAGE}target.level = 4"));
    let mut child =
        desk.command("run s.toml --watch --engine exact --format csv --quiet").stderr(Stdio::piped()).spawn().unwrap();
    let (sender, lines) = std::sync::mpsc::channel();
    let stderr = BufReader::new(child.stderr.take().unwrap());
    std::thread::spawn(move || stderr.lines().try_for_each(|line| sender.send(line.unwrap())));
    let next_run = || {
        let lines = std::iter::from_fn(|| lines.recv_timeout(Duration::from_secs(60)).ok());
        let said: String = lines.take_while(|line| !line.starts_with("Watching")).collect();
        (said.contains("error"), number(row_with(&desk.rows("results.csv"), &[("measure", "success")]), "exact") > 0.0)
    };
    let save = |level: &str| {
        desk.write("draft", format!("{MAGE}target.level = {level}"));
        fs::rename(desk.path("draft"), desk.path("s.toml")).unwrap();
    };
    let seen = [
        next_run(),
        {
            save("'2d");
            next_run()
        },
        {
            save("25");
            next_run()
        },
    ];
    child.kill().and_then(|()| child.wait()).unwrap();
    assert_eq!(seen, [(false, true), (true, true), (false, false)]);
}
