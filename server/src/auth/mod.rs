//! Who is calling.

mod caller;
mod limits;
mod password;
mod secret;

pub use caller::{Caller, Seated, same_origin, sign_in, sign_out};
pub use limits::Limits;
pub use password::{check_password, make_account, set_password};
pub use secret::Secret;
