//! Accounts with passwords.

use argon2::password_hash::SaltString;
use argon2::{Argon2, PasswordHash, PasswordHasher, PasswordVerifier};
use rules_core::refusal::within;
use rules_core::text;
use tokio::sync::Semaphore;
use uuid::Uuid;

use crate::api::{Code, Problem};
use crate::store::{Account, Store, is_conflict};

/// A hash takes 19 MB and a core, so a crowd at the door can't starve the tables.
static HASHING: Semaphore = Semaphore::const_new(1);

async fn slowly<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, Problem> {
    let turn = HASHING.acquire().await;
    crate::off_thread(move || (work(), drop(turn)).0).await
}

fn hash(password: &str) -> Option<String> {
    let salt = SaltString::encode_b64(&rand::random::<[u8; 16]>()).ok()?;
    Some(Argon2::default().hash_password(password.as_bytes(), &salt).ok()?.to_string())
}

async fn hashed(password: String) -> Result<String, Problem> {
    within("A password's length", password.chars().count(), 8..=200)?;
    slowly(move || hash(&password)).await?.ok_or_else(Problem::unavailable)
}

/// It signs the account out everywhere, except for the token with the hash `kept`.
pub async fn set_password(store: &Store, account: Uuid, password: String, kept: &[u8]) -> Result<(), Problem> {
    Ok(store.set_password(account, &hashed(password).await?, kept).await?)
}

pub async fn make_account(store: &Store, name: &str, password: String, is_admin: bool) -> Result<Account, Problem> {
    let name = text::name("A name", name)?;
    let hashed = hashed(password).await?;
    let account = Account { id: Uuid::new_v4(), name, password_hash: Some(hashed), is_admin };
    match store.add_account(&account).await {
        Err(fault) if is_conflict(&fault) => Err(Problem::new(Code::NameTaken, "An account already has that name.")),
        added => Ok(added.map(|()| account)?),
    }
}

/// An unknown name takes as long as a wrong password, and gets the same answer.
pub async fn check_password(store: &Store, name: &str, password: String) -> Result<Account, Problem> {
    let account = match text::name("A name", name) {
        Ok(name) => store.account_named(&name).await?,
        Err(_) => None,
    };
    let is_right = move |account: &Account| {
        let stored = account.password_hash.as_deref().and_then(|stored| PasswordHash::new(stored).ok());
        stored.is_some_and(|stored| Argon2::default().verify_password(password.as_bytes(), &stored).is_ok())
    };
    let checked = slowly(move || match account {
        Some(account) => Some(account).filter(is_right),
        None => hash("").and(None),
    });
    checked.await?.ok_or_else(|| Problem::new(Code::WrongPassword, "That name and password don't match."))
}
