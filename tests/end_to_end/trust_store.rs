//! `HttpClient` with no options trusts what the JVM does, and checks the host's name.

use cil2jvm_tests::dotnet::Program;
use cil2jvm_tests::process::Run;
use cil2jvm_tests::tools::Jdk;

use crate::sandbox::{Sandbox, fixture};

const PASSWORD: &str = "password";

#[test]
fn only_a_trusted_certificate_for_the_right_host_is_accepted() {
    let (sandbox, program) = (Sandbox::new(), Program::build(&fixture("TrustStore.cs"), &[]).unwrap());
    let conversion = sandbox.convert(&[program.assembly.to_str().unwrap(), "--jar", "app.jar"]);
    assert!(!conversion.stderr.contains("warning"), "{}", conversion.stderr);
    let mut keytool = Jdk::Default.tool("keytool");
    keytool.current_dir(sandbox.path("")).args(["-genkeypair", "-keyalg", "EC", "-dname", "CN=localhost"]);
    keytool.args(["-ext", "san=dns:localhost", "-keystore", "key.p12", "-storepass", PASSWORD]).succeed().unwrap();
    let trust = ["-Djavax.net.ssl.trustStore=key.p12", &format!("-Djavax.net.ssl.trustStorePassword={PASSWORD}")];
    for jdk in Jdk::under_test() {
        let run = |options: &[&str]| {
            let mut java = jdk.tool("java");
            java.current_dir(sandbox.path("")).args(options).args(["-jar", "app.jar", "key.p12", PASSWORD]);
            java.succeed().unwrap().stdout
        };
        assert_eq!(run(&trust), "hello\nAuthenticationException\nTrue\n");
        assert_eq!(run(&[]), "AuthenticationException\nAuthenticationException\nFalse\n");
    }
}
