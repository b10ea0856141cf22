//! Lines of the log. A line stores its wordings, each with an audience that is fixed when it is written.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::dice::Die;
use crate::ids::{CardId, Key, LineId, MemberId};
use crate::state::{Character, Member};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Line {
    pub id: LineId,
    pub at: i64,
    pub card: Option<CardId>,
    /// The member whose dice it has.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub roller: Option<MemberId>,
    /// It is talk or preparation, which no rewind undoes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_lasting: bool,
    /// A member reads the first that is meant for them.
    pub wordings: Vec<(Audience, Wording)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    Everyone,
    GmsAnd(Vec<MemberId>),
    /// As `GmsAnd`, where all who are left out are so only because they have no character to see with.
    Party(Vec<MemberId>),
    Only(Vec<MemberId>),
}

/// What a line says. Parts that are empty are left out.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(default)]
pub struct Wording {
    #[schema(required)]
    pub kind: LineKind,
    /// The speaker, or what was rolled.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub label: String,
    /// What is said, or a roll's result in words.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub words: String,
    /// A roll's, in the order that they were thrown.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub dice: Vec<Die>,
    /// What a roll came to, if that is a number: its sum, or its successes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub total: Option<i64>,
    /// How a roll's number was reached, or the weapon used.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub detail: String,
    /// Each `[[2d6]]` in what was said.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rolls: Vec<InlineRoll>,
    /// Conditions caused.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub tags: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub portrait: Option<Portrait>,
    /// The page that it shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub paper: Option<uuid::Uuid>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct InlineRoll {
    pub formula: String,
    pub dice: Vec<Die>,
    pub total: i64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum LineKind {
    Speech,
    Emote,
    /// The start of a round.
    Heading,
    /// The first line of a card.
    Title,
    Roll,
    Outcome,
    /// The GM has put play back. `take_back` takes this back too.
    Rewind,
    #[default]
    Note,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Portrait {
    pub icon: Key,
    pub colour: Key,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub picture: Option<uuid::Uuid>,
}

/// A line as one member reads it.
#[derive(Clone, Debug, PartialEq, Serialize, ToSchema)]
pub struct LineView {
    pub id: LineId,
    /// All of it, as plain text.
    pub text: String,
    /// Milliseconds since 1970.
    pub at: i64,
    /// Lines with the same card tell of one action.
    pub card: Option<CardId>,
    /// Some at the table can't read this line at all.
    pub private: bool,
    /// A rewind has undone it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub undone: bool,
    #[serde(flatten)]
    pub wording: Wording,
}

impl Audience {
    pub const GMS: Self = Self::GmsAnd(Vec::new());

    /// The GMs, and whoever plays this character.
    pub fn behind(character: &Character) -> Self {
        Self::GmsAnd(character.profile.owner.into_iter().collect())
    }

    pub fn includes(&self, member: Member) -> bool {
        match self {
            Self::Everyone => true,
            Self::GmsAnd(named) | Self::Party(named) => member.is_gm() || named.contains(&member.id),
            Self::Only(named) => !member.borrowed && named.contains(&member.id),
        }
    }

    pub fn named(&self) -> &[MemberId] {
        match self {
            Self::Everyone => &[],
            Self::GmsAnd(named) | Self::Party(named) | Self::Only(named) => named,
        }
    }
}

impl Line {
    pub fn wording_for(&self, member: Member) -> Option<&Wording> {
        self.wordings.iter().find(|(audience, _)| audience.includes(member)).map(|(_, wording)| wording)
    }

    pub fn has_dice(&self) -> bool {
        self.wordings.iter().any(|(_, wording)| wording.kind == LineKind::Roll)
    }

    pub fn read_by(&self, member: Member) -> Option<LineView> {
        Some(self.worded(self.wording_for(member)?))
    }

    /// As it can be told outside the table, since it is kept from no one who plays.
    pub fn read_in_public(&self) -> Option<LineView> {
        let open =
            self.wordings.iter().find(|(audience, _)| matches!(audience, Audience::Everyone | Audience::Party(_)));
        Some(self.worded(&open?.1))
    }

    fn worded(&self, wording: &Wording) -> LineView {
        let private = !self.wordings.iter().any(|(audience, _)| *audience == Audience::Everyone);
        LineView {
            id: self.id,
            text: wording.text(),
            at: self.at,
            card: self.card,
            private,
            undone: false,
            wording: wording.clone(),
        }
    }
}

impl Wording {
    pub fn new(kind: LineKind, words: impl Into<String>) -> Self {
        Self { kind, words: words.into(), ..Self::default() }
    }

    pub fn note(words: impl Into<String>) -> Self {
        Self::new(LineKind::Note, words)
    }

    pub fn outcome(words: impl Into<String>) -> Self {
        Self::new(LineKind::Outcome, words)
    }

    pub fn title(actor: &Character, words: impl Into<String>) -> Self {
        Self { portrait: Some(Portrait::of(actor)), ..Self::new(LineKind::Title, words) }
    }

    pub fn with_detail(self, detail: impl Into<String>) -> Self {
        Self { detail: detail.into(), ..self }
    }

    pub fn text(&self) -> String {
        let mut text = if self.label.is_empty() { String::new() } else { format!("{}: ", self.label) };
        for (index, die) in self.dice.iter().enumerate() {
            let after = if index + 1 == self.dice.len() { " = " } else { ", " };
            let _ = write!(text, "{die}{after}");
        }
        text.push_str(&self.words);
        if !self.detail.is_empty() {
            let _ = write!(text, " ({})", self.detail);
        }
        if !self.tags.is_empty() {
            let _ = write!(text, " [{}]", self.tags.join(", "));
        }
        text
    }
}

impl Portrait {
    pub fn of(character: &Character) -> Self {
        Self {
            icon: character.profile.icon.clone(),
            colour: character.profile.colour.clone(),
            picture: character.profile.picture,
        }
    }
}
