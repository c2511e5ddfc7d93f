//! The joint odds of all that is read from a pool, found without listing its rolls.

use super::passes;
use super::sweep::{self, Kind, Start};
use crate::dice::{Binary, Budget, Distribution, Fault, Mixture, times};
use crate::formula::tree::Group;
use crate::formula::{Die, Expr, JointOdds, Reader, Throw};
use crate::limits;

/// The dice of a group fall into sorts: those that added a die, and those that did not. If the first die of a chain
/// differs from those that it adds, its own two sorts follow.
struct Sorts {
    kinds: Vec<Kind>,
    /// For one die and all that it leads to: how many there are of each sort, and the chance of that. Only the first
    /// count can pass 1, and it never falls from one chain to the next.
    chains: Vec<(Vec<i64>, f64)>,
}

impl Die {
    pub fn distribution(&self, budget: &mut Budget) -> Result<Distribution, Fault> {
        match self {
            Self::Numbered(one) => one.distribution(budget),
            Self::Formula(formula) => formula.distribution(budget),
            Self::Listed(faces) | Self::Card(faces) => {
                budget.spend([faces.len(), 40])?;
                let mut mixture = Mixture::default();
                faces.iter().try_for_each(|&face| mixture.add(face, 1.0 / faces.len() as f64))?;
                Ok(mixture.into())
            }
        }
    }
}

impl Group {
    fn sorts(&self, budget: &mut Budget) -> Result<Sorts, Fault> {
        let fresh = match self.shown {
            Some(face) => Distribution::certain(face),
            None => self.die.distribution(budget)?,
        };
        let Some(added) = self.adds.and_then(|_| self.die.added()) else {
            return self.sorts_of_like_dice(&fresh, i64::from(limits::CHAIN), &fresh, budget);
        };
        let first = self.sorts_of_like_dice(&fresh, 0, &fresh, budget)?;
        let later =
            self.sorts_of_like_dice(&added.distribution(budget)?, i64::from(limits::CHAIN) - 1, &fresh, budget)?;
        let mut chains = Vec::new();
        for (own, chance) in &first.chains {
            if own[0] == 0 {
                chains.push(([&[0, 0], &own[..]].concat(), *chance));
            } else {
                chains
                    .extend(later.chains.iter().map(|(rest, then)| ([&rest[..], own].concat(), times(*chance, *then))));
            }
        }
        Ok(Sorts { kinds: [later.kinds, first.kinds].concat(), chains })
    }

    /// For a chain of dice that all have the odds `die`, and that adds at most `most_added`. A reroll gives `fresh`.
    fn sorts_of_like_dice(
        &self,
        die: &Distribution,
        most_added: i64,
        fresh: &Distribution,
        budget: &mut Budget,
    ) -> Result<Sorts, Fault> {
        let (adding, last): (Kind, Kind) = die.outcomes().iter().partition(|(face, _)| self.adds_a_die(*face));
        let [adds, ends] = [&adding, &last].map(|sort| sort.iter().map(|(_, chance)| chance).sum::<f64>());
        let mut chains = Vec::new();
        let mut reached = 1.0;
        for added in 0..=most_added {
            let chance = times(reached, if adding.is_empty() { 1.0 } else { ends });
            chains.extend((chance > 0.0).then(|| (vec![added, 1], chance)));
            reached = times(reached, adds);
        }
        // The last die of a full chain adds none, whatever it shows.
        chains.extend((reached > 0.0).then(|| (vec![most_added + 1, 0], reached)));
        let kinds = vec![self.rerolled(adding, adds, fresh, budget)?, self.rerolled(last, ends, fresh, budget)?];
        Ok(Sorts { kinds, chains })
    }

    /// What a die of one sort shows after the rerolls. `share` is the chance of that sort.
    fn rerolled(&self, sort: Kind, share: f64, fresh: &Distribution, budget: &mut Budget) -> Result<Kind, Fault> {
        let mut faces: Kind = sort.into_iter().map(|(face, chance)| (face, chance / share)).collect();
        for test in &self.rerolls {
            budget.spend([faces.len(), test.formula.size() + 10, 4])?;
            let mut after = Mixture::default();
            let mut again = 0.0;
            for (face, chance) in faces {
                if test.passes(face)? {
                    again += chance;
                } else {
                    after.add(face, chance)?;
                }
            }
            if again > 0.0 {
                after.add_all(fresh, again, budget)?;
            }
            faces = Distribution::from(after).outcomes().to_vec();
        }
        Ok(faces)
    }
}

/// The sum of `count` separate rolls of one distribution.
fn repeated(one: &Distribution, count: i64, budget: &mut Budget) -> Result<Distribution, Fault> {
    (0..count).try_fold(Distribution::certain(0), |sum, _| sum.combine(Binary::Add, one, budget))
}

/// Readings to which each die adds its own share, held as the digits of one number so that plain sums serve.
struct Digits<'a> {
    throw: &'a Throw,
    /// More than any count. The total is the highest digit, and so may be of any size or sign.
    base: i64,
}

impl Digits<'_> {
    fn counts(&self) -> impl DoubleEndedIterator<Item = (usize, &Expr)> {
        let readings = self.throw.readings.iter().enumerate();
        readings.filter_map(|(index, reading)| match &reading.reader {
            Reader::Count(test) => Some((index, &**test)),
            _ => None,
        })
    }

    fn of_kind(&self, kind: &Kind, budget: &mut Budget) -> Result<Distribution, Fault> {
        let has_total = self.counts().count() < self.throw.readings.len();
        let mut mixture = Mixture::default();
        budget.spend([kind.len(), self.throw.readings.len(), 60])?;
        for &(face, chance) in kind {
            let mut packed = if has_total { face } else { 0 };
            for (index, test) in self.counts() {
                let digit = i64::from(passes(test, face, &self.throw.readings[index].numbers)?);
                packed = Binary::Add.apply(Binary::Multiply.apply(packed, self.base)?, digit)?;
            }
            mixture.add(packed, chance)?;
        }
        Ok(mixture.into())
    }

    /// For one die and all that it leads to.
    fn of_chain(&self, sorts: &Sorts, budget: &mut Budget) -> Result<Distribution, Fault> {
        let kinds: Vec<_> = sorts.kinds.iter().map(|kind| self.of_kind(kind, budget)).collect::<Result<_, _>>()?;
        let mut mixture = Mixture::default();
        let mut added = 0;
        let mut sum = Distribution::certain(0);
        for (dice, chance) in &sorts.chains {
            for _ in added..dice[0] {
                sum = sum.combine(Binary::Add, &kinds[0], budget)?;
            }
            added = dice[0];
            let mut whole = sum.clone();
            for (kind, _) in kinds.iter().zip(dice).skip(1).filter(|(_, count)| **count == 1) {
                whole = whole.combine(Binary::Add, kind, budget)?;
            }
            mixture.add_all(&whole, *chance, budget)?;
        }
        Ok(mixture.into())
    }

    fn odds(&self, all_sorts: &[Sorts], budget: &mut Budget) -> Result<JointOdds, Fault> {
        let mut sum = Distribution::certain(0);
        for (group, sorts) in self.throw.pool.groups.iter().zip(all_sorts) {
            let of_group = repeated(&self.of_chain(sorts, budget)?, group.count, budget)?;
            sum = sum.combine(Binary::Add, &of_group, budget)?;
        }
        budget.spend([sum.outcomes().len(), 100])?;
        Ok(sum.outcomes().iter().map(|&(packed, chance)| (self.unpacked(packed), chance)).collect())
    }

    fn unpacked(&self, packed: i64) -> Vec<i64> {
        let total = self.counts().fold(packed, |rest, _| rest.div_euclid(self.base));
        let mut values = vec![total; self.throw.readings.len()];
        let mut rest = packed;
        for (index, _) in self.counts().rev() {
            values[index] = rest.rem_euclid(self.base);
            rest = rest.div_euclid(self.base);
        }
        values
    }
}

impl Throw {
    pub fn odds(&self, budget: &mut Budget) -> Result<JointOdds, Fault> {
        let mut all_sorts = Vec::new();
        for group in &self.pool.groups {
            all_sorts.push(group.sorts(budget)?);
        }
        let are_apart = self.pool.groups.iter().all(|group| group.deck().is_none());
        if are_apart && self.readings.iter().all(|reading| matches!(reading.reader, Reader::Total | Reader::Count(_))) {
            let adds_dice =
                all_sorts.iter().any(|sorts| sorts.kinds.iter().step_by(2).any(|adding| !adding.is_empty()));
            let longest_chain = if adds_dice { i64::from(limits::CHAIN) + 1 } else { 1 };
            match (Digits { throw: self, base: self.pool.count() * longest_chain + 1 }).odds(&all_sorts, budget) {
                // It may be only the digits that overflow, and the sweep has none.
                Err(Fault::Overflow) => {}
                odds => return odds,
            }
        }
        let mut kinds = Vec::new();
        let mut decks = Vec::new();
        let mut starts = vec![Start { dice: Vec::new(), chance: 1.0 }];
        for (group, sorts) in self.pool.groups.iter().zip(all_sorts) {
            starts = with_group(&starts, &sorts, group.count, budget)?;
            kinds.extend(sorts.kinds);
            decks.resize(kinds.len(), group.deck().map(<[i64]>::len));
        }
        sweep::odds(self, &kinds, &decks, starts, budget)
    }
}

/// Each way in which the dice so far may be sorted, with each way for `count` more chains.
fn with_group(starts: &[Start], sorts: &Sorts, count: i64, budget: &mut Budget) -> Result<Vec<Start>, Fault> {
    let mut one = Mixture::default();
    // The counts are the digits of one number, so that plain sums serve.
    let base = count + 1;
    for (dice, chance) in &sorts.chains {
        one.add(dice.iter().fold(0, |packed, digit| packed * base + digit), *chance)?;
    }
    let all = repeated(&one.into(), count, budget)?;
    if starts.len() * all.outcomes().len() > limits::DISTINCT_VALUES {
        return Err(Fault::TooManyValues);
    }
    let mut longer = Vec::new();
    for start in starts {
        budget.spend([all.outcomes().len(), 100 + start.dice.len()])?;
        for &(packed, chance) in all.outcomes() {
            let top = sorts.kinds.len() as u32 - 1;
            let mut dice = start.dice.clone();
            dice.push(packed / base.pow(top));
            dice.extend((0..top).rev().map(|place| packed / base.pow(place) % base));
            longer.push(Start { dice, chance: times(start.chance, chance) });
        }
    }
    Ok(longer)
}
