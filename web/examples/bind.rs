//! `bind MODULE.wasm FOLDER` writes wasm-bindgen's JavaScript for a module. As a part of the workspace it always has
//! the version that the module was built with, and nobody has to install it. It is an example, because
//! `cargo install --git` refuses a repository in which two packages have binaries.

#[cfg(not(target_arch = "wasm32"))]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [module, folder] = &Vec::from_iter(std::env::args_os().skip(1))[..] else {
        return Err("usage: bind MODULE.wasm FOLDER".into());
    };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    bindgen.input_path(module).out_name("core").web(true)?.omit_default_module_path(true);
    Ok(bindgen.remove_name_section(true).remove_producers_section(true).generate(folder)?)
}

#[cfg(target_arch = "wasm32")]
fn main() {}
