//! The caller that a proxy names.

use std::net::{IpAddr, Ipv4Addr, SocketAddr};

use http::HeaderMap;

/// Stands for every caller whose address cannot be read. They share its limits.
const UNKNOWN: IpAddr = IpAddr::V4(Ipv4Addr::UNSPECIFIED);

/// `None` for a request that no proxy has marked.
pub fn forwarded_for(headers: &HeaderMap) -> Option<IpAddr> {
    // The last address is the one that the nearest proxy wrote; the caller may have made up the others.
    let Some(last) = headers.get_all("x-forwarded-for").iter().next_back() else {
        return (headers.contains_key("forwarded") || headers.contains_key("x-real-ip")).then_some(UNKNOWN);
    };
    let entry = last.as_bytes().rsplit(|&byte| byte == b',').next();
    Some(entry.and_then(address).map_or(UNKNOWN, |address| address.to_canonical()))
}

/// With or without a port and brackets.
fn address(entry: &[u8]) -> Option<IpAddr> {
    let text = str::from_utf8(entry).ok()?.trim();
    text.parse::<SocketAddr>().map(|with_port| with_port.ip()).or_else(|_| text.trim_matches(['[', ']']).parse()).ok()
}
