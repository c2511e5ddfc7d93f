//! A drawing as SVG, and that SVG as PNG or PDF.

use std::sync::{Arc, LazyLock};

use krilla::metadata::Metadata;
use krilla::page::PageSettings;
use krilla_svg::{SurfaceExt, SvgSettings};
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use rayon::prelude::*;
use resvg::{tiny_skia, usvg};

use super::canvas::{Align, Drawing, Mark};
use super::font;

/// plotters rounds to whole units, so it draws on a canvas this many times finer than points.
const FINE: f64 = 20.0;
const DPI: f64 = 300.0;
/// plotters divides every font size by this.
const FONT_SCALE: f64 = 1.24;
/// How far a line's baseline lies from its middle, in font sizes. Level text is mostly digits and capitals, which look
/// centred a little lower.
const BASELINE: f64 = 0.32;
const UPWARD_BASELINE: f64 = 0.25;
/// How plotters centres text. It moves only the first letter and what is set after it, which in Hebrew and Arabic is
/// not the whole line. So it is taken out, and text is placed by its baseline.
const PLOTTERS_SHIFT: &str = " dy=\"0.5ex\"";
/// Verdana stands in where an SVG is opened without the font, since its letters are as wide.
const FAMILY: &str = "DejaVu Sans, Verdana, sans-serif";

static FONTS: LazyLock<Arc<usvg::fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = usvg::fontdb::Database::new();
    for file in font::files() {
        fonts.load_font_source(usvg::fontdb::Source::Binary(Arc::new(file)));
    }
    Arc::new(fonts)
});

fn fine(points: f64) -> i32 {
    (points * FINE).round() as i32
}

impl Drawing {
    pub fn svg(&self) -> String {
        let (mut svg, size) = (String::new(), (fine(self.width) as u32, fine(self.height) as u32));
        let mut backend = SVGBackend::with_string(&mut svg, size);
        let mut drawn = backend.draw_rect((0, 0), (fine(self.width), fine(self.height)), &WHITE, true);
        for (mark, spots) in &self.marks {
            let mut spots = spots.iter().map(|&(x, y)| (fine(x), fine(y)));
            drawn = drawn.and(match mark {
                Mark::Line { colour, width } => backend.draw_path(spots, &colour.stroke_width(fine(*width) as u32)),
                Mark::Fill { colour, opacity } => backend.fill_polygon(spots, &colour.mix(*opacity)),
                Mark::Text { text, font, colour, align } => {
                    let (side, turn) = match align {
                        Align::Left => (HPos::Left, FontTransform::None),
                        Align::Centre => (HPos::Center, FontTransform::None),
                        Align::Right => (HPos::Right, FontTransform::None),
                        Align::Up => (HPos::Center, FontTransform::Rotate270),
                    };
                    let weight = if font.is_bold { FontStyle::Bold } else { FontStyle::Normal };
                    let face = FontDesc::new(FontFamily::Name(FAMILY), font.size * FINE * FONT_SCALE, weight);
                    let style = face.transform(turn).color(colour).pos(Pos::new(side, VPos::Center));
                    let (x, y) = spots.next().unwrap_or_default();
                    let baseline = match align {
                        Align::Up => (x + fine(font.size * UPWARD_BASELINE), y),
                        _ => (x, y + fine(font.size * BASELINE)),
                    };
                    backend.draw_text(text, &style, baseline)
                }
            });
        }
        drawn.and(backend.present()).expect("drawing to a string cannot fail");
        drop(backend);
        let root = format!("width=\"{:.2}pt\" height=\"{:.2}pt\" stroke-linejoin=\"round\"", self.width, self.height);
        svg.replacen(&format!("width=\"{}\" height=\"{}\"", size.0, size.1), &root, 1).replace(PLOTTERS_SHIFT, "")
    }

    fn tree(&self) -> usvg::Tree {
        let options = usvg::Options { fontdb: FONTS.clone(), dpi: 72.0, ..Default::default() };
        usvg::Tree::from_str(&self.svg(), &options).expect("text is escaped, and free of control characters")
    }

    pub fn png(&self) -> Vec<u8> {
        let (tree, zoom) = (self.tree(), DPI / 72.0);
        let [width, height] = [self.width, self.height].map(|points| (points * zoom).round() as u32);
        let mut pixmap = tiny_skia::Pixmap::new(width, height).expect("a drawing has some size");
        pixmap.fill(tiny_skia::Color::WHITE);
        resvg::render(&tree, tiny_skia::Transform::from_scale(zoom as f32, zoom as f32), &mut pixmap.as_mut());
        let pixels: Vec<[u8; 3]> =
            pixmap.data().as_chunks().0.iter().map(|&[r, g, b, _]: &[u8; 4]| [r, g, b]).collect();

        let mut bytes = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, width, height);
        let a_metre = (DPI / 0.0254).round() as u32;
        encoder.set_color(png::ColorType::Rgb);
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_filter(png::Filter::Up);
        encoder.set_pixel_dims(Some(png::PixelDimensions { xppu: a_metre, yppu: a_metre, unit: png::Unit::Meter }));
        let written = encoder.write_header().and_then(|mut writer| writer.write_image_data(pixels.as_flattened()));
        written.expect("writing to memory cannot fail");
        bytes
    }
}

pub fn pdf(title: &str, pages: &[Drawing]) -> Vec<u8> {
    let mut document = krilla::Document::new();
    document.set_metadata(Metadata::new().title(title.into()).creator(env!("CARGO_PKG_NAME").into()));
    // A few at a time, since a page's outlines take megabytes.
    for pages in pages.chunks(8) {
        for (drawing, tree) in pages.iter().zip(pages.par_iter().map(Drawing::tree).collect::<Vec<_>>()) {
            let size =
                krilla::geom::Size::from_wh(drawing.width as f32, drawing.height as f32).expect("a page has some size");
            let mut page = document.start_page_with(PageSettings::new(size));
            page.surface().draw_svg(&tree, size, SvgSettings::default());
        }
    }
    document.finish().expect("the embedded font is sound")
}
