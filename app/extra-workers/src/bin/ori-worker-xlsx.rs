//! Writes one workbook, as the page orders.

use ori_sheet::{Xlsx, XlsxOrder};
use ori_wire::decode;

fn main() {
    let mut xlsx = None;
    ori_worker_line::serve(move |order| {
        let mut obey = || {
            match decode(order)? {
                XlsxOrder::Begin(headers) => {
                    xlsx = Some(Xlsx::new(Vec::new(), headers, |book| Ok(book.add_worksheet())).ok()?)
                }
                XlsxOrder::Rows(rows) => rows.into_iter().try_for_each(|row| xlsx.as_mut()?.add(row).ok())?,
                XlsxOrder::Finish => return xlsx.take()?.finish().ok(),
            }
            Some(Vec::new())
        };
        obey().expect("a workbook is written to memory")
    });
}
