//! The progress bar. It draws only on a terminal, and only once there is progress, so a cache hit shows none.

use cil2jvm_driver::Observer;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

pub struct Progress(ProgressBar);

impl Progress {
    pub fn new() -> Self {
        let style = ProgressStyle::with_template("{bar:30} {pos:>6}/{len:<6} {msg}").expect("the template is valid");
        Progress(ProgressBar::with_draw_target(None, ProgressDrawTarget::stderr()).with_style(style))
    }
}

impl Observer for Progress {
    fn progress(&self, phase: &'static str, done: usize, total: usize) {
        if !self.0.is_hidden() {
            self.0.set_length(total as u64);
            self.0.set_position(done as u64);
            self.0.set_message(phase);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
