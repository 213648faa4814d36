//! Its ids are `{type}:{supplier}:{kind of organisation}:{source}:{the supplier's own id}`.

use std::borrow::Cow;

use sha2::{Digest, Sha256};
use url::Url;

use crate::Key;

const TYPES: [&str; 8] = ["meeting", "document", "motion", "recording", "committee", "party", "person", "agenda_item"];
const LONGEST_PLAIN_ID: usize = 100;
const HASHED_ID_BYTES: usize = 10;

/// The source and the supplier's id, which may hold colons itself.
pub fn parts_of_entity_id(id: &str) -> Option<(&str, &str)> {
    let mut parts = id.splitn(5, ':');
    parts.next().filter(|name| TYPES.contains(name))?;
    Some((parts.nth(2)?, parts.next()?))
}

/// The source that an address of its site or its API is about.
pub fn source_in(address: &Url) -> Option<String> {
    let named = address.query_pairs().find_map(|(name, value)| match &*name {
        "source" | "organization" => Some(value.into_owned()),
        _ => None,
    });
    named.or_else(|| Some(parts_of_entity_id(&entity_id_in(address)?)?.0.to_owned()))
}

/// The entity whose page or own address this is.
pub fn entity_id_in(address: &Url) -> Option<String> {
    let viewed = address.query_pairs().find(|(name, _)| name == "view").map(|(_, id)| id.into_owned());
    let in_path = || {
        let id = address.path().split_once("/api/entities/")?.1.split('/').next()?;
        Some(percent_encoding::percent_decode_str(id).decode_utf8_lossy().into_owned())
    };
    viewed.or_else(in_path).filter(|id| parts_of_entity_id(id).is_some())
}

impl Key {
    /// The id that its supplier or its own feed gave it, if this is an aggregator's id around that.
    pub fn native_id(&self) -> Option<&str> {
        let (source, native) = parts_of_entity_id(&self.bronidentificatie)?;
        source.eq_ignore_ascii_case(&self.organisatiecode).then_some(native)
    }

    /// The same in an ORI feed and in OpenBesluitvorming, which hashes an id that is long or has other signs.
    pub fn shared_id(&self) -> Cow<'_, str> {
        let id = self.native_id().unwrap_or(&self.bronidentificatie);
        let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"._~-".contains(&byte);
        if id.len() <= LONGEST_PLAIN_ID && id.bytes().all(is_plain) {
            id.into()
        } else {
            hex::encode(&Sha256::digest(id)[..HASHED_ID_BYTES]).into()
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn key(code: &str, id: &str) -> Key {
        Key { organisatiecode: code.into(), resource_type: "Informatieobject".into(), bronidentificatie: id.into() }
    }

    #[test]
    fn both_protocols_share_an_id() {
        assert_eq!(key("waterdam", "document:ods:gemeente:waterdam:D-1").shared_id(), key("gm9001", "D-1").shared_id());
        // The first ten bytes of the SHA-256 of "a b".
        assert_eq!(key("gm9001", "a b").shared_id(), "c8687a08aa5d6ed20443");
        assert_eq!(key("waterdam", "document:ibabs:gemeente:waterdam:a:b").native_id(), Some("a:b"));
        assert_eq!(key("gm9001", "urn:a:b:gm9001:c").native_id(), None);
    }

    #[test]
    fn an_address_names_its_source() {
        let id = "document%3Anotubiz%3Agemeente%3Awaterdam%3A1";
        for rest in [format!("?view={id}"), format!("api/entities/{id}/pdf"), "?organization=waterdam".into()] {
            let address = format!("https://a.example/{rest}").parse().unwrap();
            assert_eq!(source_in(&address).as_deref(), Some("waterdam"), "{rest}");
        }
    }
}
