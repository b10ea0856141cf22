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
    #[error("{0} can't be made out from here. Get closer, or bring a light.")]
    TooDark(&'a str),
    #[error("The {0} is too small for a giant's hand.")]
    TooSmall(String),
    #[error("The {0} wasn't made to fit {1}. Buy or craft one that is.")]
    DoesNotFit(String, &'a str),
    #[error("That is for an enemy, and {0} is none.")]
    NoFoe(&'a str),
    #[error("No wall that a weapon can break is within reach.")]
    NoWall,
    #[error("{0} won't stand still for that.")]
    Unwilling(&'a str),
    #[error("First aid can do no more for {0} now.")]
    PastAid(&'a str),
    #[error("{0} is not hurt.")]
    Unhurt(&'a str),
    #[error("{0} is in no sleep that a shake would end.")]
    NotAsleep(&'a str),
    #[error("{0} can't move: it needs a team in harness, with none of it down, and no repair under way.")]
    NoTeam(&'a str),
    #[error("{0} can only tread water this turn.")]
    TreadingWater(&'a str),
    #[error("{0} can't be ridden. A mount is tame, sound, out of harness, and no smaller than its rider.")]
    NoMount(&'a str),
    #[error("There is no room on {0}.")]
    NoSeat(&'a str),
    #[error("That is for a tame beast, and {0} is none.")]
    Untamed(&'a str),
    #[error("{0} only defends itself, until its master commands it.")]
    Uncommanded(&'a str),
    #[error("That is for a vehicle that isn't wrecked, and {0} is none.")]
    NoVehicle(&'a str),
    #[error("{0} is pulled from the front, and so can't ram.")]
    Pulled(&'a str),
    #[error("That can be done only once a day.")]
    OnceADay,
    #[error("That can't be done in a fight, or in another shape.")]
    NotInAFight,
    #[error("{0} has failed at that with {1} in this shift. Say what else the roll is for, or wait for the next.")]
    Failed(&'a str, &'a str),
    #[error("{0} can't cast without {1}.")]
    CantExpress(&'a str, &'static str),
    #[error("That ritual failed less than a day ago.")]
    Spoiled,
    #[error("That spell is for {0}, which leaves out {1}.")]
    Misfit(&'static str, &'a str),
    #[error("That costs {0} oriki, and {1} has {2}.")]
    TooDear(String, &'a str, String),
    #[error("{0} needs a tool for that, such as a {1}.")]
    NoTool(&'a str, String),
    #[error("Crafting takes a shift, and this one is spent.")]
    ShiftsWork,
    #[error("Only another hero can be taught, and {0} is none.")]
    NoPupil(&'a str),
}
