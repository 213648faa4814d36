//! The layers that are switched off.

use hayro::hayro_syntax::object::{Array, Dict, Name, ObjRef};

pub struct HiddenLayers {
    listed: Vec<ObjRef>,
    has_unlisted: bool,
}

impl HiddenLayers {
    pub fn of(catalogue: &Dict) -> Self {
        let setting =
            catalogue.get::<Dict>("OCProperties").and_then(|layers| layers.get::<Dict>("D")).unwrap_or_default();
        let has_unlisted = setting.get::<Name>("BaseState").is_some_and(|state| state.as_str() == "OFF");
        Self { listed: references(&setting, "OFF"), has_unlisted }
    }

    pub fn exist(&self) -> bool {
        self.has_unlisted || !self.listed.is_empty()
    }

    /// Whether that member of `holder` is such a layer, or stands for nothing but such layers.
    pub fn hide(&self, holder: &Dict, member: &[u8]) -> bool {
        let is_hidden = |layer: &ObjRef| self.listed.contains(layer);
        let is_set_of_hidden = |set: Dict| {
            let layers = references(&set, "OCGs");
            set.get_ref("OCGs").as_ref().is_some_and(is_hidden) || (!layers.is_empty() && layers.iter().all(is_hidden))
        };
        self.exist()
            && (holder.get_ref(member).as_ref().is_some_and(is_hidden)
                || holder.get::<Dict>(member).is_some_and(is_set_of_hidden))
    }
}

fn references(dict: &Dict, name: &str) -> Vec<ObjRef> {
    dict.get::<Array>(name).iter().flat_map(Array::raw_iter).filter_map(|item| item.as_obj_ref()).collect()
}
