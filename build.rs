//! Compiles `proto/` without protoc, and keeps the descriptors for server reflection.

use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=proto");
    println!("cargo::rerun-if-changed=migrations");

    let mut files =
        fs::read_dir("proto/cardhall/v1")?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<_>>>()?;
    files.retain(|path| path.extension().is_some_and(|extension| extension == "proto"));
    files.sort();

    let mut compiler = protox::Compiler::new(["proto"])?;
    compiler.include_source_info(true).include_imports(true).open_files(files)?;
    fs::write(PathBuf::from(env::var("OUT_DIR")?).join("descriptors.bin"), compiler.encode_file_descriptor_set())?;

    let mut config = prost_build::Config::new();
    // A hash map would encode in an order that differs from one view to the next.
    config.enable_type_names().btree_map(["."]);
    #[cfg(feature = "server")]
    config.service_generator(
        tonic_prost_build::configure().codec_path("crate::wire::codec::SliceCodec").service_generator(),
    );
    Ok(config.compile_fds(compiler.file_descriptor_set())?)
}
