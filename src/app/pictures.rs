//! An author's own pictures, in an article or in a scenario's notes.

use std::io::Cursor;
use std::path::Path;
use std::sync::Arc;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult};

use super::load::{self, FileReader};
use crate::limits;
use crate::problem::{Problem, Result};
use crate::report::figure::{Genre, Inset, Manuscript, Picture, PixelsFormat, Prose};
use crate::scenario::Word;
use crate::words::grouped;

/// Pixels along the longer side: 300 to the inch across an A4 page.
const MOST_PIXELS: u32 = 2100;

/// A file's name, whose spaces may be written as `%20`.
pub fn unescaped(address: &str) -> String {
    percent_encoding::percent_decode_str(address).decode_utf8_lossy().into_owned()
}

/// The right way up, as a camera's note in the file says.
fn decode(bytes: &[u8]) -> ImageResult<(DynamicImage, Option<ImageFormat>)> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
    let (format, mut decoder) = (reader.format(), reader.into_decoder()?);
    image::Limits::default().reserve(decoder.total_bytes())?;
    let orientation = decoder.orientation()?;
    let mut image = DynamicImage::from_decoder(decoder)?;
    image.apply_orientation(orientation);
    Ok((image, format))
}

/// `address` is written in the file at `from`.
pub fn read(files: &dyn FileReader, from: &Path, address: &Word) -> Result<Inset> {
    let refuse = |cause: String, remedy: &str| Problem::new(cause, remedy).at(&address.place);
    if address.text.contains("://") {
        return Err(refuse(
            "a picture is not fetched from the web".into(),
            "save it beside this file, and give its name",
        ));
    }
    let path = load::beside(from, &unescaped(&address.text));
    let bytes = files.read_picture(&path).map_err(|problem| problem.at(&address.place))?;
    if bytes.len() > limits::PICTURE_BYTES {
        let cause = format!("{} passes the limit of {} bytes", path.display(), grouped(limits::PICTURE_BYTES));
        return Err(refuse(cause, "save it at a smaller size"));
    }
    let unreadable = |error| {
        refuse(format!("{} is not a picture that can be read: {error}", path.display()), "save it as PNG or JPEG")
    };
    let (mut image, format) = decode(&bytes).map_err(unreadable)?;
    if image.width().max(image.height()) > MOST_PIXELS {
        image = image.thumbnail(MOST_PIXELS, MOST_PIXELS);
    }
    let format = if format == Some(ImageFormat::Jpeg) { PixelsFormat::Jpeg } else { PixelsFormat::Png };
    Ok(Inset::Picture(Picture { caption: String::new(), image: Arc::new(image), format }))
}

/// Notes were once plain text, so a picture that cannot be had does not stop the scenario.
pub fn notes(files: &dyn FileReader, scenario: &Path, text: &Word, warnings: &mut Vec<Problem>) -> Prose {
    let manuscript = Manuscript::read(text, Genre::Notes);
    let mut insets = Vec::new();
    for address in &manuscript.references {
        let picture = read(files, scenario, address);
        warnings.extend(
            picture.as_ref().err().map(|problem| problem.clone().about("the notes leave out a picture").into_warning()),
        );
        insets.push(Vec::from_iter(picture));
    }
    manuscript.fill(&[], insets)
}
