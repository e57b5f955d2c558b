//! The flat zip of 1.in, 1.out and so on, which Hydro, QingdaoU and other judges take.

use std::io::{self, Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::TestFile;

/// The samples come first, and the rest keep their order.
pub fn flat_zip(files: &[TestFile]) -> io::Result<Vec<u8>> {
    let mut files: Vec<&TestFile> = files.iter().collect();
    files.sort_by_key(|file| !file.is_sample());
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (number, file) in (1..).zip(files) {
        for (extension, bytes) in [("in", file.input()), ("out", file.output())] {
            zip.start_file(format!("{number}.{extension}"), SimpleFileOptions::default())?;
            zip.write_all(&bytes)?;
        }
    }
    Ok(zip.finish()?.into_inner())
}
