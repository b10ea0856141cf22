//! Checking what people type, and wording numbers for them.

use crate::ids::Key;
use crate::refusal::Refusal;

pub const NAME_LIMIT: usize = 60;

/// Trims a name, which is one line of at most [`NAME_LIMIT`] characters.
pub fn name(what: &str, typed: &str) -> Result<String, Refusal> {
    let name = message(what, typed, NAME_LIMIT)?;
    if name.contains(['\n', '\r', '\t']) {
        return Err(Refusal::Invalid(format!("{what} must be on one line.")));
    }
    Ok(name.into())
}

/// The name of a game icon.
pub fn icon(name: &Key) -> Result<Key, Refusal> {
    let is_name =
        name.len() <= NAME_LIMIT && name.bytes().all(|letter| letter.is_ascii_alphanumeric() || letter == b'-');
    if is_name { Ok(name.clone()) } else { Err(Refusal::NotFound("icon")) }
}

/// An id that someone chose, such as `hit-points`.
pub fn id(id: &str) -> Result<(), Refusal> {
    let is_plain = id.chars().all(|c| c == '-' || (c.is_alphanumeric() && !c.is_uppercase()));
    if is_plain && id.starts_with(char::is_alphabetic) && id.chars().count() <= NAME_LIMIT {
        return Ok(());
    }
    Err(Refusal::Invalid(format!("“{id}” won't do as an id. Use small letters, digits and -, starting with a letter.")))
}

/// An id from a name: "Hit points" becomes `hit-points`.
pub fn slug(name: &str) -> String {
    let lowered = name.to_lowercase();
    let words: Vec<_> =
        lowered.split(|c: char| !c.is_alphanumeric() || c.is_uppercase()).filter(|word| !word.is_empty()).collect();
    let slug: String = words.join("-").chars().take(NAME_LIMIT - 10).collect();
    if slug.starts_with(char::is_alphabetic) { slug } else { format!("n{slug}") }
}

/// As [`message`], where there needn't be one.
pub fn optional<'a>(what: &str, typed: &'a str, limit: usize) -> Result<&'a str, Refusal> {
    if typed.trim().is_empty() { Ok("") } else { message(what, typed, limit) }
}

pub fn message<'a>(what: &str, typed: &'a str, limit: usize) -> Result<&'a str, Refusal> {
    let text = typed.trim();
    let fault = if text.is_empty() {
        "can't be empty".into()
    } else if text.chars().count() > limit {
        format!("can be at most {limit} characters long")
    } else if text.chars().any(|c| c.is_control() && !matches!(c, '\n' | '\r' | '\t')) {
        "can't hold control characters".into()
    } else {
        return Ok(text);
    };
    Err(Refusal::Invalid(format!("{what} {fault}.")))
}

/// ```
/// use rules_core::text::counted;
/// assert_eq!(counted(1, "Action"), "1 Action");
/// assert_eq!(counted(2, "success"), "2 successes");
/// ```
pub fn counted(count: i32, noun: &str) -> String {
    let ending = match count {
        1 => "",
        _ if noun.ends_with('s') => "es",
        _ => "s",
    };
    format!("{count} {noun}{ending}")
}

/// With its sign: "+2", "−1".
pub fn signed(amount: i32) -> String {
    format!("{}{}", if amount < 0 { '−' } else { '+' }, amount.abs())
}

/// An id as a label: "left-arm" becomes "Left arm".
pub fn titled(key: &str) -> String {
    let mut letters = key.chars().map(|c| if c == '-' { ' ' } else { c });
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Short facts in a line, leaving out the empty ones.
pub fn listed(facts: impl IntoIterator<Item = String>) -> String {
    facts.into_iter().filter(|fact| !fact.is_empty()).collect::<Vec<_>>().join(" · ")
}
