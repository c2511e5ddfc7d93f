//! usage: bindgen FILE.wasm FOLDER

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, wasm, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("give a file and a folder".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(wasm).web(true)?.typescript(true).omit_default_module_path(true).remove_name_section(true);
    Ok(bindgen.generate(folder)?)
}
