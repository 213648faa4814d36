//! Beyond these, a document or the rest of it is not read.

pub const FILE_BYTES: usize = 64 << 20;
pub const PAGES: usize = 5_000;
/// Of all that is read from an archive, and of what draws one page of a PDF.
pub const UNPACKED_BYTES: usize = 128 << 20;
/// Of XML elements.
pub const NESTING: usize = 200;
/// On one page of a PDF, each.
pub const GLYPHS_OR_SHAPES: usize = 400_000;
/// The earlier ones inside a PDF.
pub const REVISIONS: usize = 50;
/// The paragraphs and cells of a file that is not a PDF.
pub const CELLS: usize = 2_000_000;
