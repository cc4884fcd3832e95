//! A three-way merge of a user's file, the proposal that it began as, and a new proposal.
//!
//! A value that the user has not touched follows the new proposal. One that they changed, added or removed stays as
//! they left it, and so do all their comments.

use toml_edit::{Decor, Item, RawString, TableLike};

/// The key of a table that a name stands for, in any letter case.
fn spelt(table: &dyn TableLike, name: &str) -> Option<String> {
    let loose = || table.iter().map(|(key, _)| key).find(|key| key.to_lowercase() == name.to_lowercase());
    table.contains_key(name).then_some(name).or_else(loose).map(str::to_owned)
}

/// A value as it is written, without its spaces and the comments round it.
fn bare(item: &Item) -> Option<String> {
    Some(item.as_value()?.clone().decorated("", "").to_string().split_whitespace().collect())
}

fn is_untouched(written: &Item, earlier: &Item) -> bool {
    bare(written).is_some() && bare(written) == bare(earlier)
}

fn text_of(raw: Option<&RawString>) -> &str {
    raw.and_then(RawString::as_str).unwrap_or_default().trim()
}

/// The comment at the end of a value's line.
fn note(item: &Item) -> &str {
    text_of(item.as_value().and_then(|value| value.decor().suffix()))
}

/// Merges one table, and gives the comments of the lines that it removes.
pub(super) fn merge(written: &mut dyn TableLike, earlier: Option<&dyn TableLike>, proposed: &dyn TableLike) -> String {
    let mut orphans = String::new();
    for (name, new) in proposed.iter() {
        let old = earlier.and_then(|earlier| earlier.get(name));
        let Some(own) = spelt(written, name).and_then(|key| written.get_mut(&key)) else {
            if old.is_none() {
                written.insert(name, new.clone());
            }
            continue;
        };
        if let Some((old, mut value)) = old.filter(|old| is_untouched(own, old)).zip(new.as_value().cloned()) {
            if !is_untouched(own, new) || note(old) != note(new) {
                let decor = own.as_value().map(|own| own.decor().clone());
                if note(own) != note(old) || note(old) == note(new) {
                    *value.decor_mut() = decor.unwrap_or_default();
                }
                *own = value.into();
            }
        } else if let (Some(own), Some(proposed)) = (own.as_table_like_mut(), new.as_table_like()) {
            // An entry that was never proposed is the user's own, and nothing is added to it.
            if old.is_some() || new.is_table() {
                orphans += &merge(own, old.and_then(Item::as_table_like), proposed);
            }
        }
    }
    for (name, old) in earlier.into_iter().flat_map(TableLike::iter).filter(|(name, _)| !proposed.contains_key(name)) {
        let Some(key) = spelt(written, name).filter(|key| written.get(key).is_some_and(|own| is_untouched(own, old)))
        else {
            continue;
        };
        let above = written.key(&key).map(|key| key.leaf_decor().clone());
        let own = written.remove(&key).unwrap_or_default();
        let beside = Some(note(&own)).filter(|own| *own != note(old));
        let comments = [text_of(above.as_ref().and_then(Decor::prefix)), beside.unwrap_or_default()];
        orphans.extend(comments.into_iter().filter(|text| !text.is_empty()).map(|text| format!("{text}\n")));
    }
    orphans
}

#[cfg(test)]
mod tests {
    use toml_edit::DocumentMut;

    fn merged(written: &str, earlier: &str, proposed: &str) -> String {
        let [mut written, earlier, proposed] =
            [written, earlier, proposed].map(|text| text.parse::<DocumentMut>().unwrap());
        let orphans = super::merge(written.as_table_mut(), Some(earlier.as_table()), proposed.as_table());
        format!("{written}{orphans}")
    }

    #[test]
    fn only_what_is_untouched_follows_the_new_proposal() {
        let earlier =
            "[bones]\na = { at = [1, 1], tip = [1, 2] }\nb = { at = [2, 2] }  # a guess\nc = { at = [3, 3] }\n";
        let written =
            "[Bones]\n# mine\na = { at = [9, 9], tip = [1, 2] } # moved\nb = { at = [2, 2] }  # a guess\nz = 1\n";
        let proposed = "[bones]\na = { at = [4, 4], tip = [4, 5] }\nb = { at = [5, 5] }  # on its art\nc = { at = [6, 6] }\nd = [7]\n";
        let expected = "[Bones]\n# mine\na = { at = [9, 9], tip = [4, 5] } # moved\nb = { at = [5, 5] }  # on its art\nz = 1\nd = [7]\n";
        assert_eq!(merged(written, earlier, proposed), expected);
    }

    #[test]
    fn a_line_that_is_no_longer_proposed_leaves_its_comments_behind() {
        let earlier = "[bind]\na = [1]\nb = [2]\n";
        assert_eq!(
            merged("[bind]\n# why\na = [1] # note\nb = [3]\n", earlier, "[bind]\n"),
            "[bind]\nb = [3]\n# why\n# note\n"
        );
    }
}
