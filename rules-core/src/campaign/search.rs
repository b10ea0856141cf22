//! Finding words in all that a member may see, other than the log.

use serde::Serialize;
use utoipa::ToSchema;

use super::Campaign;
use crate::state::{Content, Member};

const SNIPPET: usize = 140;

/// Each of its terms must start a word, in any letter case.
pub struct Query(Vec<String>);

#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct Finding {
    /// `character`, `scene`, `entry`, or a paper's kind.
    pub kind: &'static str,
    pub id: String,
    pub title: String,
    pub snippet: String,
}

pub fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

impl Query {
    pub fn new(typed: &str) -> Self {
        Self(words(typed).take(8).collect())
    }

    pub fn terms(&self) -> &[String] {
        &self.0
    }

    pub fn matches(&self, text: &str) -> bool {
        let text = text.to_lowercase();
        let starts =
            |term: &String| text.match_indices(term).any(|(at, _)| !text[..at].ends_with(char::is_alphanumeric));
        !self.0.is_empty() && self.0.iter().all(starts)
    }

    /// From shortly before its first term.
    fn snippet(&self, text: &str) -> String {
        let all: Vec<_> = text.split_whitespace().collect();
        let first =
            all.iter().position(|word| self.0.iter().any(|term| word.to_lowercase().contains(term))).unwrap_or(0);
        all[first.saturating_sub(6)..].iter().flat_map(|word| word.chars().chain([' '])).take(SNIPPET).collect()
    }
}

impl Campaign {
    /// Those whose titles match come first.
    pub fn search(&self, viewer: Member, query: &Query, limit: usize) -> Vec<Finding> {
        let (state, mut found) = (&self.state, Vec::new());
        let mut consider = |kind, id: String, title: &str, text: &str| {
            if query.matches(&format!("{title} {text}")) {
                found.push(Finding { kind, id, title: title.into(), snippet: query.snippet(text).trim().into() });
            }
        };
        for paper in state.desk.papers.values().filter(|paper| !paper.is_deleted && paper.is_read_by(viewer)) {
            let text = match paper.content_for(viewer) {
                Content::Page { text } => text,
                Content::Table { rows, .. } => rows.iter().map(|row| &*row.text).collect::<Vec<_>>().join("; "),
                _ => String::new(),
            };
            consider(paper.content.kind(), paper.id.to_string(), &paper.title, &text);
        }
        for one in state.characters.values().filter(|one| state.knows(viewer, one)) {
            let true_name = one.profile.true_name.iter().filter(|_| viewer.is_gm());
            let text: Vec<_> = true_name
                .chain(
                    one.texts
                        .iter()
                        .filter(|(name, _)| viewer.controls(one) && !name.contains(':'))
                        .map(|(_, text)| text),
                )
                .map(String::as_str)
                .collect();
            consider("character", one.id.0.to_string(), one.name(), &text.join(" "));
        }
        for stage in state.scenes.keys().filter_map(|id| state.stage_for(viewer, *id).ok()) {
            let marks =
                stage.layout.marks.values().filter(|mark| !mark.text.is_empty() && state.shows_mark(viewer, mark));
            consider(
                "scene",
                stage.scene.id.0.to_string(),
                &stage.scene.name,
                &marks.map(|mark| &*mark.text).collect::<Vec<_>>().join("; "),
            );
        }
        for entry in self.entries(viewer) {
            consider(
                "entry",
                entry.id.to_string(),
                &entry.name,
                &[entry.summary, entry.also_called.join(" ")].join(" "),
            );
        }
        found.sort_by_cached_key(|finding| (!query.matches(&finding.title), finding.kind == "entry"));
        found.truncate(limit);
        found
    }
}
