//! Writes `FILE.br` and `FILE.gz` beside each file that it is given.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::{env, thread};

use brotli::enc::BrotliEncoderParams;
use flate2::Compression;
use flate2::write::GzEncoder;

fn main() -> io::Result<()> {
    thread::scope(|scope| {
        let jobs = Vec::from_iter(env::args_os().skip(1).map(|file| scope.spawn(move || compress(file.as_ref()))));
        jobs.into_iter().try_for_each(|job| job.join().expect("compressing does not panic"))
    })
}

fn compress(file: &Path) -> io::Result<()> {
    let (bytes, mut packed) = (fs::read(file)?, Vec::new());
    brotli::BrotliCompress(&mut bytes.as_slice(), &mut packed, &BrotliEncoderParams::default())?;
    fs::write(file.with_added_extension("br"), packed)?;

    let mut gzip = GzEncoder::new(File::create(file.with_added_extension("gz"))?, Compression::best());
    gzip.write_all(&bytes)?;
    gzip.try_finish()
}
