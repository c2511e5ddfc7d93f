//! An author's Markdown, with gaps where it refers to other files. What he meant is printed, or a warning names the line.
//!
//! `mask` hides what the parser would misread, `reader` makes a `draft` of the parser's events, and `filler` turns that
//! into prose once the scenarios have been played.

mod doubts;
mod draft;
mod filler;
mod front_matter;
mod html;
mod mask;
mod punctuation;
mod reader;
mod settings;
mod source;

use std::collections::HashMap;

use pulldown_cmark::{Event, Tag, TagEnd};

use self::draft::{Draft, Drafted};
use self::filler::{Filler, rank_headings};
use self::front_matter::FrontMatter;
use self::mask::Masked;
use self::reader::Reader;
pub use self::source::Genre;
use self::source::Source;
use super::prose::{Inset, Piece, Prose, plain_text, typographic};
use crate::problem::{Place, Problem, Result};
use crate::scenario::Word;
use crate::words::suggest;

pub struct Manuscript {
    /// What is inside each `{{…}}`.
    pub citations: Vec<Word>,
    pub warnings: Vec<Problem>,
    mistakes: Vec<Problem>,
    drafted: Drafted,
    front_matter: FrontMatter,
    genre: Genre,
}

impl Manuscript {
    pub fn read(text: &Word, genre: Genre) -> Self {
        let mut source = Source::new(text, genre);
        let front_matter =
            if genre == Genre::Article { FrontMatter::read(&mut source) } else { FrontMatter::default() };
        let masked = Masked::of(&mut source, front_matter.length);
        let drafted = Reader::read(&mut source, &masked);
        let Source { mut warnings, mistakes, .. } = source;
        warnings.sort_by_key(|warning| warning.identity().1);
        Self { citations: masked.citations, warnings, mistakes, drafted, front_matter, genre }
    }

    /// The address of each `![…](…)`.
    pub fn references(&self) -> impl Iterator<Item = &Word> {
        self.drafted.references.iter().map(|(address, _)| address)
    }

    /// Finds the slips in an article that would otherwise go to print. `place` is the whole of it.
    pub fn check(&self, place: &Place) -> Result<()> {
        let is_heading =
            |draft: &Draft| matches!(draft, Draft::Piece(Piece::Markdown(Event::Start(Tag::Heading { .. }))));
        if self.front_matter.title.is_none() && !self.drafted.body.iter().any(is_heading) {
            let remedy = "start it with a line such as `# My title`, with a space after the `#`";
            return Err(Problem::new("the article has no title", remedy).at(&place.at(0..0)));
        }
        let mut mistakes = self.mistakes.clone();
        let mut names = Vec::new();
        for (address, name) in
            self.drafted.references.iter().filter_map(|(address, own)| Some((address, own.name.as_deref()?)))
        {
            if names.contains(&name) {
                mistakes
                    .push(Problem::new(format!("two figures are called `#{name}`"), "rename one").at(&address.place));
            }
            names.push(name);
        }
        for (name, place) in self.drafted.mentions.iter().filter(|(name, _)| !names.contains(&name.as_str())) {
            let remedy =
                if names.is_empty() { format!("put `{{#{name}}}` after it") } else { suggest(name, names.clone()) };
            mistakes.push(Problem::new(format!("no figure is called `#{name}`"), remedy).at(place));
        }
        Problem::all_of(mistakes.into_iter().map(Err::<(), _>)).map(drop)
    }

    /// `numbers` has the text for each citation, and `insets` what each reference stands for.
    pub fn fill(self, numbers: &[String], insets: Vec<Vec<Inset>>) -> Prose {
        let Self { drafted, front_matter, genre, .. } = self;
        let filler =
            Filler { drafted: &drafted, numbers, insets, footnote_numbers: HashMap::new(), waiting: Vec::new() };
        let mut pieces = filler.body(genre == Genre::Article && front_matter.title.is_none());
        if let Some(title) = &front_matter.title {
            drop_a_heading_that_repeats(title, &mut pieces);
            pieces.insert(0, Piece::Title(vec![Piece::text(title)]));
        }
        if let Some(place) = pieces.iter().position(|piece| matches!(piece, Piece::Title(_))) {
            let byline = front_matter.byline().into_iter().map(|line| Piece::Byline(typographic(&line)));
            pieces.splice(place + 1..place + 1, byline);
        }
        rank_headings(&mut pieces, if genre == Genre::Article { 2 } else { 3 });
        punctuation::punctuate(&mut pieces);
        let mut prose = Prose { pieces, authors: front_matter.authors, language: front_matter.language };
        prose.entitle_figures();
        prose
    }
}

fn drop_a_heading_that_repeats(title: &str, pieces: &mut Vec<Piece>) {
    let end = pieces.iter().position(|piece| matches!(piece, Piece::Markdown(Event::End(_)))).unwrap_or(0);
    if matches!(pieces.get(end), Some(Piece::Markdown(Event::End(TagEnd::Heading(_)))))
        && plain_text(&pieces[..end]) == title
    {
        pieces.drain(..=end);
    }
}
