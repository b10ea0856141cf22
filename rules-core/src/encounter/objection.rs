//! The objections that every game has. Each tells a player what to do instead.

use crate::geometry::Feet;

#[derive(Debug, thiserror::Error)]
pub enum Objection<'a> {
    #[error("{0} is not in a fight. The GM starts one, or adds them to it.")]
    NoFight(&'a str),
    #[error("It is not {0}'s turn.")]
    NotTheirTurn(&'a str),
    #[error("{0} can't do that while {1}.")]
    Prevented(&'a str, String),
    #[error("{0} can't do that, because of {1}.")]
    Because(&'a str, &'a str),
    #[error("{0} is {1} away, and this reaches {2}. Move closer.")]
    OutOfReach(&'a str, Feet, Feet),
    #[error("That is {1} away, and {0} can cover {2} now.")]
    TooFar(&'a str, String, String),
    #[error("Walls or enemies bar the way there for {0}.")]
    NoWay(&'a str),
    #[error("{0}'s token is locked.")]
    Locked(&'a str),
    #[error("There is no line of sight to {0}.")]
    NoLineOfSight(&'a str),
    #[error("{0} is already dead.")]
    AlreadyDead(&'a str),
}
