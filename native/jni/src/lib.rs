//! The native methods of `dev.cil2jvm.loader.Converter`. Each call takes one JSON request and keeps nothing.

mod boundary;

use std::path::PathBuf;

use cil2jvm_driver::{Converter, Diagnostic, Import, Observer, Report, Settings};
use jni::JNIEnv;
use jni::objects::{JClass, JObject, JString, JValue};
use serde::Deserialize;

use boundary::Failure;

const REPORT: &str = "dev/cil2jvm/loader/Report";
const REPORT_CONSTRUCTOR: &str = "(ZZZILjava/lang/String;[Ljava/lang/String;)V";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    pack: PathBuf,
    settings: Settings,
    import: Import,
}

struct Unobserved;

impl Observer for Unobserved {}

#[expect(unsafe_code, reason = "the JVM finds the function by this name, which no other library has")]
#[unsafe(no_mangle)]
extern "system" fn Java_dev_cil2jvm_loader_Converter_nativeConvert<'a>(
    mut env: JNIEnv<'a>,
    _class: JClass<'a>,
    request: JString<'a>,
) -> JObject<'a> {
    boundary::guard(&mut env, |env| {
        let (converter, import) = receive(env, &request)?;
        send(env, &converter.convert(&import, &Unobserved)?)
    })
}

#[expect(unsafe_code, reason = "the JVM finds the function by this name, which no other library has")]
#[unsafe(no_mangle)]
extern "system" fn Java_dev_cil2jvm_loader_Converter_nativeKey<'a>(
    mut env: JNIEnv<'a>,
    _class: JClass<'a>,
    request: JString<'a>,
) -> JObject<'a> {
    boundary::guard(&mut env, |env| {
        let (converter, import) = receive(env, &request)?;
        Ok(env.new_string(converter.key(&import)?.to_string())?.into())
    })
}

fn receive(env: &mut JNIEnv<'_>, json: &JString<'_>) -> Result<(Converter, Import), Failure> {
    let request: Request = serde_json::from_str(&String::from(env.get_string(json)?))?;
    Ok((Converter::new(&request.pack, &request.settings)?, request.import))
}

fn send<'a>(env: &mut JNIEnv<'a>, report: &Report) -> Result<JObject<'a>, Failure> {
    let Report { summary, cache_hit, output_changed, .. } = report;
    let names = env.new_string(summary.assemblies.join(", "))?;
    let warnings = render(env, &summary.diagnostics)?;
    let classes = JValue::Int(summary.classes as i32);
    let arguments = [
        JValue::from(*cache_hit),
        JValue::from(*output_changed),
        JValue::from(summary.needs_icu),
        classes,
        JValue::from(&names),
        JValue::from(&warnings),
    ];
    Ok(env.new_object(REPORT, REPORT_CONSTRUCTOR, &arguments)?)
}

fn render<'a>(env: &mut JNIEnv<'a>, diagnostics: &[Diagnostic]) -> Result<JObject<'a>, Failure> {
    let array = env.new_object_array(diagnostics.len() as i32, "java/lang/String", JObject::null())?;
    for (index, diagnostic) in (0..).zip(diagnostics) {
        let text = env.new_string(diagnostic.to_string())?;
        env.set_object_array_element(&array, index, &text)?;
        env.delete_local_ref(text)?;
    }
    Ok(array.into())
}
