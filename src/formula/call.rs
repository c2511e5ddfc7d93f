//! The functions that make pools, read them, and look values up.

use std::sync::Arc;

use super::tree::{Group, Test};
use super::{Call, Die, Expr, Function, Inputs, Maker, Pool, Reader, Reading};
use crate::dice::{Comparison, Fault, Handful, Totalling};

impl Function {
    pub fn of(self, args: Vec<Expr>) -> Expr {
        Expr::Call(Box::new(Call { function: self, args }))
    }
}

impl Maker {
    pub fn of(self, args: Vec<Expr>) -> Expr {
        Function::Make(self).of(args)
    }
}

impl Call {
    /// Whether it makes dice of its own, whatever its arguments do.
    pub(super) fn rolls(&self) -> bool {
        match &self.function {
            Function::Make(maker) => {
                matches!(maker, Maker::Each | Maker::Listed(_) | Maker::Draw(_) | Maker::Adding(_) | Maker::Reroll(_))
            }
            Function::LookUp(lookup) => lookup.has_dice(),
            Function::Unbound(_) | Function::Read(_) | Function::With(_) | Function::Local(_) => false,
        }
    }

    /// Whether that argument is a number which is worked out once, and not a pool or the formula of each die.
    pub fn takes_a_number(&self, position: usize) -> bool {
        match &self.function {
            Function::Make(Maker::Each | Maker::Either) => position == 0,
            Function::Make(Maker::Join | Maker::Held) | Function::With(_) | Function::Local(_) => false,
            Function::Make(Maker::Listed(_) | Maker::Draw(_)) | Function::Unbound(_) | Function::LookUp(_) => true,
            Function::Make(_) | Function::Read(_) => position > 0,
        }
    }

    #[inline(never)]
    pub(super) fn value(&self, inputs: &mut impl Inputs) -> Result<i64, Fault> {
        match &self.function {
            Function::Read(reader) => {
                let pool = self.args[0].pool(inputs)?;
                let reading = Reading { reader: reader.clone(), numbers: numbers(&self.args[1..], inputs)? };
                Ok(pool.read(vec![reading], inputs)?[0])
            }
            Function::LookUp(lookup) => {
                let args = numbers(&self.args, inputs)?;
                inputs.look_up(lookup, args)
            }
            Function::With(local) => {
                let is_a_pool = self.args[1].reads_the_pool(*local);
                let rolled = match is_a_pool {
                    true => Maker::Shown(self.args[0].pool(inputs)?.settle(inputs)?).of(Vec::new()),
                    false => Expr::Number(inputs.argument(&self.args[0])?),
                };
                inputs.argument(&self.args[1].with_local(*local, &rolled))
            }
            Function::Unbound(_) | Function::Make(_) | Function::Local(_) => {
                unreachable!("binding leaves only numbers where one is wanted")
            }
        }
    }
}

fn numbers(args: &[Expr], inputs: &mut impl Inputs) -> Result<Vec<i64>, Fault> {
    args.iter().map(|arg| inputs.argument(arg)).collect()
}

impl Expr {
    /// A pool as a number.
    pub fn total_of(pool: Self) -> Self {
        Function::Read(Reader::Total).of(vec![pool])
    }

    /// The roll whose dice this is.
    pub fn held_name(&self) -> Option<usize> {
        match self.as_call()? {
            Call { function: Function::Make(Maker::Held), args } if let Self::Name(index) = args[0] => Some(index),
            _ => None,
        }
    }

    /// The dice of a formula that stands where a pool is wanted, as yet unrolled if they can be.
    pub fn pool(&self, inputs: &mut impl Inputs) -> Result<Pool, Fault> {
        match self {
            Self::Dice(term) => {
                let handful = Handful::new(term.shape, term.numbers.try_map(|number| inputs.argument(number))?)?;
                let pool = Pool::of(handful.count, Die::Numbered(handful.one_die()))?;
                match (term.shape.totalling, handful.kept()) {
                    (Totalling::Keep(_) | Totalling::Drop(_), Some((end, kept))) => {
                        Ok(pool.settle(inputs)?.keep(end, kept))
                    }
                    _ => Ok(pool),
                }
            }
            _ if let Some(index) = self.held_name() => Ok(inputs.held(index)),
            Self::Call(call) if let Function::Make(maker) = &call.function => maker.make(&call.args, inputs),
            _ => unreachable!("binding leaves only pools where one is wanted"),
        }
    }

    /// The formula with the present value of each name, and its dice still to roll.
    fn closed(&self, inputs: &mut impl Inputs) -> Self {
        match self {
            Self::Name(index) => Self::Number(inputs.name(*index)),
            _ if let Some(index) = self.held_name() => Maker::Shown(inputs.held(index)).of(Vec::new()),
            _ => self.map(|child| child.closed(inputs)),
        }
    }

    /// The most times that nested `each` can roll its innermost formula.
    fn most_repeats(&self) -> i64 {
        let within = self.children().map(Self::most_repeats).max().unwrap_or(1);
        match self.as_call() {
            Some(Call { function: Function::Make(Maker::Each), args }) => {
                args[0].bounds(&[]).map_or(10, |bounds| bounds.high.max(1)).saturating_mul(within)
            }
            _ => within,
        }
    }
}

impl Maker {
    fn make(&self, args: &[Expr], inputs: &mut impl Inputs) -> Result<Pool, Fault> {
        match self {
            Self::Each => {
                let count = inputs.argument(&args[0])?;
                let formula = args[1].closed(inputs);
                Pool::check_count(count.saturating_mul(formula.most_repeats()))?;
                Pool::of(count, Die::Formula(Arc::new(formula)))
            }
            Self::Join => {
                let mut pool = Pool::default();
                for arg in args {
                    pool.groups.extend(arg.pool(inputs)?.groups);
                    Pool::check_count(pool.count())?;
                }
                Ok(pool)
            }
            Self::Either => args[if inputs.argument(&args[0])? != 0 { 1 } else { 2 }].pool(inputs),
            Self::Listed(faces) => Pool::of(inputs.argument(&args[0])?, Die::Listed(faces.clone())),
            Self::Draw(deck) => {
                let count = inputs.argument(&args[0])?;
                let mut gone = numbers(&args[1..], inputs)?.into_iter();
                let left = deck.chunk_by(|a, b| a == b).flat_map(|alike| &alike[gone.next().unwrap_or(0) as usize..]);
                let left: Arc<[i64]> = left.copied().collect();
                if count > left.len() as i64 {
                    Err(Fault::TooFewCards(count))
                } else {
                    Pool::of(count, Die::Card(left))
                }
            }
            Self::Adding(test) => {
                let mut pool = args[0].pool(inputs)?;
                let against = inputs.argument(&args[1])?;
                for Group { die, adds, .. } in &mut pool.groups {
                    *adds = Some(test.map_or((Comparison::Equal, die.top()), |test| (test, against)));
                }
                Ok(pool)
            }
            Self::Reroll(formula) => {
                let pool = args[0].pool(inputs)?;
                pool.rerolling(&Test { formula: formula.clone(), numbers: numbers(&args[1..], inputs)? })
            }
            Self::Keep(end) => Ok(args[0].pool(inputs)?.settle(inputs)?.keep(*end, inputs.argument(&args[1])?)),
            Self::Drop(end) => {
                let pool = args[0].pool(inputs)?.settle(inputs)?;
                let kept = pool.count().saturating_sub(inputs.argument(&args[1])?);
                Ok(pool.keep(end.other(), kept))
            }
            Self::Shown(pool) => Ok(pool.clone()),
            Self::Local(_) => unreachable!("`With` has put the dice in its place"),
            Self::Held => unreachable!("`Expr::pool` has asked the inputs"),
        }
    }
}
