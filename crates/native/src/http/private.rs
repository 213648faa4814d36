//! The rule on private addresses, as pure functions.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Zone {
    Public,
    Loopback,
    /// Anything else that is not a host on the internet.
    Private,
}

impl Zone {
    pub fn of(address: IpAddr) -> Self {
        match address.to_canonical() {
            address if address.is_loopback() || address.is_unspecified() => Self::Loopback,
            IpAddr::V4(address) if is_public_v4(address) => Self::Public,
            IpAddr::V6(address) if is_public_v6(address) => Self::Public,
            _ => Self::Private,
        }
    }
}

/// By IANA's registry of special-purpose addresses; `is_global` is not stable yet.
fn is_public_v4(address: Ipv4Addr) -> bool {
    let is_reserved =
        matches!(address.octets(), [0 | 224.., ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18 | 19, ..]);
    !(is_reserved
        || address.is_loopback()
        || address.is_private()
        || address.is_link_local()
        || address.is_documentation())
}

fn is_public_v6(address: Ipv6Addr) -> bool {
    match address.segments() {
        // NAT64 and 6to4 lead to the IPv4 address inside them.
        [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => {
            is_public_v4(Ipv4Addr::from(u32::from(high) << 16 | u32::from(low)))
        }
        [0x2001, 0..0x200 | 0xdb8, ..] | [0x3fff, 0..0x1000, ..] => false,
        [first, ..] => (0x2000..0x4000).contains(&first),
    }
}

/// Those of a host's addresses that may be reached, given the addresses of the host that the user named.
///
/// Naming a private host opens that machine, not its network: its feed may pass on URLs from public ones.
pub(super) fn reachable(addresses: &[IpAddr], named: &[IpAddr], zone: fn(IpAddr) -> Zone) -> Vec<IpAddr> {
    let names = |wanted: Zone| named.iter().any(|address| zone(*address) == wanted);
    let may_reach = |address: &IpAddr| match zone(*address) {
        Zone::Public => true,
        _ if names(Zone::Public) => false,
        Zone::Loopback => names(Zone::Loopback),
        Zone::Private => named.contains(address),
    };
    addresses.iter().copied().filter(may_reach).collect()
}

/// Whether a name can only mean something inside a network. For when a proxy resolves it and we cannot.
pub(super) fn is_internal_name(name: &str) -> bool {
    const ENDINGS: [&str; 9] =
        ["arpa", "corp", "home", "internal", "intranet", "lan", "local", "localdomain", "localhost"];
    name.trim_end_matches('.').rsplit_once('.').is_none_or(|(_, ending)| ENDINGS.contains(&ending))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn addresses(text: &str) -> Vec<IpAddr> {
        text.split_whitespace().map(|address| address.parse().unwrap()).collect()
    }

    #[test]
    fn every_address_has_its_zone() {
        for (zone, examples) in [
            (Zone::Loopback, "127.0.0.1 127.9.9.9 0.0.0.0 ::1 :: ::ffff:127.0.0.1"),
            (Zone::Private, "10.0.0.1 172.16.0.1 172.31.255.255 192.168.1.1 169.254.1.1 100.64.0.1 0.1.2.3"),
            (Zone::Private, "192.0.0.8 192.0.2.1 198.19.0.1 224.0.0.1 240.0.0.1 255.255.255.255"),
            (Zone::Private, "fc00::1 fd12::1 fe80::1 fec0::1 ff02::1 2001:db8::1 2001::1 64:ff9b:1::1"),
            (Zone::Private, "::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 64:ff9b::127.0.0.1 2002:c0a8:101::1"),
            (Zone::Public, "145.0.0.1 172.15.0.1 172.32.0.1 100.63.0.1 100.128.0.1 198.20.0.1 223.1.1.1"),
            (Zone::Public, "2a00::1 2001:610::1 ::ffff:145.0.0.1 64:ff9b::145.0.0.1"),
        ] {
            for address in addresses(examples) {
                assert_eq!(Zone::of(address), zone, "{address}");
            }
        }
    }

    #[test]
    fn only_the_named_machine_may_be_private() {
        for (named, resolved, expected) in [
            ("", "145.0.0.1", "145.0.0.1"),
            ("", "127.0.0.1 10.0.0.1", ""),
            ("", "10.0.0.1 145.0.0.1", "145.0.0.1"),
            ("145.0.0.1", "127.0.0.1", ""),
            ("145.0.0.1 10.0.0.1", "10.0.0.1", ""),
            ("127.0.0.1", "::1 127.0.0.1", "::1 127.0.0.1"),
            ("127.0.0.1", "10.0.0.1", ""),
            ("10.0.0.1", "10.0.0.1 10.0.0.2 127.0.0.1", "10.0.0.1"),
            ("10.0.0.1", "145.0.0.1", "145.0.0.1"),
        ] {
            let found = reachable(&addresses(resolved), &addresses(named), Zone::of);
            assert_eq!(found, addresses(expected), "named {named}, resolved {resolved}");
        }
    }

    #[test]
    fn internal_names_are_known_by_their_ending() {
        for name in ["intranet", "intranet.", "ris.local", "a.b.internal.", "nas.home.arpa"] {
            assert!(is_internal_name(name), "{name}");
        }
        assert!(!is_internal_name("local.example"));
    }
}
