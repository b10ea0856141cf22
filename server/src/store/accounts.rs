//! Accounts, and the tokens that stand for them.

use sqlx::{query, query_as};
use uuid::Uuid;

use super::{Store, Stored};

#[derive(Clone, Debug, sqlx::FromRow)]
pub struct Account {
    pub id: Uuid,
    pub name: String,
    /// None for a guest.
    pub password_hash: Option<String>,
    pub is_admin: bool,
}

impl Store {
    pub async fn has_admin(&self) -> Stored<bool> {
        on_pool!(self, pool => Ok(query("SELECT 1 FROM accounts WHERE is_admin").fetch_optional(pool).await?.is_some()))
    }

    pub async fn add_account(&self, account: &Account) -> Stored<()> {
        let login = account.password_hash.as_ref().map(|_| account.name.to_lowercase());
        on_pool!(self, pool => query("INSERT INTO accounts (id, name, login, password_hash, is_admin) VALUES ($1, $2, $3, $4, $5)")
            .bind(account.id).bind(&account.name).bind(login).bind(&account.password_hash).bind(account.is_admin)
            .execute(pool).await.map(drop))
    }

    pub async fn account_named(&self, name: &str) -> Stored<Option<Account>> {
        on_pool!(self, pool => query_as("SELECT id, name, password_hash, is_admin FROM accounts WHERE login = $1")
            .bind(name.to_lowercase()).fetch_optional(pool).await)
    }

    pub async fn account_with_token(&self, hash: &[u8]) -> Stored<Option<Account>> {
        let sql = "SELECT id, name, password_hash, is_admin FROM tokens JOIN accounts ON id = account WHERE hash = $1";
        on_pool!(self, pool => query_as(sql).bind(hash).fetch_optional(pool).await)
    }

    /// Every token of the account's ends, other than the one with the hash `kept`.
    pub async fn set_password(&self, account: Uuid, hash: &str, kept: &[u8]) -> Stored<()> {
        on_pool!(self, pool => {
            let mut both = pool.begin().await?;
            query("UPDATE accounts SET password_hash = $2 WHERE id = $1").bind(account).bind(hash).execute(&mut *both).await?;
            query("DELETE FROM tokens WHERE account = $1 AND hash <> $2").bind(account).bind(kept).execute(&mut *both).await?;
            both.commit().await
        })
    }

    pub async fn add_token(&self, hash: &[u8], account: Uuid) -> Stored<()> {
        on_pool!(self, pool => query("INSERT INTO tokens (hash, account, made_at) VALUES ($1, $2, $3)")
            .bind(hash).bind(account).bind(crate::now()).execute(pool).await.map(drop))
    }

    pub async fn remove_token(&self, hash: &[u8]) -> Stored<()> {
        on_pool!(self, pool => query("DELETE FROM tokens WHERE hash = $1").bind(hash).execute(pool).await.map(drop))
    }
}
