//! Reports as text for people.

use std::path::PathBuf;

use tronie::{Catalogue, Check, Choice, Details, FigureDetails, Inspection, SheetReport, Status};

const LINE_CHARS: usize = 100;

/// Rows with their columns lined up.
pub fn table<const N: usize>(rows: impl IntoIterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let widths: [usize; N] =
        std::array::from_fn(|i| rows.iter().map(|row| row[i].chars().count()).max().unwrap_or(0).min(LINE_CHARS));
    let line = |row: &[String; N]| {
        let cells: String = row.iter().zip(widths).map(|(cell, width)| format!("  {cell:width$}")).collect();
        cells.trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A heading with its count, over a paragraph of names.
pub fn list(heading: &str, names: &[impl AsRef<str>]) -> String {
    let mut text = format!("{heading} ({})", names.len());
    let mut room = 0;
    for name in names {
        let length = name.as_ref().chars().count() + 2;
        if length > room {
            text.push('\n');
            room = LINE_CHARS;
        }
        text.extend(["  ", name.as_ref()]);
        room = room.saturating_sub(length);
    }
    text
}

pub fn sheet(report: &SheetReport, tiles_folder: Option<PathBuf>) -> String {
    let SheetReport { output, width, height, tiles, .. } = report;
    let mut text = format!("{output}: {width}x{height}, {} tiles", tiles.len());
    let changes: Vec<_> = tiles.iter().filter_map(|tile| tile.changed).collect();
    if !changes.is_empty() {
        text += &format!(", {} changed", changes.iter().filter(|&&share| share > 0.0).count());
    }
    text.extend(tiles_folder.map(|folder| format!(", each also in {}", folder.display())));
    text
}

pub fn checks(checks: &[Check]) -> String {
    let lines = |Check { code, status, object, found, required, fix }: &Check| match status {
        Status::Pass => format!("{status}[{code}] {object}: {found}\n"),
        _ => format!("{status}[{code}] {object}\n  found:    {found}\n  required: {required}\n  fix:      {fix}\n"),
    };
    let [passed, failed, skipped] = [Status::Pass, Status::Fail, Status::Skip]
        .map(|status| checks.iter().filter(|check| check.status == status).count());
    let all: String = checks.iter().map(lines).collect();
    format!("{all}\n{passed} passed, {failed} failed, {skipped} skipped")
}

pub fn catalogue(catalogue: &Catalogue) -> String {
    let stock = table(catalogue.stock.iter().map(|stock| [stock.name.to_owned(), stock.kind.name().to_owned()]));
    let (pieces, designs) = (list("pieces and outfits", &catalogue.pieces), list("designs", &catalogue.designs));
    let gear = list("gear", &catalogue.gear);
    format!(
        "stock characters\n{stock}\n\n{pieces}\n\n{gear}\n\n{designs}\n\n{}",
        list("expressions", &catalogue.expressions)
    )
}

fn measurements(of: tronie::Measurements) -> String {
    let rows = [
        ("height without hair", Some(of.height_m), " m"),
        ("heads", Some(of.heads), ""),
        ("eye line", of.eye_line, " of the way from crown to chin"),
        ("between the shoulder joints", Some(of.shoulders_m), " m"),
        ("chest width", Some(of.chest_m), " m"),
        ("waist width", Some(of.waist_m), " m"),
        ("hip width", Some(of.hips_m), " m"),
        ("leg", Some(of.leg_ratio), " of the height"),
        ("arm", Some(of.arm_ratio), " of the height"),
    ];
    let rows =
        rows.into_iter().filter_map(|(name, value, unit)| Some([name.to_owned(), format!("{:.2}{unit}", value?)]));
    format!("measurements\n{}", table(rows))
}

/// What comes before a figure's face, and what comes after it.
fn figure(name: &str, figure: &FigureDetails) -> [Vec<String>; 2] {
    let FigureDetails { height_m, triangles, joints, bones, surfaces, meta, .. } = figure;
    let vrm = figure.vrm.map(|version| format!(", VRM {version}")).unwrap_or_default();
    let mut parts = vec![format!(
        "{name}: figure{vrm}, {height_m:.2} m, {triangles} triangles, {joints} joints, {} humanoid bones",
        bones.len()
    )];
    parts.extend(figure.measurements.map(measurements));
    let rows = surfaces.iter().map(|row| {
        let class = format!("{}{}", row.class.name(), if row.hidden { " (hidden)" } else { "" });
        [row.name.clone(), class, format!("{:>9}", row.triangles), row.evidence.join("; ")]
    });
    let headings = ["name", "class", "triangles", "evidence"].map(str::to_owned);
    parts.push(format!("surfaces ({})\n{}", surfaces.len(), table(std::iter::once(headings).chain(rows))));
    let mut after = vec![list("clips", &figure.clips), list("shapes", &figure.shapes)];
    let fields = meta.iter().map(|(key, value)| [key.clone(), value.as_str().map_or(value.to_string(), str::to_owned)]);
    let fields = table(fields.filter(|[_, value]| !value.is_empty()));
    after.extend((!fields.is_empty()).then(|| format!("author and licence\n{fields}")));
    [parts, after]
}

pub fn inspection(inspection: &Inspection) -> String {
    let name = &inspection.name;
    let [mut parts, after] = match &inspection.details {
        Details::Figure(details) => figure(name, details),
        Details::Scene(details) => {
            let names: Vec<_> = details.cast.iter().map(|member| member.name.as_str()).collect();
            [vec![format!("{name}: a scene of {}", names.join(", "))], Vec::new()]
        }
        Details::Eye(details) => [crate::eye::inspection(name, details), Vec::new()],
        Details::Puppet(details) => {
            let heading = format!("{name}: puppet, {}", crate::rig::summary(details));
            [[heading].into_iter().chain(crate::rig::tables(details)).collect(), Vec::new()]
        }
    };
    let features = |wanted: bool| -> Vec<_> {
        inspection.features.iter().filter(|(_, found)| **found == wanted).map(|(name, _)| name).collect()
    };
    parts.push(list("features found", &features(true)));
    parts.extend((!features(false).is_empty()).then(|| list("features not found", &features(false))));
    let controls = inspection.controls.iter().filter(|control| control.available).map(|control| {
        [control.name.to_owned(), format!("{:>2} to {}", control.range[0], control.range[1]), control.about.to_owned()]
    });
    let controls = table(controls);
    parts.extend((!controls.is_empty()).then(|| format!("face controls (add _L or _R for one side)\n{controls}")));
    parts.push(list("expressions", &inspection.expressions));
    [parts, after].concat().join("\n\n")
}
