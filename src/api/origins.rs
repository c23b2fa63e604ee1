//! Which web pages may call the server. A page on another site can make a visitor's browser call loopback,
//! directly or by pointing its own name there.

use std::net::IpAddr;

use http::{HeaderMap, HeaderValue, Request, header, uri::Authority};

use crate::wire::{Reason, Result};

#[derive(Clone, Default)]
pub struct Origins {
    /// Other sites whose pages may call the server.
    pub allow_origin: Vec<String>,
    /// Other names that a server on loopback answers to.
    pub allow_host: Vec<String>,
}

impl Origins {
    /// Gives the request's origin if it is another site, and one that is allowed.
    pub fn check<B>(&self, request: &Request<B>, on_loopback: bool) -> Result<Option<HeaderValue>> {
        let from_header = || Authority::try_from(request.headers().get(header::HOST)?.as_bytes()).ok();
        let authority = request.uri().authority().cloned().or_else(from_header);
        let has_host = authority.is_some() || request.headers().contains_key(header::HOST);
        if on_loopback && has_host && !authority.as_ref().is_some_and(|authority| self.is_own(authority.host())) {
            return Err(Reason::ForeignOrigin
                .because("a server on loopback answers only to localhost; give it other names with --allow-host"));
        }
        let Some(origin) = request.headers().get(header::ORIGIN) else { return Ok(None) };
        let text = origin.to_str().unwrap_or_default();
        let site = text.split_once("://").map(|(_, site)| site);
        if site.zip(authority).is_some_and(|(site, own)| own == site) {
            Ok(None)
        } else if self.allow_origin.iter().any(|allowed| allowed.trim_end_matches('/').eq_ignore_ascii_case(text)) {
            Ok(Some(origin.clone()))
        } else {
            Err(Reason::ForeignOrigin
                .because("pages of other sites may not call this server; name them with --allow-origin"))
        }
    }

    fn is_own(&self, host: &str) -> bool {
        host.trim_matches(['[', ']']).parse().is_ok_and(|address: IpAddr| address.to_canonical().is_loopback())
            || host.eq_ignore_ascii_case("localhost")
            || self.allow_host.iter().any(|allowed| allowed.eq_ignore_ascii_case(host))
    }
}

/// Lets that origin's page make gRPC-Web calls and read their statuses.
pub fn share_with(origin: HeaderValue, headers: &mut HeaderMap) {
    headers.insert(header::ACCESS_CONTROL_ALLOW_ORIGIN, origin);
    for (name, value) in [
        (header::VARY, "origin"),
        (header::ACCESS_CONTROL_ALLOW_METHODS, "GET, POST"),
        (
            header::ACCESS_CONTROL_ALLOW_HEADERS,
            "accept-language, authorization, content-type, grpc-timeout, legal-actions, x-grpc-web, x-user-agent",
        ),
        (header::ACCESS_CONTROL_EXPOSE_HEADERS, "date, grpc-status, grpc-message, grpc-status-details-bin"),
        (header::ACCESS_CONTROL_MAX_AGE, "7200"),
    ] {
        headers.insert(name, HeaderValue::from_static(value));
    }
}
