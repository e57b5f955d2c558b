//! Reports the progress of a test to the caller.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StressProgress {
    /// It never decreases.
    pub percent: u32,
    /// In lower case, as in "1200 cases passed".
    pub message: String,
}

pub struct ProgressReporter<'a> {
    on_step: &'a mut dyn FnMut(StressProgress),
    percent: u32,
}

impl<'a> ProgressReporter<'a> {
    pub fn new(on_step: &'a mut dyn FnMut(StressProgress)) -> Self {
        Self { on_step, percent: 0 }
    }

    pub fn advance_to(&mut self, percent: u32) {
        self.percent = self.percent.max(percent);
    }

    pub fn say(&mut self, message: impl Into<String>) {
        let message = message.into();
        tracing::debug!(percent = self.percent, "{message}");
        (self.on_step)(StressProgress { percent: self.percent, message });
    }
}
