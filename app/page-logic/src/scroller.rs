//! The arithmetic of a list that draws only the rows in sight.

/// Browsers cap an element's height. A longer list is mapped onto this.
const MAX_HEIGHT: f64 = 8_000_000.0;
/// Rows fetched beyond each edge. The window moves in steps of this size.
const MARGIN: u32 = 15;

#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Geometry {
    pub rows: u32,
    pub row_height: f64,
    pub viewport: f64,
    pub scroll_top: f64,
}

impl Geometry {
    pub fn height(self) -> f64 {
        (f64::from(self.rows) * self.row_height).min(MAX_HEIGHT)
    }

    /// Pixels of the whole list per pixel scrolled.
    fn scale(self) -> f64 {
        let whole = f64::from(self.rows) * self.row_height;
        if whole > MAX_HEIGHT { (whole - self.viewport) / (MAX_HEIGHT - self.viewport) } else { 1.0 }
    }

    /// The first row to fetch, and how many.
    pub fn wanted(self) -> (u32, u32) {
        let first_in_sight = (self.scroll_top * self.scale() / self.row_height) as u32;
        let in_sight = (self.viewport / self.row_height).ceil() as u32;
        ((first_in_sight / MARGIN).saturating_sub(1) * MARGIN, in_sight + 3 * MARGIN)
    }

    /// Where a row is drawn inside the scrolled element.
    pub fn top_of(self, row: u32) -> f64 {
        f64::from(row) * self.row_height - self.scroll_top * (self.scale() - 1.0)
    }

    pub fn scroll_top_for(self, row: u32) -> f64 {
        (f64::from(row) * self.row_height / self.scale()).floor()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_ends_of_any_list_can_be_reached() {
        for rows in [20, 1_000, 142_857, 1_000_000, 5_000_000] {
            let top = Geometry { rows, row_height: 56.0, viewport: 600.0, scroll_top: 0.0 };
            assert_eq!((top.wanted().0, top.top_of(0)), (0, 0.0));

            let end = Geometry { scroll_top: top.height() - top.viewport, ..top };
            let (first, count) = end.wanted();
            assert!(first < rows - 11 && first + count >= rows && count < 60);
            assert!((end.top_of(rows) - end.height()).abs() < 0.01);
        }
    }

    #[test]
    fn a_row_that_is_jumped_to_comes_to_the_top() {
        let list = Geometry { rows: 1_000_000, row_height: 56.0, viewport: 600.0, scroll_top: 0.0 };
        let jumped = Geometry { scroll_top: list.scroll_top_for(654_321), ..list };
        assert!((0.0..8.0).contains(&(jumped.top_of(654_321) - jumped.scroll_top)));
    }
}
