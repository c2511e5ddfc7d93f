//! Pictures that an exporter has written into the text as data. They are taken out before anything else reads it, since
//! they are long.

const START: &str = "data:image/";
const STAND_IN: &str = "data:picture-";

#[derive(Default)]
pub struct Embedded(Vec<String>);

impl Embedded {
    /// Gives the text with a short address in place of each.
    pub fn take_from(&mut self, mut text: &str) -> String {
        let mut shortened = String::new();
        while let Some(start) = text.find(START) {
            let is_its_own = |letter: char| letter.is_ascii_alphanumeric() || ":/;,+=.-".contains(letter);
            let end = text[start..].find(|letter| !is_its_own(letter)).map_or(text.len(), |length| start + length);
            if text[..start].ends_with(['(', '<', '"']) || text[..start].ends_with("]: ") {
                shortened += &format!("{}{STAND_IN}{}", &text[..start], self.0.len());
                self.0.push(text[start..end].into());
            } else {
                shortened += &text[..end];
            }
            text = &text[end..];
        }
        shortened + text
    }

    /// The whole address that a short one stands for, or else the address itself.
    pub fn whole<'a>(&'a self, address: &'a str) -> &'a str {
        let index = address.strip_prefix(STAND_IN).and_then(|number| number.parse::<usize>().ok());
        index.and_then(|index| self.0.get(index)).map_or(address, String::as_str)
    }
}
