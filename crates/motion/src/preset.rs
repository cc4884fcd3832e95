//! The names of VRM's preset expressions.

use tronie_report::plain_name;

/// Each preset's name in VRM 1.0 and in 0.x.
const PRESETS: [(&str, &str); 17] = [
    ("happy", "joy"),
    ("angry", "angry"),
    ("sad", "sorrow"),
    ("relaxed", "fun"),
    ("surprised", "surprised"),
    ("aa", "a"),
    ("ih", "i"),
    ("ou", "u"),
    ("ee", "e"),
    ("oh", "o"),
    ("blink", "blink"),
    ("blinkLeft", "blink_l"),
    ("blinkRight", "blink_r"),
    ("lookUp", "lookup"),
    ("lookDown", "lookdown"),
    ("lookLeft", "lookleft"),
    ("lookRight", "lookright"),
];

/// The VRM 1.0 name of the preset that either version calls this.
pub fn vrm_preset(name: &str) -> Option<&'static str> {
    let name = plain_name(name);
    PRESETS.into_iter().find(|(new, old)| plain_name(new) == name || plain_name(old) == name).map(|(new, _)| new)
}
