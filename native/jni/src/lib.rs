//! The native method of `dev.cil2jvm.loader.Converter`. Each call takes one JSON request and keeps nothing.

mod boundary;
mod operation;

use std::panic;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use cil2jvm_driver::Observer;
use jni::JNIEnv;
use jni::objects::{JClass, JObject, JString};

use boundary::Failure;
use operation::Reply;

const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// That of a command's main thread.
const STACK_SIZE: usize = 8 << 20;

#[derive(Default)]
struct Cancellation(AtomicBool);

impl Observer for Cancellation {
    fn cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

#[expect(unsafe_code, reason = "the JVM finds the function by this name, which no other library has")]
#[unsafe(no_mangle)]
extern "system" fn Java_dev_cil2jvm_loader_Converter_nativeCall<'a>(
    mut env: JNIEnv<'a>,
    _class: JClass<'a>,
    call: JString<'a>,
    caller: JObject<'a>,
) -> JObject<'a> {
    boundary::guard(&mut env, |env| {
        let call = String::from(env.get_string(&call)?);
        let reply = until_interrupted(env, &caller, |observer| operation::perform(&call, observer));
        return_memory();
        send(env, reply?)
    })
}

/// glibc keeps freed memory in an arena for each thread, which would leave a daemon hundreds of megabytes larger.
fn return_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    #[expect(unsafe_code, reason = "it has no preconditions, and any thread may call it at any time")]
    unsafe {
        libc::malloc_trim(0);
    }
}

/// Build tools cancel by interrupting a thread, so this one only watches for that while another does the work.
fn until_interrupted(
    env: &mut JNIEnv<'_>,
    caller: &JObject<'_>,
    work: impl FnOnce(&dyn Observer) -> Result<Reply, Failure> + Send,
) -> Result<Reply, Failure> {
    let cancellation = &Cancellation::default();
    let (running, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let worker =
            thread::Builder::new().name("cil2jvm".into()).stack_size(STACK_SIZE).spawn_scoped(scope, move || {
                let _running = running;
                work(cancellation)
            })?;
        while ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
            if env.call_method(caller, "isInterrupted", "()Z", &[]).and_then(|it| it.z()).unwrap_or(true) {
                cancellation.0.store(true, Ordering::Relaxed);
                break;
            }
        }
        worker.join().unwrap_or_else(|bug| panic::resume_unwind(bug))
    })
}

/// Names and values take turns in one array.
fn send<'a>(env: &mut JNIEnv<'a>, reply: Reply) -> Result<JObject<'a>, Failure> {
    let array = env.new_object_array(2 * reply.len() as i32, "java/lang/String", JObject::null())?;
    for (index, text) in (0..).zip(reply.iter().flat_map(|(name, value)| [*name, value])) {
        let text = env.new_string(text)?;
        env.set_object_array_element(&array, index, &text)?;
        env.delete_local_ref(text)?;
    }
    Ok(array.into())
}
