//! Looks inside documents. It sets no panic hook, since a panic's message may quote one.

use ori_wire::{DocumentToRead, decode, encode};

fn main() {
    ori_worker_line::serve(|message| {
        let DocumentToRead { name, bytes } = decode(message).expect("both workers come from one build");
        encode(&ori_screen::screen(name, bytes.to_vec(), None))
    });
}
