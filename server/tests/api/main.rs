//! The server as its users meet it: the real binary, real sockets, and a real database. That is SQLite, or a new
//! database on the PostgreSQL that `TEST_DATABASE_URL` names.

mod access;
mod archives;
mod bad_input;
mod conventions;
mod durability;
mod events;
mod foresight;
mod harness;
mod history;
mod homebrew;
mod log;
mod maps;
mod play;
mod preparing;
mod receiver;
mod resources;
mod seats;
mod starting;
mod tokens;
mod tour;
mod webhooks;
mod whole_api;
