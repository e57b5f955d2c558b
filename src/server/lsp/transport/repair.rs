//! Fixes a message as far as its meaning is clear. Bad characters keep their width, so later edits still fit.

use serde_json::{Map, Value, json};
use serde_path_to_error::Segment;
use tower_lsp::lsp_types::InitializeParams;

const ESCAPE_LENGTH: usize = r"\uFFFD".len();

pub fn message(mut body: Vec<u8>) -> Result<Value, String> {
    replace_invalid_utf8(&mut body);
    replace_lone_surrogates(&mut body);
    let mut message: Map<String, Value> =
        serde_json::from_slice(&body).map_err(|error| format!("it is not a JSON object ({error})"))?;
    let id = message.remove("id").filter(|id| !id.is_null());
    if id.as_ref().is_some_and(|id| !id.is_i64() && !id.is_string()) {
        return Err("its id is neither a whole number nor a string".into());
    }
    let mut valid = match message.remove("method") {
        // tower-lsp leaves a request under `$/` without an answer. Under any other unknown name it refuses it.
        Some(Value::String(method)) if method.starts_with("$/") && id.is_some() => call(&format!("/{method}"), None),
        Some(Value::String(method)) => call(&method, message.remove("params")),
        None if id.is_some() => response(message),
        _ => return Err("it has no method".into()),
    };
    valid["jsonrpc"] = "2.0".into();
    if let Some(id) = id {
        valid["id"] = id;
    }
    Ok(valid)
}

fn call(method: &str, params: Option<Value>) -> Value {
    let mut call = json!({"method": method});
    match (method, params) {
        ("initialized", _) => call["params"] = json!({}),
        ("initialize", Some(params)) => call["params"] = readable_initialize(params),
        ("shutdown", _) | (_, None) => {}
        (_, Some(mut params)) => {
            clamp_positions(&mut params);
            // tower-lsp would drop the edit in silence.
            if let Some(document) = params.get_mut("textDocument").and_then(Value::as_object_mut) {
                let version = document.entry("version").or_insert(Value::Null);
                *version = (version.as_i64().unwrap_or_default() as i32).into();
            }
            call["params"] = params;
        }
    }
    call
}

/// Leaves out each value that lsp-types cannot read, such as an empty `rootUri`, or a `trace` from a later LSP.
fn readable_initialize(mut params: Value) -> Value {
    /// Each round reads all the params again, and no real client has nearly so many such values.
    const MAX_REMOVALS: usize = 100;
    for _ in 0..MAX_REMOVALS {
        let Err(error) = serde_path_to_error::deserialize::<_, InitializeParams>(&params) else { break };
        let path: Vec<&Segment> = error.path().iter().collect();
        if remove(&mut params, &path).is_none() {
            break;
        }
        tracing::warn!("ignored in initialize: {error}");
    }
    params
}

fn remove(value: &mut Value, path: &[&Segment]) -> Option<Value> {
    match (path, value) {
        ([Segment::Map { key }], Value::Object(fields)) => fields.remove(key),
        ([Segment::Seq { index }], Value::Array(items)) => Some(items.remove(*index)),
        ([Segment::Map { key }, rest @ ..], value) => remove(value.get_mut(key)?, rest),
        ([Segment::Seq { index }, rest @ ..], value) => remove(value.get_mut(index)?, rest),
        _ => None,
    }
}

fn response(mut message: Map<String, Value>) -> Value {
    match message.remove("error").filter(|error| !error.is_null()) {
        Some(error) => {
            let code = error["code"].as_i64().unwrap_or_default();
            json!({"error": {"code": code, "message": error["message"].as_str().unwrap_or_default()}})
        }
        None => json!({"result": message.remove("result")}),
    }
}

/// Some clients write "the very end" as a number that does not fit in 32 bits.
fn clamp_positions(params: &mut Value) {
    let mut unvisited = vec![params];
    while let Some(value) = unvisited.pop() {
        match value {
            Value::Array(items) => unvisited.extend(items),
            Value::Object(fields) => {
                for (key, field) in fields {
                    match field.as_f64() {
                        Some(number) if key == "line" || key == "character" => *field = (number as u32).into(),
                        _ => unvisited.push(field),
                    }
                }
            }
            _ => {}
        }
    }
}

fn replace_invalid_utf8(mut bytes: &mut [u8]) {
    while let Err(error) = std::str::from_utf8(bytes) {
        bytes[error.valid_up_to()] = b'?';
        bytes = &mut bytes[error.valid_up_to()..];
    }
}

fn replace_lone_surrogates(mut json: &mut [u8]) {
    while let Some(backslash) = json.iter().position(|&byte| byte == b'\\') {
        json = &mut json[backslash..];
        let length = match (escaped_unit(json), json.get(ESCAPE_LENGTH..).and_then(escaped_unit)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => 2 * ESCAPE_LENGTH,
            (Some(0xD800..0xE000), _) => {
                json[..ESCAPE_LENGTH].copy_from_slice(br"\uFFFD");
                ESCAPE_LENGTH
            }
            _ => json.len().min(2),
        };
        json = &mut json[length..];
    }
}

fn escaped_unit(json: &[u8]) -> Option<u16> {
    let digits = json.strip_prefix(br"\u")?.get(..4)?;
    u16::from_str_radix(std::str::from_utf8(digits).ok()?, 16).ok()
}

/// If the skipped message was an edit, the server has to know of which document.
pub fn notice_of_loss(excerpt: &[u8]) -> Option<Value> {
    let excerpt = String::from_utf8_lossy(excerpt);
    let (_, after_key) = excerpt.split_once(r#""uri""#).filter(|_| excerpt.contains(r#"didChange""#))?;
    let value = after_key.trim_start().strip_prefix(':')?;
    let uri: String = serde_json::Deserializer::from_str(value).into_iter().next()?.ok()?;
    Some(json!({"jsonrpc": "2.0", "method": super::EDIT_LOST, "params": {"uri": uri}}))
}
