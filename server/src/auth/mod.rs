//! Who is calling.

mod caller;
mod credential;
mod limits;
mod origin;
mod password;
mod secret;

pub use caller::{Bearer, Caller, Looking, Seated};
pub use credential::{header_text, presented, sign_in, sign_out};
pub use limits::Limits;
pub use origin::{address, cors, same_origin};
pub use password::{check_password, make_account, set_password};
pub use secret::Secret;
