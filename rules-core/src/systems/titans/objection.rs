//! Why Titans refuses something. Each tells a player what to do instead.

#[derive(Debug, thiserror::Error)]
pub enum Barred<'a> {
    #[error("{0} has no Actions left. They can still defend, at half skill.")]
    NoActions(&'a str),
    #[error("That takes 2 Actions, and {0} has 1.")]
    OneActionShort(&'a str),
    #[error("It is not {0}'s turn, and they hold no Wait Action.")]
    NothingHeld(&'a str),
    #[error("{0} is on the ground. Stand up first, for 1 Action.")]
    Prone(&'a str),
    #[error("{0} has no leg left to move on.")]
    Lame(&'a str),
    #[error("The {0} is not in hand. Ready it first.")]
    NotInHand(String),
    #[error("The {0} needs both hands.")]
    NeedsBothHands(String),
    #[error("{0} has no sound arm for that.")]
    NoArm(&'a str),
    #[error("The {0} needs Strength {1}.")]
    TooWeak(String, i32),
    #[error("The {0} is not loaded. Load it first.")]
    NotLoaded(String),
    #[error("The {0} is already loaded.")]
    Loaded(String),
    #[error("{0} has no {1} left.")]
    NoneLeft(&'a str, String),
    #[error("{0} is too close to shoot or throw at. Step away, or fight hand to hand.")]
    TooClose(&'a str),
    #[error("A charge needs a straight, clear run of at least 10 ft, within one move.")]
    NoRunUp,
    #[error("{0} has already charged this turn.")]
    Charged(&'a str),
    #[error("The roll comes to {0}, which can't succeed.")]
    Hopeless(String),
    #[error("{0} must be trained.")]
    Untrained(&'a str),
    #[error("A resistance roll can't be concentrated.")]
    Reflexive,
    #[error("{0} is not bleeding.")]
    NotBleeding(&'a str),
    #[error("A finishing blow is for the incapacitated, and {0} is not.")]
    NotIncapacitated(&'a str),
    #[error("Armour takes too long to change in a fight.")]
    NoTimeForArmour,
    #[error("The {0} lies out of reach. Move next to it.")]
    LiesFar(String),
    #[error("A shield only meets what comes from the front.")]
    NotFacing,
    #[error("A buckler is too small to stop a missile.")]
    BucklerTooSmall,
    #[error("A buckler can't block while that hand is on a weapon.")]
    BucklerHandBusy,
}
