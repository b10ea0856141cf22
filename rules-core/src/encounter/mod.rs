//! How actions are resolved: the parts that every system's rules are written with.

mod appeal;
mod arrival;
mod build;
mod form;
mod habit;
pub mod initiative;
mod movement;
mod narrate;
mod objection;
mod offer;
mod outcome;
mod prompt;
mod resolution;
mod sheet;
mod sight;
mod system;
mod tape;
pub mod turns;

pub use arrival::TOKEN_LIMIT;
pub use build::{Appraisal, Budget, Build, Built, Page, Pick, Picking};
pub use form::{Field, Form, Input, Named, Values};
pub use habit::{Habit, Optional, Topic};
pub use movement::Route;
pub use narrate::RollReport;
pub use objection::Objection;
pub use offer::{Act, Aim, Amount, Forecast, Offer, Place, Preview, Reach, Switch};
pub use outcome::{Proposal, Verdict};
pub use prompt::{Answer, Choice, Prompt, Question};
pub use resolution::{Halt, Resolution, Run, Step};
pub use sheet::{Badge, BodyPart, Editable, Pool, PoolStyle, Row, Section, Sheet, Standing};
pub use system::{ConditionShape, HouseRule, Initiative, System, Table};
pub use tape::{Draw, Reply, Stretch};
