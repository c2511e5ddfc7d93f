//! What `tune` found.

use super::chart::{Body, Chart, Plot, PlotStyle};
use super::shown::{MARK, Shown};
use super::table::{Entry, Row, Table};
use crate::analysis::tune::{Mover, Score, Search, Target, Tuning};
use crate::analysis::{BalanceGoal, Limit};
use crate::game::Unit;
use crate::limits;
use crate::scenario::Best;
use crate::statistics::{Basis, Figure, Interval};
use crate::words::{counted, grouped, in_sentence, list, shorten};

const CHARTED_LEADERS: usize = 3;
const MOST_CHARTS: usize = 8;
const MOST_GOALS_TOLD: usize = 6;

fn values(search: &Search, score: &Score) -> Vec<String> {
    let grid = &search.survey.grid;
    (search.first_tuned_axis..grid.axes.len()).map(|axis| grid.value(score.candidate, axis).label.clone()).collect()
}

fn in_percent(miss: Figure) -> Shown {
    let basis = match miss.basis {
        Basis::Simulated(Interval { low, high }) => Basis::Simulated(Interval { low: 100.0 * low, high: 100.0 * high }),
        other => other,
    };
    Shown::new(Figure { value: 100.0 * miss.value, basis, ..miss }, Some(1))
}

fn method(Tuning { search, leaders, .. }: &Tuning) -> String {
    let trials = || leaders.iter().filter(|score| score.is_simulated()).map(|score| score.trials);
    let seed = search.survey.scenario.seed;
    match trials().min().zip(trials().max()) {
        None => "Exact odds.".into(),
        Some((fewest, most)) if fewest == most => {
            format!("{MARK} Simulated afresh: {} for each case, seed {seed}.", counted(most, "trial"))
        }
        Some((fewest, most)) => {
            format!(
                "{MARK} Simulated afresh: {} to {} trials for each case, seed {seed}.",
                grouped(fewest),
                grouped(most)
            )
        }
    }
}

pub fn table(tuning: &Tuning) -> Table {
    let Tuning { search, leaders, .. } = tuning;
    let merits = Vec::from_iter(leaders[0].merits.iter().map(|merit| &search.targets[merit.target]));
    let limits = Vec::from_iter(search.targets.iter().filter(|target| !target.goals.is_empty()));
    let has_limits = !limits.is_empty();
    let mut rows = Vec::new();
    for (score, rank) in leaders.iter().zip(1..) {
        let mut entries: Vec<_> = values(search, score).into_iter().map(Entry::Text).collect();
        for place in 0..merits.len() {
            entries.push(
                score.merits.get(place).map_or(Entry::Dash, |merit| Entry::Number(shown_as_a_merit(merit.figure))),
            );
        }
        if !has_limits {
            rows.push(Row { labels: vec![u32::to_string(&rank)], entries });
            continue;
        }
        entries.push(score.miss.map_or(Entry::Dash, |miss| Entry::Number(in_percent(miss))));
        let meets = match (score.is_too_close, score.meets) {
            (true, _) => "too close to call",
            (false, true) => "yes",
            (false, false) => "no",
        };
        entries.push(Entry::Text(meets.into()));
        rows.push(Row { labels: vec![u32::to_string(&rank)], entries });
    }
    let mut columns: Vec<_> =
        search.survey.grid.axes[search.first_tuned_axis..].iter().map(|axis| axis.label.clone()).collect();
    columns.extend(merits.iter().map(|target| target.query.label.clone()));
    columns.extend(["Miss".into(), "Meets the goals".into()].into_iter().filter(|_| has_limits));
    let scale = match limits.iter().filter(|target| target.query.unit == Unit::YesNo).count() {
        0 => "percent of the goal",
        chances if chances == limits.len() => "points of chance",
        _ => "points of chance, or for an amount in percent of the goal",
    };
    let is_small = |goal: &BalanceGoal| goal.centre.unwrap_or(goal.level).abs() < 1.0;
    let has_a_small_goal = |target: &Target| target.query.unit != Unit::YesNo && target.goals.iter().any(is_small);
    let floor = if search.targets.iter().any(has_a_small_goal) { " (or of 1, where the goal is smaller)" } else { "" };
    let mut notes = vec![method(tuning)];
    if has_limits {
        notes[0] += &format!(" The miss is the greatest distance from a goal, in {scale}{floor}.");
    }
    if !merits.is_empty() {
        let subject = if has_limits { "Those that meet the goals" } else { "They" };
        let orders = Vec::from_iter(merits.iter().map(|target| order_in_words(search, target)));
        notes.push(format!("{subject} are ranked by {}.", orders.join(", and then by ")));
    }
    if leaders.iter().any(|score| score.miss.is_none()) {
        notes.push("– It forbids a case that has a goal, or leaves its measure with no value.".into());
    }
    let title = format!("The best of {}", counted(search.candidates, "candidate"));
    Table { name: "tune".into(), title, stubs: vec!["Rank".into()], columns, rows, notes, ..Table::default() }
}

/// What is ranked is often one of the tuned keys, and so a whole number.
fn shown_as_a_merit(figure: Figure) -> Shown {
    let is_a_key = figure.basis == Basis::Certain && figure.unit != Unit::YesNo;
    if is_a_key { Shown::of_key(figure.value) } else { Shown::new(figure, None) }
}

/// "the highest chance, on average over 3 cases".
fn order_in_words(search: &Search, target: &Target) -> String {
    let end = if target.best == Some(Best::Highest) { "highest" } else { "lowest" };
    let cases = search.targets.iter().filter(|other| other.block == target.block).count();
    let over = if cases > 1 { format!(" (its average over {cases} cases)") } else { String::new() };
    format!("the {end} “{}”{over}", in_sentence(&target.query.label))
}

fn mover_in_words(search: &Search, mover: &Mover) -> String {
    let target = &search.targets[mover.target];
    let place = search.survey.grid.describe(target.cell, &own_axes(search));
    let at = if place.is_empty() { String::new() } else { format!(" at {place}") };
    let subject = format!("`{}`{at}", target.query.name);
    if mover.reach() <= mover.margin && 2 * mover.among < search.candidates {
        let allowed = counted(mover.among, "candidate");
        return format!("The rules allow only {allowed}, so see first what forbids the rest.");
    } else if mover.reach() <= mover.margin {
        let doubt = if mover.margin > 0.0 { " by more than the noise" } else { "" };
        return format!("On average no tuned key moves {subject}{doubt}, so try tuning another.");
    }
    let axis = &search.survey.grid.axes[mover.axis];
    let [low, high] = mover.ends.map(|(position, value)| {
        let interval = Interval { low: value - mover.margin, high: value + mover.margin };
        let basis = if mover.margin > 0.0 { Basis::Simulated(interval) } else { Basis::Exact };
        format!(
            "{} at {}",
            Shown::new(Figure { value, unit: target.query.unit, basis }, None).in_words(),
            axis.values[position].label
        )
    });
    format!("Of the tuned keys, `{}` moves {subject} most: on average from {low} to {high}.", axis.name)
}

fn own_axes(search: &Search) -> Vec<usize> {
    search.survey.grid.varying().into_iter().filter(|&axis| axis < search.first_tuned_axis).collect()
}

/// "none standing at Level 1 (20% ± 5%)".
fn goal_in_words(search: &Search, target: &Target) -> String {
    let mut goals = Vec::new();
    for goal in target.stated_goals() {
        match (goal.centre, goal.limit) {
            (Some(_), _) => goals.push(goal.typed.clone()),
            (None, Limit::Min) => goals.push(format!("at least {}", goal.typed)),
            (None, Limit::Max) => goals.push(format!("at most {}", goal.typed)),
        }
    }
    let place = search.survey.grid.describe(target.cell, &own_axes(search));
    let at = if place.is_empty() { String::new() } else { format!(" at {place}") };
    format!("`{}`{at} ({})", target.query.name, goals.join(", "))
}

fn shown_beside(figure: Figure, target: &Target) -> String {
    let levels = target.goals.iter().map(|goal| goal.level);
    let nearest = levels.min_by(|a, b| (a - figure.value).abs().total_cmp(&(b - figure.value).abs())).unwrap_or(0.0);
    let usual = Shown::new(figure, None);
    let is_near = (figure.value - nearest).abs() < 0.01;
    if is_near { Shown::beside(figure, nearest) } else { usual }.text().into()
}

/// A line for each goal that its figure is known to miss.
fn unmet(search: &Search, figures: &[Option<Figure>], verb: &str) -> Vec<String> {
    let mut missed: Vec<_> = search.targets.iter().zip(figures).collect();
    missed.retain(|(target, figure)| !figure.is_some_and(|figure| target.may_be_met_by(figure)));
    // A hard limit that is broken must not be among those that are only counted.
    missed.sort_by_key(|(target, _)| target.goals.iter().all(|goal| goal.centre.is_some()));
    let mut lines = Vec::new();
    for (target, figure) in missed.iter().take(MOST_GOALS_TOLD) {
        let found = match figure {
            Some(figure) => format!("{verb} {}", shown_beside(*figure, target)),
            None => "forbidden, or with no value found".into(),
        };
        lines.push(format!("- {}: {found}", goal_in_words(search, target)));
    }
    if missed.len() > MOST_GOALS_TOLD {
        lines.push(format!("- and {} more", grouped(missed.len() - MOST_GOALS_TOLD)));
    }
    lines
}

/// Which goals stand in the way, if no candidate meets them all.
fn obstacles(Tuning { search, leaders, nearest, .. }: &Tuning) -> Vec<String> {
    let beyond_all = unmet(search, nearest, "the nearest is");
    let of_the_first = unmet(search, &leaders[0].figures, "it has");
    if beyond_all.is_empty() {
        let opening = "No candidate meets all the goals, though each goal is met by some. The best one misses:";
        return [vec![opening.into()], of_the_first].concat();
    }
    let opening = "No candidate meets all the goals. None at all meets:";
    [vec![opening.into()], beyond_all, vec!["The best one misses:".into()], of_the_first].concat()
}

/// What the table comes to, in sentences.
pub fn verdict(tuning: &Tuning) -> Vec<String> {
    let winner = &tuning.leaders[0];
    let others = &tuning.leaders[1..];
    let open: Vec<_> =
        tuning.leaders.iter().zip(1..).filter(|(score, _)| score.is_too_close).map(|(_, rank)| rank).collect();
    let mut lines = if winner.meets || !open.is_empty() { Vec::new() } else { obstacles(tuning) };
    if winner.is_too_close || (!winner.meets && !open.is_empty()) {
        let subject = if open == [1] { "the first meets".into() } else { format!("rank {} meets", list(open, "or")) };
        lines.push(format!("Whether {subject} the goals is too close to call; more trials may settle it."));
    }
    if !winner.meets && !winner.is_too_close && lines.len() == 1 {
        lines.push("The first misses:".into());
        lines.extend(unmet(&tuning.search, &winner.figures, "it has"));
    }
    lines.extend(tuning.mover.as_ref().map(|mover| mover_in_words(&tuning.search, mover)));
    let level: Vec<_> = others.iter().zip(2..).filter(|(score, _)| score.may_match(winner, 1.0)).collect();
    let is_by_merit = winner.meets && !winner.merits.is_empty();
    let ranks = list([1].into_iter().chain(level.iter().map(|(_, rank)| *rank)), "and");
    if level.iter().any(|(score, _)| score.is_simulated() || winner.is_simulated()) {
        let what = if is_by_merit { "figures" } else { "misses" };
        lines.push(format!("Ranks {ranks} cannot be told apart: their {what} are within the noise."));
    } else if !level.is_empty() {
        let how = if is_by_merit { "equally good" } else { "equally near to the goals" };
        lines.push(format!("Ranks {ranks} cannot be told apart: they are {how}."));
    }
    lines
}

/// One for each `[[expect]]`.
pub fn charts(tuning: &Tuning) -> Vec<Chart> {
    let targets: Vec<_> = tuning.search.targets.iter().enumerate().collect();
    let blocks = targets.chunk_by(|(_, a), (_, b)| a.block == b.block).take(MOST_CHARTS);
    blocks.zip(1..).map(|(targets, number)| chart(tuning, targets, number)).collect()
}

fn chart(tuning: &Tuning, targets: &[(usize, &Target)], number: usize) -> Chart {
    let search = &tuning.search;
    let first = targets[0].1;
    let grid = &search.survey.grid;
    let query = &first.query;
    let mut axes = own_axes(search);
    axes.retain(|&axis| {
        targets.iter().any(|(_, target)| grid.position(target.cell, axis) != grid.position(first.cell, axis))
    });
    let leaders: Vec<_> = tuning.leaders.iter().filter(|score| score.miss.is_some()).take(CHARTED_LEADERS).collect();
    let mut table =
        Table { name: if number == 1 { "tune".into() } else { format!("tune-{number}") }, ..Table::default() };
    let purpose = if first.goals.is_empty() { "by" } else { "against the goal for" };
    table.title = format!("The leaders {purpose} {}", in_sentence(&query.label));
    table.stubs = vec![axes.iter().map(|&axis| grid.axes[axis].label.as_str()).collect::<Vec<_>>().join(" · ")];
    table.notes = vec![method(tuning)];
    for (score, rank) in leaders.iter().zip(1..) {
        table.columns.push(format!("Rank {rank}"));
        let tuned: Vec<_> = (search.first_tuned_axis..grid.axes.len()).collect();
        table.notes.push(format!("Rank {rank}: {}.", shorten(&grid.describe(score.candidate, &tuned), 300)));
    }
    for goal in first.stated_goals() {
        let name = if goal.limit == Limit::Min { "Least allowed" } else { "Most allowed" };
        table.columns.push(if goal.centre.is_some() { "Goal" } else { name }.into());
    }
    if targets.len() > limits::NAMES_ON_AXIS {
        table.notes.push(format!("Only the first {} cells are shown.", limits::NAMES_ON_AXIS));
    }
    let targets = &targets[..targets.len().min(limits::NAMES_ON_AXIS)];
    for (place, target) in targets {
        let goals = target.stated_goals().map(|goal| goal.centre.unwrap_or(goal.level));
        let goals = goals.map(|value| Some(Figure { value, unit: query.unit, basis: Basis::Exact }));
        let figures = leaders.iter().map(|score| score.figures[*place]).chain(goals);
        let entries =
            figures.map(|figure| figure.map_or(Entry::Dash, |figure| Entry::Number(Shown::new(figure, None))));
        let label =
            axes.iter().map(|&axis| grid.value(target.cell, axis).label.as_str()).collect::<Vec<_>>().join(" · ");
        table.rows.push(Row { labels: vec![label], entries: entries.collect() });
    }
    let positions: Option<Vec<f64>> = match axes[..] {
        [axis] if targets.len() > 2 => targets.iter().map(|(_, target)| grid.value(target.cell, axis).number).collect(),
        _ => None,
    };
    let style = if positions.is_some() { PlotStyle::Lines } else { PlotStyle::Bars };
    Chart { table, body: Body::Plot(Plot { style, unit: query.unit, value_label: query.label.clone(), positions }) }
}
