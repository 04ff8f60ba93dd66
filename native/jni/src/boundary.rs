//! Turns every way in which a native call can fail, a panic included, into a Java exception.

use std::any::Any;
use std::panic::{self, AssertUnwindSafe};

use jni::JNIEnv;
use jni::objects::JObject;

/// What the user can put right.
const CONVERSION_EXCEPTION: &str = "dev/cil2jvm/loader/ConversionException";
/// What they cannot.
const BUG_EXCEPTION: &str = "java/lang/IllegalStateException";

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Conversion(#[from] cil2jvm_driver::Error),
    #[error("invalid option: {0}")]
    Request(#[from] serde_json::Error),
    #[error("cannot start a thread: {0}")]
    Thread(#[from] std::io::Error),
    #[error(transparent)]
    Jni(#[from] jni::errors::Error),
}

/// The result of `call`, or null with an exception pending.
pub fn guard<'a>(
    env: &mut JNIEnv<'a>,
    call: impl FnOnce(&mut JNIEnv<'a>) -> Result<JObject<'a>, Failure>,
) -> JObject<'a> {
    // No state outlives a call, so a panic can leave none broken.
    let (class, message) = match panic::catch_unwind(AssertUnwindSafe(|| call(env))) {
        Ok(Ok(result)) => return result,
        Ok(Err(Failure::Jni(error))) => (BUG_EXCEPTION, format!("cil2jvm could not call into the JVM: {error}")),
        Ok(Err(failure)) => (CONVERSION_EXCEPTION, failure.to_string()),
        Err(panic) => (BUG_EXCEPTION, format!("cil2jvm stopped on a bug of its own: {}", message_of(&*panic))),
    };
    if !env.exception_check().unwrap_or(true) {
        // If throwing fails, the JVM has left its own exception pending.
        let _ = env.throw_new(class, message);
    }
    JObject::null()
}

fn message_of(panic: &(dyn Any + Send)) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic with no message")
}

#[cfg(test)]
mod tests {
    use jni::{InitArgsBuilder, JavaVM};

    use super::*;

    #[test]
    fn a_panic_becomes_a_java_exception() {
        let machine = JavaVM::new(InitArgsBuilder::new().build().unwrap()).unwrap();
        let mut env = machine.attach_current_thread().unwrap();

        assert!(guard(&mut env, |_| panic!("slot {} is empty", std::hint::black_box(7))).is_null());

        let exception = env.exception_occurred().unwrap();
        env.exception_clear().unwrap();
        let text = env.call_method(exception, "toString", "()Ljava/lang/String;", &[]).unwrap().l().unwrap();
        assert_eq!(
            String::from(env.get_string(&text.into()).unwrap()),
            "java.lang.IllegalStateException: cil2jvm stopped on a bug of its own: slot 7 is empty"
        );
    }
}
