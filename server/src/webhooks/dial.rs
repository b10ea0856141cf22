//! Connecting to a receiver. The address that is checked is the one that is dialled, with no proxy and no redirect, so
//! that a GM's webhook can't reach into the server's own network.

use std::io;
use std::net::{IpAddr, Ipv4Addr};
use std::task::{Context, Poll};

use axum::body::Body;
use axum::http::Uri;
use futures_util::future::BoxFuture;
use hyper_rustls::{HttpsConnector, HttpsConnectorBuilder};
use hyper_util::client::legacy::Client;
use hyper_util::rt::{TokioExecutor, TokioIo};
use ipnet::IpNet;
use rules_core::Refusal;
use tokio::net::{TcpStream, lookup_host};
use url::{Host, Url};

const URL_LIMIT: usize = 2_000;
const PRIVATE: &str =
    "That address is private, or this server's own. Its admin can allow those with --private-webhooks";
/// IANA's special-purpose ranges, and multicast. Of IPv6, only those inside global unicast need listing.
const SPECIAL: [&str; 18] = [
    "0.0.0.0/8",
    "10.0.0.0/8",
    "100.64.0.0/10",
    "127.0.0.0/8",
    "169.254.0.0/16",
    "172.16.0.0/12",
    "192.0.0.0/24",
    "192.0.2.0/24",
    "192.88.99.0/24",
    "192.168.0.0/16",
    "198.18.0.0/15",
    "198.51.100.0/24",
    "203.0.113.0/24",
    "224.0.0.0/3",
    "2001::/23",
    "2001:db8::/32",
    "2002::/16",
    "3fff::/20",
];

fn is_public(address: IpAddr) -> bool {
    let is_in = |range: &str, address: IpAddr| range.parse::<IpNet>().is_ok_and(|range| range.contains(&address));
    match address.to_canonical() {
        // NAT64 leads to the IPv4 address in its last bits.
        IpAddr::V6(six) if is_in("64:ff9b::/96", six.into()) => is_public(Ipv4Addr::from(six.to_bits() as u32).into()),
        address if address.is_ipv6() && !is_in("2000::/3", address) => false,
        address => !SPECIAL.iter().any(|range| is_in(range, address)),
    }
}

#[derive(Clone, Copy)]
pub struct Guard {
    allows_private: bool,
}

impl Guard {
    fn allows(self, address: IpAddr) -> bool {
        self.allows_private || is_public(address)
    }

    async fn connect(self, uri: Uri) -> io::Result<TokioIo<TcpStream>> {
        let host = uri.host().unwrap_or_default().trim_matches(['[', ']']);
        let port = uri.port_u16().unwrap_or(if uri.scheme_str() == Some("https") { 443 } else { 80 });
        let allowed: Vec<_> = lookup_host((host, port)).await?.filter(|found| self.allows(found.ip())).collect();
        if allowed.is_empty() {
            return Err(io::Error::other(PRIVATE));
        }
        Ok(TokioIo::new(TcpStream::connect(&allowed[..]).await?))
    }
}

impl tower_service::Service<Uri> for Guard {
    type Response = TokioIo<TcpStream>;
    type Error = io::Error;
    type Future = BoxFuture<'static, io::Result<Self::Response>>;

    fn poll_ready(&mut self, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    fn call(&mut self, uri: Uri) -> Self::Future {
        Box::pin(self.connect(uri))
    }
}

pub struct Dialler {
    guard: Guard,
    pub(super) client: Client<HttpsConnector<Guard>, Body>,
}

impl Dialler {
    pub fn new(allows_private: bool) -> Self {
        #[expect(
            deprecated,
            reason = "it has no post-quantum key exchange, but it is what sqlx uses, and builds anywhere"
        )]
        let provider = rustls::crypto::ring::default_provider();
        let tls = HttpsConnectorBuilder::new().with_provider_and_webpki_roots(provider);
        let (guard, tls) = (Guard { allows_private }, tls.expect("ring has the default versions of TLS"));
        let connector = tls.https_or_http().enable_http1().wrap_connector(guard);
        Self { guard, client: Client::builder(TokioExecutor::new()).build(connector) }
    }

    /// Refuses at once what could never be sent to. A name is judged only when it is dialled, since it can change.
    pub fn read_url(&self, typed: &str) -> Result<Url, Refusal> {
        let is_usable = |url: &Url| {
            matches!(url.scheme(), "http" | "https")
                && url.as_str().len() <= URL_LIMIT
                && url.as_str().parse::<Uri>().is_ok()
        };
        let url = Url::parse(typed).ok().filter(is_usable).ok_or_else(|| {
            Refusal::Invalid(format!(
                "A webhook's address starts with https:// or http://, and has at most {URL_LIMIT} characters."
            ))
        })?;
        if !url.username().is_empty() || url.password().is_some() {
            return Err(Refusal::invalid("A webhook's address can't hold a password. Check its signature instead."));
        }
        match url.host() {
            Some(Host::Ipv4(address)) if !self.guard.allows(address.into()) => {
                Err(Refusal::Invalid(format!("{PRIVATE}.")))
            }
            Some(Host::Ipv6(address)) if !self.guard.allows(address.into()) => {
                Err(Refusal::Invalid(format!("{PRIVATE}.")))
            }
            _ => Ok(url),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_global_addresses_are_public() {
        let private = "0.0.0.0 10.255.255.255 100.64.0.1 127.0.0.1 127.9.9.9 169.254.1.1 172.16.0.0 172.31.255.255 192.0.0.8 \
                       192.168.1.1 198.19.0.1 224.0.0.1 255.255.255.255 :: ::1 ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::10.0.0.1 \
                       64:ff9b::10.0.0.1 64:ff9b:1::1 2001::1 2001:db8::1 2002:a00:1:: fc00::1 fd12::1 fe80::1 fec0::1 ff02::1";
        let public = "9.255.255.255 11.0.0.0 100.63.255.255 100.128.0.0 172.15.255.255 172.32.0.0 223.255.255.255 \
                      ::ffff:11.0.0.1 64:ff9b::11.0.0.1 2001:200:: 2a00::1";
        for (addresses, expected) in [(private, false), (public, true)] {
            for address in addresses.split_whitespace() {
                assert_eq!(is_public(address.parse().unwrap()), expected, "{address}");
            }
        }
        assert!(SPECIAL.iter().all(|range| range.parse::<IpNet>().is_ok()));
    }

    #[test]
    fn loopback_is_refused_however_it_is_spelt() {
        for host in ["127.0.0.1", "127.1", "2130706433", "0x7f.1", "0177.0.0.1", "[::1]", "[::ffff:7f00:1]", "0"] {
            let url = format!("http://{host}/hook");
            assert!(Dialler::new(false).read_url(&url).unwrap_err().to_string().contains("private"), "{host}");
            assert!(Dialler::new(true).read_url(&url).is_ok());
        }
        for url in ["", "example.test/hook", "ftp://example.test/", "file:///hook", "https://me:secret@example.test/"] {
            assert!(Dialler::new(true).read_url(url).is_err(), "{url}");
        }
    }
}
