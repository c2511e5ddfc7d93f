//! A line of a plan as it was typed, before it is worked out for its caster.

use super::caster::{BoonKind, Effect, Need};
use super::keys::{self, ChantFor, Magic, Picks, StrengthWord};
use super::tradition::Tradition;
use crate::keys::Settings;
use crate::keys::typed::{ChanceOr, WordOr, Written};
use crate::problem::{Place, Problem, Result};
use crate::rules::chant::keys::{self as chant, Order};
use crate::rules::chant::reduce::Reduce;
use crate::rules::plausible::keys::DiceWord;
use crate::rules::plausible::picking::Picking;

pub struct Draft {
    pub place: Place,
    pub when: Option<Written>,
    pub is_once: bool,
    pub strength: WordOr<StrengthWord>,
    /// For a mage.
    pub picking: Option<Picking>,
    pub purpose: Purpose,
}

pub enum Purpose {
    Harm(Written),
    Fell,
    Heal(Written),
    Cure,
    Boon(BoonKind),
    Reduce(Order),
}

impl Draft {
    pub fn read(magic: Magic, line: &mut Settings) -> Result<Self> {
        let strength_key = match magic {
            Magic::Chant | Magic::Plausible => keys::LEVEL,
            Magic::Sorcery | Magic::Dance => keys::POINTS,
            Magic::Smith => keys::INTENSITY,
        };
        let draft = Self {
            place: line.own_place(),
            when: line.maybe(keys::WHEN),
            is_once: line.get(keys::ONCE)?,
            purpose: if magic == Magic::Chant { Purpose::of_a_chant(line)? } else { Purpose::of_a_spell(line)? },
            strength: line.get(strength_key)?,
            picking: if magic == Magic::Plausible { Some(line.get(keys::DICE)?) } else { None },
        };
        line.expect_to_have_read(keys::LINE_KEYS);
        Ok(draft)
    }

    pub fn asks_to_learn(&self) -> bool {
        matches!(self.strength, WordOr::Word(StrengthWord::Learned))
            || matches!(self.picking, Some(ChanceOr::Other(WordOr::Word(DiceWord::Learned))))
    }
}

impl Purpose {
    fn of_a_chant(line: &mut Settings) -> Result<Self> {
        Ok(match line.get(keys::EFFECT)? {
            ChantFor::ReduceUndead => Self::Reduce(line.get(keys::ORDER)?),
            ChantFor::Cure => Self::Cure,
            ChantFor::Bless => Self::Boon(BoonKind::Bless),
            ChantFor::Protect => Self::Boon(BoonKind::Protect),
        })
    }

    fn of_a_spell(line: &mut Settings) -> Result<Self> {
        let (cause, remedy) = match (line.maybe(keys::HARM), line.maybe(keys::HEAL), line.get(keys::FELLS)?) {
            (Some(damage), None, false) => return Ok(Self::Harm(damage)),
            (None, Some(healing), false) => return Ok(Self::Heal(healing)),
            (None, None, true) => return Ok(Self::Fell),
            (None, None, false) => (
                "this line does not say what its spell does",
                "add one of `damage = \"X\"`, `heal = \"X\"` or `fells = true`",
            ),
            _ => ("a spell does only one of `damage`, `heal` and `fells`", "give each a line of its own"),
        };
        Err(Problem::new(cause, remedy).at(&line.own_place()))
    }

    pub fn need(&self) -> Need {
        match self {
            Self::Reduce(_) => Need::UndeadEnemy,
            Self::Heal(_) | Self::Cure => Need::WoundedAlly,
            Self::Harm(_) | Self::Fell | Self::Boon(_) => Need::Anyone,
        }
    }

    /// One for each of the strengths, which are in ascending order.
    pub fn effects(
        &self,
        strengths: &[i64],
        tradition: &Tradition,
        picks: Picks,
        settings: &mut Settings,
    ) -> Result<Vec<Effect>> {
        if let (Self::Reduce(order), Tradition::Chant(cleric)) = (self, tradition) {
            let reduce = std::sync::Arc::new(Reduce::read(settings, cleric.band, strengths)?);
            return Ok(strengths.iter().map(|_| Effect::Reduce(reduce.clone(), *order)).collect());
        }
        strengths.iter().map(|&strength| self.effect(strength, picks, settings)).collect()
    }

    fn effect(&self, strength: i64, picks: Picks, settings: &mut Settings) -> Result<Effect> {
        let mut ruled = |key| settings.get(key).and_then(|written| settings.dice(&written, strength));
        Ok(match self {
            Self::Cure => Effect::Heal(ruled(chant::CURE_ROLL)?),
            &Self::Boon(kind) => Effect::Boon {
                kind,
                people: ruled(if kind == BoonKind::Bless { chant::BLESS_TARGETS } else { chant::PROTECT_TARGETS })?,
                duration: ruled(chant::DURATION_ROLL)?,
            },
            Self::Harm(damage) => Effect::Harm(settings.dice(damage, strength)?, picks),
            Self::Heal(healing) => Effect::Heal(settings.dice(healing, strength)?),
            Self::Fell => Effect::Fell(picks),
            Self::Reduce(_) => unreachable!("only a cleric reduces undead, and all her levels share its rulings"),
        })
    }
}
