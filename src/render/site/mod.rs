//! The library as a static site that works from `file://`. Nothing here touches the disk.

mod addresses;
mod article;
mod claims;
mod index;
mod markdown;
mod prose;
mod sections;
mod views;

use minijinja::{Environment, Error, Value, context};

use super::graph::{Artist, Figure, svg};
use crate::model::{Digraph, ItemId, Library, PageId};
use crate::rules::Options;
use addresses::Addresses;

const TEMPLATES: [(&str, &str); 6] = [
    ("layout.html", include_str!("templates/layout.html")),
    ("parts.html", include_str!("templates/parts.html")),
    ("index.html", include_str!("templates/index.html")),
    ("map.html", include_str!("templates/map.html")),
    ("page.html", include_str!("templates/page.html")),
    ("item.html", include_str!("templates/item.html")),
];

const STYLE: &str = concat!(
    include_str!("assets/frame.css"),
    include_str!("assets/reading.css"),
    include_str!("assets/mathematics.css"),
);

macro_rules! font_file {
    ($name:literal) => {
        (concat!("assets/", $name), include_bytes!(concat!("assets/fonts/", $name)))
    };
}

/// Paths and contents. Many systems have no font that can stretch a bracket, so the site brings one.
/// A changed font must take a new name, since these files are known by their bytes.
pub const FONT_FILES: [(&str, &[u8]); 5] = [
    font_file!("stix-two-math.woff2"),
    font_file!("stix-two-text-regular.woff2"),
    font_file!("stix-two-text-italic.woff2"),
    font_file!("stix-two-text-semibold.woff2"),
    font_file!("OFL.txt"),
];

/// The folders that hold all files but the index and the map.
pub const FOLDERS: [&str; 3] = ["assets", "items", "pages"];

/// One text file of the site.
#[derive(Clone, Copy, Debug)]
pub enum File {
    Index,
    Map,
    Style,
    Script,
    SearchIndex,
    Page(PageId),
    Item(ItemId),
}

pub struct Site<'a> {
    name: String,
    library: &'a Library,
    options: Options,
    artist: &'a Artist<'a>,
    addresses: Addresses,
    dependants: Digraph,
    page_graph: Digraph,
    prerequisites: Vec<Vec<PageId>>,
    templates: Environment<'static>,
}

impl<'a> Site<'a> {
    pub fn new(name: String, artist: &'a Artist<'a>, with_drafts: bool) -> Result<Self, Error> {
        let library = artist.atlas.library;
        let mut templates = Environment::new();
        templates.set_syntax(minijinja::syntax::SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
        templates.add_filter("counted", super::report::counted);
        for (name, source) in TEMPLATES {
            templates.add_template(name, source)?;
        }
        Ok(Self {
            name,
            library,
            // References into other libraries have nowhere to link to, so none is configured.
            options: Options::default(),
            artist,
            addresses: Addresses::new(library, with_drafts),
            dependants: library.deps.reversed(),
            page_graph: library.page_graph(),
            prerequisites: artist.atlas.page_prerequisites(),
            templates,
        })
    }

    /// The items that the site shows.
    pub fn items(&self) -> Vec<ItemId> {
        (0..self.library.items.len()).filter(|&item| self.addresses.item(item).is_some()).collect()
    }

    pub fn pages(&self) -> Vec<PageId> {
        (0..self.library.pages.len()).filter(|&page| self.addresses.page(page).is_some()).collect()
    }

    /// Each file with its path in the site.
    pub fn files(&self) -> Vec<(String, File)> {
        let fixed = [
            ("index.html", File::Index),
            ("map.html", File::Map),
            ("assets/style.css", File::Style),
            ("assets/site.js", File::Script),
            ("assets/search-index.js", File::SearchIndex),
        ];
        let pages = self.pages().into_iter().filter_map(|page| Some((self.addresses.page(page)?, File::Page(page))));
        let items = self.items().into_iter().filter_map(|item| Some((self.addresses.item(item)?, File::Item(item))));
        fixed.into_iter().chain(pages).chain(items).map(|(path, file)| (path.to_owned(), file)).collect()
    }

    pub fn render(&self, file: File) -> Result<String, Error> {
        let (template, root, view) = match file {
            File::Style => return Ok(STYLE.to_owned()),
            File::Script => return Ok(include_str!("assets/site.js").to_owned()),
            File::SearchIndex => return Ok(self.search_index()),
            File::Index => ("index.html", "", self.index_view()),
            File::Map => ("map.html", "", self.map_view()),
            File::Page(page) => ("page.html", UP, self.page_view(page)),
            File::Item(item) => ("item.html", UP, self.item_view(item)),
        };
        self.templates.get_template(template)?.render(context! { site => &self.name, root => safe(root), view })
    }

    /// A title with its mathematics.
    fn title(&self, text: &str) -> Value {
        safe(self.artist.math.html(text))
    }

    /// The items of a page that the site shows.
    fn contents(&self, page: PageId) -> Vec<ItemId> {
        self.library.contents[page].iter().copied().filter(|&item| self.addresses.item(item).is_some()).collect()
    }
}

/// From a page or an item to the root of the site.
const UP: &str = "../";

/// Markup that we made, which templates leave as it is.
fn safe(markup: impl Into<String>) -> Value {
    Value::from_safe_string(markup.into())
}

/// The figure as inline SVG, or why there is none.
fn flowchart(figure: &Figure, links: &[String]) -> Option<Value> {
    let too_large = |_| "<p class=\"aside\">This graph is too large to draw.</p>".to_owned();
    (!figure.nodes.is_empty()).then(|| safe(svg::linked(figure, links).unwrap_or_else(too_large)))
}
