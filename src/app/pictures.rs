//! An author's own pictures, in an article or in a scenario's notes.

use std::collections::HashMap;
use std::io::Cursor;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult};

use super::Shell;
use super::files::beside;
use super::named::NamedFile;
use crate::limits;
use crate::problem::{Problem, Result};
use crate::report::figure::{Genre, Inset, Manuscript, Picture, Pixels, PixelsFormat, Prose};
use crate::scenario::Word;
use crate::words::{counted, grouped};

/// Pixels along the longer side: 300 to the inch across an A4 page.
const MOST_PIXELS: u32 = 2100;
const JPEG_QUALITY: u8 = 90;
/// Where a picture is looked for. Obsidian names one without its folder.
const FOLDERS: [&str; 5] = ["", "attachments/", "Attachments/", "assets/", "images/"];

/// A file's name, whose spaces may be written as `%20`.
pub fn unescaped(address: &str) -> String {
    percent_encoding::percent_decode_str(address).decode_utf8_lossy().into_owned()
}

/// The right way up, as a camera's note in the file says.
fn decode(bytes: &[u8]) -> ImageResult<(DynamicImage, Option<ImageFormat>)> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let format = reader.format();
    let mut decoder = reader.into_decoder()?;
    image::Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok((image, format))
}

fn encode(image: DynamicImage, format: PixelsFormat) -> Arc<Pixels> {
    let mut bytes = Cursor::new(Vec::new());
    let written = match format {
        PixelsFormat::Png => image.write_to(&mut bytes, ImageFormat::Png),
        PixelsFormat::Jpeg => image.write_with_encoder(JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY)),
    };
    written.expect("writing to memory cannot fail");
    Arc::new(Pixels { bytes: bytes.into_inner(), format })
}

/// The picture is kept as a file's bytes, which take far less memory than its pixels.
fn picture_of(bytes: &[u8], name: &str) -> Result<Picture> {
    if bytes.len() > limits::PICTURE_BYTES {
        let cause = format!("{name} passes the limit of {} bytes", grouped(limits::PICTURE_BYTES));
        return Err(Problem::new(cause, "save it at a smaller size"));
    }
    let unreadable =
        |error| Problem::new(format!("{name} is not a picture that can be read: {error}"), "save it as PNG or JPEG");
    let (mut image, format) = decode(bytes).map_err(unreadable)?;
    if image.width().max(image.height()) > MOST_PIXELS {
        image = image.thumbnail(MOST_PIXELS, MOST_PIXELS);
    }
    let format = if format == Some(ImageFormat::Jpeg) { PixelsFormat::Jpeg } else { PixelsFormat::Png };
    let [colour, mono]: [DynamicImage; 2] = if image.has_alpha() && matches!(format, PixelsFormat::Png) {
        [image.to_rgba8().into(), image.to_luma_alpha8().into()]
    } else {
        [image.to_rgb8().into(), image.to_luma8().into()]
    };
    Ok(Picture {
        caption: String::new(),
        width: image.width(),
        height: image.height(),
        colour: encode(colour, format),
        mono: encode(mono, format),
    })
}

/// The pictures of one article, booklet or report. Each file is read once, however often it is named.
#[derive(Default)]
pub struct Pictures {
    by_real_path: HashMap<PathBuf, Result<Picture>>,
    bytes: usize,
}

impl Pictures {
    /// `address` is written in the file at `source`.
    pub(super) fn read(&mut self, source: &Path, address: &Word, shell: &dyn Shell) -> Result<Inset> {
        if let Some((_, data)) = address.text.strip_prefix("data:").and_then(|rest| rest.split_once("base64,")) {
            let damaged = |_| Problem::new("the data of this picture is damaged", "export the document again");
            let bytes = || BASE64_STANDARD.decode(data).map_err(damaged);
            return self
                .within_the_limit(bytes, "this")
                .map(Inset::Picture)
                .map_err(|problem| problem.at(&address.place));
        } else if address.text.contains("://") {
            let remedy = "save it beside this file, and give its name";
            return Err(Problem::new("a picture is not fetched from the web", remedy).at(&address.place));
        }
        let files = shell.files();
        let typed = unescaped(&address.text);
        let mut names = FOLDERS.iter().map(|folder| format!("{folder}{typed}"));
        let found = names.find(|name| files.real_path(&beside(source, name)).is_some());
        let name = Word { text: found.unwrap_or(typed), place: address.place.clone() };
        let NamedFile { path, real_path, warning } = NamedFile::find(files, source, &name)?;
        if !self.by_real_path.contains_key(&real_path) {
            shell.warn_of_all(warning);
            let picture = self.within_the_limit(|| files.read_picture(&path), &path.display().to_string());
            self.by_real_path.insert(real_path.clone(), picture);
        }
        self.by_real_path[&real_path].clone().map(Inset::Picture).map_err(|problem| problem.at(&address.place))
    }

    fn within_the_limit(&mut self, bytes: impl FnOnce() -> Result<Vec<u8>>, name: &str) -> Result<Picture> {
        if self.bytes <= limits::ALL_PICTURE_BYTES {
            let picture = picture_of(&bytes()?, name)?;
            self.bytes += picture.colour.bytes.len();
            if self.bytes <= limits::ALL_PICTURE_BYTES {
                return Ok(picture);
            }
        }
        let cause = format!("the pictures pass the limit of {} bytes in all", grouped(limits::ALL_PICTURE_BYTES));
        Err(Problem::new(cause, "use fewer, or save photographs as JPEG"))
    }

    /// Notes were once plain text, so a picture that cannot be had does not stop the scenario.
    pub(super) fn notes(&mut self, scenario: &Path, text: &Word, shell: &dyn Shell) -> Prose {
        let manuscript = Manuscript::read(text, Genre::Notes);
        shell.warn_of_all(manuscript.warnings.clone());
        let mut insets = Vec::new();
        let mut left_out = Vec::new();
        for address in manuscript.references() {
            let picture = self.read(scenario, address, shell);
            insets.push(Vec::from_iter(picture.map_err(|problem| left_out.push(problem))));
        }
        let untold = left_out.len().saturating_sub(limits::MISTAKES);
        let told = left_out.into_iter().take(limits::MISTAKES);
        shell.warn_of_all(told.map(|problem| problem.about("the notes leave out a picture").into_warning()));
        if untold > 0 {
            let cause = format!("the notes leave out {} too", counted(untold, "other picture"));
            shell.warn(Problem::new(cause, "mend those above, and the next will be named").into_warning());
        }
        manuscript.fill(&[], insets)
    }
}
