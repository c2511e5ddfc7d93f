//! A scenario's own report.

use serde_json::json;

use crate::analysis::Engine;
use crate::app::run::{self, Finished};
use crate::page::asking::Asking;
use crate::page::parts::Part;
use crate::problem::Result;
use crate::report::export::{self, Destination, Format};
use crate::report::figure::{self, Report};

const WHOLE: &str = "Whole report (zip)";

/// The zip is what `spellodds run` writes, so it has the simulated figures beside the exact ones.
fn play(asking: &mut Asking) -> Result<(Report, String)> {
    asking.show_controls();
    let job = asking.heed(run::prepare(asking.files, asking.path(), &[]))?;
    let engine = if asking.wants(WHOLE) { Engine::Both } else { Engine::ExactFirst };
    let finished = asking.heed(job.play(engine, asking.progress))?;
    asking.announce(WHOLE);
    if asking.wants(WHOLE) {
        let (Finished { report, results, .. }, source) = (&finished, asking.request.file.as_str());
        asking.deliver(&Format::ALL, |options, written| {
            let warnings = export::write_report(report, results, options, false, written)?;
            let (mut record, mut files) = (export::record(results), written.paths());
            files.push("run.json".into());
            files.sort();
            (record["source"], record["files"]) = (json!(source), json!(files));
            written.put("run.json", format!("{record:#}\n").as_bytes())?;
            Ok(warnings)
        })?;
    }
    // A few trials would call goals missed, or too close, that the whole run does not.
    let verdict = if asking.progress.is_early() { String::new() } else { asking.heed(finished.judge()).text() };
    Ok((finished.report, verdict))
}

fn comparisons(report: &Report) -> Vec<Part> {
    let mut parts = Vec::new();
    for summary in &report.comparisons {
        parts.extend([Part::Heading(summary.heading.clone()), Part::List(summary.findings.clone())]);
    }
    parts
}

/// The first table and chart come first, so that the answer is in view on a small screen.
fn add_figures(asking: &mut Asking, report: Report, verdict: String, after_first: Vec<Part>) {
    let mut tables = report.tables.into_iter().chain(report.answers).map(Part::Table);
    let mut charts = report.charts.into_iter().map(Part::chart);
    asking.parts.extend(tables.next());
    asking.parts.extend(Some(verdict).filter(|text| !text.is_empty()).map(Part::Paragraph));
    asking.parts.extend(charts.next().into_iter().chain(after_first).chain(tables).chain(charts));
    asking.parts.push(Part::SmallPrint(figure::credits(&report.systems).join(" ")));
}

pub fn odds(asking: &mut Asking) -> Result<()> {
    let (mut report, verdict) = play(asking)?;
    let notes = Part::Notes(std::mem::take(&mut report.notes));
    let words = [notes].into_iter().chain(comparisons(&report)).collect();
    add_figures(asking, report, verdict, words);
    Ok(())
}

pub fn variants(asking: &mut Asking) -> Result<()> {
    let (report, verdict) = play(asking)?;
    asking.parts = comparisons(&report);
    if asking.parts.is_empty() {
        let hint = "There is no variant yet. Press “Add a variant” in the form, and choose what it changes.";
        asking.parts.push(Part::Paragraph(hint.into()));
    }
    add_figures(asking, report, verdict, Vec::new());
    Ok(())
}
