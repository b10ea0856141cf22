//! How actions are resolved: the parts that every system's rules are written with.

mod appeal;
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

pub use movement::Route;
pub use narrate::RollReport;
pub use objection::Objection;
pub use offer::{Act, Aim, Amount, Forecast, Offer, Place, Preview, Reach, Switch};
pub use outcome::{Proposal, Verdict};
pub use prompt::{Answer, Choice, Prompt, Question};
pub use resolution::{Halt, Resolution, Run, Step};
pub use sheet::{Badge, BodyPart, Editable, Pool, PoolStyle, Row, Section, Sheet};
pub use system::{ConditionShape, HouseRule, Initiative, System, Table};
pub use tape::{Draw, Reply, Stretch};
