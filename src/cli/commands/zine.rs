use std::path::{Path, PathBuf};

use crate::app::zine::{self, ZineRequest};
use crate::app::{Answer, article};
use crate::cli::input::{self, Disk};
use crate::cli::options::{Colour, Running};
use crate::cli::session::Output;
use crate::cli::status::Status;
use crate::cli::{show, watch};
use crate::problem::{Problem, Result};
use crate::report::draw::{Paper, Printing};
use crate::report::export::DocumentFormat;

/// Set an article that you wrote in Markdown, or make a booklet of whole scenarios
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  spellodds zine crypt.toml --out odds.pdf --title 'Odds for the Faithful' --mono --booklet"
)]
pub struct ZineArgs {
    /// One article, whose name ends in .md; or scenario files, or folders of them, in the order of the chapters
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// The file to write; its name ends in .pdf or .html
    #[arg(long, short, value_name = "FILE")]
    out: PathBuf,
    /// The title [default: an article's first heading, a lone scenario's title, or "Spell odds"]
    #[arg(long)]
    title: Option<String>,
    /// The size of a page
    #[arg(long, default_value = "a5", ignore_case = true)]
    paper: Paper,
    /// Make it come to this many pages, by the size of its figures and, a little, of its type
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pages: Option<u16>,
    /// The columns of a page: 1, or 2 for A4 and letter
    #[arg(long, value_name = "N", default_value = "1", value_parser = clap::value_parser!(u8).range(1..=2))]
    columns: u8,
    /// Put two pages on each side of a sheet, in the order for folding
    #[arg(long)]
    booklet: bool,
    /// Give an article a cover; a booklet always has one
    #[arg(long)]
    cover: bool,
    /// Give an article a list of contents; a booklet always has one
    #[arg(long)]
    contents: bool,
    /// Leave out of a booklet what each variant changes
    #[arg(long)]
    no_summary: bool,
    /// Leave the rulings out of a booklet
    #[arg(long)]
    no_rulings: bool,
    #[command(flatten)]
    colour: Colour,
    #[command(flatten)]
    running: Running,
    /// Make it again each time one of its files is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
}

fn is_article(path: &Path) -> bool {
    ["md", "markdown"].iter().any(|extension| input::has_extension(path, extension))
}

impl ZineArgs {
    pub fn run(self) -> Result<Status> {
        if self.format()? == DocumentFormat::Html && (self.pages.is_some() || self.columns > 1) {
            return Err(Problem::new(
                "a web page has no pages or columns",
                "leave out `--pages` and `--columns`, or make a PDF",
            ));
        }
        let request = self.request()?;
        self.running.start_threads()?;
        if !self.watch {
            return self.make(&request);
        }
        let cited = |file: &Path| if is_article(file) { article::files_of(&Disk, file) } else { Vec::new() };
        watch::on_each_save(&self.paths, &cited, || Status::of(self.make(&request)))
    }

    fn format(&self) -> Result<DocumentFormat> {
        if input::has_extension(&self.out, "pdf") {
            Ok(DocumentFormat::Pdf)
        } else if input::has_extension(&self.out, "html") {
            Ok(DocumentFormat::Html)
        } else {
            let cause = format!("{} is not the name of a PDF or a web page", self.out.display());
            Err(Problem::new(cause, "end it in .pdf or .html"))
        }
    }

    fn request(&self) -> Result<ZineRequest> {
        Ok(ZineRequest {
            title: self.title.as_deref().map(zine::read_title).transpose()?,
            printing: Printing {
                has_cover: self.cover,
                has_contents: self.contents,
                is_imposed: self.booklet,
                ..Printing::plain(self.paper, self.colour.ink()).in_columns(self.columns.into())?
            },
            pages: self.pages.map(usize::from),
            has_summaries: !self.no_summary,
            has_rulings: !self.no_rulings,
            overrides: self.running.overrides()?,
        })
    }

    fn make(&self, request: &ZineRequest) -> Result<Status> {
        let session = self.running.session(Output::File(self.out.clone()));
        let (noun, zine) = match self.paths.iter().find(|path| is_article(path)) {
            Some(article) if self.paths.len() == 1 => {
                ("article", session.wait_for(zine::article(article, request, &session))?)
            }
            Some(article) => {
                let cause = format!("{} is an article, which is set on its own", article.display());
                return Err(Problem::new(cause, "name only the article; it names the scenarios that it needs"));
            }
            None => {
                let chapters = Problem::all_of(input::files(&self.paths))?;
                ("booklet", session.wait_for(zine::booklet(&chapters, request, &session))?)
            }
        };
        session.save(&zine, self.format()?)?;
        show::parts(&zine.parts(), &format!("The {noun} is {}\n", self.out.display()))?;
        Ok(Status::of_answer(&zine))
    }
}
