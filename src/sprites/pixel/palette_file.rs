//! Palettes as pixel artists keep them: a picture of swatches, a GIMP palette, or a list of hex colours.

use std::path::Path;

use tronie_report::{Problem, Refusal, Result};

use crate::input::{has_extension, read_picture, read_text};
use crate::play::palette::{Rgb, hex_color};
use crate::{code, limits};

/// The colour on a line, which has none if it is a comment or part of a header.
fn color_on(line: &str) -> std::result::Result<Option<Rgb>, ()> {
    let words: Vec<_> = line.split_whitespace().collect();
    let levels: Option<Vec<u8>> = words.iter().take(3).map(|word| word.parse().ok()).collect();
    let Some(first) = words.first() else { return Ok(None) };
    match (levels.as_deref(), hex_color(first).filter(|_| first.len() >= 6)) {
        (Some(&[r, g, b]), _) => Ok(Some([r, g, b])),
        (_, Some(color)) => Ok(Some(color)),
        _ if first.starts_with(['#', ';']) || first.ends_with(':') || first.eq_ignore_ascii_case("gimp") => Ok(None),
        _ => Err(()),
    }
}

fn listed(path: &Path) -> Result<Vec<Rgb>> {
    let text = read_text(path, code::PALETTE_UNREADABLE)?;
    let colors = Refusal::gather(text.lines().flat_map(|line| line.split('\r')).zip(1..).map(
        |(line, number): (&str, usize)| {
            color_on(line).map_err(|()| {
                let (place, found) = (format!("{}:{number}", path.display()), format!("`{}`", line.trim()));
                let required = "a colour, as `rrggbb` or as three numbers from 0 to 255";
                Problem::new(code::PALETTE_UNREADABLE, place, found, required, "mend the line, or start it with `;`")
                    .into()
            })
        },
    ))?;
    Ok(colors.into_iter().flatten().collect())
}

/// Each colour once, in the order of the file.
pub(super) fn read(path: &Path) -> Result<Vec<Rgb>> {
    let mut colors = if has_extension(path, &["png", "webp", "jpg", "jpeg"]) {
        read_picture(path)?.pixels.into_iter().filter(|pixel| pixel[3] == 255).map(|[r, g, b, _]| [r, g, b]).collect()
    } else {
        listed(path)?
    };
    let mut seen = std::collections::HashSet::new();
    colors.retain(|color| seen.insert(*color));
    if !limits::PALETTE_COLORS.contains(&colors.len()) {
        let (least, most) = limits::PALETTE_COLORS.into_inner();
        let (found, required) = (format!("{} colours", colors.len()), format!("from {least} to {most} colours"));
        let fix = "give a file of swatches, or choose a number with --colors";
        return Err(Problem::new(code::PALETTE_UNREADABLE, path.display(), found, required, fix).into());
    }
    Ok(colors)
}
