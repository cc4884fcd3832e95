//! A heraldic design, from an SVG or a picture.

use std::panic::AssertUnwindSafe;
use std::path::Path;
use std::sync::Arc;

use resvg::tiny_skia::{ColorU8, FilterQuality, Pixmap, PixmapPaint, Transform};
use resvg::usvg;
use tronie_raster::Picture;
use tronie_report::{Problem, Result, guarded, nearest, plain_name};

use crate::code;
use crate::file::{is_path, read_bytes, stock};

/// The side of the square in which a design is kept.
pub(crate) const SIDE_PX: u32 = 256;

/// A design, centred in a square.
#[derive(Clone, Debug)]
pub struct Design(pub(crate) Arc<Pixmap>);

impl Design {
    /// Reads a stock name, or the path of an SVG or a picture. `none` is no design.
    ///
    /// # Errors
    /// If the name is unknown, or the file cannot be read or draws nothing.
    pub fn load(name: &str) -> Result<Option<Self>> {
        let names = || stock::DESIGNS.iter().map(|(name, _)| *name).chain(["none"]);
        let bytes = match stock::DESIGNS.iter().find(|(stock, _)| *stock == plain_name(name)) {
            _ if is_path(name) => read_bytes(Path::new(name))?,
            Some((_, text)) => text.as_bytes().to_vec(),
            None if plain_name(name) == "none" => return Ok(None),
            None => {
                let required = format!("an .svg or .png file, or one of {}", names().collect::<Vec<_>>().join(", "));
                let fix = nearest(name, names())
                    .map_or("check the name".to_owned(), |guess| format!("did you mean `{guess}`?"));
                return Err(Problem::new(code::CHARACTER_VALUE, "", format!("`{name}`"), required, fix).into());
            }
        };
        let refuse = |found: String| {
            let fix = "save it as plain SVG with its text as paths, or as PNG";
            Problem::new(code::IMAGE_UNREADABLE, name, found, "a design in an SVG or PNG file", fix)
        };
        let mut square = Pixmap::new(SIDE_PX, SIDE_PX).expect("the side is above 0");
        if !is_path(name) || name.to_lowercase().ends_with(".svg") {
            // A design never reads another file.
            let mut resolvers = usvg::Resolvers::default();
            resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
            let tree = usvg::Tree::from_data(&bytes, &usvg::Options::default(), &resolvers)
                .map_err(|error| refuse(error.to_string()))?;
            let placing = centred(tree.size().width(), tree.size().height());
            guarded(AssertUnwindSafe(|| resvg::render(&tree, placing, &mut square.as_mut())))
                .ok_or_else(|| refuse("a shape that is too large to draw".to_owned()))?;
        } else {
            draw_picture(&Picture::decode(&bytes).map_err(|refusal| refusal.within(name))?, &mut square);
        }
        if square.pixels().iter().all(|pixel| pixel.alpha() == 0) {
            return Err(refuse("a file that draws nothing".to_owned()).into());
        }
        Ok(Some(Self(Arc::new(square))))
    }
}

fn centred(width: f32, height: f32) -> Transform {
    let (side, scale) = (SIDE_PX as f32, SIDE_PX as f32 / width.max(height));
    Transform::from_row(scale, 0.0, 0.0, scale, (side - width * scale) * 0.5, (side - height * scale) * 0.5)
}

fn draw_picture(picture: &Picture, square: &mut Pixmap) {
    let Some(mut source) = Pixmap::new(picture.width, picture.height) else { return };
    for (pixel, &[red, green, blue, alpha]) in source.pixels_mut().iter_mut().zip(&picture.pixels) {
        *pixel = ColorU8::from_rgba(red, green, blue, alpha).premultiply();
    }
    let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
    // One bilinear step cannot shrink by more than half without skipping texels.
    while source.width().max(source.height()) > 2 * SIDE_PX
        && let Some(mut half) = Pixmap::new(source.width().div_ceil(2), source.height().div_ceil(2))
    {
        half.draw_pixmap(0, 0, source.as_ref(), &paint, Transform::from_scale(0.5, 0.5), None);
        source = half;
    }
    square.draw_pixmap(0, 0, source.as_ref(), &paint, centred(source.width() as f32, source.height() as f32), None);
}
