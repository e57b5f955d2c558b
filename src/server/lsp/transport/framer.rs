//! Cuts a stream into message bodies, and finds the next one again after a wrong `Content-Length`.
//!
//! JSON has no raw line end inside a string, so a line that ends like a header is one, wherever it stands.

use crate::workspace::MAX_BYTES;

const HEADER: &[u8] = b"content-length:";
/// Far more than the name and any number, so the search for a header never scans a whole body.
const LONGEST_HEADER: usize = 80;
/// How much is kept of each end of what is skipped. That is where its method and its URI stand.
const EXCERPT: usize = 8 << 10;

pub enum Frame {
    Body(Vec<u8>),
    /// A body over the limit begins.
    TooLarge,
    /// It has ended. These are its first and last bytes.
    Skipped {
        excerpt: Vec<u8>,
    },
}

#[derive(Default)]
pub struct Framer {
    pending: Vec<u8>,
    state: State,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Seeking,
    Headers {
        length: usize,
    },
    Body {
        length: usize,
    },
    Skipping,
}

impl Framer {
    pub fn push(&mut self, bytes: &[u8]) -> Vec<Frame> {
        let mut frames = Vec::new();
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.pending.extend(piece);
            frames.extend(self.finished_body());
            match length_header(&self.pending) {
                Some((_, length)) => self.begin(length, &mut frames),
                None => self.continue_frame(),
            }
        }
        frames
    }

    fn finished_body(&mut self) -> Option<Frame> {
        let State::Body { length } = self.state else { return None };
        let end = length_header(&self.pending).map_or(length, |(next_header, _)| next_header.min(length));
        // A length that is slightly too large takes in the start of the next header.
        let end = self.pending.get(..end)?.iter().rposition(|&byte| byte == b'}').map_or(0, |brace| brace + 1);
        let rest = self.pending.split_off(end);
        self.state = State::Seeking;
        Some(Frame::Body(std::mem::replace(&mut self.pending, rest)))
    }

    fn begin(&mut self, length: usize, frames: &mut Vec<Frame>) {
        let excerpt = std::mem::take(&mut self.pending);
        if self.state == State::Skipping {
            frames.push(Frame::Skipped { excerpt });
        }
        if length > MAX_BYTES {
            frames.push(Frame::TooLarge);
            self.state = State::Skipping;
        } else {
            self.state = State::Headers { length };
        }
    }

    fn continue_frame(&mut self) {
        match self.state {
            State::Body { .. } => {}
            State::Headers { length } if self.pending.ends_with(b"\n") => {
                if self.pending.trim_ascii().is_empty() {
                    self.state = State::Body { length };
                }
                self.pending.clear();
            }
            _ if self.pending.len() > 4 * EXCERPT => drop(self.pending.drain(EXCERPT..self.pending.len() - EXCERPT)),
            _ => {}
        }
    }
}

/// Where the `Content-Length` line that ends `bytes` starts, and its value.
fn length_header(bytes: &[u8]) -> Option<(usize, usize)> {
    let line = bytes.strip_suffix(b"\n")?;
    let from = line.len().saturating_sub(LONGEST_HEADER);
    let start = from + line[from..].windows(HEADER.len()).rposition(|name| name.eq_ignore_ascii_case(HEADER))?;
    let value = &line[start + HEADER.len()..];
    if value.contains(&b'"') || value.contains(&b'\n') {
        return None;
    }
    // Without a usable length, the body reaches to the next header.
    Some((start, String::from_utf8_lossy(value).trim().parse().unwrap_or(MAX_BYTES)))
}
