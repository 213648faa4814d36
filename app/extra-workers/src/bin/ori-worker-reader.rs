//! Turns the bytes of a user's file into text or cells.

use ori_import::UserFile;

fn main() {
    ori_worker_line::serve(|bytes| ori_wire::encode(&UserFile::read(bytes)));
}
