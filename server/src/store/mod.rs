//! The database: PostgreSQL or an embedded SQLite file, with each statement written once.

/// Runs the same code on whichever pool there is.
macro_rules! on_pool {
    ($store:expr, $pool:ident => $work:expr) => {
        match $store {
            $crate::store::Store::Postgres($pool) => $work,
            $crate::store::Store::Sqlite($pool) => $work,
        }
    };
}

mod accounts;
mod api_tokens;
mod campaigns;
mod dump;
mod events;
mod log;
mod members;
mod search;
mod snapshots;
mod webhooks;
mod writer;

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

pub use accounts::Account;
use anyhow::anyhow;
pub use api_tokens::ApiToken;
pub use campaigns::Membership;
pub use events::{Event, Receipt};
pub use log::{Direction, Page, Reading};
pub use members::{Claim, Enrolled, Invitation, Invite};
use serde::Serialize;
use serde::de::DeserializeOwned;
pub use snapshots::EVENTS_A_SNAPSHOT;
use sqlx::migrate::MigrateError;
use sqlx::pool::PoolOptions;
use sqlx::postgres::{PgConnectOptions, PgPoolOptions};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, Connection, Database, PgPool, SqlitePool};
pub use webhooks::{Delivery, Place, Subscription, Webhook, WebhookAudience, WebhookFormat};
pub use writer::{WriteFault, Writer};

static MIGRATIONS: sqlx::migrate::Migrator = sqlx::migrate!("../migrations");
const PATIENCE: Duration = Duration::from_secs(5);

pub type Stored<T> = Result<T, sqlx::Error>;

#[derive(Clone)]
pub enum Store {
    Postgres(PgPool),
    Sqlite(SqlitePool),
}

impl Store {
    pub async fn connect(database_url: Option<&str>, data_dir: &Path) -> anyhow::Result<Self> {
        Ok(match database_url.filter(|url| !url.is_empty()) {
            Some(url) => Self::postgres(url).await?,
            None => Self::sqlite(data_dir)
                .await
                .map_err(|fault| anyhow!("can't open the database in {}: {fault}", data_dir.display()))?,
        })
    }

    pub async fn migrate(&self) -> anyhow::Result<()> {
        self.migrate_to(Self::latest_schema()).await?;
        Ok(self.prepare_search().await?)
    }

    pub async fn migrate_to(&self, version: i64) -> anyhow::Result<()> {
        on_pool!(self, pool => MIGRATIONS.run_to(version, pool).await).map_err(|fault| match fault {
            MigrateError::VersionMismatch(_) | MigrateError::VersionMissing(_) => anyhow!(
                "this database is from another version of Astragal, and is untouched. Start the version that made it, \
                     or use a new one with --data-dir or DATABASE_URL"
            ),
            fault => anyhow!("can't prepare the database: {fault}"),
        })
    }

    async fn postgres(url: &str) -> anyhow::Result<Self> {
        let options = PgConnectOptions::from_str(url).ok().filter(|_| url.starts_with("postgres"));
        let options =
            options.ok_or_else(|| anyhow!("DATABASE_URL must look like postgres://user:password@host/database"))?;
        // A pool retries in silence and then reports only a time-out, so one plain connection finds the reason.
        let reached = tokio::time::timeout(PATIENCE, options.connect()).await.map_err(|_| "no answer".to_owned());
        if let Err(fault) = reached.and_then(|connected| connected.map_err(|fault| fault.to_string())) {
            return Err(anyhow!(
                "can't reach PostgreSQL at {}:{} (from DATABASE_URL): {fault}",
                options.get_host(),
                options.get_port()
            ));
        }
        let pool = PgPoolOptions::new().max_connections(8).acquire_timeout(PATIENCE);
        Ok(Self::Postgres(pool.connect_lazy_with(options)))
    }

    async fn sqlite(data_dir: &Path) -> Stored<Self> {
        std::fs::create_dir_all(data_dir)?;
        let options = SqliteConnectOptions::new()
            .filename(data_dir.join("astragal.sqlite"))
            .create_if_missing(true)
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full)
            .busy_timeout(PATIENCE);
        Ok(Self::Sqlite(
            SqlitePoolOptions::new().max_connections(4).acquire_timeout(PATIENCE).connect_with(options).await?,
        ))
    }

    /// One connection, for the writer alone, so that no read keeps a commit waiting, and SQLite's cache stays warm.
    ///
    /// Only one that has been idle is tested before use, since a test costs PostgreSQL as much as a few rows do.
    fn for_writing(&self) -> Self {
        fn one<D: Database>() -> PoolOptions<D> {
            let pool = PoolOptions::<D>::new().max_connections(1).acquire_timeout(PATIENCE).test_before_acquire(false);
            pool.before_acquire(|connection, about| {
                Box::pin(async move { Ok(about.idle_for < Duration::from_secs(1) || connection.ping().await.is_ok()) })
            })
        }
        match self {
            Self::Postgres(pool) => {
                Self::Postgres(one().connect_lazy_with(PgConnectOptions::clone(&pool.connect_options())))
            }
            Self::Sqlite(pool) => {
                // Rooms write the same pages over and over, and a checkpoint copies each only once.
                let options = SqliteConnectOptions::clone(&pool.connect_options()).pragma("wal_autocheckpoint", "8000");
                Self::Sqlite(one().connect_lazy_with(options))
            }
        }
    }

    pub async fn ping(&self) -> Stored<()> {
        on_pool!(self, pool => sqlx::query("SELECT 1").execute(pool).await.map(drop))
    }
}

pub fn is_conflict(fault: &sqlx::Error) -> bool {
    fault.as_database_error().is_some_and(|fault| fault.is_unique_violation())
}

/// A unit variant, as the word that the API uses for it.
pub fn word(variant: impl Serialize) -> String {
    serde_json::to_value(variant).ok().and_then(|value| value.as_str().map(String::from)).unwrap_or_default()
}

fn variant<T: DeserializeOwned>(word: String) -> Stored<T> {
    serde_json::from_value(word.into()).map_err(|fault| sqlx::Error::Decode(fault.into()))
}

fn from_json<T: DeserializeOwned>(json: &str) -> Stored<T> {
    serde_json::from_str(json).map_err(|fault| sqlx::Error::Decode(fault.into()))
}

pub fn to_json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("our types have only string keys")
}
