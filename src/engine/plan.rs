//! A learned plan: for each kind of choice, a tree of questions about what the chooser sees.

#[derive(Clone)]
pub struct LearnedPlan {
    /// One for each of the rule's dilemmas.
    pub trees: Vec<Tree>,
}

#[derive(Clone)]
pub enum Tree {
    /// If that choice is not open, the nearest is taken.
    Choice(i64),
    Fork(Box<Fork>),
}

#[derive(Clone)]
pub struct Fork {
    /// A number of the chooser's sight.
    pub number: usize,
    pub most: i64,
    pub up_to: Tree,
    pub above: Tree,
}

impl Tree {
    #[inline]
    pub fn choice(&self, sight: impl Fn(usize) -> i64) -> i64 {
        let mut tree = self;
        loop {
            match tree {
                Self::Choice(choice) => return *choice,
                Self::Fork(fork) if sight(fork.number) <= fork.most => tree = &fork.up_to,
                Self::Fork(fork) => tree = &fork.above,
            }
        }
    }
}
