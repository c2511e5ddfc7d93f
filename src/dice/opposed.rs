//! Two dice that are only ever read together.

/// What each pair of faces comes to, worked out once for a cell. Simulation then needs one draw for the pair, and
/// the exact engine one branch for each verdict.
#[derive(Debug)]
pub struct Opposed<T> {
    pub sides: i64,
    /// The verdict for each first face and, within it, each second face.
    pub table: Box<[T]>,
    pub verdicts: Vec<(T, f64)>,
    /// For each first face, whether it settles the matter with no second roll.
    pub settled_by_first: Vec<bool>,
}

impl<T: Copy + PartialEq> Opposed<T> {
    pub fn new(sides: i64, settled: impl Fn(i64) -> Option<T>, verdict: impl Fn(i64, i64) -> T) -> Self {
        let mut table = Vec::with_capacity((sides * sides) as usize);
        let mut ways: Vec<(T, u32)> = Vec::new();
        for first in 1..=sides {
            let settled = settled(first);
            for second in 1..=sides {
                let verdict = settled.unwrap_or_else(|| verdict(first, second));
                table.push(verdict);
                match ways.iter_mut().find(|(seen, _)| *seen == verdict) {
                    Some((_, count)) => *count += 1,
                    None => ways.push((verdict, 1)),
                }
            }
        }
        let verdicts =
            ways.into_iter().map(|(verdict, count)| (verdict, f64::from(count) / table.len() as f64)).collect();
        Self {
            sides,
            table: table.into(),
            verdicts,
            settled_by_first: (1..=sides).map(|face| settled(face).is_some()).collect(),
        }
    }

    /// The same dice, with each verdict turned into something that tells more.
    pub fn map<U>(&self, convert: impl Fn(T) -> U) -> Opposed<U> {
        Opposed {
            sides: self.sides,
            table: self.table.iter().copied().map(&convert).collect(),
            verdicts: self.verdicts.iter().map(|&(verdict, chance)| (convert(verdict), chance)).collect(),
            settled_by_first: self.settled_by_first.clone(),
        }
    }
}
