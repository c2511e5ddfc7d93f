//! Cure and Purify, which go on until nothing is left to mend.

use super::{Common, Effect, OWN_COUNTERS, Progress, keys};
use crate::dice::{Counter, Dice, Play};
use crate::rules::{Measure, Refusal, Settings};
use crate::words::counted;

const MENDED: Counter = Counter(OWN_COUNTERS);
const HEALING_ROUNDS: Counter = Counter(OWN_COUNTERS + 1);

pub struct Mending {
    amount: Dice,
    /// The damage or the tainted SIZ, if there is an end to it.
    harm: Option<i64>,
    /// For Cure: the points that heal in a round.
    con: Option<i64>,
}

impl Effect for Mending {
    /// The harm that is left.
    type State = Option<i64>;
    type Counters = [i64; OWN_COUNTERS + 2];

    fn counters(&self) -> Self::Counters {
        [0; _]
    }

    #[inline(always)]
    fn start(&self) -> Option<i64> {
        self.harm
    }

    #[inline(always)]
    fn apply(&self, harm: &mut Option<i64>, play: &mut impl Play) -> Progress {
        let rolled = play.roll_amount(if self.con.is_some() { "Cure" } else { "Purify" }, &self.amount);
        let mended = harm.map_or(rolled, |harm| harm.min(rolled));
        *harm = harm.map(|harm| harm - mended);
        play.count(MENDED, mended);
        match self.con {
            Some(con) => {
                let rounds = (mended + con - 1) / con;
                play.count(HEALING_ROUNDS, rounds);
                play.say(|| format!("A touch heals {} in {}.", counted(mended, "point"), counted(rounds, "round")));
            }
            None => play.say(|| format!("{mended} SIZ is purified.")),
        }
        if *harm == Some(0) { Progress::AllDone } else { Progress::Done }
    }
}

pub(super) fn cure(settings: &mut Settings, common: &Common) -> Result<(Mending, Vec<Measure>), Refusal> {
    let (amount, con) = (settings.formula("rules.cure")?, settings.get("target.con")?);
    let harm: Option<i64> = settings.maybe("target.damage");
    common.allow()?;
    let mut measures = vec![keys::HEALED.counted(MENDED).headline()];
    measures.extend(harm.map(|damage| keys::FULLY_HEALED.derived(MENDED, move |healed| healed == damage).headline()));
    measures.push(keys::HEALING_ROUNDS.counted(HEALING_ROUNDS));
    Ok((Mending { amount: settings.dice(&amount, common.level)?, harm, con: Some(con) }, measures))
}

pub(super) fn purify(settings: &mut Settings, common: &Common) -> Result<(Mending, Vec<Measure>), Refusal> {
    let (amount, harm) = (settings.formula("rules.purify")?, settings.maybe::<i64>("target.siz"));
    common.allow()?;
    let mut measures = vec![keys::PURIFIED.counted(MENDED).headline()];
    measures.extend(harm.map(|siz| keys::FULLY_PURIFIED.derived(MENDED, move |purified| purified == siz).headline()));
    Ok((Mending { amount: settings.dice(&amount, common.level)?, harm, con: None }, measures))
}
