//! Packages, from folders and from servers that the tests start. No test can reach any other feed.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use cil2jvm_tests::feed::{Mishap, Server, package};
use cil2jvm_tests::process::{Outcome, Run};
use cil2jvm_tests::tools::{self, Jdk};

use crate::sandbox::{Sandbox, assert_mentions, tree};

const PASSWORD: &str = "hunter2";
/// Of `ada:hunter2`.
const AUTHORIZATION: &str = "Basic YWRhOmh1bnRlcjI=";

/// Its feed has the program `App` 1.0, which needs `Greeting` 1.0 or later. From 2.0 on, that says "Jello".
struct Shop {
    sandbox: Sandbox,
    server: Server,
}

impl Shop {
    fn new() -> Shop {
        let shop = Shop { sandbox: Sandbox::new(), server: Server::start() };
        let needs = r#"<group targetFramework=".NETFramework4.6"><dependency id="Absent" version="1" /></group>
            <group targetFramework=".NETStandard2.0">
              <dependency id="greeting" version="1.0" /><dependency id="System.Memory" version="4.5" />
            </group>"#;
        let app = package("App", "1.0", needs, &[("lib/netstandard2.0/App.dll", &shop.sandbox.read("libs/App.dll"))]);
        shop.server.publish("App", "1.0.0", app);
        shop.publish_greeting("1.1.0");
        shop.sandbox.change_one_byte("libs/Greeting.dll");
        shop.publish_greeting("2.0.0");
        shop.configure("");
        shop
    }

    fn publish_greeting(&self, version: &str) {
        let library = self.sandbox.read("libs/Greeting.dll");
        let files = [("lib/net48/Greeting.dll", &b"farther"[..]), ("lib/net11.0/Greeting.dll", b"too new")];
        let files = [&files[..], &[("lib/netstandard2.1/Greeting.dll", &library)]].concat();
        self.server.publish("Greeting", version, package("Greeting", version, "", &files));
    }

    fn configure(&self, sections: &str) {
        let source = format!(r#"<packageSources><clear /><add key="my feed" value="{}" />"#, self.server.index());
        self.sandbox
            .write("NuGet.Config", format!("<configuration>{source}</packageSources>{sections}</configuration>"));
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = self.sandbox.command(&["convert", "--invariant-globalization"]);
        for variable in ["http_proxy", "https_proxy", "all_proxy", "no_proxy"] {
            command.env_remove(variable).env_remove(variable.to_uppercase());
        }
        command.env("HOME", self.sandbox.path("home")).args(arguments.split(' '));
        command
    }

    /// What the converted program says to Ada.
    #[track_caller]
    fn greeting(&self, arguments: &str) -> String {
        self.command(arguments).args(["--jar", "app.jar"]).succeed().unwrap();
        Jdk::Default.tool("java").arg("-jar").arg(self.sandbox.path("app.jar")).arg("Ada").outcome().unwrap().stdout
    }

    #[track_caller]
    fn refuse(&self, arguments: &str, parts: &[&str]) -> Outcome {
        let outcome = self.command(arguments).outcome().unwrap();
        assert_eq!(outcome.status, 1, "{outcome}");
        assert_mentions(&outcome.stderr, parts);
        outcome
    }

    fn empty_cache(&self) {
        fs::remove_dir_all(self.sandbox.path("cache/cil2jvm-packages")).unwrap();
    }
}

#[test]
fn a_dependency_gets_its_lowest_version_and_nearest_framework() {
    let shop = Shop::new();
    assert_eq!(shop.greeting("--nuget App@1.0"), "Hello, Ada\n");
    assert_eq!(shop.greeting("--nuget app --nuget Greeting:*"), "Jello, Ada\n");
    shop.refuse("--nuget App@2", &["App@2: no version from 1.0.0 to 1.0.0 fits", &shop.server.index()]);
    shop.refuse("--nuget Other", &["Other@*: no such package"]);
    shop.refuse("--nuget App@one", &["`one` is not a version or range of App"]);
    shop.refuse("--nuget ../App", &["not a package id"]);
}

#[test]
fn a_downgrade_is_a_warning_that_strict_refuses() {
    let shop = Shop::new();
    shop.server.publish("All", "1.0.0", package("All", "1.0.0", r#"<dependency id="Greeting" version="2" />"#, &[]));
    let warning = "[package-version]: All 1.0.0 needs Greeting@2, but a nearer dependency chose Greeting 1.1.0";
    for _with_the_lock_file in 0..2 {
        let outcome = shop.command("--nuget All --nuget Greeting@1 --lock-file lock").succeed().unwrap();
        assert_mentions(&outcome.stderr, &[&format!("warning{warning}")]);
    }
    shop.refuse("--nuget All --nuget Greeting@1 --strict --out classes", &[&format!("error{warning}")]);
    assert!(!shop.sandbox.path("classes").exists());
}

#[test]
fn the_lock_file_fixes_versions_and_hashes() {
    const ARGUMENTS: &str = "--nuget App@* --lock-file lock";
    let shop = Shop::new();
    shop.refuse(&format!("{ARGUMENTS} --locked"), &["lock: is missing or out of date"]);
    assert_eq!(shop.greeting(ARGUMENTS), "Hello, Ada\n");
    let lock = String::from_utf8(shop.sandbox.read("lock")).unwrap();
    assert_mentions(&lock, &["\nversion = 1\n", "id = \"Greeting\"\nversion = \"1.1.0\"\nsha512 = "]);

    // A lower version appears, the file is saved on Windows, and an unpacked file is damaged.
    shop.publish_greeting("1.0.0");
    let saved = format!("\u{feff}{}", lock.replace('\n', "\r\n"));
    shop.sandbox.write("lock", &saved);
    for name in tree(&shop.sandbox.path("cache/cil2jvm-packages/unpacked")).into_keys() {
        shop.sandbox.write(&format!("cache/cil2jvm-packages/unpacked/{}", name.display()), "damaged");
    }
    shop.server.take_requests();
    assert_eq!(shop.greeting(&format!("{ARGUMENTS} --locked")), "Hello, Ada\n");
    assert!(shop.server.take_requests().is_empty() && shop.sandbox.read("lock") == saved.as_bytes());

    shop.publish_greeting("1.1.0");
    shop.empty_cache();
    shop.refuse(ARGUMENTS, &["Greeting 1.1.0 does not have the hash in the lock file"]);
    shop.refuse("--nuget Greeting@[1.1] --lock-file lock", &["does not have the hash"]);
    shop.sandbox.write("lock", lock.replace("version = 1\n", "version = 2\n"));
    shop.refuse(ARGUMENTS, &["lock: a lock file of version 2 needs a newer cil2jvm"]);
    shop.sandbox.write("lock", format!("<<<<<<< ours\n{lock}"));
    shop.refuse(ARGUMENTS, &["lock: not a valid lock file", "line 1"]);
}

#[test]
fn offline_uses_earlier_downloads_and_asks_nobody() {
    let shop = Shop::new();
    shop.refuse("--nuget App --offline", &["App@*: no such package; offline"]);
    assert!(shop.server.take_requests().is_empty());
    let online = shop.command("--nuget App").succeed().unwrap().stdout;
    shop.server.take_requests();
    assert_eq!(shop.command("--nuget App --offline").succeed().unwrap().stdout, online);
    assert!(shop.server.take_requests().is_empty());
}

#[test]
fn a_request_is_made_again_until_the_retries_are_spent() {
    let shop = Shop::new();
    let mut mishaps = vec![Mishap::Status(503), Mishap::CutShort(100), Mishap::Redirect("index.json".into())];
    shop.server.misbehave(move |_| mishaps.pop());
    shop.command("--nuget Greeting").succeed().unwrap();

    shop.server.misbehave(|_| Some(Mishap::Silence));
    shop.server.take_requests();
    shop.refuse("--nuget Greeting --network-timeout 1 --retries 1", &[&shop.server.index(), "timeout", "attempts: 2"]);
    assert_eq!(shop.server.take_requests().len(), 2);

    shop.server.misbehave(|request| request.target.ends_with("nupkg").then_some(Mishap::CutShort(1 << 40)));
    shop.refuse("--nuget App", &["app.1.0.0.nupkg: larger than the limit of 256 MiB"]);
    shop.server.misbehave(|_| Some(Mishap::Redirect("/index.json".into())));
    shop.refuse("--nuget App", &["too many redirections"]);
    shop.server.misbehave(|_| None);
    shop.server.put("/index.json", "<service />");
    shop.refuse("--nuget App", &["not a NuGet v3 service index"]);
}

#[test]
fn credentials_reach_their_feed_and_nothing_else() {
    let (shop, storage) = (Shop::new(), Server::start());
    shop.server.files().into_iter().for_each(|(path, contents)| storage.put(&path, contents));
    let elsewhere = storage.address.clone();
    shop.server.misbehave(move |request| match request.headers.get("authorization") {
        Some(given) if given == AUTHORIZATION => {
            request.target.ends_with("nupkg").then(|| Mishap::Redirect(format!("{elsewhere}{}", request.target)))
        }
        _ => Some(Mishap::Status(401)),
    });
    shop.refuse("--nuget App", &["401", "give the feed's credentials"]);

    let fields = r#"<add key="Username" value="ada" /><add key="ClearTextPassword" value="%TOKEN%" />"#;
    shop.configure(&format!(
        "<packageSourceCredentials><my_x0020_feed>{fields}</my_x0020_feed></packageSourceCredentials>"
    ));
    let with_password = shop.server.index().replace("//", &format!("//ada:{PASSWORD}@"));
    let variable = ("NuGetPackageSourceCredentials_my feed", format!("Username=ada;Password={PASSWORD}"));
    let outcomes = [
        shop.command("--nuget App --lock-file lock").env("TOKEN", PASSWORD).succeed().unwrap(),
        shop.command("--nuget App").envs([variable]).succeed().unwrap(),
        shop.command("--nuget App").env("TOKEN", format!("{PASSWORD}!")).outcome().unwrap(),
        shop.refuse(&format!("--nuget App --feed {with_password}"), &["the address holds credentials"]),
    ];
    assert_mentions(&outcomes[2].stderr, &["the feed refused the credentials"]);
    let downloads = storage.take_requests();
    assert!(!downloads.is_empty() && downloads.iter().all(|request| !request.headers.contains_key("authorization")));
    let files = tree(&shop.sandbox.path("")).into_iter();
    let files = files.map(|(name, contents)| format!("{} {}", name.display(), String::from_utf8_lossy(&contents)));
    for text in outcomes.iter().map(Outcome::to_string).chain(files) {
        assert!(!text.contains(PASSWORD) && !text.contains(&AUTHORIZATION[6..]), "{text:.200}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_feeds_certificate_has_to_be_trusted() {
    let shop = Shop::new();
    let keytool = |arguments: &str| {
        let mut keytool = Jdk::Default.tool("keytool");
        keytool.args(format!("{arguments} -keystore keys -storepass changeit").split(' '));
        keytool.current_dir(shop.sandbox.path("")).succeed().unwrap()
    };
    keytool("-genkeypair -keyalg EC -dname CN=feed -ext san=ip:127.0.0.1");
    keytool("-exportcert -rfc -file feed.pem");
    let mut tls = Jdk::Default.tool("java");
    tls.args(["-Djavax.net.ssl.keyStore=keys", "-Djavax.net.ssl.keyStorePassword=changeit"]);
    tls.arg(tools::fixture("plugins/Tls.java")).arg(shop.server.address.rsplit(':').next().unwrap());
    let mut tls = tls.current_dir(shop.sandbox.path("")).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let port = BufReader::new(tls.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let address = format!("https://127.0.0.1:{port}");
    let index = String::from_utf8_lossy(&shop.server.files()["/index.json"]).replace(&shop.server.address, &address);
    shop.server.put("/index.json", index);

    let arguments = format!("--nuget Greeting --retries 0 --feed {address}/index.json");
    shop.refuse(&arguments, &[&address, "certificate"]);
    assert!(shop.server.take_requests().is_empty());
    shop.command(&arguments).env("SSL_CERT_FILE", "feed.pem").succeed().unwrap();
    tls.wait().unwrap();
}

#[test]
fn a_proxy_carries_every_request_unless_the_host_is_exempt() {
    let (shop, proxy) = (Shop::new(), Server::start());
    shop.server.files().into_iter().for_each(|(path, contents)| proxy.put(&path, contents));
    let with_password = proxy.address.replace("//", &format!("//ada:{PASSWORD}@"));
    let is_proxied = |command: &mut Command| {
        command.succeed().unwrap();
        let (direct, carried) = (shop.server.take_requests(), proxy.take_requests());
        assert_ne!(direct.is_empty(), carried.is_empty());
        assert!(carried.iter().all(|request| request.headers["proxy-authorization"] == AUTHORIZATION));
        direct.is_empty()
    };
    assert!(is_proxied(&mut shop.command(&format!("--nuget Greeting --proxy {with_password}"))));
    assert!(is_proxied(shop.command("--nuget Greeting").env("HTTP_PROXY", &with_password)));
    let settings = [("http_proxy", &*proxy.address), ("http_proxy.user", "ada"), ("http_proxy.password", PASSWORD)];
    let settings = settings.map(|(key, value)| format!(r#"<add key="{key}" value="{value}" />"#)).concat();
    shop.configure(&format!("<config>{settings}</config>"));
    assert!(is_proxied(&mut shop.command("--nuget Greeting")));
    assert!(!is_proxied(&mut shop.command("--nuget Greeting --no-proxy 127.*")));
}

#[test]
fn source_mapping_keeps_a_package_from_other_feeds() {
    let shop = Shop::new();
    let library = [("lib/net8.0/Greeting.dll", &shop.sandbox.read("libs/Greeting.dll")[..])];
    shop.sandbox.write("other feed/greeting/1.0.0/greeting.1.0.0.nupkg", package("Greeting", "1.0", "", &library));
    let other = r#"<packageSources><add key="other" value=".\other feed" /></packageSources>"#;
    shop.configure(other);
    assert_eq!(shop.greeting("--nuget App"), "Jello, Ada\n");

    shop.configure(&format!(
        r#"{other}<disabledPackageSources><add key="other" value="true" /></disabledPackageSources>"#
    ));
    assert_eq!(shop.greeting("--nuget App"), "Hello, Ada\n");
    let mapping = r#"<packageSource key="other"><package pattern="G*" /></packageSource>
        <packageSource key="my feed"><package pattern="Greet*" /><package pattern="app" /></packageSource>"#;
    shop.configure(&format!("{other}<packageSourceMapping>{mapping}</packageSourceMapping>"));
    assert_eq!(shop.greeting("--nuget App"), "Hello, Ada\n");
    shop.refuse("--nuget Unmapped", &["packageSourceMapping in nuget.config gives it no feed"]);
    shop.refuse("--nuget App --feed absent", &["gives it no feed"]);
    shop.sandbox.write("NuGet.Config", "<configuration>\n<packageSources>\n</configuration>");
    shop.refuse("--nuget App", &["NuGet.Config: not valid XML at line 3"]);
}

#[test]
fn a_bad_package_names_its_file_and_the_cause() {
    let shop = Shop::new();
    let holding = |name: &str| package("Bad", "1.0", "", &[(name, b"contents")]);
    let whole = holding("lib/net8.0/Bad.dll");
    let directory = whole.windows(4).rposition(|window| window == b"PK\x01\x02").unwrap();
    let with_field = |offset: usize, value: u32| {
        [&whole[..directory + offset], &value.to_le_bytes(), &whole[directory + offset + 4..]].concat()
    };
    let cases = [
        (whole[..whole.len() / 2].to_vec(), "Bad.NUPKG: not a valid package"),
        (package("Bad", "one", "", &[]), "Bad.NUPKG: not a valid package: Bad.nuspec: `one` is not a version"),
        (with_field(16, 1), "Bad.NUPKG: \"lib/net8.0/Bad.dll\": the entry is damaged"),
        (with_field(24, 1 << 31), "unpacked, the package is larger than the limit of 1024 MiB"),
        (holding("lib/net8.0/../../../../../Escaped.dll"), "would lead out of the package's folder"),
        (holding("lib/net8.0/%2E%2E%5CEscaped.dll"), "would lead out of the package's folder"),
        (holding("lib/net8.0-windows7.0/Bad.dll"), "Bad 1.0.0: nothing in it fits .NET 10; it is built for net8.0-w"),
        (holding("content/Bad.txt"), "Bad 1.0.0: has no assembly"),
        (package("Bad", "1.0", r#"<dependency id="Absent" />"#, &[]), "Absent@0.0.0, which bad 1.0.0 needs: no such"),
    ];
    for (contents, message) in cases {
        shop.sandbox.write("Bad.NUPKG", contents);
        shop.refuse("Bad.NUPKG", &[message]);
    }
    assert!(!tree(&shop.sandbox.path("")).keys().any(|name| name.ends_with("Escaped.dll")));
    shop.server.publish("Good", "1.0.0", whole);
    shop.refuse("--nuget Good", &["holds Bad 1.0.0, not good 1.0.0"]);
}

#[test]
fn the_sdks_own_fsharp_core_is_restored_with_its_satellites() {
    let shop = Shop::new();
    let (name, contents) = tree(&tools::sdk("FSharp/library-packs")).pop_first().unwrap();
    let version = name.to_str().unwrap().trim_start_matches("FSharp.Core.").trim_end_matches(".nupkg");
    shop.server.publish("FSharp.Core", version, contents);
    let arguments = ["inspect", "libs/App.dll", "ListModule.Length", "--form", "cil", "--nuget", "FSharp.Core"];
    let listing = shop.sandbox.command(&arguments).env("no_proxy", "*").succeed().unwrap().stdout;
    assert_mentions(&listing, &["ListModule", "Length"]);
    let unpacked = tree(&shop.sandbox.path("cache/cil2jvm-packages/unpacked"));
    let size_of = |end: &str| unpacked.iter().find(|(name, _)| name.ends_with(end)).map(|(_, contents)| contents.len());
    assert_eq!(size_of("FSharp.Core.dll"), Some(2_405_712), "the build for .NET Standard 2.1");
    assert!(size_of("de/FSharp.Core.resources.dll").is_some());
}
