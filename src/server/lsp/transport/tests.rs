use serde_json::json;

use super::*;

fn framed(body: &str) -> String {
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn messages(stream: &[u8], chunk: usize) -> Vec<Value> {
    let mut sanitizer = Sanitizer::default();
    let events = stream.chunks(chunk).flat_map(|chunk| sanitizer.push(chunk));
    events.filter_map(|event| if let Incoming::Message(message) = event { Some(message) } else { None }).collect()
}

#[test]
fn a_good_message_gets_through_after_any_junk_in_chunks_of_any_size() {
    let pieces =
        ["Content-Length: ", "content-length:", "3", "70000000", "\r\n", "\r\n\r\n", "{", "}", "\"", "\\", "x"];
    let good = json!({"jsonrpc": "2.0", "method": "m", "params": {"text": "Content-Length: 2\r\n\r\n{}"}});
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..5_000 {
        let junk: String = (0..random.usize(..12)).map(|_| random.choice(pieces).unwrap()).collect();
        let stream = format!("{junk}{}", framed(&format!("{good:#}")));
        assert_eq!(messages(stream.as_bytes(), random.usize(1..60)), std::slice::from_ref(&good), "{stream:?}");
    }
}

#[test]
fn a_length_that_is_too_large_loses_nothing() {
    let body = r#"{"method":"m"}"#;
    for length in body.len()..100 {
        let stream = format!("Content-Length: {length}\r\nContent-Type: x\r\n\r\n{body}{}", framed(body));
        assert_eq!(messages(stream.as_bytes(), 7).len(), 2, "{length}");
    }
}

#[test]
fn only_lone_surrogates_are_replaced() {
    let stream = framed(r#"{"method":"m","params":["\ud83d\udc15 \udc15\ud83d \\ud83d \ud83d"]}"#);
    assert_eq!(messages(stream.as_bytes(), 99)[0]["params"][0], "🐕 \u{FFFD}\u{FFFD} \\ud83d \u{FFFD}");
}
