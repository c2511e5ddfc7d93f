//! How the library's choices are spelt on the command line.

use clap::ValueEnum;
use clap::builder::PossibleValue;

use crate::analysis::Engine;
use crate::report::draw::Paper;
use crate::report::export::{CsvStyle, Format};

impl ValueEnum for Engine {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Both, Self::Simulate, Self::Exact]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Both => Some(PossibleValue::new("both")),
            Self::Simulate => Some(PossibleValue::new("simulate")),
            Self::Exact => Some(PossibleValue::new("exact")),
            Self::ExactFirst => None,
        }
    }
}

impl ValueEnum for Format {
    fn value_variants<'a>() -> &'a [Self] {
        &Self::ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let value = PossibleValue::new(self.extension());
        Some(match self {
            Self::Md => value.alias("markdown"),
            Self::Tex => value.alias("latex"),
            Self::Typ => value.alias("typst"),
            _ => value,
        })
    }
}

impl ValueEnum for CsvStyle {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Plain, Self::Excel, Self::Semicolon]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Plain => PossibleValue::new("plain").help("Commas and decimal points, for R, Python and the like"),
            Self::Excel => PossibleValue::new("excel")
                .help("The same with a byte-order mark, so that Excel reads accented letters"),
            Self::Semicolon => PossibleValue::new("semicolon")
                .help("The mark, semicolons and decimal commas, for a spreadsheet set to German, French and the like"),
        })
    }
}

impl ValueEnum for Paper {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::A5, Self::A4, Self::Letter, Self::HalfLetter]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::A5 => PossibleValue::new("a5"),
            Self::A4 => PossibleValue::new("a4"),
            Self::Letter => PossibleValue::new("letter").alias("us-letter"),
            Self::HalfLetter => PossibleValue::new("half-letter"),
        })
    }
}
