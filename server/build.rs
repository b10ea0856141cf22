//! Builds the web client, which the binary embeds.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

fn main() {
    let web = Path::new("../web");
    // The client ships the icons that the rules and the content name.
    for input in [
        "src",
        "public",
        "index.html",
        "package-lock.json",
        "vite.config.ts",
        "icons.ts",
        "../rules-core/content",
        "../rules-core/src",
        "../migrations",
    ] {
        println!("cargo::rerun-if-changed={}", web.join(input).display());
    }
    let changed = |file: &str| fs::metadata(web.join(file)).and_then(|file| file.modified()).ok();
    if changed("node_modules/.package-lock.json") < changed("package-lock.json") {
        npm(web, &["ci", "--no-audit", "--no-fund"]);
    }
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR")).join("web");
    npm(web, &["run", "build", "--", "--emptyOutDir", "--outDir", &out.to_string_lossy()]);
}

fn npm(folder: &Path, arguments: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(program).args(arguments).current_dir(folder).status();
    assert!(
        status.expect("building Astragal needs Node.js 20.19 or later, with npm").success(),
        "`npm {}` failed",
        arguments[0]
    );
}
