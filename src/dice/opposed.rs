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
        let pairs = (1..=sides).flat_map(|first| (1..=sides).map(move |second| (first, second)));
        let table: Box<[T]> = pairs.map(|(a, b)| settled(a).unwrap_or_else(|| verdict(a, b))).collect();
        let mut verdicts: Vec<(T, f64)> = Vec::new();
        for entry in &table {
            if verdicts.iter().all(|(seen, _)| seen != entry) {
                let ways = table.iter().filter(|other| *other == entry).count();
                verdicts.push((*entry, ways as f64 / table.len() as f64));
            }
        }
        Self { sides, table, verdicts, settled_by_first: (1..=sides).map(|face| settled(face).is_some()).collect() }
    }
}
