//! What is asked on the way to print.

use std::path::PathBuf;

use super::{measures, paper, pick_along};
use crate::app::run::{self, Finished};
use crate::app::zine::{self, ZineRequest};
use crate::page::asking::{Asking, Response};
use crate::page::files::summary_of;
use crate::page::protocol::View;
use crate::problem::{Problem, Result};
use crate::report::draw::{Paper, Printing};
use crate::report::figure::Table;

fn plain_request(asking: &mut Asking) -> Result<ZineRequest> {
    let paper = paper(asking, Paper::A5);
    let columns = if paper.has_room_for_columns() && asking.switch("columns", "Two columns", false) { 2 } else { 1 };
    let pages = asking.text("pages", "Fit to pages", "Leave it empty for as many as it takes.", "");
    let is_imposed = asking.switch("fold", "Two pages to a side, for folding", false);
    let printing = Printing { is_imposed, ..Printing::plain(paper, asking.session.request.ink).in_columns(columns)? };
    let pages = match pages.parse::<usize>() {
        Ok(pages @ 1..) => Some(pages),
        _ if pages.is_empty() => None,
        _ => return Err(Problem::new(format!("`{pages}` is not a number of pages"), "type such as `4`, or nothing")),
    };
    Ok(ZineRequest { title: None, printing, pages, has_summaries: true, has_rulings: true, overrides: Vec::new() })
}

pub async fn article(asking: &mut Asking<'_>) -> Result<Response> {
    let mut request = plain_request(asking)?;
    request.printing.has_cover = asking.switch("cover", "Cover", false);
    request.printing.has_contents = asking.switch("contents", "Contents", false);
    asking.show_controls();
    Ok(zine::article(asking.path(), &request, asking.session).await?.into())
}

pub async fn booklet(asking: &mut Asking<'_>) -> Result<Response> {
    let title = asking.text("title", "Title", "", "Spell odds");
    let mut request = plain_request(asking)?;
    request.has_summaries = asking.switch("summaries", "What variants change", true);
    request.has_rulings = asking.switch("rulings", "Rulings", true);
    asking.heading("chapters", "Chapters, in the order that they have under Files");
    let files = &asking.session.supplies.files;
    let mut chapters = Vec::new();
    for name in files.scenarios() {
        let label = format!("{} ({name})", summary_of(&files.text(name)).title);
        if asking.switch(&format!("chapter:{name}"), &label, true) {
            chapters.push(PathBuf::from(name));
        }
    }
    asking.show_controls();
    if chapters.is_empty() {
        return Err(Problem::new("the booklet has no chapter", "tick a scenario, or add one under Files"));
    }
    if !title.is_empty() {
        request.title = Some(zine::read_title(&title)?);
    }
    Ok(zine::booklet(&chapters, &request, asking.session).await?.into())
}

/// The Markdown for each figure of a scenario, and for one number of the user's choice.
pub async fn insertions(asking: &mut Asking<'_>) -> Result<Response> {
    let file = &asking.session.request.file;
    let Finished { report, results, .. } = run::answer(asking.path(), &[], asking.session).await?;
    let grid = &results.survey.grid;
    let mut number = asking.menu("measure", "Number", measures(&results.survey));
    for axis in grid.varying() {
        let value = &grid.axes[axis].values[pick_along(asking, grid, axis)].typed;
        let quote = if value.contains(',') { "\"" } else { "" };
        number += &format!(", {}={quote}{value}{quote}", grid.axes[axis].name);
    }
    let escape = |own: char| if " ()<>#%".contains(own) { format!("%{:02X}", own as u8) } else { own.into() };
    let destination = String::from_iter(file.chars().map(escape));
    let figure = |label: String, fragment: String| View::Insertion {
        label,
        text: format!("\n\n![]({destination}#{fragment})\n\n"),
    };
    let named =
        |kind: &str, table: &Table| figure(format!("The {kind} “{}”", table.title), format!("{kind}:{}", table.name));
    let mut views = vec![View::Insertion { label: "This number".into(), text: format!("{{{{{file}: {number}}}}}") }];
    views.extend(report.all_tables().map(|table| named("table", table)));
    views.extend(report.charts.iter().map(|chart| named("chart", &chart.table)));
    views.extend((!report.plans.is_empty()).then(|| figure("The plan".into(), "plan".into())));
    views.push(figure("A worked example".into(), "example".into()));
    views.extend((!report.rulings.is_empty()).then(|| figure("The rulings".into(), "rulings".into())));
    Ok(Response::of_views(views))
}
