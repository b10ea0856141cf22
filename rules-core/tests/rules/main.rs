//! The rules, as examples of play with scripted dice. Expected values come from the books.

mod blue_rose;
mod chat;
mod dice_notation;
mod eaetheria;
mod fight;
mod freeform;
mod gm_hand;
mod rogue_lineage;
mod scenes;
mod secrets;
mod shorthand;
mod sight;
mod titans;
mod turns;
