//! A trial with random dice that is played a stretch at a time, and can be taken back.

use rand_xoshiro::SplitMix64;

use super::lanes::{Lanes, WORDS};
use super::player::Player;
use super::random::Generator;
use super::roller::{Aside, Roller};
use crate::engine::branches::Start;
use crate::game::{Flow, Rule, Stage};
use crate::problem::Result;

pub trait PacedTrial {
    /// Called to begin a trial. The dice go on from where they were.
    fn begin(&mut self, start: &Start);

    /// Called to play until the stage changes. It gives the new one.
    fn play_a_turn(&mut self) -> Stage;

    /// Called to end the trial where it stands, whether or not turns are left. It gives the counts.
    fn finish(&mut self) -> &[i64];

    /// Called to remember where the trial stands.
    fn mark(&mut self);

    /// Called to undo all that has happened since `mark`.
    fn go_back(&mut self);

    /// Called after the last trial. It fails if the user's own rule went wrong in any of them.
    fn check(&mut self) -> Result<()>;
}

/// All that changes in a trial.
struct Moment<S> {
    state: S,
    stage: Stage,
    counts: Vec<i64>,
}

impl<S: Clone> Moment<S> {
    fn set(&mut self, state: &S, stage: Stage, counts: &[i64]) {
        self.state.clone_from(state);
        self.stage = stage;
        self.counts.copy_from_slice(counts);
    }
}

pub struct Paced<'a, R: Rule> {
    player: &'a Player<R>,
    now: Moment<R::State>,
    marked: Moment<R::State>,
    lanes: Lanes,
    place_in_lanes: usize,
    aside: Aside,
}

impl<'a, R: Rule> Paced<'a, R> {
    pub fn new(player: &'a Player<R>, seeds: &mut SplitMix64) -> Self {
        let first =
            || Moment { state: player.rule.start(), stage: Stage::FIRST, counts: vec![0; player.rule.counters()] };
        Self {
            player,
            now: first(),
            marked: first(),
            lanes: Lanes::new(seeds),
            place_in_lanes: WORDS,
            aside: Aside::default(),
        }
    }

    #[inline(always)]
    fn with_dice(&mut self, play: impl FnOnce(&mut R::State, &mut Stage, &mut Roller)) {
        let generator = Generator::at(&mut self.lanes, self.place_in_lanes);
        let mut roller = Roller { generator, counts: &mut self.now.counts, aside: &mut self.aside };
        play(&mut self.now.state, &mut self.now.stage, &mut roller);
        self.place_in_lanes = roller.generator.place();
    }
}

impl<R: Rule> PacedTrial for Paced<'_, R> {
    fn begin(&mut self, start: &Start) {
        self.now.set(start.state(), start.stage, &start.counts);
    }

    fn play_a_turn(&mut self) -> Stage {
        let player = self.player;
        self.with_dice(|state, stage, roller| {
            let before = *stage;
            while let Stage::Turn { turn, .. } = *stage
                && *stage == before
            {
                let choice = player.choose(state, turn, roller);
                *stage = stage.after(player.rule.step(state, choice, roller), player.rule.turns());
            }
        });
        self.now.stage
    }

    fn finish(&mut self) -> &[i64] {
        let rule = &self.player.rule;
        self.with_dice(|state, _, roller| while rule.finish(state, roller) == Flow::Go {});
        &self.now.counts
    }

    fn mark(&mut self) {
        self.marked.set(&self.now.state, self.now.stage, &self.now.counts);
    }

    fn go_back(&mut self) {
        self.now.set(&self.marked.state, self.marked.stage, &self.marked.counts);
    }

    fn check(&mut self) -> Result<()> {
        self.aside.failure.take().map_or(Ok(()), Err)
    }
}
