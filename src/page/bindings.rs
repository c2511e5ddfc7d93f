//! The functions that JavaScript calls. Requests and replies are JSON, whose shapes are in `protocol.rs`.

use serde::Serialize;
use wasm_bindgen::prelude::*;

use super::errand::Errand;
use super::notice::Notice;
use super::session::Supplies;
use super::{catalogue, files, form, sheet};

#[wasm_bindgen]
extern "C" {
    /// From a worker to its page.
    #[wasm_bindgen(js_name = postMessage)]
    fn post_text(json: &str);

    #[wasm_bindgen(js_name = postMessage)]
    fn post_bytes(bytes: Vec<u8>);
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
    json(&files::summary_of(text))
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
pub fn edited(text: &str, edits: &str) -> Result<String, JsError> {
    Ok(json(&form::edited(text, &serde_json::from_str::<Vec<_>>(edits)?)))
}

#[wasm_bindgen]
pub fn sheet_of(text: &str) -> String {
    json(&sheet::Sheet::of(text))
}

#[wasm_bindgen]
pub fn text_of_sheet(sheet: &str) -> Result<String, JsError> {
    Ok(serde_json::from_str::<sheet::Sheet>(sheet)?.text())
}

/// What a worker is given, piece by piece, and the errand that it is on.
#[wasm_bindgen]
#[derive(Default)]
pub struct Desk {
    supplies: Supplies,
    shares: Vec<Vec<u8>>,
    errand: Option<Errand>,
}

#[wasm_bindgen]
impl Desk {
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    pub fn add_file(&mut self, name: &str, bytes: Vec<u8>) {
        self.supplies.files.add(name, bytes);
    }

    pub fn add_run(&mut self, name: String, bytes: Vec<u8>) {
        self.supplies.runs.insert(name, bytes);
    }

    /// Drops any errand that was waiting, and starts one with the files and runs that have been added since.
    pub fn start(&mut self, request: &str) -> Result<(), JsError> {
        let post = Box::new(|news, bytes: Vec<u8>| {
            if !bytes.is_empty() {
                post_bytes(bytes);
            }
            post_text(&json(&news));
        });
        self.errand = None;
        self.errand = Some(Errand::start(serde_json::from_str(request)?, std::mem::take(&mut self.supplies), post));
        Ok(())
    }

    pub fn add_share(&mut self, bytes: Vec<u8>) {
        self.shares.push(bytes);
    }

    pub fn resume(&mut self) {
        if let Some(errand) = &mut self.errand {
            errand.resume(std::mem::take(&mut self.shares));
        }
    }
}
