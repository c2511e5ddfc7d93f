//! Markdown as editors and exporters write it: what the author meant is printed, or a warning names the line.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::support::*;

/// One die against level 4.
const DIE: &str =
    "system = 'plausible'\ncaster = { pa = 1, mp = 6 }\nspell.dice = 1\nsweep = { 'target.level' = '4..5' }";

pub fn picture(side: u32) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    image::RgbImage::from_pixel(side, side, image::Rgb([200, 0, 0]))
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

pub fn desk_with(article: &str) -> Desk {
    let desk = Desk::with(DIE);
    desk.write("a.md", article);
    desk.write("icon.png", picture(32));
    desk.write("map (1).png", picture(300));
    desk.write("attachments/Pasted image.png", picture(300));
    desk
}

/// The body of the web page, the text of the PDF, and the warnings.
fn printed(article: &str) -> [String; 3] {
    let desk = desk_with(article);
    let warnings = desk.attempt("zine a.md -o a.html").with_status(0).err;
    desk.attempt("zine a.md -o a.pdf").with_status(0);
    let html = desk.text("a.html");
    [
        html[html.find("<main").unwrap()..html.find("</main").unwrap()].into(),
        pdf_text(&desk.bytes("a.pdf")).join("\n"),
        warnings,
    ]
}

#[test]
fn what_was_meant_is_printed_with_no_warning() {
    for (typed, in_html, in_pdf) in [
        ("Move 6\" or 2d6\", then 10' more.", "6″ or 2d6″, then 10′", "6″ or 2d6″, then 10′"),
        ("He said \"roll a 6\" and 'twenty 1' in the '80s.", "“roll a 6” and ‘twenty 1’ in the ’80s", "“roll a 6”"),
        (
            "\"Go 6\" north,\" she said. It\\'s far -- too far...",
            "“Go 6″ north,” she said. It’s far – too far…",
            "It’s far",
        ),
        (
            "Two *spell*s of 2*X*3 or *a level*bonus sum*.",
            "<em>spell</em>s of 2*X*3 or <em>a level*bonus sum</em>",
            "spells",
        ),
        (
            "It is ~~wrong~~, ==vital== and a==b or c==d.",
            "<del>wrong</del>, <mark>vital</mark> and a==b or c==d",
            "vital",
        ),
        ("The 3^rd^ and 4<sup>th</sup> H~2~O.", "3<sup>rd</sup> and 4<sup>th</sup> H<sub>2</sub>O", "3rd"),
        ("It is [never]{.underline} <u>safe</u>.", "<u>never</u> <u>safe</u>", "never safe"),
        ("A %% secret\nplan %% b <!-- secret --> c ^abc123", "A  b  c</p>", "A b c"),
        ("See [[Ghouls]] and [[Rules/Chants|the chants]].", "See Ghouls and the chants.", "See Ghouls and the chants."),
        (
            "> [!warning] Mind the step\n> It is trapped.",
            "<strong>Warning: Mind the step</strong><br />",
            "It is trapped.",
        ),
        ("- [ ] torches\n- [x] rope", "☑ '\">rope", "rope"),
        ("11. Dust\n16. Rats\n66. Wight", "<li value=\"66\">Wight", "66."),
        ("1. a\n1. b\n1. c", "<li value=\"3\">c", "3."),
        ("**Ghoul**\n**AC** 6", "Ghoul</strong><br />", "AC 6"),
        ("## Odds {#odds}\n\n[Here](#odds).\n\n## Roll {2d6}", "<span id=\"odds\"></span>Odds</h2>", "Roll {2d6}"),
        ("| a |\n|---|\n| b<br>c ![hit](icon.png) |", "b<br />\nc <img class=\"icon\" alt=\"hit\"", "c"),
        ("A claim.[^1] More.^[Like *this*.]\n\n[^1]: Ibid.", "value=\"2\">Like <em>this</em>.</li>", "1 Ibid."),
        ("It is {{s.toml: mp\\_spent,\nlevel=4}} MP.", "It is 3.5", "It is 3.5"),
        ("![A *fine* {{s.toml: success, level=4}}](map (1).png)", "Figure 1. A <em>fine</em> 50.0%", "A fine 50.0%"),
        ("![[Pasted image.png|100]]", "style=\"width: 75pt\"", "Odds by"),
        (
            "<figure>\n<img src=\"icon.png\" style=\"width:3in\" />\n<figcaption><p>Red</p></figcaption>\n</figure>",
            "216pt",
            "Figure 1. Red",
        ),
        ("See \\[\\](#t).\n\n\\![Odds\\](s.toml#table){#t\nwidth=\"60%\"} Then.", "See Table\u{a0}1.", "Then."),
    ] {
        let [html, pdf, warnings] = printed(&format!("# Title\n\n{typed}\n"));
        assert_has(&html, &[in_html]);
        assert!(shows(&pdf.replace('\u{a0}', " "), in_pdf), "{typed} in {pdf}");
        assert!(warnings.is_empty() && !html.contains("secret") && !pdf.contains("secret"), "{typed}: {warnings}");
    }
}

#[test]
fn what_cannot_be_printed_as_meant_gets_a_warning_with_its_line() {
    for (typed, cause) in [
        ("{{note\nMind the step\n}}", "name no scenario"),
        ("<div class=\"wide\">Text</div>", "the HTML `<div>`"),
        ("<style>\n.a { width: 1px }\n</style>", "style sheet is left out"),
        ("---- -------\n1-3  Two bats", "-t gfm"),
        ("It is $\\frac{1}{6}$.", "mathematics"),
        ("[^1]: Ibid.", "nothing refers to this"),
        ("[GM]: whispers", "nothing refers to this"),
        ("A claim.[^7]", "has no text"),
        ("| a | b |\n|---|---|---|", "not read as a table"),
        ("![[Other note]]", "not brought in"),
        ("![](icon.png){widht=60%}", "`widht=60%`"),
        ("[Title\t1](#title)", "--contents"),
        ("50%% of it", "has no end"),
    ] {
        let [_, _, warnings] = printed(&format!("# Title\n\n{typed}\n"));
        assert_has(&warnings, &[cause]);
        assert!(warnings.contains("a.md:3:") || warnings.contains("a.md:4:"), "{warnings}");
    }
    assert_has(&printed("# T\n\n| a |\n|---|\n| b | lost |")[2], &["more cells", "a.md:5:"]);
}

#[test]
fn front_matter_gives_the_title_the_authors_and_the_language() {
    let article = "---\ntitle: \"The Barrow\"\nauthor:\n  - A. One\n  - B. Two\nlang: fr\ntags: [zine]\n---\n\n# Dead\n\nText.\n\n---\nkept: yes\n---\n";
    let [html, pdf, warnings] = printed(article);
    assert_has(&html, &["<h1>The Barrow</h1>", "A. One and B. Two", ">Dead</h2>", "kept: yes"]);
    assert!(shows(&pdf, "A. One and B. Two") && !pdf.contains("zine") && warnings.is_empty(), "{warnings}");
    let desk = desk_with(article);
    desk.run("zine a.md -o a.pdf");
    assert_has(&String::from_utf8_lossy(&desk.bytes("a.pdf")).replace(' ', ""), &["/Lang(fr)"]);
    assert_has(&printed("---\ntitle: T\nissue: 3\n---\n# T\nText.")[2], &["`issue`"]);
}

#[test]
fn an_embedded_picture_is_used_and_never_quoted() {
    let data = BASE64_STANDARD.encode([picture(300), vec![0; 1_000_000]].concat());
    let [html, _, warnings] = printed(&format!("# T\n\n![][image1]\n\n[image1]: <data:image/png;base64,{data}>"));
    assert!(html.contains("<figure>") && warnings.is_empty(), "{warnings}");
    let error =
        desk_with(&format!("# T\n\n![](data:image/png;base64,{})", &data[40..9040])).refusal("zine a.md -o a.pdf");
    assert!(error.contains("a.md:3:") && error.len() < 600, "{error}");
}

#[test]
fn no_mixture_of_markup_panics_or_loses_a_word() {
    let marks = r#"(\*|\*\*|~~|==|\^\[|\]|<u>|</u>|<br>|"|'|\{\{|\}\}|\n|\n\n|\n> |\n- |\n2\. |\n## |`|!\[|\]\(icon\.png\)|\\page\n|é| )"#;
    for_texts_like(&format!("{marks}{{0,8}}\n\nword {marks}{{0,8}}"), 40, |text| {
        assert_has(&printed(&format!("# T\n\n{text}"))[1], &["word"]);
    });
}
