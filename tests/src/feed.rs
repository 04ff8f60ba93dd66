//! NuGet packages made on the spot, and a server on the loopback interface that is a feed, a proxy or a build cache.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Cursor, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::json;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

/// `dependencies` is the XML inside that element.
pub fn package(id: &str, version: &str, dependencies: &str, files: &[(&str, &[u8])]) -> Vec<u8> {
    let metadata = format!("<id>{id}</id><version>{version}</version><dependencies>{dependencies}</dependencies>");
    let nuspec = format!("\u{feff}<package><metadata>{metadata}</metadata></package>");
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in [(format!("{id}.nuspec").as_str(), nuspec.as_bytes())].iter().chain(files) {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(contents).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

#[derive(Clone, Debug)]
pub struct Request {
    pub target: String,
    /// By lower-case name.
    pub headers: BTreeMap<String, String>,
}

/// What the server does in place of its duty.
pub enum Mishap {
    Status(u16),
    Redirect(String),
    /// Promises a body of this length, and hangs up.
    CutShort(u64),
    /// Says nothing until the client hangs up.
    Silence,
}

type Rule = Box<dyn FnMut(&Request) -> Option<Mishap> + Send>;

#[derive(Default)]
struct State {
    files: BTreeMap<String, Vec<u8>>,
    requests: Vec<Request>,
    rule: Option<Rule>,
}

/// Serves until the process ends. As a proxy it answers from its own files, and so connects to nothing.
pub struct Server {
    pub address: String,
    state: Arc<Mutex<State>>,
}

impl Server {
    pub fn start() -> Server {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Server { address: format!("http://{}", listener.local_addr().unwrap()), state: Arc::default() };
        let resources = json!([{ "@id": format!("{}/flat/", server.address), "@type": "PackageBaseAddress/3.0.0" }]);
        server.put("/index.json", json!({ "version": "3.0.0", "resources": resources }).to_string());
        let state = server.state.clone();
        thread::spawn(move || {
            for connection in listener.incoming().flatten() {
                let state = state.clone();
                thread::spawn(move || serve(&connection, &state));
            }
        });
        server
    }

    pub fn index(&self) -> String {
        format!("{}/index.json", self.address)
    }

    pub fn put(&self, path: &str, contents: impl Into<Vec<u8>>) {
        self.state.lock().unwrap().files.insert(path.into(), contents.into());
    }

    pub fn publish(&self, id: &str, version: &str, package: Vec<u8>) {
        let (id, files) = (id.to_lowercase(), &mut self.state.lock().unwrap().files);
        files.insert(format!("/flat/{id}/{version}/{id}.{version}.nupkg"), package);
        let folder = format!("/flat/{id}/");
        let versions: Vec<_> =
            files.keys().filter_map(|it| Some(it.strip_prefix(&folder)?.split_once('/')?.0)).collect();
        let listing = json!({ "versions": versions }).to_string();
        files.insert(folder + "index.json", listing.into());
    }

    pub fn misbehave(&self, rule: impl FnMut(&Request) -> Option<Mishap> + Send + 'static) {
        self.state.lock().unwrap().rule = Some(Box::new(rule));
    }

    pub fn files(&self) -> BTreeMap<String, Vec<u8>> {
        self.state.lock().unwrap().files.clone()
    }

    /// Those since the last call.
    pub fn take_requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.state.lock().unwrap().requests)
    }
}

fn serve(mut connection: &TcpStream, state: &Mutex<State>) -> io::Result<()> {
    let mut reader = BufReader::new(connection);
    let head: Vec<_> = reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()).collect();
    let [method, target, _] = head.first().map_or("", String::as_str).split(' ').collect::<Vec<_>>()[..] else {
        return Ok(());
    };
    let headers = head.iter().filter_map(|line| line.split_once(": "));
    let headers: BTreeMap<_, _> = headers.map(|(name, value)| (name.to_lowercase(), value.to_owned())).collect();
    if headers.contains_key("expect") {
        connection.write_all(b"HTTP/1.1 100 Continue\r\n\r\n")?;
    }
    let mut body = vec![0; headers.get("content-length").map_or(0, |length| length.parse().unwrap())];
    reader.read_exact(&mut body)?;

    let request = Request { target: target.into(), headers };
    let path = target.strip_prefix("http://").and_then(|rest| Some(&rest[rest.find('/')?..])).unwrap_or(target);
    let (mishap, file) = {
        let State { files, requests, rule } = &mut *state.lock().unwrap();
        requests.push(request.clone());
        if method == "PUT" {
            files.insert(path.into(), body);
        }
        (rule.as_mut().and_then(|rule| rule(&request)), files.get(path).cloned())
    };
    let mut reply = |status: u16, extra: &str, length: u64, body: &[u8]| {
        write!(connection, "HTTP/1.1 {status} -\r\nConnection: close\r\nContent-Length: {length}\r\n{extra}\r\n")?;
        connection.write_all(body)
    };
    match (mishap, file) {
        (Some(Mishap::Status(status)), _) => reply(status, "", 0, &[]),
        (Some(Mishap::Redirect(location)), _) => reply(302, &format!("Location: {location}\r\n"), 0, &[]),
        (Some(Mishap::CutShort(length)), _) => reply(200, "", length, &[]),
        (Some(Mishap::Silence), _) => reader.read_to_end(&mut Vec::new()).map(drop),
        (None, _) if method == "PUT" => reply(201, "", 0, &[]),
        (None, Some(file)) => reply(200, "", file.len() as u64, &file),
        (None, None) => reply(404, "", 0, &[]),
    }
}
