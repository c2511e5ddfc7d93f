//! Which files a report makes in each format.

use std::collections::BTreeSet;
use std::io::{self, Write};

use rayon::prelude::*;

use super::chart::Body;
use super::{Chart, CsvStyle, Ink, Report, Table, data, draw, format};
use crate::analysis::Results;
use crate::limits;
use crate::problem::Problem;
use crate::scenario::VARIANT;
use crate::words::list;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
pub enum Format {
    Csv,
    Png,
    Html,
    Svg,
    Pdf,
    #[value(alias = "markdown")]
    Md,
    #[value(alias = "latex")]
    Tex,
    #[value(alias = "typst")]
    Typ,
    Xlsx,
}

impl Format {
    pub fn is_picture(self) -> bool {
        matches!(self, Self::Png | Self::Svg | Self::Pdf)
    }

    fn extension(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

/// How the user wants the files made.
pub struct Output {
    pub formats: BTreeSet<Format>,
    pub ink: Ink,
    pub csv_style: CsvStyle,
}

/// A path with `/` between its parts, and what goes there.
pub struct File {
    pub path: String,
    pub bytes: Vec<u8>,
}

/// `None` if the format has no pictures.
pub fn chart_file(chart: &Chart, format: Format, ink: Ink) -> Option<File> {
    let bytes = match format {
        Format::Png => draw::chart(chart, ink).png(),
        Format::Svg => draw::chart(chart, ink).svg().into(),
        Format::Pdf => draw::pdf(&chart.table.title, &[draw::chart(chart, ink)]),
        _ => return None,
    };
    Some(File { path: format!("charts/{}.{}", chart.table.name, format.extension()), bytes })
}

/// Fails, with a warning, if the table is too large for the format.
fn table_files(table: &Table, format: Format, output: &Output) -> Result<Vec<File>, Problem> {
    let too_large = |limit: String| {
        let cause = format!("`{}` gets no {} file: it passes {limit}", table.title, format.extension());
        Problem::new(cause, "read it in another format, or ask for a smaller [[table]]").into_warning()
    };
    let pages = || {
        let could_fit = table.rows.len() * table.columns.len() <= 900 * limits::PICTURE_PAGES;
        let pages =
            could_fit.then(|| draw::table(table, output.ink)).filter(|pages| pages.len() <= limits::PICTURE_PAGES);
        pages.ok_or_else(|| too_large(format!("the limit of {} pages for a picture", limits::PICTURE_PAGES)))
    };
    let contents: Vec<Vec<u8>> = match format {
        Format::Csv => vec![format::csv(table, output.csv_style)],
        Format::Html => vec![format::html_table(table).into()],
        Format::Md => vec![format::markdown(table).into()],
        Format::Tex => vec![format::latex(table).into()],
        Format::Typ => vec![format::typst(table).into()],
        Format::Xlsx => vec![format::xlsx(table).map_err(|error| too_large(format!("a limit of Excel's ({error})")))?],
        Format::Png => pages()?.par_iter().map(|page| page.png()).collect(),
        Format::Svg => pages()?.iter().map(|page| page.svg().into()).collect(),
        Format::Pdf => vec![draw::pdf(&table.title, &pages()?)],
    };
    let file = |(bytes, page)| {
        let page = if page == 1 { String::new() } else { format!(".{page}") };
        File { path: format!("tables/{}{page}.{}", table.name, format.extension()), bytes }
    };
    Ok(contents.into_iter().zip(1..).map(file).collect())
}

/// A warning that names each character which pictures of these texts would show as an empty box.
pub fn missing_characters<'a>(texts: impl Iterator<Item = &'a str>) -> Option<Problem> {
    let unusual: BTreeSet<_> = texts.flat_map(str::chars).filter(|character| !character.is_ascii()).collect();
    let missing = unusual.into_iter().filter(|&character| !draw::has_glyph(character));
    let named = list(missing.take(30).map(|character| format!("{character} (U+{:04X})", u32::from(character))), "and");
    let remedy = "pictures and PDFs show an empty box there; use other characters, or a text format";
    (!named.is_empty()).then(|| Problem::new(format!("the font lacks {named}"), remedy).into_warning())
}

impl Report {
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let tables = self.all_tables().chain(self.charts.iter().map(|chart| &chart.table)).flat_map(Table::texts);
        let fields =
            self.charts.iter().filter_map(|chart| if let Body::Map(field) = &chart.body { Some(field) } else { None });
        let names = fields.flat_map(|field| {
            let (wardens, streams) = (field.ground.wardens.iter(), field.ground.streams.iter());
            wardens.map(|warden| &warden.name).chain(streams.map(|stream| &stream.name)).flatten()
        });
        tables.chain([&self.title].into_iter().chain(&self.notes).chain(names).map(String::as_str))
    }
}

/// Somewhere to write files. It is called from several threads.
pub trait Folder: Sync {
    fn create(&self, path: &str) -> io::Result<Box<dyn Write>>;

    fn put(&self, File { path, bytes }: File) -> io::Result<()> {
        let mut file = self.create(&path)?;
        file.write_all(&bytes).and_then(|()| file.flush())
    }
}

pub struct Publication<'a> {
    pub report: &'a Report,
    pub results: &'a Results,
    pub output: &'a Output,
}

impl Publication<'_> {
    /// Writes every file but run.json, and returns the warnings.
    pub fn write(&self, folder: &dyn Folder) -> io::Result<Vec<Problem>> {
        let Self { report, results, output } = *self;
        let (data, figures) = rayon::join(
            || self.write_data(folder),
            || write_figures(report.all_tables(), &report.charts, output, folder),
        );
        if output.formats.contains(&Format::Html) {
            folder.put(File { path: "index.html".into(), bytes: format::html(report, results, output.ink).into() })?;
        }
        let draws = output.formats.iter().any(|format| format.is_picture());
        data.and(figures).map(|warnings| {
            warnings.into_iter().chain(draws.then(|| missing_characters(report.texts())).flatten()).collect()
        })
    }

    fn write_data(&self, folder: &dyn Folder) -> io::Result<()> {
        type Writer = fn(&Results, CsvStyle, &mut dyn Write) -> io::Result<()>;
        let has_variants = self.results.survey.grid.axes[VARIANT].values.len() > 1;
        let all: [(_, Writer); 3] = [
            ("results.csv", data::write_results),
            ("distributions.csv", data::write_distributions),
            ("comparison.csv", data::write_comparison),
        ];
        all.into_iter().take(if has_variants { 3 } else { 2 }).try_for_each(|(path, write)| {
            let mut file = folder.create(path)?;
            write(self.results, self.output.csv_style, &mut file).and_then(|()| file.flush())
        })
    }
}

/// Writes tables and charts in parallel, and returns the warnings.
pub fn write_figures<'a>(
    tables: impl Iterator<Item = &'a Table>,
    charts: &'a [Chart],
    output: &Output,
    folder: &dyn Folder,
) -> io::Result<Vec<Problem>> {
    enum Figure<'a> {
        Table(&'a Table),
        Chart(&'a Chart),
    }
    let figures: Vec<_> = charts.iter().map(Figure::Chart).chain(tables.map(Figure::Table)).collect();
    let jobs: Vec<_> =
        figures.iter().flat_map(|figure| output.formats.iter().map(move |&format| (figure, format))).collect();
    let write = |(figure, format): (&Figure, Format)| {
        let files = match figure {
            Figure::Table(table) => table_files(table, format, output),
            Figure::Chart(chart) => Ok(Vec::from_iter(chart_file(chart, format, output.ink))),
        };
        match files {
            Ok(files) => files.into_iter().try_for_each(|file| folder.put(file)).map(|()| None),
            Err(warning) => Ok(Some(warning)),
        }
    };
    let warnings: io::Result<Vec<_>> = jobs.into_par_iter().with_max_len(1).map(write).collect();
    Ok(warnings?.into_iter().flatten().collect())
}
