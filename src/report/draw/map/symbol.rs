//! How each thing on a map is drawn and named.

use crate::report::draw::canvas::{BLACK, Drawing, Spot, WHITE};
use crate::report::draw::pens::{Ink, Pen};
use crate::report::draw::recorder::Dashes;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Caster,
    Target,
    ForbiddenTarget,
    Cast,
    ForbiddenCast,
    Range,
    AreaOfEffect,
    HostileWarden,
    FriendlyWarden,
    RunningWater,
    StillWater,
}

impl Symbol {
    pub fn name(self, warden: &str) -> String {
        match self {
            Self::Caster => "Caster".into(),
            Self::Target => "Target".into(),
            Self::ForbiddenTarget => "Forbidden target".into(),
            Self::Cast => "Line of the spell".into(),
            Self::ForbiddenCast => "Forbidden cast".into(),
            Self::Range => "Range".into(),
            Self::AreaOfEffect => "Area of effect".into(),
            Self::HostileWarden => format!("Hostile {warden} and reach"),
            Self::FriendlyWarden => format!("Friendly {warden} and reach"),
            Self::RunningWater => "Running water".into(),
            Self::StillWater => "Still water".into(),
        }
    }

    pub fn pen(self, ink: Ink) -> Pen {
        let series = match self {
            Self::Caster | Self::RunningWater | Self::StillWater => 0,
            Self::Target | Self::AreaOfEffect => 1,
            Self::FriendlyWarden => 2,
            Self::HostileWarden => 4,
            Self::Cast | Self::ForbiddenCast | Self::ForbiddenTarget | Self::Range => 6,
        };
        Pen::new(ink, series)
    }

    pub fn stroke(self, drawing: &mut Drawing, spots: &[Spot], ink: Ink) {
        let (width, dashes) = match self {
            Self::Caster | Self::Target | Self::ForbiddenTarget => return,
            Self::Cast | Self::Range => (0.8, None),
            Self::ForbiddenCast => (0.5, Dashes::of(2.5, 2.5)),
            Self::AreaOfEffect => (0.8, Dashes::of(1.0, 1.5)),
            Self::HostileWarden => (0.7, Dashes::of(5.0, 2.0)),
            Self::FriendlyWarden => (0.7, Dashes::of(1.8, 3.5)),
            Self::RunningWater => (2.8, None),
            Self::StillWater => (2.8, Dashes::of(2.0, 1.5)),
        };
        drawing.dashed(spots, self.pen(ink).colour(), width, dashes);
    }

    pub fn mark(self, drawing: &mut Drawing, (x, y): Spot, ink: Ink) {
        if self == Self::ForbiddenTarget {
            for (colour, width) in [(WHITE, 2.8), (BLACK, 1.2)] {
                drawing.line([(x - 2.6, y - 2.6), (x + 2.6, y + 2.6)], colour, width);
                drawing.line([(x - 2.6, y + 2.6), (x + 2.6, y - 2.6)], colour, width);
            }
        } else if self.has_marker() {
            self.pen(ink).marker(drawing, (x, y));
        }
    }

    pub fn has_marker(self) -> bool {
        matches!(self, Self::Caster | Self::Target | Self::ForbiddenTarget | Self::HostileWarden | Self::FriendlyWarden)
    }
}
