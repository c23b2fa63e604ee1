//! NumPy's `.npz`: a zip file of arrays. Each begins with its length, so the rows wait in a temporary file.

use std::{
    fs::File,
    io::{BufWriter, Read, Seek, Write},
    path::{Path, PathBuf},
};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use tempfile::NamedTempFile;
use zip::{CompressionMethod, ZipWriter, write::SimpleFileOptions};

use super::rows::{Fields, Rows};
use crate::{
    cli::shared::{files, interrupt},
    engine::Outcome,
    wire::FeatureSpace,
};

const ROWS_AT_ONCE: u64 = 4096;

pub struct Spool {
    pub rows: u64,
    pub games: u64,
    space: &'static FeatureSpace,
    packed: BufWriter<File>,
    out: NamedTempFile,
    path: PathBuf,
}

impl Spool {
    /// Both files are beside `path`, since the folder for temporary files may be in memory.
    pub fn new(path: &Path, space: &'static FeatureSpace) -> anyhow::Result<Self> {
        let (out, packed) = (files::begin(path)?, tempfile::tempfile_in(files::folder_of(path))?);
        Ok(Self { rows: 0, games: 0, space, packed: BufWriter::with_capacity(1 << 20, packed), out, path: path.into() })
    }

    pub fn add(&mut self, rows: Rows, outcome: &Outcome) -> anyhow::Result<()> {
        let bytes = rows.finish(self.games, outcome);
        self.rows += (bytes.len() / Fields::of(self.space).width()) as u64;
        self.games += 1;
        self.packed.write_all(&bytes).with_context(|| format!("cannot write beside {}", self.path.display()))
    }

    pub fn finish(self, comment: &str, progress: &ProgressBar) -> anyhow::Result<()> {
        let Self { rows, space, packed, out, path, .. } = self;
        let (mut packed, fields) = (packed.into_inner()?, Fields::of(space));
        let width = fields.width();
        let columns = [
            ("observations", "|u1", Some(space.feature_count), fields.observation),
            ("masks", "|b1", Some(space.action_count), fields.mask),
            ("actions", "<i8", None, fields.action),
            ("seats", "|u1", None, fields.seat),
            ("games", "<i8", None, fields.game),
            ("rewards", "<f4", None, fields.reward),
        ];
        progress.set_style(ProgressStyle::with_template("{bar:40} writing {msg}")?);
        progress.set_length(rows);

        let mut zip = ZipWriter::new(BufWriter::new(out.as_file()));
        zip.set_comment(comment)?;
        let deflated = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        let (mut read, mut column) = (Vec::new(), Vec::new());
        for (name, dtype, length, field) in columns {
            progress.set_message(name);
            zip.start_file(format!("{name}.npy"), deflated.compression_level(Some(1)).large_file(true))?;
            zip.write_all(&header(dtype, rows, length))?;
            packed.rewind()?;
            for first in (0..rows).step_by(ROWS_AT_ONCE as usize) {
                interrupt::check()?;
                progress.set_position(first);
                read.resize(ROWS_AT_ONCE.min(rows - first) as usize * width, 0);
                packed.read_exact(&mut read)?;
                column.clear();
                for cell in read.chunks(width).map(|row| &row[field.clone()]) {
                    match (dtype, length) {
                        ("|b1", Some(bits)) => column.extend((0..bits).map(|at| cell[at / 8] >> (at % 8) & 1)),
                        _ => column.extend_from_slice(cell),
                    }
                }
                zip.write_all(&column)?;
            }
        }
        zip.finish()?.flush()?;
        files::finish(out, &path)
    }
}

/// Version 1.0 of the `.npy` format. The data after it starts at a multiple of 64 bytes.
fn header(dtype: &str, rows: u64, length: Option<usize>) -> Vec<u8> {
    let length = length.map(|length| format!(" {length}")).unwrap_or_default();
    let text = format!("{{'descr': '{dtype}', 'fortran_order': False, 'shape': ({rows},{length}), }}");
    [b"\x93NUMPY\x01\x00\x76\x00", format!("{text:117}\n").as_bytes()].concat()
}
