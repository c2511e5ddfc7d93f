//! Numbers as text: twelve digits for programs, and honest rounding for people.

use crate::engine::{Basis, Figure};
use crate::rules::Unit;
use crate::words::grouped;

/// The size of a number as `digits` × 10^`exponent`, to 12 significant digits.
fn twelve_digits(value: f64) -> (u128, i32) {
    // Floats hold these powers exactly, so the product is good to a ten-thousandth. That settles nearly every case.
    let powers = std::iter::successors(Some(1.0), |power| Some(power * 10.0)).take(23);
    if let Some((scaled, places)) = powers.map(|power| value.abs() * power).zip(0..).find(|&(scaled, _)| scaled >= 1e11)
        && scaled < 1e12 - 1.0
        && let whole = scaled as u64
        && (scaled - whole as f64 - 0.5).abs() > 1e-3
    {
        return (((scaled + 0.5) as u64).into(), -places);
    }
    let text = format!("{:.11e}", value.abs());
    let (mantissa, exponent) = text.split_once('e').unwrap_or_default();
    let digits = mantissa.bytes().filter(u8::is_ascii_digit).fold(0, |sum, digit| sum * 10 + u64::from(digit - b'0'));
    (digits.into(), exponent.parse::<i32>().unwrap_or(0) - 11)
}

/// For CSV files.
pub fn precise(value: f64) -> String {
    let mut buffer = itoa::Buffer::new();
    if value.abs() < 1e12 && (value as i64) as f64 == value {
        return buffer.format(value as i64).into();
    }
    let (digits, exponent) = twelve_digits(value);
    let (all, sign) = (buffer.format(digits as u64), if value < 0.0 { "-" } else { "" });
    let (digits, whole) = (all.trim_end_matches('0'), 12 + exponent);
    match whole {
        ..-5 if digits.len() == 1 => format!("{sign}{digits}e{}", whole - 1),
        ..-5 => format!("{sign}{}.{}e{}", &digits[..1], &digits[1..], whole - 1),
        -5..=0 => [sign, &"0.00000"[..(2 - whole) as usize], digits].concat(),
        _ if digits.len() <= whole as usize => format!("{sign}{digits:0<width$}", width = whole as usize),
        _ => [sign, &digits[..whole as usize], ".", &digits[whole as usize..]].concat(),
    }
}

/// The size of `value` in units of 10^-`places`, halves rounded up.
fn units(value: f64, places: i32) -> u128 {
    match twelve_digits(value) {
        (digits, exponent) if exponent + places >= 0 => digits * 10u128.pow((exponent + places) as u32),
        (_, exponent) if exponent + places < -13 => 0,
        (digits, exponent) => (digits / 10u128.pow((-exponent - places - 1) as u32) + 5) / 10,
    }
}

/// The fewest such units that hold `value`, and at least one.
fn units_at_least(value: f64, places: i32) -> u128 {
    ((value * 10f64.powi(places)).ceil() as u128).max(1)
}

fn decimal(units: u128, places: i32) -> String {
    if places <= 0 {
        return grouped(units * 10u128.pow(places.unsigned_abs()));
    }
    let one = 10u128.pow(places as u32);
    format!("{}.{:0width$}", grouped(units / one), units % one, width = places as usize)
}

/// A figure as people see it.
#[derive(Debug, Clone)]
pub struct Shown {
    pub figure: Figure,
    /// Ends in `*` if the figure is simulated.
    pub text: String,
    pub places: usize,
}

/// The powers of ten between a value and how it is shown, and the decimal places that it should have.
fn scale(figure: Figure, wanted: Option<usize>) -> (i32, i32) {
    let (shift, default, fewest) = if figure.unit == Unit::YesNo { (2, 1, 0) } else { (0, 2, -15) };
    let wanted = wanted.map_or(default, |places| places as i32);
    let is_supported = |places: &i32| figure.margin() * 10f64.powi(places + shift) <= 1.0;
    let places = match figure.basis {
        Basis::Certain if figure.unit == Unit::YesNo => 0,
        _ => (fewest..=wanted).rev().find(is_supported).unwrap_or(fewest),
    };
    (shift, places)
}

impl Shown {
    pub fn new(figure: Figure, decimals: Option<usize>) -> Self {
        Self::to_places(figure, scale(figure, decimals).1)
    }

    /// With as many digits as it takes not to read as `level`, if it differs from that.
    pub fn beside(figure: Figure, level: f64) -> Self {
        let (shift, mut places) = scale(figure, Some(3));
        let is_on_its_side = |places: i32| {
            let rounded = (units(figure.value, places + shift) as f64).copysign(figure.value);
            let gap = rounded - level * 10f64.powi(places + shift);
            gap.abs() > 1e-6 && (gap > 0.0) == (figure.value > level)
        };
        // A chance that rounds to 0 or 1 is written with `<` or `>`, which already tells it from them.
        let is_an_end = figure.unit == Unit::YesNo && (level == 0.0 || level == 1.0);
        while places < 10 && figure.value != level && !is_an_end && !is_on_its_side(places) {
            places += 1;
        }
        Self::to_places(figure, places)
    }

    fn to_places(figure: Figure, places: i32) -> Self {
        let shift = scale(figure, None).0;
        let (size, whole) = (units(figure.value, places + shift), 10u128.pow((places + shift).max(0) as u32));
        let (low, high) = figure.range();
        let outward = |gap: f64| units_at_least(gap, places + shift);
        let may_not_be_zero = size == 0 && (figure.value != 0.0 || figure.is_simulated());
        let text = match figure.unit {
            Unit::YesNo if figure.basis != Basis::Certain && size == 0 => {
                format!("<{}%", decimal(outward(high), places))
            }
            Unit::YesNo if figure.basis != Basis::Certain && size == whole => {
                format!(">{}%", decimal(whole - outward(1.0 - low), places))
            }
            Unit::YesNo => format!("{}%", decimal(size, places)),
            Unit::Amount if may_not_be_zero && figure.value < 0.0 => format!(">-{}", decimal(outward(-low), places)),
            Unit::Amount if may_not_be_zero => format!("<{}", decimal(outward(high), places)),
            Unit::Amount => format!("{}{}", if figure.value < 0.0 { "-" } else { "" }, decimal(size, places)),
        };
        Self::marked(figure, text, places)
    }

    /// A figure that stands alone, where a certain amount needs no decimals to line up.
    pub fn of_one(figure: Figure) -> Self {
        Self::new(figure, (figure.basis == Basis::Certain).then_some(0))
    }

    /// The size of a change, with no sign. That of a chance is in percentage points.
    pub fn size_of_change(figure: Figure) -> Self {
        let (shift, places) = scale(figure, None);
        let text = match units(figure.value, places + shift) {
            0 if figure.value != 0.0 || figure.is_simulated() => {
                format!("<{}", decimal(units_at_least(figure.value.abs() + figure.margin(), places + shift), places))
            }
            size => decimal(size, places),
        };
        Self::marked(figure, text, places)
    }

    fn marked(figure: Figure, text: String, places: i32) -> Self {
        Self { figure, text: if figure.is_simulated() { text + "*" } else { text }, places: places.max(0) as usize }
    }
}

/// A margin of error to one significant digit, rounded up.
pub fn margin(reach: f64) -> String {
    let places = (-15..12).find(|&places| reach * 10f64.powi(places) >= 1.0).unwrap_or(12);
    match (reach * 10f64.powi(places)).ceil() as u128 {
        10 => decimal(1, places - 1),
        size => decimal(size, places),
    }
}

/// A number on a chart's axis.
pub fn tick(value: f64) -> String {
    let text = precise(if value.abs() < 1e-13 { 0.0 } else { value });
    if text.contains(['.', 'e']) { text } else { grouped(text) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Odds;

    fn exact(value: f64, unit: Unit) -> String {
        Shown::new(Figure { value, unit, basis: Basis::Exact }, None).text
    }

    fn simulated(hits: u64, trials: u64) -> String {
        Shown::new(Odds::from_counts(Unit::YesNo, [(0, trials - hits), (1, hits)].into()).figure(), None).text
    }

    #[test]
    fn programs_get_twelve_digits() {
        let all = [1.0 / 3.0, -2.5, 0.0, 1200.0, 0.000123, 1.5e-9, 0.1 + 0.2, 1234567890123456.0, 0.9999999999999];
        let expected = ["0.333333333333", "-2.5", "0", "1200", "0.000123", "1.5e-9", "0.3", "1234567890120000", "1"];
        assert_eq!(all.map(precise), expected);
    }

    proptest::proptest! {
        #![proptest_config(crate::seeded(20_000))]

        #[test]
        fn twelve_digits_are_those_of_the_standard_library(digits in 1u64..20_000_000_000_000, power in -30..5) {
            let value = digits as f64 * 10f64.powi(power);
            proptest::prop_assert_eq!(precise(value).parse::<f64>(), format!("{value:.11e}").parse());
        }
    }

    #[test]
    fn halves_round_up_even_when_the_float_falls_short() {
        assert_eq!(exact(0.0625, Unit::YesNo), "6.3%");
        assert_eq!(exact(0.36249999999999993, Unit::YesNo), "36.3%");
        assert_eq!(exact(1.005, Unit::Amount), "1.01");
    }

    #[test]
    fn the_uncertain_is_never_shown_as_certain() {
        assert_eq!(exact(7775.0 / 7776.0, Unit::YesNo), ">99.9%");
        assert_eq!(exact(1.0, Unit::YesNo), ">99.9%");
        assert_eq!(exact(1e-300, Unit::YesNo), "<0.1%");
        assert_eq!(exact(0.001, Unit::Amount), "<0.01");
    }

    #[test]
    fn a_simulated_amount_is_never_shown_as_a_plain_zero() {
        let shown =
            |counts: &[(i64, u64)]| Shown::new(Odds::from_counts(Unit::Amount, counts.into()).figure(), None).text;
        assert_eq!([shown(&[(0, 50_000)]), shown(&[(0, 10)]), shown(&[(9, 50_000)])], ["<0.01*", "<1*", "9.00*"]);
        // Four hits in 100 leave room for a mean of 0.098.
        assert_eq!(shown(&[(0, 96), (1, 4)]), "<0.1*");
    }

    #[test]
    fn a_figure_beside_a_goal_has_the_digits_that_tell_them_apart() {
        let near = Odds::from_counts(Unit::YesNo, [(0, 9_004), (1, 996)].into()).figure();
        assert_eq!(Shown::beside(near, 0.1).text, "9.96%*");
        let nearer = Figure { value: 2.499_999_2, unit: Unit::Amount, basis: Basis::Exact };
        assert_eq!(Shown::beside(nearer, 2.5).text, "2.499999");
    }

    #[test]
    fn simulated_chances_have_only_the_digits_that_the_interval_supports() {
        assert_eq!(simulated(456_789, 1_000_000), "45.7%*");
        assert_eq!(simulated(4_567, 10_000), "46%*");
        assert_eq!(simulated(0, 1_000_000), "<0.1%*");
        // Wilson's interval for no hits in 10 reaches 27.8%.
        assert_eq!([simulated(0, 10), simulated(10, 10)], ["<28%*", ">72%*"]);
    }
}
