//! A character file's corrections to the surface table.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tronie_look::Class;
use tronie_report::{Problem, Refusal, Result, nearest, plain_name};

use super::{Base, ColorSource, Surface};
use crate::code;

/// A row of `[surfaces."name"]`. What it leaves out stays as import decided.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SurfaceOverride {
    /// What the surface is. A hull is hidden and any other class is shown, unless `hidden` says otherwise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<Class>,
    /// Never draw it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hidden: Option<bool>,
    /// Its texture already holds light and shade, so looks soften their bands on it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub painted_shading: Option<bool>,
    /// Where its colour comes from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color_source: Option<ColorSource>,
}

/// The ways in which a key can match a name, from the most exact.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    Plain,
    Part,
}

fn fit(key: &str, name: &str) -> Option<Fit> {
    if key == name {
        return Some(Fit::Exact);
    }
    let name = plain_name(name);
    let parts: Vec<String> = key.split('*').map(plain_name).collect();
    match parts.as_slice() {
        [whole] if whole.is_empty() => None,
        [whole] if *whole == name => Some(Fit::Plain),
        [part] => name.contains(part).then_some(Fit::Part),
        [start, middle @ .., end] => {
            let inner = name.strip_prefix(start)?.strip_suffix(end)?;
            middle.iter().try_fold(inner, |rest, part| Some(rest.split_once(part)?.1)).map(|_| Fit::Part)
        }
        [] => None,
    }
}

type Overrides = BTreeMap<String, SurfaceOverride>;

impl Base {
    pub(crate) fn override_surfaces(&mut self, overrides: &Overrides) -> Result<()> {
        apply(&mut self.surfaces, overrides)
    }

    /// Applies the rows that name a surface which is here. The rest, which it gives, may be for an outfit or gear.
    pub(crate) fn override_known(&mut self, overrides: &Overrides) -> Result<Overrides> {
        let is_known = |(key, _): &(String, _)| self.surfaces.iter().any(|surface| fit(key, &surface.name).is_some());
        let (known, rest) = overrides.clone().into_iter().partition(is_known);
        self.override_surfaces(&known).map(|()| rest)
    }
}

/// Each key applies to the surfaces that it fits best. Where keys overlap, the more exact and then the longer wins.
fn apply(surfaces: &mut [Surface], overrides: &BTreeMap<String, SurfaceOverride>) -> Result<()> {
    let mut rows = Refusal::gather(overrides.iter().map(|(key, row)| {
        let fits: Vec<Option<Fit>> = surfaces.iter().map(|surface| fit(key, &surface.name)).collect();
        let best = fits.iter().flatten().min().copied().ok_or_else(|| unknown(key, surfaces))?;
        Ok((best, key, row, fits))
    }))?;
    rows.sort_by_key(|&(best, key, ..)| (std::cmp::Reverse(best), plain_name(key).len()));
    for (best, key, row, fits) in rows {
        for (surface, _) in surfaces.iter_mut().zip(fits).filter(|(_, fit)| *fit == Some(best)) {
            if let Some(class) = row.class {
                (surface.class, surface.hidden) = (class, class == Class::Hull);
            }
            surface.hidden = row.hidden.unwrap_or(surface.hidden);
            surface.painted_shading = row.painted_shading.unwrap_or(surface.painted_shading);
            surface.color_source = row.color_source.unwrap_or(surface.color_source);
            surface.evidence.insert(0, format!("overridden by [surfaces.{key:?}]"));
        }
    }
    Ok(())
}

fn unknown(key: &str, surfaces: &[Surface]) -> Problem {
    // A key is usually one word of a long name, so a slip is looked for among the names' parts too.
    let names = surfaces.iter().map(|surface| surface.name.as_str());
    let parts = names.clone().flat_map(|name| name.split(['_', '/', ' ', '.']));
    let like = nearest(key, names.clone().chain(parts));
    let fix = match like
        .and_then(|like| names.clone().find(|&name| name == like).or(names.clone().find(|name| name.contains(like))))
    {
        Some(name) => format!("did you mean {name:?}? `tronie inspect` lists every surface"),
        None => "use a name that `tronie inspect` lists".to_owned(),
    };
    let required = "a surface's name, a part of one, or a pattern with *";
    Problem::new(code::SURFACE_UNKNOWN, format!("surfaces.{key:?}"), "no surface of that name", required, fix)
}
