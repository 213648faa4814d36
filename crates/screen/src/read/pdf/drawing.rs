//! A part of a page as a reader sees it.

use hayro::hayro_interpret::{InterpreterSettings, TransformExt};
use hayro::hayro_syntax::page::Page;
use hayro::kurbo::{Affine, Point, Rect};
use hayro::vello_cpu::color::palette::css::WHITE;
use hayro::vello_cpu::{Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit};
use hayro::{RenderCache, RenderSettings, render_into};

use crate::read::Colour;

const MOST_PIXELS: f64 = 24e6;
const LONGEST_SIDE: f64 = 16_000.0;
/// Pixels to a point: 300 dpi.
const OCR_SCALE: f64 = 300.0 / 72.0;

#[derive(Default)]
pub struct Drawer<'a> {
    cache: RenderCache<'a>,
}

pub struct Drawing {
    pixels: Pixmap,
    from_page: Affine,
}

impl<'a> Drawer<'a> {
    /// `scale` is in pixels to a point, and is lowered for a very large region.
    pub fn draw(&self, page: &'a Page<'a>, region: Rect, scale: f64) -> Drawing {
        let scale = scale.min((MOST_PIXELS / region.area()).sqrt()).min(LONGEST_SIDE / region.size().max_side());
        let [width, height] = [region.width(), region.height()].map(|side| ((side * scale).ceil() as u16).max(1));
        let from_page = Affine::scale(scale) * Affine::translate(-region.origin().to_vec2());
        let transform = from_page * page.initial_transform(true).to_kurbo();
        let mut context = RenderContext::new(width, height);
        let settings = RenderSettings { hinting: false, ..RenderSettings::default() };
        render_into(page, &self.cache, &InterpreterSettings::default(), &settings, &mut context, transform);
        context.flush();
        let mut pixels = Pixmap::new(width, height);
        let on_paper = RasterizerSettings { target_init: TargetInit::Clear(WHITE), ..RasterizerSettings::default() };
        context.render_with(&mut pixels, &mut Resources::default(), on_paper);
        Drawing { pixels, from_page }
    }

    /// As a PGM file.
    pub fn for_ocr(&self, page: &'a Page<'a>, bounds: Rect) -> Vec<u8> {
        let pixels = self.draw(page, bounds, OCR_SCALE).pixels;
        let header = format!("P5 {} {} 255\n", pixels.width(), pixels.height());
        let grey = |[red, green, blue]: [u16; 3]| ((3 * red + 6 * green + blue) / 10) as u8;
        header
            .bytes()
            .chain(pixels.data().iter().map(|pixel| grey([pixel.r, pixel.g, pixel.b].map(u16::from))))
            .collect()
    }
}

impl Drawing {
    /// None outside the region.
    pub fn colour_at(&self, on_page: Point) -> Option<Colour> {
        let Point { x, y } = self.from_page * on_page;
        let is_inside =
            (0.0..self.pixels.width().into()).contains(&x) && (0.0..self.pixels.height().into()).contains(&y);
        is_inside.then(|| self.pixels.sample(x as u16, y as u16)).map(|pixel| [pixel.r, pixel.g, pixel.b])
    }
}
