//! The values of flags, as people type them.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tronie::Choice;

/// A list that is one value, so that it may begin with a minus sign.
#[derive(Clone)]
pub struct Angles(pub Vec<f32>);

#[derive(Clone, Copy)]
pub struct Camera {
    pub fov_deg: Option<f32>,
}

pub fn choice<T: Choice>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::ALL.iter().map(|value| value.name())).map(|typed| {
        *T::ALL.iter().find(|value| value.name().eq_ignore_ascii_case(&typed)).expect("only listed names get here")
    })
}

/// Degrees. A sheet's own labels, with their `−` and `°`, can be pasted back.
pub fn angle(typed: &str) -> Result<f32, String> {
    let number = typed.trim().trim_end_matches("deg").trim_end_matches('°').trim_end().replace('−', "-");
    number.parse().map_err(|_| format!("`{typed}` is not a number of degrees"))
}

pub fn angles(typed: &str) -> Result<Angles, String> {
    typed.split(',').filter(|part| !part.trim().is_empty()).map(angle).collect::<Result<_, _>>().map(Angles)
}

pub fn direction(typed: &str) -> Result<[f32; 2], String> {
    angles(typed)?.0.try_into().map_err(|_| "give a yaw and a pitch, such as -20,10".to_owned())
}

pub fn point(typed: &str) -> Result<[f32; 2], String> {
    direction(typed).map_err(|_| "give two numbers, such as -0.1,0.3".to_owned())
}

/// `WxH`, or one number for a square.
pub fn size(typed: &str) -> Result<[u32; 2], String> {
    let (width, height) = typed.split_once(['x', 'X', '×']).unwrap_or((typed, typed));
    match (width.trim().parse(), height.trim().parse()) {
        (Ok(width), Ok(height)) => Ok([width, height]),
        _ => Err("give a width and a height in pixels, such as 800x1200".to_owned()),
    }
}

pub fn camera(typed: &str) -> Result<Camera, String> {
    if typed.trim().eq_ignore_ascii_case("ortho") {
        return Ok(Camera { fov_deg: None });
    }
    let fov_deg = angle(typed).map_err(|_| "give `ortho`, or a field of view in degrees")?;
    Ok(Camera { fov_deg: Some(fov_deg) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn angles_and_sizes_are_read_as_people_type_them() {
        assert_eq!(angles("-30, +0 ,22.5°,−45 deg,").unwrap().0, [-30.0, 0.0, 22.5, -45.0]);
        assert_eq!(["8x6", "8 X 6", "8×6", "8"].map(|typed| size(typed).unwrap()), [[8, 6], [8, 6], [8, 6], [8, 8]]);
        assert!(direction("10").is_err() && direction("1,2,3").is_err() && size("8x").is_err());
    }
}
