//! The ground plan of a scenario with a map.

use super::canvas::{Align, Area, BLACK, Drawing, Spot, WHITE, circle, length};
use super::font::{LABEL, NOTE};
use super::legend::{self, SAMPLE_WIDTH};
use super::pages::Block;
use super::pens::{Ink, Pen};
use super::scale::round_step;
use crate::report::chart::Field;
use crate::report::number::tick;
use crate::rules::Point;
use crate::words::capitalised;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sign {
    Caster,
    Target,
    Cast,
    Effect,
    HostileWarden,
    FriendlyWarden,
    RunningWater,
    StillWater,
}

impl Sign {
    fn name(self, warden: &str) -> String {
        match self {
            Self::Caster => "Caster".into(),
            Self::Target => "Target".into(),
            Self::Cast => "Line of the spell".into(),
            Self::Effect => "Area of effect".into(),
            Self::HostileWarden => format!("Hostile {warden} and reach"),
            Self::FriendlyWarden => format!("Friendly {warden} and reach"),
            Self::RunningWater => "Running water".into(),
            Self::StillWater => "Still water".into(),
        }
    }

    fn pen(self, ink: Ink) -> Pen {
        let series = match self {
            Self::Caster | Self::RunningWater => 0,
            Self::Target | Self::Effect => 1,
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
            Self::Effect => (0.8, &[1.0, 1.5]),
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
    lines: Vec<(Sign, Vec<Spot>)>,
    spots: Vec<(Sign, Spot, String)>,
}

impl Sketch {
    fn of(Field { ground, casts }: &Field) -> Self {
        let (mut sketch, spot) = (Self::default(), |[x, y]: Point| (x, y));
        let ring = |centre, radius| {
            circle((0.0, 0.0), 10.0)
                .into_iter()
                .map(move |(x, y)| (x * radius / 10.0, y * radius / 10.0))
                .map(move |(x, y)| spot([x + spot(centre).0, y + spot(centre).1]))
        };
        for warden in &ground.wardens {
            let sign = if warden.hostile { Sign::HostileWarden } else { Sign::FriendlyWarden };
            sketch.lines.push((sign, ring(warden.at, ground.reach).collect()));
            sketch.spots.push((sign, spot(warden.at), warden.name.clone().unwrap_or_default()));
        }
        for stream in &ground.streams {
            let sign = if stream.running { Sign::RunningWater } else { Sign::StillWater };
            sketch.lines.push((sign, stream.path.iter().copied().map(spot).collect()));
            sketch.spots.push((
                sign,
                spot(stream.path[stream.path.len() - 1]),
                stream.name.clone().unwrap_or_default(),
            ));
        }
        for cast in casts {
            sketch.lines.push((Sign::Cast, vec![spot(cast.caster.1), spot(cast.target.1)]));
            sketch
                .lines
                .extend((cast.radius > 0.0).then(|| (Sign::Effect, ring(cast.target.1, cast.radius).collect())));
            for (sign, (name, at)) in [(Sign::Caster, &cast.caster), (Sign::Target, &cast.target)] {
                let entry = (sign, spot(*at), name.clone());
                sketch.spots.extend((!sketch.spots.contains(&entry)).then_some(entry));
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
    let options =
        [5.0, 14.0, 26.0, 44.0].into_iter().flat_map(|gap| sides.map(|side| (gap, side))).map(|(gap, (dx, dy))| {
            let (left, top) =
                (x + dx * (gap + width / 2.0) - width / 2.0, y + dy * (gap + height / 2.0) - height / 2.0);
            (gap, Area::between((left, top), (left + width, top + height)))
        });
    let is_inside = |area: &Area| {
        area.left > 2.0 && area.top > 2.0 && area.right < drawing.width - 2.0 && area.bottom < drawing.height - 2.0
    };
    let found =
        options.into_iter().find(|(_, area)| is_inside(area) && taken.iter().all(|other| !other.overlaps(*area)));
    if let Some((gap, area)) = found {
        if gap > 5.0 {
            drawing.line([(x, y), (x.clamp(area.left, area.right), y.clamp(area.top, area.bottom))], BLACK, 0.3);
        }
        drawing.fill(area.outline(), WHITE, 0.85);
        drawing.text_lines(&lines, (area.left, area.top), LABEL, Align::Left);
        taken.push(area);
    }
}

pub fn draw(field: &Field, width: f64, ink: Ink) -> Block {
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
    for (sign, spots) in &sketch.lines {
        let spots: Vec<_> = spots.iter().map(on_page).collect();
        if ink == Ink::Colour && sign.has_marker() {
            drawing.fill(spots.clone(), sign.pen(ink).colour(), 0.07);
        }
        sign.stroke(&mut drawing, &spots, ink);
        if let (Sign::Cast, &[from, to]) = (sign, spots.as_slice()) {
            let steps = (length((to.0 - from.0, to.1 - from.1)) / 4.0).ceil();
            let along = (1..steps as u32).map(|step| f64::from(step) / steps);
            taken.extend(
                along
                    .map(|share| (from.0 + share * (to.0 - from.0), from.1 + share * (to.1 - from.1)))
                    .map(|spot| Area::between(spot, spot)),
            );
        }
    }
    for (sign, spot, _) in sketch.spots.iter().filter(|(sign, ..)| sign.has_marker()) {
        let (x, y) = on_page(spot);
        sign.pen(ink).marker(&mut drawing, (x, y));
        taken.push(Area::between((x - 3.0, y - 3.0), (x + 3.0, y + 3.0)));
    }
    for (_, spot, name) in sketch.spots.iter().rev().filter(|(.., name)| !name.is_empty()) {
        label(&mut drawing, name, on_page(spot), &mut taken);
    }

    let used = sketch.lines.iter().map(|line| line.0).chain(sketch.spots.iter().map(|spot| spot.0));
    let signs = Vec::from_iter(used.collect::<std::collections::BTreeSet<_>>());
    let names: Vec<_> = signs.iter().map(|sign| sign.name(field.ground.warden_word)).collect();
    let footer = legend::rows(None, &names, width, |drawing, index, (x, y)| {
        signs[index].stroke(drawing, &[(x - SAMPLE_WIDTH / 2.0, y), (x + SAMPLE_WIDTH / 2.0, y)], ink);
        if signs[index].has_marker() {
            signs[index].pen(ink).marker(drawing, (x, y));
        }
    });
    Block { footer, ..Block::of(vec![drawing.padded(2.0)]) }
}
