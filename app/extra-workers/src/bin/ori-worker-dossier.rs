//! Packs a dossier, or verifies one.

use ori_dossier::{Order, pack, verify_zip};
use ori_wire::{decode, encode};

fn main() {
    ori_worker_line::serve(|order| match decode(order).expect("the page of this release has sent it") {
        Order::Pack(contents) => encode(&pack(contents)),
        Order::Verify(zip, expected) => encode(&verify_zip(&zip, expected)),
    });
}
