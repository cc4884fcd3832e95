//! Draws one panel.

use glam::{Affine2, Vec2, Vec3, vec2};
use resvg::tiny_skia::{
    self as skia, FillRule, FilterQuality, LineCap, LineJoin, Paint, PathBuilder, Pixmap, PixmapPaint, Stroke,
    Transform,
};
use tronie_raster::srgb;
use tronie_report::Result;

use super::canvas::{Figure, Mark, Painting};
use super::design::{Design, SIDE_PX};
use crate::curve::scatter;
use crate::file::Colors;
use crate::file::part::{Finish, Weave};

/// How far a groove's dark and lit walls lie from its floor.
const GROOVE_MM: f32 = 1.3;
/// What the shade in a groove or a crease multiplies a colour by.
const SHADE: Vec3 = Vec3::new(0.2, 0.17, 0.27);

pub(super) fn encoded(linear: Vec3, alpha: f32) -> skia::Color {
    let [red, green, blue] =
        linear.clamp(Vec3::ZERO, Vec3::ONE).map(|level| srgb::from_linear(level).clamp(0.0, 1.0)).to_array();
    skia::Color::from_rgba(red, green, blue, alpha).unwrap_or(skia::Color::BLACK)
}

fn lit(color: Vec3) -> Vec3 {
    color * 1.5 + color.sqrt() * 0.08
}

pub(super) struct Brush<'a> {
    pub pixmap: Pixmap,
    /// From the panel's millimetres.
    pub to_pixels: Affine2,
    pub design: Option<&'a Design>,
}

fn transform(affine: Affine2) -> Transform {
    let [a, b, c, d, e, f] = affine.to_cols_array();
    Transform::from_row(a, b, c, d, e, f)
}

impl Brush<'_> {
    pub fn paint(&mut self, painting: &Painting, colors: &Colors) -> Result<()> {
        let ground = colors.get(&painting.ground)?;
        self.pixmap.fill(encoded(ground, 1.0));
        if let Some(pattern) = &painting.pattern {
            let ink = pattern.color.as_ref().map(|color| colors.get(color)).transpose()?;
            self.pattern(pattern.kind, pattern.size_mm.0, painting.size_mm, ground, ink);
        }
        for mark @ Mark { figure, finish, .. } in &painting.marks {
            let color = mark.color().map(|color| colors.get(color)).transpose()?;
            let own = color.map(|color| encoded(color, 1.0));
            let (dark, light) = (Some(encoded(ground * SHADE, 1.0)), Some(encoded(lit(ground), 1.0)));
            match finish {
                Finish::Paint => self.draw(figure, own, Vec2::ZERO),
                Finish::Groove => {
                    self.draw(figure, light, Vec2::Y * GROOVE_MM);
                    self.draw(figure, dark, Vec2::NEG_Y * GROOVE_MM * 0.5);
                    self.draw(figure, Some(encoded(color.unwrap_or(ground * 0.42), 1.0)), Vec2::Y * GROOVE_MM * 0.3);
                }
                Finish::Inlay => {
                    for shift in [vec2(0.0, 1.2), vec2(-0.9, -0.6), vec2(0.9, -0.6)] {
                        self.draw(figure, dark, shift * GROOVE_MM);
                    }
                    self.draw(figure, color.map(|color| encoded(lit(color), 1.0)), Vec2::ZERO);
                    self.draw(figure, own, Vec2::Y * GROOVE_MM * 0.6);
                }
            }
        }
        self.draw(&Figure::Areas(painting.creases.clone()), Some(encoded(ground * SHADE * 0.7, 0.42)), Vec2::ZERO);
        Ok(())
    }

    /// With no colour, a design keeps its own.
    fn draw(&mut self, figure: &Figure, color: Option<skia::Color>, shift: Vec2) {
        let to_pixels = self.to_pixels * Affine2::from_translation(shift);
        let mut paint = Paint::default();
        paint.set_color(color.unwrap_or(skia::Color::BLACK));
        let path = |lines: &[Vec<Vec2>]| {
            let mut builder = PathBuilder::new();
            for line in lines.iter().filter(|line| line.len() > 1) {
                builder.move_to(line[0].x, line[0].y);
                line[1..].iter().for_each(|point| builder.line_to(point.x, point.y));
            }
            builder.finish()
        };
        match (figure, self.design) {
            (Figure::Areas(areas), _) => {
                // One at a time, since areas that wind opposite ways would cancel where they meet.
                for path in areas.chunks(1).filter_map(path) {
                    self.pixmap.fill_path(&path, &paint, FillRule::Winding, transform(to_pixels), None);
                }
            }
            (Figure::Strokes(lines, width), _) => {
                let stroke =
                    Stroke { width: *width, line_cap: LineCap::Round, line_join: LineJoin::Miter, ..Stroke::default() };
                path(lines)
                    .iter()
                    .for_each(|path| self.pixmap.stroke_path(path, &paint, &stroke, transform(to_pixels), None));
            }
            (Figure::Design(place), Some(design)) => {
                let mut source = Pixmap::clone(&design.0);
                if let Some(color) = color.map(|color| color.to_color_u8()) {
                    let tinted =
                        |alpha| skia::ColorU8::from_rgba(color.red(), color.green(), color.blue(), alpha).premultiply();
                    source.pixels_mut().iter_mut().for_each(|pixel| *pixel = tinted(pixel.alpha()));
                }
                let unit =
                    Affine2::from_scale_angle_translation(Vec2::splat(1.0 / SIDE_PX as f32), 0.0, Vec2::splat(-0.5));
                let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
                self.pixmap.draw_pixmap(0, 0, source.as_ref(), &paint, transform(to_pixels * *place * unit), None);
            }
            (Figure::Design(_), None) => {}
        }
    }

    /// Lays a pattern a whole number of times across the panel, so that it meets itself round a limb.
    fn pattern(&mut self, weave: Weave, size_mm: f32, panel_mm: Vec2, ground: Vec3, ink: Option<Vec3>) {
        let pitch = vec2(panel_mm.x / (panel_mm.x / size_mm).round().max(1.0), size_mm);
        let (from_pixels, size) = (self.to_pixels.inverse(), self.pixmap.width() as usize);
        let tones: Vec<_> = (-8..=8)
            .map(|step| step as f32 / 8.0)
            .map(|tone| {
                if tone < 0.0 {
                    ground.lerp(ink.unwrap_or(ground * SHADE), -tone)
                } else {
                    ground.lerp(lit(ground), tone)
                }
            })
            .map(|color| encoded(color, 1.0).premultiply().to_color_u8())
            .collect();
        for (index, pixel) in self.pixmap.pixels_mut().iter_mut().enumerate() {
            let at = from_pixels.transform_point2(vec2((index % size) as f32, (index / size) as f32)) / pitch;
            *pixel = tones[(tone(weave, at).clamp(-1.0, 1.0) * 8.0 + 8.5) as usize];
        }
    }
}

/// From -1 in a pattern's lines to 1 in its lights, at a place counted in repeats.
fn tone(weave: Weave, at: Vec2) -> f32 {
    let off_line = |value: f32| (value - value.round()).abs();
    let seam = |distance: f32, width: f32| {
        -(1.6 - distance / width).clamp(0.0, 1.0) * 0.6 - (1.0 - distance * 4.0).max(0.0).powi(2) * 0.2
    };
    // The place in a cell of rows that are each shifted by half.
    let staggered = |rows: f32| {
        let row = (at.y * rows).floor();
        (vec2((at.x + row * 0.5).rem_euclid(1.0) - 0.5, at.y * rows - row), row)
    };
    match weave {
        Weave::Mail => {
            let cell = staggered(1.4).0;
            let ring = 1.0 - ((cell * vec2(1.0, 0.72)).length() - 0.42).abs() / 0.2;
            ring.max(0.0) * (1.0 + cell.y) - 0.85
        }
        Weave::Quilt => seam(off_line(at.x + at.y * 0.75).min(off_line(at.x - at.y * 0.75)), 0.025),
        Weave::Ribs => seam(off_line(at.x), 0.03),
        Weave::Bands => seam(off_line(at.y + 0.25 * (at.x * 1.3 + at.y.round() * 2.4).sin()), 0.04),
        Weave::Scales => {
            let cell = staggered(1.3).0;
            let reach = (cell * vec2(2.0, 1.0)).length();
            if reach < 0.88 { cell.y * 0.9 - 0.35 } else { -0.9 + (reach - 1.0).max(0.0) * 2.0 }
        }
        // The slanted streaks by which a painter says that a flat face is polished.
        Weave::Sheen => match (at.y + at.x * 0.22).rem_euclid(1.0) {
            ..0.14 | 0.18..0.21 => 1.0,
            down => (down - 0.75) * 0.9,
        },
        Weave::Fur => {
            let column = (at.x * 2.0).floor();
            let down = (at.y * 0.4 + scatter(column as i32)).rem_euclid(1.0);
            let tuft = (1.0 - down) * 0.5 - (at.x * 2.0 - column - 0.5).abs();
            if tuft > 0.0 { down * 0.5 } else { -0.45 * (1.0 + tuft * 2.5).max(0.0) }
        }
    }
}
