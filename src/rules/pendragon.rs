//! Pendragon's opposed roll.

use std::sync::OnceLock;

use crate::dice::Opposed;

/// How an opposed roll ends for the side that rolls first.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Verdict {
    Critical,
    Win,
    Tie,
    Loss,
    Failure,
    Fumble,
}

impl Verdict {
    pub fn wins(self) -> bool {
        matches!(self, Self::Critical | Self::Win)
    }
}

const CRITICAL: i64 = 20;

fn score(value: i64, die: i64) -> i64 {
    let roll = die + (value - 20).max(0);
    if roll == value || (value >= 20 && roll >= 20) {
        CRITICAL
    } else if roll < value {
        roll
    } else {
        0
    }
}

/// From this value up every roll is a critical.
const ALWAYS_CRITICAL: usize = 39;

/// Each roll is worked out once, since the POW of those who fight can change from round to round.
pub fn opposed(mine: i64, theirs: i64, ties_win: bool) -> &'static Opposed<Verdict> {
    type ByValue<T> = [T; ALWAYS_CRITICAL + 1];
    type ByTies = [OnceLock<Opposed<Verdict>>; 2];
    static KNOWN: OnceLock<Vec<ByValue<ByTies>>> = OnceLock::new();
    let known =
        KNOWN.get_or_init(|| (0..=ALWAYS_CRITICAL).map(|_| std::array::from_fn(|_| Default::default())).collect());
    let place = |value: i64| ALWAYS_CRITICAL.min(value as usize);
    known[place(mine)][place(theirs)][usize::from(ties_win)].get_or_init(|| work_out(mine, theirs, ties_win))
}

/// A side that scores 0 cannot win, so then the other side does not roll.
fn work_out(mine: i64, theirs: i64, ties_win: bool) -> Opposed<Verdict> {
    let failed = |die| match score(mine, die) {
        0 if die == 20 => Some(Verdict::Fumble),
        0 => Some(Verdict::Failure),
        _ => None,
    };
    Opposed::new(20, failed, |my_die, their_die| match (score(mine, my_die), score(theirs, their_die)) {
        (my_score, their_score) if my_score < their_score => Verdict::Loss,
        (my_score, their_score) if my_score == their_score && !ties_win => Verdict::Tie,
        (CRITICAL, _) => Verdict::Critical,
        _ => Verdict::Win,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ten_against_ten() {
        let table = &opposed(10, 10, false).table;
        assert_eq!(table.iter().filter(|verdict| verdict.wins()).count(), 145);
        assert_eq!(table.iter().filter(|&&verdict| verdict == Verdict::Tie).count(), 10);
        let pairs = (1..=20).flat_map(|mine| (1..=20).map(move |theirs| (mine, theirs)));
        assert_eq!(pairs.filter(|&(mine, theirs)| score(10, mine) == 0 && score(10, theirs) == 0).count(), 100);
    }

    #[test]
    fn twenty_three_is_critical_one_time_in_five_and_never_fumbles() {
        assert_eq!((1..=20).filter(|&die| score(23, die) == CRITICAL).count(), 4);
        assert!(!opposed(23, 10, false).table.contains(&Verdict::Fumble));
    }
}
