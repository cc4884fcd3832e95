//! Matching names as people type them.

/// A name without its letter case, spaces and punctuation, for comparing what was typed with what is known.
pub fn plain_name(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// The known name that `typed` is most likely a slip for, if any is close.
pub fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = plain_name(typed);
    known
        .into_iter()
        .map(|name| (strsim::jaro_winkler(&typed, &plain_name(name)), name))
        .filter(|(likeness, _)| *likeness > 0.7)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, name)| name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_finds_its_name_and_nonsense_finds_none() {
        assert_eq!(nearest("Colours", ["base", "colors", "look"]), Some("colors"));
        assert_eq!(nearest("zzz", ["base", "colors", "look"]), None);
    }
}
