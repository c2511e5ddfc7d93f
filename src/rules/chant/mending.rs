//! Cure and Purify, which go on until nothing is left to mend.

use super::level::{ByLevel, Level};
use super::play::{Effect, Headway};
use super::{Common, Count, Measured, keys};
use crate::dice::{Dice, Play};
use crate::rules::macros::counters;
use crate::rules::{Fact, Settings};
use crate::words::counted;

counters! {
    enum MendingCount after Count { Mended, HealingRounds }
}

pub struct Mending {
    amounts: ByLevel<Dice>,
    /// The damage or the tainted SIZ, if there is an end to it.
    harm: Option<i64>,
    /// For Cure: the points that heal in a round.
    con: Option<i64>,
}

impl Effect for Mending {
    /// The harm that is left.
    type State = Option<i64>;

    fn counters(&self) -> usize {
        MendingCount::END
    }

    fn start(&self) -> Option<i64> {
        self.harm
    }

    fn most_left(&self) -> Option<i64> {
        self.harm
    }

    fn left(&self, harm: &Option<i64>) -> i64 {
        harm.unwrap_or(1)
    }

    fn facts(&self, harm: &Option<i64>) -> Vec<(String, Fact)> {
        let label = if self.con.is_some() { "Damage left" } else { "SIZ left" };
        Vec::from_iter(harm.map(|harm| (label.into(), Fact::Number(harm))))
    }

    fn apply(&self, harm: &mut Option<i64>, level: Level, play: &mut impl Play) -> Headway {
        let rolled = play.roll_amount(if self.con.is_some() { "Cure" } else { "Purify" }, &self.amounts[level]);
        let mended = harm.map_or(rolled, |harm| harm.min(rolled));
        *harm = harm.map(|harm| harm - mended);
        play.count(MendingCount::Mended, mended);
        match self.con {
            Some(con) => {
                let rounds = (mended + con - 1) / con;
                play.count(MendingCount::HealingRounds, rounds);
                play.say(|| format!("A touch heals {} in {}.", counted(mended, "point"), counted(rounds, "round")));
            }
            None => play.say(|| format!("{mended} SIZ is purified.")),
        }
        if *harm == Some(0) { Headway::AllDone } else { Headway::Done }
    }
}

pub(super) fn cure(settings: &mut Settings, common: &Common) -> Measured<Mending> {
    let (amount, con) = (settings.get(keys::CURE_ROLL)?, settings.get(keys::CON)?);
    let harm = settings.maybe(keys::DAMAGE);
    let amounts = ByLevel::new(&common.levels()?, |level| settings.dice(&amount, level))?;
    let mut measures = vec![keys::HEALED.counted(MendingCount::Mended).headline()];
    measures.extend(
        harm.map(|damage| keys::FULLY_HEALED.derived(MendingCount::Mended, move |healed| healed == damage).headline()),
    );
    measures.push(keys::HEALING_ROUNDS.counted(MendingCount::HealingRounds));
    Ok((Mending { amounts, harm, con: Some(con) }, measures))
}

pub(super) fn purify(settings: &mut Settings, common: &Common) -> Measured<Mending> {
    let (amount, harm) = (settings.get(keys::PURIFY_ROLL)?, settings.maybe(keys::SIZ));
    let amounts = ByLevel::new(&common.levels()?, |level| settings.dice(&amount, level))?;
    let mut measures = vec![keys::PURIFIED.counted(MendingCount::Mended).headline()];
    measures.extend(
        harm.map(|siz| keys::FULLY_PURIFIED.derived(MendingCount::Mended, move |purified| purified == siz).headline()),
    );
    Ok((Mending { amounts, harm, con: None }, measures))
}
