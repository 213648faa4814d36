//! How large something is drawn, in square centimetres. None if the file does not tell.

use super::xml::Tag;

const UNITS_PER_CM: f64 = 360_000.0;
const CM_PER_UNIT: [(&str, f64); 6] =
    [("cm", 1.0), ("mm", 0.1), ("in", 2.54), ("pc", 2.54 / 6.0), ("pt", 2.54 / 72.0), ("px", 2.54 / 96.0)];

/// As DrawingML gives it. Some programs write zeros for a size that follows from the cells.
pub fn of_extent(tag: Tag) -> Option<f64> {
    let side = |name: &str| tag.number(name).filter(|units| *units > 0).map(|units| units as f64 / UNITS_PER_CM);
    Some(side("cx")? * side("cy")?)
}

/// From lengths such as `12.5cm`.
pub fn of_sides(width: Option<&str>, height: Option<&str>) -> Option<f64> {
    Some(centimetres(width?)? * centimetres(height?)?)
}

fn centimetres(length: &str) -> Option<f64> {
    CM_PER_UNIT.iter().find_map(|(unit, size)| Some(length.strip_suffix(unit)?.parse::<f64>().ok()? * size))
}
