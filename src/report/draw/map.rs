//! The ground plan of a scenario with a map.

use super::canvas::{Align, Area, BLACK, Drawing, Spot, WHITE, circle, length};
use super::font::{LABEL, NOTE};
use super::legend::{self, SAMPLE_WIDTH};
use super::pages::Panel;
use super::pens::{Ink, Pen};
use super::scale::round_step;
use crate::report::figure::FieldMap;
use crate::report::figure::number::tick;
use crate::rules::Point;
use crate::words::capitalised;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Symbol {
    Caster,
    Target,
    Cast,
    AreaOfEffect,
    HostileWarden,
    FriendlyWarden,
    RunningWater,
    StillWater,
}

impl Symbol {
    fn name(self, warden: &str) -> String {
        match self {
            Self::Caster => "Caster".into(),
            Self::Target => "Target".into(),
            Self::Cast => "Line of the spell".into(),
            Self::AreaOfEffect => "Area of effect".into(),
            Self::HostileWarden => format!("Hostile {warden} and reach"),
            Self::FriendlyWarden => format!("Friendly {warden} and reach"),
            Self::RunningWater => "Running water".into(),
            Self::StillWater => "Still water".into(),
        }
    }

    fn pen(self, ink: Ink) -> Pen {
        let series = match self {
            Self::Caster | Self::RunningWater => 0,
            Self::Target | Self::AreaOfEffect => 1,
            Self::FriendlyWarden => 2,
            Self::HostileWarden => 4,
            Self::StillWater => 5,
            Self::Cast => 6,
        };
        Pen::new(ink, series)
    }

    fn stroke(self, drawing: &mut Drawing, spots: &[Spot], ink: Ink) {
        let (width, pattern): (_, &[f64]) = match self {
            Self::Caster | Self::Target => return,
            Self::Cast => (0.8, &[]),
            Self::AreaOfEffect => (0.8, &[1.0, 1.5]),
            Self::HostileWarden => (0.7, &[5.0, 2.0]),
            Self::FriendlyWarden => (0.7, &[5.0, 1.5, 1.0, 1.5]),
            Self::RunningWater => (2.8, &[]),
            Self::StillWater => (2.8, &[2.0, 1.5]),
        };
        drawing.dashed(spots, self.pen(ink).colour(), width, pattern);
    }

    fn has_marker(self) -> bool {
        matches!(self, Self::Caster | Self::Target | Self::HostileWarden | Self::FriendlyWarden)
    }
}

/// Lines and named spots, in the map's own units with y running up.
#[derive(Default)]
struct Sketch {
    lines: Vec<(Symbol, Vec<Spot>)>,
    landmarks: Vec<Landmark>,
}

#[derive(PartialEq)]
struct Landmark {
    symbol: Symbol,
    at: Spot,
    /// May be empty.
    name: String,
}

fn spot([x, y]: Point) -> Spot {
    (x, y)
}

/// Scaled from a large circle, since a small one would get few corners, however large it comes out on the page.
fn ring([x, y]: Point, radius: f64) -> Vec<Spot> {
    circle((0.0, 0.0), 10.0).into_iter().map(|(dx, dy)| (dx * radius / 10.0 + x, dy * radius / 10.0 + y)).collect()
}

impl Sketch {
    fn of(FieldMap { ground, casts }: &FieldMap) -> Self {
        let mut sketch = Self::default();
        for warden in &ground.wardens {
            let symbol = if warden.hostile { Symbol::HostileWarden } else { Symbol::FriendlyWarden };
            sketch.lines.push((symbol, ring(warden.at, ground.reach)));
            sketch.landmarks.push(Landmark {
                symbol,
                at: spot(warden.at),
                name: warden.name.clone().unwrap_or_default(),
            });
        }
        for water in &ground.streams {
            let symbol = if water.running { Symbol::RunningWater } else { Symbol::StillWater };
            let path: Vec<_> = water.path.iter().copied().map(spot).collect();
            let (at, name) = (path[path.len() - 1], water.name.clone().unwrap_or_default());
            sketch.lines.push((symbol, path));
            sketch.landmarks.push(Landmark { symbol, at, name });
        }
        for cast in casts {
            sketch.lines.push((Symbol::Cast, vec![spot(cast.caster.at), spot(cast.target.at)]));
            if cast.radius > 0.0 {
                sketch.lines.push((Symbol::AreaOfEffect, ring(cast.target.at, cast.radius)));
            }
            for (symbol, party) in [(Symbol::Caster, &cast.caster), (Symbol::Target, &cast.target)] {
                let landmark = Landmark { symbol, at: spot(party.at), name: party.name.clone() };
                if !sketch.landmarks.contains(&landmark) {
                    sketch.landmarks.push(landmark);
                }
            }
        }
        sketch
    }
}

/// Writes a name as near to its spot as it can stand clear of what is `taken`. One with no room is left off.
fn label(drawing: &mut Drawing, name: &str, (x, y): Spot, taken: &mut Vec<Area>) {
    let lines = LABEL.wrap(&capitalised(name), 100.0);
    let (width, height) = (LABEL.widest(&lines), lines.len() as f64 * LABEL.line_height());
    let sides = [(1.0, 0.0), (-1.0, 0.0), (0.0, -1.0), (0.0, 1.0), (1.0, -1.0), (-1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    for gap in [5.0, 14.0, 26.0, 44.0] {
        for (dx, dy) in sides {
            let left = x + dx * (gap + width / 2.0) - width / 2.0;
            let top = y + dy * (gap + height / 2.0) - height / 2.0;
            let area = Area::between((left, top), (left + width, top + height));
            let is_inside = area.left > 2.0
                && area.top > 2.0
                && area.right < drawing.width - 2.0
                && area.bottom < drawing.height - 2.0;
            if !is_inside || taken.iter().any(|other| other.overlaps(area)) {
                continue;
            }
            if gap > 5.0 {
                drawing.line([(x, y), (x.clamp(area.left, area.right), y.clamp(area.top, area.bottom))], BLACK, 0.3);
            }
            drawing.fill(area.outline(), WHITE, 0.85);
            drawing.text_lines(&lines, (area.left, area.top), LABEL, Align::Left);
            taken.push(area);
            return;
        }
    }
}

pub fn draw(field: &FieldMap, width: f64, ink: Ink) -> Panel {
    const INSET: f64 = 22.0;
    let sketch = Sketch::of(field);
    let all = sketch.lines.iter().flat_map(|(_, spots)| spots).map(|&spot| Area::between(spot, spot));
    let join = |a: Area, b: Area| {
        Area::between((a.left.min(b.left), a.top.min(b.top)), (a.right.max(b.right), a.bottom.max(b.bottom)))
    };
    let bounds = all.reduce(join).expect("a map has a cast");
    let (across, up) = ((bounds.right - bounds.left).max(1.0), (bounds.bottom - bounds.top).max(1.0));
    let zoom = ((width - 2.0 * INSET) / across).min(0.7 * width.min(400.0) / up);
    let mut drawing = Drawing::blank(width, (up * zoom).max(60.0) + 2.0 * INSET);
    let (centre, middle) =
        ((width / 2.0, drawing.height / 2.0), ((bounds.left + bounds.right) / 2.0, (bounds.top + bounds.bottom) / 2.0));
    let on_page = |&(x, y): &Spot| (centre.0 + (x - middle.0) * zoom, centre.1 - (y - middle.1) * zoom);

    drawing.line(Area::between((0.3, 0.3), (width - 0.3, drawing.height)).outline(), ink.grid(), 0.5);
    let (ruler, foot) = (round_step(width / zoom / 10.0), drawing.height - 7.0);
    let (end, words) = (6.0 + ruler * zoom, format!("{} {}", tick(ruler), field.ground.unit));
    drawing.line([(6.0, foot - 3.0), (6.0, foot), (end, foot), (end, foot - 3.0)], BLACK, 0.6);
    drawing.text(&words, (end + 4.0, foot - 1.0), NOTE, Align::Left);
    let mut taken = vec![Area::between((0.0, foot - 6.0), (end + 6.0 + NOTE.width(&words), drawing.height))];
    for (symbol, spots) in &sketch.lines {
        let spots: Vec<_> = spots.iter().map(on_page).collect();
        if ink == Ink::Colour && symbol.has_marker() {
            drawing.fill(spots.clone(), symbol.pen(ink).colour(), 0.07);
        }
        symbol.stroke(&mut drawing, &spots, ink);
        if let (Symbol::Cast, &[from, to]) = (symbol, spots.as_slice()) {
            let steps = (length((to.0 - from.0, to.1 - from.1)) / 4.0).ceil();
            for step in 1..steps as u32 {
                let share = f64::from(step) / steps;
                let spot = (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1));
                taken.push(Area::between(spot, spot));
            }
        }
    }
    for Landmark { symbol, at, .. } in sketch.landmarks.iter().filter(|landmark| landmark.symbol.has_marker()) {
        let (x, y) = on_page(at);
        symbol.pen(ink).marker(&mut drawing, (x, y));
        taken.push(Area::between((x - 3.0, y - 3.0), (x + 3.0, y + 3.0)));
    }
    for Landmark { at, name, .. } in sketch.landmarks.iter().rev().filter(|landmark| !landmark.name.is_empty()) {
        label(&mut drawing, name, on_page(at), &mut taken);
    }

    let used = sketch.lines.iter().map(|line| line.0).chain(sketch.landmarks.iter().map(|landmark| landmark.symbol));
    let symbols = Vec::from_iter(used.collect::<std::collections::BTreeSet<_>>());
    let names: Vec<_> = symbols.iter().map(|symbol| symbol.name(field.ground.warden_word)).collect();
    let footer = legend::rows(None, &names, width, |drawing, index, (x, y)| {
        symbols[index].stroke(drawing, &[(x - SAMPLE_WIDTH / 2.0, y), (x + SAMPLE_WIDTH / 2.0, y)], ink);
        if symbols[index].has_marker() {
            symbols[index].pen(ink).marker(drawing, (x, y));
        }
    });
    Panel { footer, ..Panel::of(vec![drawing.padded(2.0)]) }
}
