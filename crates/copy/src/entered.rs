//! Which hosts the user has vouched for.

use ori_feed::is_loopback;
use url::Url;

use crate::Entered;

impl Entered {
    pub fn typed(address: &Url) -> Self {
        Self { address: address.clone(), by_hand: true }
    }

    pub fn typed_host(&self) -> Option<&str> {
        self.address.host_str().filter(|_| self.by_hand)
    }

    /// An address that this feed names. The user has vouched for it only if it is on the host that they typed.
    pub fn leading_to(&self, address: &Url) -> Self {
        let is_same_host =
            address.host() == self.address.host() || (is_loopback(address) && is_loopback(&self.address));
        Self { address: address.clone(), by_hand: self.by_hand && is_same_host }
    }
}
