//! An avatar's author and licence fields in the terms of VRM 1.0, never looser than the file has them.

use serde_json::{Map, Value, json};

use crate::{Avatar, VrmVersion};

/// The terms that give the fields their meaning, and the only ones that VRM 1.0 knows.
const PUBLIC_LICENCE: &str = "https://vrm.dev/licenses/1.0/";

/// Who made a model, and what may be done with it. What its file leaves unsaid is not allowed.
#[derive(Clone, Debug)]
pub struct Licence {
    /// The `meta` of VRM 1.0, without a thumbnail. The fields of a 0.x file are also in it as they were, under
    /// `extras.vrm0`.
    pub meta: Map<String, Value>,
}

impl Avatar {
    /// Its author and licence.
    pub fn licence(&self) -> Licence {
        let mut meta = if self.version == VrmVersion::Zero { from_zero(&self.meta) } else { self.meta.clone() };
        meta.remove("thumbnailImage");
        for (key, stand_in) in
            [("name", json!("Untitled")), ("authors", json!(["unknown"])), ("licenseUrl", json!(PUBLIC_LICENCE))]
        {
            if meta.get(key).is_none_or(crate::write::is_empty) {
                meta.insert(key.to_owned(), stand_in);
            }
        }
        Licence { meta }
    }
}

impl Licence {
    fn text(&self, key: &str) -> Option<&str> {
        self.meta.get(key)?.as_str().filter(|text| !text.is_empty())
    }

    /// The file says anything at all of what is allowed.
    pub fn is_stated(&self) -> bool {
        ["avatarPermission", "modification", "allowRedistribution", "otherLicenseUrl"]
            .iter()
            .any(|key| self.meta.contains_key(*key))
    }

    /// The model may be changed.
    pub fn allows_modification(&self) -> bool {
        matches!(self.text("modification"), Some("allowModification" | "allowModificationRedistribution"))
    }

    /// It may be passed on as it is.
    pub fn allows_redistribution(&self) -> bool {
        self.meta.get("allowRedistribution") == Some(&json!(true))
    }

    /// It may be passed on once changed.
    pub fn allows_modified_redistribution(&self) -> bool {
        self.text("modification") == Some("allowModificationRedistribution")
    }

    /// The address of further terms.
    pub fn other_terms(&self) -> Option<&str> {
        self.text("otherLicenseUrl")
    }

    /// The copyright notice, or else the authors.
    pub fn credit(&self) -> String {
        let authors = self.meta["authors"].as_array().into_iter().flatten().filter_map(Value::as_str);
        self.text("copyrightInformation").map_or_else(|| authors.collect::<Vec<_>>().join(", "), str::to_owned)
    }
}

fn from_zero(old: &Map<String, Value>) -> Map<String, Value> {
    let text = |key: &str| old.get(key).and_then(Value::as_str).filter(|text| !text.trim().is_empty());
    let allows = |key| text(key) == Some("Allow");
    // The conditions of a Creative Commons licence, such as `BY_NC_ND`. CC0 has none.
    let commons = match text("licenseName") {
        Some("CC0") => Some(""),
        Some(name @ ("CC_BY" | "CC_BY_NC" | "CC_BY_SA" | "CC_BY_NC_SA" | "CC_BY_ND" | "CC_BY_NC_ND")) => {
            Some(&name[3..])
        }
        _ => None,
    };
    let is_free_of = |condition: &str| commons.is_some_and(|conditions| !conditions.contains(condition));
    let commercial = match commons {
        _ if !allows("commercialUssageName") => "personalNonProfit",
        Some(_) if is_free_of("NC") => "corporation",
        Some(_) => "personalNonProfit",
        // 0.x does not say whether companies are meant too.
        None => "personalProfit",
    };
    let user = match text("allowedUserName") {
        Some("Everyone") => "everyone",
        Some("ExplicitlyLicensedPerson") => "onlySeparatelyLicensedPerson",
        _ => "onlyAuthor",
    };
    let deed = commons.map(|conditions| match conditions {
        "" => "https://creativecommons.org/publicdomain/zero/1.0/".to_owned(),
        _ => format!("https://creativecommons.org/licenses/{}/4.0/", conditions.to_lowercase().replace('_', "-")),
    });
    // 1.0 has a field for one address of further terms, so any others go among the licences of third parties.
    let mut terms: Vec<_> =
        [text("otherLicenseUrl"), text("otherPermissionUrl"), deed.as_deref()].into_iter().flatten().collect();
    terms.dedup();
    let mut kept = old.clone();
    kept.remove("texture");
    let meta = crate::write::object([
        ("name", json!(text("title"))),
        ("version", json!(text("version"))),
        ("authors", json!(text("author").as_slice())),
        ("contactInformation", json!(text("contactInformation"))),
        ("references", json!(text("reference").as_slice())),
        ("avatarPermission", json!(user)),
        ("allowExcessivelyViolentUsage", json!(allows("violentUssageName"))),
        ("allowExcessivelySexualUsage", json!(allows("sexualUssageName"))),
        ("commercialUsage", json!(commercial)),
        ("allowPoliticalOrReligiousUsage", json!(false)),
        ("allowAntisocialOrHateUsage", json!(false)),
        ("creditNotation", json!(if is_free_of("BY") { "unnecessary" } else { "required" })),
        ("allowRedistribution", json!(commons.is_some())),
        ("modification", json!(if is_free_of("ND") { "allowModificationRedistribution" } else { "prohibited" })),
        ("otherLicenseUrl", json!(terms.first())),
        ("thirdPartyLicenses", json!(terms.get(1..).map(|others| others.join("\n")))),
        ("extras", json!({ "vrm0": kept })),
    ]);
    meta.as_object().cloned().unwrap_or_default()
}
