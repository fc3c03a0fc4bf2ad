//! Rebuilds the crate when a Fluent file changes, which `include_dir!` cannot track.

fn main() {
    println!("cargo::rerun-if-changed=assets/locales");
}
