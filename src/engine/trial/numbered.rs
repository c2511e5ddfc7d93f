//! Gives a rule's states their numbers, which is all that the engines that follow every branch know of them.

use std::borrow::Cow;
use std::ops::RangeInclusive;
use std::sync::Arc;

use super::explain::resume_by_branches;
use super::player::{BestPlay, Player, Position, PositionKey, Positions};
use crate::engine::best_play::solve;
use crate::engine::branches::{
    Action, Allowance, AnyState, Branch, Brancher, Halt, Meter, Node, START, STATE_BYTES, STATE_WORK, Start, States,
};
use crate::engine::goal::Goal;
use crate::game::{Chooser, Counter, Flow, Play, Rule, Situation, Stage, State};

pub struct Numbered<'a, R: Rule> {
    player: &'a Player<R>,
    start: &'a Start,
    positions: Cow<'a, Positions<R::State>>,
    /// The counters that are a part of each position.
    kept: &'a [Counter],
    /// If the states are those of best play, the only counters that they must tell of.
    wanted: Option<&'a [Counter]>,
    brancher: Brancher,
    bytes: usize,
}

/// Works out the best choices from `start` on.
pub fn best_play<R: Rule>(
    player: &Player<R>,
    start: &Start,
    goal: &Goal,
    is_hasty: bool,
) -> Result<BestPlay<R::State>, Halt> {
    let mut states = Numbered::new(player, start, &goal.kept, Some(&goal.wanted), Allowance::SMALL_BEST_PLAY);
    let solution = solve(&mut states, goal.clone(), is_hasty)?;
    Ok(BestPlay { positions: states.positions.into_owned(), solution })
}

/// Counts what came before `start`, and plays out the step that it has begun, if it has.
pub fn open<R: Rule>(rule: &R, start: &Start, state: &mut R::State, play: &mut Brancher) -> Flow {
    let mut counts = start.counts.to_vec();
    let flow = resume_by_branches(rule, start, state, play, &mut counts).unwrap_or_else(|problem| {
        play.fail(problem);
        Flow::Stop
    });
    play.counts = counts;
    flow
}

fn bytes_of(position: &Position<impl State>) -> usize {
    STATE_BYTES + position.state.heap_bytes() + size_of_val(&*position.kept)
}

impl<'a, R: Rule> Numbered<'a, R> {
    fn new(
        player: &'a Player<R>,
        start: &'a Start,
        kept: &'a [Counter],
        wanted: Option<&'a [Counter]>,
        allowance: Allowance,
    ) -> Self {
        let mut state = start.state::<R::State>().clone();
        let is_opening = start.begun.is_some()
            || start.stage != Stage::FIRST
            || start.counts.iter().any(|&count| count != 0)
            || state != player.rule.start();
        if !is_opening {
            player.rule.tidy(&mut state, &mut start.counts.to_vec());
        }
        let positions =
            Cow::Owned(Positions::from_iter([Position { state, kept: vec![0; kept.len()].into(), is_opening }]));
        Self {
            player,
            start,
            positions,
            kept,
            wanted,
            brancher: Brancher::new(player.rule.counters(), allowance),
            bytes: 0,
        }
    }

    /// Only the start has a number so far.
    pub fn afresh(player: &'a Player<R>, start: &'a Start, allowance: Allowance) -> Self {
        let kept = player.best.as_ref().map_or(&[][..], |best| &best.solution.goal.kept);
        Self::new(player, start, kept, None, allowance)
    }

    /// The states have the numbers that best play gave them, when it was worked out from this `start`.
    pub fn as_solved(
        player: &'a Player<R>,
        start: &'a Start,
        best: &'a BestPlay<R::State>,
        allowance: Allowance,
    ) -> Self {
        let goal = &best.solution.goal;
        Self {
            positions: Cow::Borrowed(&best.positions),
            ..Self::new(player, start, &goal.kept, Some(&goal.wanted), allowance)
        }
    }

    fn state(&self, node: Node) -> &R::State {
        &self.positions[node as usize].state
    }
}

impl<R: Rule> States for Numbered<'_, R> {
    fn branches(
        &mut self,
        from: Node,
        action: Action,
        visit: &mut dyn FnMut(Branch, &mut Meter) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let rule = &self.player.rule;
        let from = self.positions[from as usize].clone();
        let mut kept = from.kept.clone();
        let step = |state: &mut R::State, play: &mut Brancher| {
            play.counts.fill(0);
            let flow = match action {
                _ if from.is_opening => open(rule, self.start, state, play),
                Action::Step(choice) => rule.step(state, choice, play),
                Action::Finish => rule.finish(state, play),
            };
            if action != Action::Finish {
                rule.tidy(state, &mut play.counts);
            }
            flow
        };
        self.brancher.every_branch(&from.state, step, |state, flow, play| {
            let mut next = START;
            if action != Action::Finish || flow == Flow::Go {
                for (index, counter) in self.kept.iter().enumerate() {
                    kept[index] = from.kept[index] + play.counts[counter.0];
                }
                let blurred = self.wanted.and_then(|wanted| rule.blurred(state, wanted));
                let state = blurred.as_ref().unwrap_or(state);
                next = match self.positions.get_index_of(&PositionKey(state, &kept)) {
                    Some(known) => known as Node,
                    None => {
                        let position = Position { state: state.clone(), kept: kept.clone(), is_opening: false };
                        play.meter.work(STATE_WORK / 2)?;
                        play.meter.hold(bytes_of(&position))?;
                        self.bytes += bytes_of(&position);
                        self.positions.to_mut().insert_full(position).0 as Node
                    }
                };
            }
            visit(Branch { chance: play.chance(), next, counts: &play.counts, flow }, &mut play.meter)
        })
    }

    fn first_stage(&self) -> Stage {
        self.start.stage
    }

    fn action(&self, node: Node, stage: Stage) -> Action {
        let Stage::Turn { turn, .. } = stage else { return Action::Finish };
        let Position { state, kept, is_opening } = &self.positions[node as usize];
        let planned = if *is_opening { Some(0) } else { self.player.planned_choice(state, turn) };
        Action::Step(planned.unwrap_or_else(|| self.player.best_choice(state, kept, turn).1))
    }

    fn options(&self, node: Node) -> Option<RangeInclusive<i64>> {
        self.player.rule.options(self.state(node)).filter(|_| !self.positions[node as usize].is_opening)
    }

    fn allows(&self, node: Node, choice: i64) -> bool {
        self.player.rule.allows(self.state(node), choice)
    }

    fn chooser(&self, node: Node) -> Chooser {
        self.player.rule.chooser(self.state(node))
    }

    fn kept(&self, node: Node) -> &[i64] {
        &self.positions[node as usize].kept
    }

    fn situation(&self, node: Node, turn: i64) -> Situation {
        self.player.rule.situation(self.state(node), turn)
    }

    fn in_words(&self, node: Node, choice: i64) -> String {
        self.player.rule.in_words(self.state(node), choice)
    }

    fn copy_of(&self, node: Node) -> AnyState {
        Arc::new(self.state(node).clone())
    }

    fn keep_only(&mut self, live: &[Node]) {
        let mut old: Vec<_> = self.positions.to_mut().drain(..).map(Some).collect();
        self.positions.to_mut().extend(live.iter().filter_map(|&node| old[node as usize].take()));
        let bytes: usize = self.positions.iter().map(bytes_of).sum();
        self.brancher.meter.release(self.bytes.saturating_sub(bytes));
        self.bytes = bytes;
    }

    fn forget_outcomes_past(&mut self, most: usize) {
        self.brancher.forget_outcomes_past(most);
    }

    fn bytes(&self) -> usize {
        self.bytes
    }

    fn count(&self) -> usize {
        self.positions.len()
    }

    fn counters(&self) -> usize {
        self.brancher.counts.len()
    }

    fn turns(&self) -> i64 {
        self.player.rule.turns()
    }

    fn meter(&mut self) -> &mut Meter {
        &mut self.brancher.meter
    }
}
