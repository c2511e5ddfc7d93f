//! Plays one trial with the user's rolls, and tells what happens.

mod dealer;
mod narrator;
mod story;
mod supply;

use std::sync::Arc;

pub use self::story::{Due, Pause, Story};
pub use self::supply::GivenRoll;

use self::narrator::Narrator;
use self::supply::Supply;
use super::lanes::Lanes;
use super::player::Player;
use super::random::{Generator, Stream};
use crate::engine::best_play::Advisor;
use crate::engine::branches::{BegunStep, Brancher, Start, add_counts};
use crate::game::{Flow, Play, Rule, Stage};
use crate::problem::Result;

/// How much of a trial is told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    /// The seed rolls what the user has not.
    Whole,
    AsFarAsTheRolls,
}

/// Gives `None` if a choice is left to a policy that has yet to be worked out.
pub fn narrate<R: Rule>(
    player: &Player<R>,
    stream: Stream,
    rolls: &[GivenRoll],
    extent: Extent,
    mut advisor: Option<Advisor>,
) -> Result<Option<Story>> {
    let rule = &player.rule;
    let mut lanes = Lanes::new(&mut stream.seeds(0));
    let mut generator = Generator::new(&mut lanes);
    let mut play = Narrator::new(Supply::new(rolls, extent, &mut generator), rule.counters());
    let mut state = rule.start();
    while play.stage != Stage::Over && !play.has_failed() {
        let before = (extent == Extent::AsFarAsTheRolls).then(|| play.start_at(&state));
        let is_a_choice_due = play.stage != Stage::Finishing && rule.options(&state).is_some();
        if let Some(start) = before.as_ref().filter(|_| is_a_choice_due && play.supply.is_used_up()) {
            let due = choice_due(player, &state, play.turn());
            return play.pause(rule, start.clone(), due).map(Some);
        }
        let choice = if is_a_choice_due { choose(player, &state, &mut play, advisor.as_mut()) } else { Some(0) };
        let Some(choice) = choice else { return Ok(None) };
        play.begin_a_step();
        let flow = step(rule, &mut state, choice, &mut play);
        play.reach(play.stage.after(flow, rule.turns()));
        if let Some(start) = before.filter(|_| play.supply.due.is_some() || play.stage == Stage::Over) {
            let rolls = std::mem::take(&mut play.supply.made);
            let begun = (is_a_choice_due || !rolls.is_empty()).then(|| Arc::new(BegunStep { choice, rolls }));
            let due = play.supply.due.take().unwrap_or(Due::Nothing);
            return play.pause(rule, Start { begun, ..start }, due).map(Some);
        }
    }
    play.into_story().map(Some)
}

/// The one place in which a rule is compiled for a story.
#[inline(never)]
fn step<R: Rule>(rule: &R, state: &mut R::State, choice: i64, play: &mut Narrator) -> Flow {
    if play.stage == Stage::Finishing { rule.finish(state, play) } else { rule.step(state, choice, play) }
}

fn choices_in_words<R: Rule>(player: &Player<R>, state: &R::State) -> Vec<(i64, String)> {
    player.open_choices(state).into_iter().map(|choice| (choice, player.rule.in_words(state, choice))).collect()
}

fn choice_due<R: Rule>(player: &Player<R>, state: &R::State, turn: i64) -> Due {
    let planned = player.planned_choice(state, turn).map(|choice| player.nearest_open(state, choice));
    Due::Choice { chooser: player.rule.chooser(state), open: choices_in_words(player, state), planned }
}

/// The user's choice if he gives one, and else the policy's.
fn choose<R: Rule>(
    player: &Player<R>,
    state: &R::State,
    play: &mut Narrator,
    advisor: Option<&mut Advisor>,
) -> Option<i64> {
    let in_words = |choice| player.rule.in_words(state, choice);
    if let Some(choice) = play.supply.choice(|| choices_in_words(player, state)) {
        play.say(|| format!("Your choice: {}.", in_words(choice)));
        return Some(choice);
    }
    if let Some(choice) = player.planned_choice(state, play.turn()) {
        if player.learned.is_some() {
            play.say(|| format!("The learned plan: {}.", in_words(choice)));
        }
        return Some(choice);
    }
    let advisor = advisor?;
    // The story's own state stays untidy, so that its creatures keep their numbers.
    let (node, choice) = player.best_choice_in_play(&mut state.clone(), play.turn(), &mut play.story.counts.clone());
    let stage = play.stage;
    play.say(|| match node.and_then(|node| advisor.reason(node, stage)) {
        Some(reason) => reason,
        None => format!("Best play did not foresee this, and has no better advice than to {}.", in_words(choice)),
    });
    Some(choice)
}

/// Plays out the step that `start` has begun, with random dice after the user's, and adds to the `counts`.
#[inline(never)]
pub fn resume<R: Rule>(
    rule: &R,
    start: &Start,
    state: &mut R::State,
    generator: &mut Generator,
    counts: &mut [i64],
) -> Result<Flow> {
    play_again(rule, start, state, Supply::new(&[], Extent::Whole, generator), counts)
}

/// `resume`, for an engine that follows every branch.
pub fn resume_by_branches<R: Rule>(
    rule: &R,
    start: &Start,
    state: &mut R::State,
    brancher: &mut Brancher,
    counts: &mut [i64],
) -> Result<Flow> {
    let mut lanes = Lanes::new(&mut Stream::new(0, []).seeds(0));
    let mut never_used = Generator::new(&mut lanes);
    let supply = Supply { brancher: Some(brancher), ..Supply::new(&[], Extent::Whole, &mut never_used) };
    play_again(rule, start, state, supply, counts)
}

fn play_again<'a, R: Rule>(
    rule: &R,
    start: &'a Start,
    state: &mut R::State,
    supply: Supply<'a, '_>,
    counts: &mut [i64],
) -> Result<Flow> {
    let Some(begun) = &start.begun else { return Ok(Flow::Go) };
    let mut play = Narrator::new(Supply { to_repeat: &begun.rolls, ..supply }, counts.len());
    play.stage = start.stage;
    play.is_silent = true;
    let flow = step(rule, state, begun.choice, &mut play);
    add_counts(counts, &play.into_story()?.counts);
    Ok(flow)
}
