//! What is asked when balancing a rule.

use std::path::Path;

use super::{measures, one_cell};
use crate::analysis::Survey;
use crate::app::readings::{self, ReadingsRequest};
use crate::app::worth::{self, WorthRequest};
use crate::app::{run, tune};
use crate::page::asking::{Asking, Response};
use crate::page::controls::Choice;
use crate::page::files::summary_of;
use crate::page::headline;
use crate::page::notice::in_words;
use crate::page::protocol::View;
use crate::problem::{Hint, Problem, Result};
use crate::report::figure::readings::Naming;
use crate::scenario::{Assignment, Word};
use crate::words::{capitalised, comma_separated};

pub async fn readings(asking: &mut Asking<'_>) -> Result<Response> {
    let scenario = asking.scenario()?.sweeping_unset_solves()?;
    let measure = asking.menu("measure", "Judge by", measures(&Survey::of(scenario.without_variants())?));
    asking.show_controls();
    let request =
        ReadingsRequest { scenario, measure: Some(Word::argument("Judge by", &measure)), naming: Naming::ByLabel };
    Ok(readings::answer(request, asking.session).await?.into())
}

pub async fn worth(asking: &mut Asking<'_>) -> Result<Response> {
    let whole = asking.scenario()?.sweeping_unset_solves()?;
    let measure = asking.menu("measure", "Judge by", measures(&Survey::of(whole.clone())?));
    let scenario = one_cell(asking, whole);
    let steps = asking.text(
        "steps",
        "Other steps",
        "Such as skill=10, mp=-1. The usual are 5 for a percentage and 1 for the rest.",
        "",
    );
    asking.show_controls();
    let steps = comma_separated(&steps).map(|step| Assignment::read("Other steps", step)).collect::<Result<_>>()?;
    let request = WorthRequest { scenario, measure: Some(Word::argument("Judge by", &measure)), steps };
    Ok(Response::headed(worth::answer(request, asking.session).await?, headline::of_worths))
}

pub async fn against(asking: &mut Asking<'_>) -> Result<Response> {
    let files = &asking.session.supplies.files;
    let system_of = |name: &str| summary_of(&files.text(name)).system;
    let own = &asking.session.request.file;
    let others = files.scenarios().filter(|name| name != own && system_of(name) == system_of(own));
    let old = asking.menu("old", "Older file", others.map(|name| Choice::new(name, name)).collect());
    asking.show_controls();
    if old.is_empty() {
        return Err(Problem::new(
            "this work has no other scenario of the same system",
            "under Files, copy this one before you change it, or add the older file",
        ));
    }
    Ok(Response::headed(
        run::against(asking.path(), Path::new(&old), &[], asking.session).await?,
        headline::of_variants,
    ))
}

pub async fn tune(asking: &mut Asking<'_>) -> Result<Response> {
    asking.show_controls();
    let scenario = asking.scenario()?;
    let mut lacks = Vec::new();
    lacks.extend(scenario.expects.is_empty().then_some(Hint::AddGoal));
    lacks.extend((scenario.tuned_keys() == 0).then_some(Hint::AddKeyToTune));
    if lacks.is_empty() {
        return Ok(Response::headed(tune::answer(scenario, asking.session).await?, headline::of_tuning));
    }
    let items = lacks.iter().map(|hint| capitalised(&in_words(hint)) + ".").collect();
    Ok(Response::of_views(vec![View::Heading { text: "First, in the form".into() }, View::Steps { items }]))
}
