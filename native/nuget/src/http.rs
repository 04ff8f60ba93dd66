//! GET with proxies, time-outs, retries and cancellation. Credentials go only to the server that they are for.

use std::io::ErrorKind;
use std::net::IpAddr;
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use ureq::http::Uri;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy, ProxyProtocol};

use crate::config::{Config, variable};
use crate::error::{Error, Result};
use crate::files;

const POLL_INTERVAL: Duration = Duration::from_millis(20);
const FIRST_PAUSE: Duration = Duration::from_millis(200);
const MAX_REDIRECTS: usize = 10;

pub struct Network<'a> {
    pub offline: bool,
    pub proxy: Option<&'a str>,
    pub no_proxy: &'a [String],
    /// How long a server may be silent.
    pub timeout: Duration,
    pub retries: u32,
    pub cancelled: &'a dyn Fn() -> bool,
}

/// What a feed's requests may do.
pub struct Access {
    pub home: Uri,
    pub credentials: Option<(String, String)>,
    pub allows_http: bool,
}

pub struct Client<'a> {
    network: &'a Network<'a>,
    config: &'a Config,
    agent: Agent,
}

enum Reply {
    Body(Vec<u8>),
    Absent,
    Moved(String),
    /// Trying again may help.
    Faltered(String),
    Refused(String),
}

impl<'a> Client<'a> {
    pub fn new(network: &'a Network<'a>, config: &'a Config) -> Self {
        #[expect(deprecated, reason = "the alternative, AWS-LC, adds minutes of C to every build")]
        let cryptography = rustls::crypto::ring::default_provider();
        let tls = TlsConfig::builder()
            .root_certs(RootCerts::PlatformVerifier)
            .unversioned_rustls_crypto_provider(Arc::new(cryptography));
        let timeout = Some(network.timeout);
        let agent = Agent::config_builder()
            .tls_config(tls.build())
            .user_agent(concat!("cil2jvm/", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_connect(timeout)
            .timeout_per_read(timeout)
            .timeout_per_write(timeout);
        Client { network, config, agent: agent.build().into() }
    }

    /// `None` if the server has no such thing.
    pub fn get(&self, address: &str, access: &Access, limit_in_mib: u64) -> Result<Option<Vec<u8>>> {
        let (mut uri, mut failures, mut redirects) = (parse(address)?, 0, 0);
        loop {
            let fail = |cause: &str| Err(Error::at(shown(&uri), cause));
            if uri.scheme_str() != Some("https") && !access.allows_http && !is_loopback(&uri) {
                return fail("not HTTPS; to allow that, give the feed allowInsecureConnections in nuget.config");
            }
            match self.attempt(&uri, access, limit_in_mib)? {
                Reply::Body(bytes) => return Ok(Some(bytes)),
                Reply::Absent => return Ok(None),
                Reply::Refused(cause) => return fail(&cause),
                Reply::Moved(_) if redirects == MAX_REDIRECTS => return fail("too many redirections"),
                Reply::Moved(location) => (uri, redirects) = (parse(&join(&uri, &location))?, redirects + 1),
                Reply::Faltered(cause) if failures == self.network.retries => {
                    return fail(&format!("{cause} (attempts: {})", failures + 1));
                }
                Reply::Faltered(_) => {
                    self.pause(FIRST_PAUSE * (1 << failures.min(5)))?;
                    failures += 1;
                }
            }
        }
    }

    fn pause(&self, time: Duration) -> Result<()> {
        for _ in 0..time.as_millis() / POLL_INTERVAL.as_millis() {
            if (self.network.cancelled)() {
                return Err(Error::Cancelled);
            }
            thread::sleep(POLL_INTERVAL);
        }
        Ok(())
    }

    /// The request blocks a thread of its own, so that this one can close its socket on cancellation.
    fn attempt(&self, uri: &Uri, access: &Access, limit_in_mib: u64) -> Result<Reply> {
        let mut request = self.agent.get(uri).config().proxy(self.proxy_for(uri)?).build();
        let credentials = access.credentials.as_ref().filter(|_| origin(uri) == origin(&access.home));
        if let Some((user, password)) = credentials {
            let encoded = BASE64_STANDARD.encode(format!("{user}:{password}"));
            request = request.header("Authorization", format!("Basic {encoded}"));
        }
        let (sender, receiver) = mpsc::channel();
        thread::scope(|scope| {
            scope.spawn(move || sender.send(interpret(request.call(), credentials.is_some(), limit_in_mib)));
            loop {
                match receiver.recv_timeout(POLL_INTERVAL) {
                    Ok(reply) => return Ok(reply),
                    Err(RecvTimeoutError::Timeout) if !(self.network.cancelled)() => {}
                    Err(_) => {
                        self.agent.clone().shutdown();
                        return Err(Error::Cancelled);
                    }
                }
            }
        })
    }

    /// From the option, else `nuget.config`, else the environment.
    fn proxy_for(&self, uri: &Uri) -> Result<Option<Proxy>> {
        let from_environment = |name: &str| variable(name).or_else(|| variable(&name.to_uppercase()));
        let configured = self.config.setting("http_proxy").filter(|_| self.network.proxy.is_none());
        let address = self.network.proxy.or(configured).map(str::to_owned).or_else(|| {
            let own = format!("{}_proxy", uri.scheme_str().unwrap_or_default());
            [&own, "http_proxy", "all_proxy"].into_iter().find_map(from_environment)
        });
        let exempt = [self.config.setting("no_proxy").map(str::to_owned), from_environment("no_proxy")];
        let mut exempt = exempt.iter().flatten().chain(self.network.no_proxy).flat_map(|list| list.split([',', '|']));
        let Some(address) = address.filter(|_| !exempt.any(|it| covers(it.trim(), uri.host().unwrap_or("")))) else {
            return Ok(None);
        };
        let proxy =
            Proxy::new(&address).and_then(|proxy| match configured.and(self.config.setting("http_proxy.user")) {
                Some(user) => {
                    let password = self.config.setting("http_proxy.password").unwrap_or("");
                    let builder = Proxy::builder(proxy.protocol()).host(proxy.host()).port(proxy.port());
                    builder.username(user).password(password).build()
                }
                None => Ok(proxy),
            });
        match proxy {
            Ok(proxy) if matches!(proxy.protocol(), ProxyProtocol::Http | ProxyProtocol::Https) => Ok(Some(proxy)),
            _ => Err(Error::Failed("the proxy's address is not of the form http://[user:password@]host:port".into())),
        }
    }
}

type Response = std::result::Result<ureq::http::Response<ureq::Body>, ureq::Error>;

fn interpret(response: Response, had_credentials: bool, limit_in_mib: u64) -> Reply {
    let response = match response {
        Ok(response) => response,
        Err(error) => return Reply::Faltered(error.to_string()),
    };
    let status = response.status();
    let location = response.headers().get("location").and_then(|value| value.to_str().ok());
    match (status.as_u16(), location) {
        (200, _) if response.body().content_length() > Some(limit_in_mib << 20) => {
            Reply::Refused(files::too_large(limit_in_mib).to_string())
        }
        (200, _) => match files::read_from(response.into_body().into_reader(), limit_in_mib) {
            Ok(bytes) => Reply::Body(bytes),
            Err(error) if error.kind() == ErrorKind::FileTooLarge => Reply::Refused(error.to_string()),
            Err(error) => Reply::Faltered(error.to_string()),
        },
        (300..=399, Some(location)) => Reply::Moved(location.to_owned()),
        (404, _) => Reply::Absent,
        (401 | 403, _) if had_credentials => Reply::Refused(format!("{status}; the feed refused the credentials")),
        (401 | 403, _) => Reply::Refused(format!("{status}; give the feed's credentials in nuget.config")),
        (408 | 429 | 500.., _) => Reply::Faltered(status.to_string()),
        _ => Reply::Refused(status.to_string()),
    }
}

/// The error leaves the text out, which may hold a secret.
pub fn parse(address: &str) -> Result<Uri> {
    let uri = address.parse::<Uri>().ok().filter(|uri| matches!(uri.scheme_str(), Some("http" | "https")));
    let uri = uri.ok_or_else(|| Error::Failed("a feed has an address that is not a valid http or https URL".into()))?;
    if uri.authority().is_some_and(|authority| authority.as_str().contains('@')) {
        return Err(Error::at(shown(&uri), "the address holds credentials; give them in nuget.config instead"));
    }
    Ok(uri)
}

/// Without the user and the query, where tokens travel.
pub fn shown(uri: &Uri) -> String {
    origin(uri) + uri.path()
}

fn origin(uri: &Uri) -> String {
    let port = uri.port().map(|port| format!(":{port}")).unwrap_or_default();
    format!("{}://{}{port}", uri.scheme_str().unwrap_or(""), uri.host().unwrap_or("").to_ascii_lowercase())
}

fn join(base: &Uri, location: &str) -> String {
    match location.as_bytes() {
        [b'/', b'/', ..] => format!("{}:{location}", base.scheme_str().unwrap_or("")),
        [b'/', ..] => origin(base) + location,
        _ if location.split('/').next().is_some_and(|first| first.ends_with(':')) => location.to_owned(),
        _ => format!("{}{}/{location}", origin(base), base.path().rsplit_once('/').unwrap_or_default().0),
    }
}

fn is_loopback(uri: &Uri) -> bool {
    let host = uri.host().unwrap_or("").trim_matches(['[', ']']);
    host.eq_ignore_ascii_case("localhost") || host.parse().is_ok_and(|address: IpAddr| address.is_loopback())
}

/// A pattern is a host with its subdomains, or starts or ends with `*`.
fn covers(pattern: &str, host: &str) -> bool {
    let (pattern, host) = (pattern.to_ascii_lowercase(), host.to_ascii_lowercase());
    match (pattern.strip_prefix('*'), pattern.strip_suffix('*')) {
        (Some(end), _) => host.ends_with(end),
        (_, Some(start)) => host.starts_with(start),
        _ => format!(".{host}").ends_with(&format!(".{}", pattern.trim_start_matches('.'))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_this_machine_counts_as_loopback() {
        for (host, expected) in
            [("LocalHost", true), ("127.0.0.2", true), ("[::1]", true), ("127.0.0.1.example", false)]
        {
            assert_eq!(is_loopback(&parse(&format!("http://{host}:5/")).unwrap()), expected, "{host}");
        }
    }

    #[test]
    fn a_message_shows_no_token() {
        assert_eq!(
            shown(&parse("https://Feed.example:8/v3/index.json?token=1").unwrap()),
            "https://feed.example:8/v3/index.json"
        );
    }

    #[test]
    fn an_exemption_covers_whole_labels() {
        let patterns = ["*", "example", ".example", "*.example", "feed.*", "FEED.example", "ample", "", "feed"];
        assert_eq!(
            patterns.map(|it| covers(it, "feed.example")),
            [true, true, true, true, true, true, false, false, false]
        );
    }
}
