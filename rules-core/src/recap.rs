//! A game night told as Markdown, from the lines that its reader may read.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::log::{Line, LineKind, Wording};
use crate::state::{Member, State};

#[derive(Default)]
struct Luck {
    count: u32,
    sum: i64,
    highest: u32,
    lowest: u32,
}

/// So that what someone typed stays text.
fn plain(text: &str) -> String {
    let escaped = |c: char| ["\\`*_[]<>#|~&".contains(c).then_some('\\'), Some(if c.is_control() { ' ' } else { c })];
    text.chars().flat_map(escaped).flatten().collect()
}

/// Rolls are left to the table of dice at the end. `lines` are oldest first, with none that a rewind undid.
pub fn recap(title: &str, state: &State, reader: Member, lines: &[Line]) -> String {
    let (mut text, mut dice) = (format!("# {}\n\n", plain(title)), BTreeMap::<(&str, i32), Luck>::new());
    for (line, wording) in lines.iter().filter_map(|line| Some((line, line.wording_for(reader)?))) {
        let Wording { label, words, tags, .. } = wording;
        let tags = if tags.is_empty() { String::new() } else { format!(" ({})", plain(&tags.join(", "))) };
        let _ = match wording.kind {
            LineKind::Roll => Ok(()),
            LineKind::Heading => write!(text, "\n## {}\n\n", plain(words)),
            LineKind::Speech => writeln!(text, "- **{}:** {}", plain(label), plain(words)),
            LineKind::Title => writeln!(text, "- {}", plain(words)),
            _ => writeln!(text, "{}- {}{tags}", if line.card.is_some() { "  " } else { "" }, plain(words)),
        };
        // A Fate die is kept as a d3 that shows −1 to 1, so neither can be told from the other.
        for die in wording.dice.iter().filter(|die| die.sides != 3 && (1..=die.sides).contains(&die.face)) {
            let luck = dice
                .entry((line.roller.map_or("The GM's characters", |id| state.member_name(id)), die.sides))
                .or_default();
            (luck.count, luck.sum) = (luck.count + 1, luck.sum + i64::from(die.face));
            (luck.highest, luck.lowest) =
                (luck.highest + u32::from(die.face == die.sides), luck.lowest + u32::from(die.face == 1));
        }
    }
    if !dice.is_empty() {
        text += "\n## The dice\n\nA fair die's average falls within the range 19 times in 20.\n\n";
        text += "| who | die | rolled | average | expected | 1s | highest face | expected of each |\n|---|---|---|---|---|---|---|---|\n";
    }
    for ((who, sides), Luck { count, sum, highest, lowest }) in dice {
        let (rolled, faces) = (f64::from(count), f64::from(sides));
        let (average, expected, range) =
            (sum as f64 / rolled, (faces + 1.0) / 2.0, 1.96 * ((faces * faces - 1.0) / 12.0 / rolled).sqrt());
        let _ = writeln!(
            text,
            "| {} | d{sides} | {count} | {average:.1} | {expected:.1} ± {range:.1} | {lowest} | {highest} | {:.1} |",
            plain(who),
            rolled / faces
        );
    }
    text
}
