//! What is asked when balancing a rule.

use super::{measures, scenario};
use crate::analysis::{Engine, Survey};
use crate::app::Overrides;
use crate::app::readings::{self, Ranking, ReadingsRequest};
use crate::app::tune::{self, Tuned};
use crate::page::asking::Asking;
use crate::page::parts::Part;
use crate::problem::Result;
use crate::report::figure;

pub fn readings(asking: &mut Asking) -> Result<()> {
    let measure = asking.menu("Judge by", measures(&Survey::of(scenario(asking)?.without_variants())?));
    asking.show_controls();
    let request = ReadingsRequest { file: asking.path(), measure: Some(&measure), overrides: Overrides::default() };
    let job = asking.heed(readings::prepare(asking.files, &request))?;
    asking.parts = match asking.heed(job.play(Engine::ExactFirst, asking.progress))? {
        Some(Ranking { table, chart, .. }) => vec![Part::Table(table), Part::chart(chart)],
        None => vec![Part::Paragraph("No ruling that has another reading bears on this scenario.".into())],
    };
    Ok(())
}

pub fn tune(asking: &mut Asking) -> Result<()> {
    asking.show_controls();
    let scenario = scenario(asking)?;
    let needs = [
        (
            scenario.expects.is_empty(),
            "Under “Balance goals”, add a goal: a measure, and the value that it should be near.",
        ),
        (scenario.tuned_keys() == 0, "Under “Values to tune”, choose what may change, and give it a range."),
    ];
    let steps = Vec::from_iter(needs.iter().filter(|(is_lacking, _)| *is_lacking).map(|(_, step)| step.to_string()));
    if !steps.is_empty() {
        asking.parts = vec![Part::Heading("First, in the form".into()), Part::Steps(steps)];
        return Ok(());
    }
    let job = asking.heed(tune::prepare(asking.files, asking.path(), &Overrides::default()))?;
    let Tuned { tuning, variant } = asking.heed(job.play(Engine::ExactFirst, asking.progress))?;
    asking.parts.push(Part::Table(figure::tune::table(&tuning)));
    asking.parts.extend(figure::tune::verdict(&tuning).into_iter().map(Part::Paragraph));
    asking.parts.extend(variant.map(|text| Part::Addition { label: "Add the first as a variant".into(), text }));
    asking.parts.extend(figure::tune::charts(&tuning).into_iter().map(Part::chart));
    asking.offer_figures();
    Ok(())
}
