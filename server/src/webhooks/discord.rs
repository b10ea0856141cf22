//! Lines as Discord shows them. Nothing that a player typed can format, link under other words, or mention anyone.

use rules_core::log::{LineKind, LineView};
use serde_json::json;

/// A message's content, in UTF-16 units, which is the strictest way that its 2,000 characters are counted.
pub const LIMIT: usize = 2_000;
/// What is left of it after the marks for bold, and one more escaped character.
const ROOM: usize = LIMIT - 8;
const SUPPRESS_EMBEDS: u32 = 1 << 2;

pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// A line, in as many pieces as it takes for each to fit in a message.
pub fn pieces(line: &LineView) -> Vec<String> {
    let (mut pieces, mut piece, mut used) = (Vec::new(), String::new(), 0);
    for letter in line.text.chars() {
        if used >= ROOM {
            pieces.push(std::mem::take(&mut piece));
            used = 0;
        }
        let start = piece.len();
        match letter {
            '\\' | '*' | '_' | '~' | '`' | '|' | '<' | '>' | '[' | ']' | '#' | '-' => piece.extend(['\\', letter]),
            // `allowed_mentions` stops the ping, and this stops it looking like one.
            '@' => piece.push_str("@\u{200b}"),
            _ => piece.push(letter),
        }
        used += length(&piece[start..]);
    }
    pieces.push(piece);
    let bold = if matches!(line.wording.kind, LineKind::Heading | LineKind::Title) { "**" } else { "" };
    pieces.iter().filter(|piece| !piece.trim().is_empty()).map(|piece| format!("{bold}{piece}{bold}")).collect()
}

pub fn body(content: &str) -> String {
    json!({ "content": content, "allowed_mentions": { "parse": [] }, "flags": SUPPRESS_EMBEDS }).to_string()
}
