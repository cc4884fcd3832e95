//! The table of crates in ARCHITECTURE.md, against their manifests.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

#[test]
fn each_crate_uses_what_the_table_says_and_only_crates_above_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let page = fs::read_to_string(root.join("ARCHITECTURE.md")).unwrap();
    let mut above = BTreeSet::new();
    for row in page.lines().skip_while(|line| !line.starts_with("| crate")).skip(2).take_while(|line| !line.is_empty())
    {
        let cells: Vec<_> = row.split('|').map(|cell| cell.trim_matches([' ', '`'])).collect();
        let (name, listed) = (cells[1], cells[3].split(", ").filter(|used| !used.is_empty()).collect::<BTreeSet<_>>());
        let manifest = fs::read(root.join("crates").join(name).join("Cargo.toml")).unwrap();
        let manifest: toml::Table = toml::from_slice(&manifest).unwrap();
        let all = manifest["dependencies"].as_table().unwrap().keys();
        assert_eq!(all.filter_map(|used| used.strip_prefix("tronie-")).collect::<BTreeSet<_>>(), listed, "{name}");
        assert!(listed.is_subset(&above), "{name} uses a crate below it");
        let kinds = ["figure", "puppet", "eye"];
        assert!(!kinds.contains(&name) || kinds.iter().all(|kind| !listed.contains(kind)), "{name} uses another kind");
        above.insert(name);
    }
    assert_eq!(above.len(), root.join("crates").read_dir().unwrap().count());
}
