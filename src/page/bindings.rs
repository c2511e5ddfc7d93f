//! The functions that JavaScript calls. Requests and replies are JSON, whose shapes are in `web/src/protocol.ts`.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::asking::{self, Reply};
use super::files::Files;
use super::notice::Notice;
use super::sharing::EarlierRuns;
use super::{catalogue, form};

#[wasm_bindgen]
extern "C" {
    /// From a worker to its page.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_message(json: &str);
}

fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every reply is plain data")
}

#[wasm_bindgen]
pub fn catalogue() -> String {
    json(&catalogue::catalogue())
}

#[wasm_bindgen]
pub fn summary_of(text: &str) -> String {
    json(&catalogue::summary_of(text))
}

#[wasm_bindgen]
pub fn text_of(name: &str, bytes: &[u8]) -> String {
    json(&catalogue::text_of(name, bytes).map_err(|problem| Notice::of(&problem)))
}

#[wasm_bindgen]
pub fn form_of(text: &str, sheets: Vec<String>) -> String {
    json(&form::form_of(text, &sheets))
}

#[wasm_bindgen]
pub fn edited(text: &str, edits: &str) -> Result<Option<String>, JsError> {
    Ok(form::edited(text, &serde_json::from_str::<Vec<_>>(edits)?))
}

/// One question, with all that it may read.
#[wasm_bindgen]
#[derive(Default)]
pub struct Errand {
    files: Files,
    earlier: EarlierRuns,
}

#[wasm_bindgen]
impl Errand {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.files.add(name, bytes);
    }

    pub fn add_share(&mut self, run: &str, bytes: Vec<u8>) {
        self.earlier.add(run, bytes);
    }

    /// Posts its news and then its reply, and returns the bytes of the share or the file that the reply speaks of.
    pub fn run(self, request: &str) -> Result<Vec<u8>, JsError> {
        let tell = |news: &asking::News| post_message(&json(news));
        let Reply { news, bytes } = asking::ask(&serde_json::from_str(request)?, &self.files, &self.earlier, &tell);
        tell(&news);
        Ok(bytes)
    }
}
