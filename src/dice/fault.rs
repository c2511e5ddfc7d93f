use crate::limits;
use crate::problem::Problem;
use crate::words::grouped;

/// Why a formula has no value.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fault {
    Overflow,
    DivisionByZero,
    NoSides(i64),
    TooManySides(i64),
    TooManyDice(i64),
    TooManyValues,
    TooMuchWork,
    TooManyRolls,
    EndlessReroll,
    TooFewCards(i64),
    RerolledCard,
    /// The lookup of that number has no range for the value.
    NoRange {
        lookup: u16,
        value: i64,
    },
}

impl Fault {
    /// Whether the formula is sound, and only too large to work out exactly.
    pub fn is_of_size(self) -> bool {
        matches!(self, Self::TooManyValues | Self::TooMuchWork)
    }
}

impl From<Fault> for Problem {
    fn from(fault: Fault) -> Self {
        match fault {
            Fault::Overflow => Self::new("the formula can overflow: its value grows too large", "use smaller numbers"),
            Fault::DivisionByZero => {
                Self::new("the formula can divide by zero", "keep the divisor away from 0, as in `6/max(1, d6-1)`")
            }
            Fault::NoSides(sides) => Self::new(
                format!("a die cannot have {sides} sides"),
                "give every die at least 1 side; `d(max(1, …))` makes sure",
            ),
            Fault::TooManySides(sides) => Self::new(
                format!("a die of {} sides passes the limit of {}", grouped(sides), grouped(limits::SIDES)),
                "use a smaller die",
            ),
            Fault::TooManyDice(count) => Self::new(
                format!("{} dice pass the limit of {}", grouped(count), grouped(limits::DICE)),
                "roll fewer dice",
            ),
            Fault::TooManyValues => Self::new(
                format!("the results pass the limit of {} distinct values", grouped(limits::DISTINCT_VALUES)),
                "use fewer or smaller dice",
            ),
            Fault::TooMuchWork => Self::new(
                format!("working out the formula passes the limit of {} steps", grouped(limits::PREPARATION)),
                "use fewer or smaller dice, or a simpler formula",
            ),
            Fault::TooManyRolls => Self::new(
                format!("the formula can pass the limit of {} dice and look-ups at one go", grouped(limits::ROLLS)),
                "roll fewer dice, or let fewer rows of a lookup call it again",
            ),
            Fault::EndlessReroll => {
                Self::new("`rr` would reroll every face, for ever", "leave a face that stays, or reroll once with `ro`")
            }
            Fault::TooFewCards(count) => {
                Self::new(format!("the deck has fewer than {} cards", grouped(count)), "draw fewer, or add to the deck")
            }
            Fault::RerolledCard => Self::new(
                "a card cannot be rerolled",
                "draw again from a deck of `rules.deck`, as in `draw(count(hand < 5), pack)`",
            ),
            Fault::NoRange { value, .. } => Self::new(
                format!("no range holds {value}"),
                "add a range for it; \"..3\" takes all up to 3, and \"18..\" all from 18",
            ),
        }
    }
}
