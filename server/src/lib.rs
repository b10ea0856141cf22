//! Astragal's server: accounts, rooms, the REST API and websockets, and the embedded web client.

mod api;
mod archive;
mod auth;
pub mod cli;
mod files;
mod import;
mod room;
mod simulation;
mod store;
mod web;
mod webhooks;

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, anyhow};
pub use api::openapi;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio::sync::Mutex;

use crate::auth::{Limits, Secret};
use crate::files::Files;
use crate::room::Rooms;
use crate::store::Store;
use crate::webhooks::{Bells, Dialler};

pub struct Config {
    pub listen: SocketAddr,
    pub storage: Storage,
    pub admin_password: Option<String>,
    pub rate_limits: bool,
    pub private_webhooks: bool,
}

#[derive(clap::Args)]
pub struct Storage {
    /// Where uploads, backups and the SQLite database live.
    #[arg(long, value_name = "DIR", default_value = "data")]
    data_dir: PathBuf,
    /// A PostgreSQL database to use instead of SQLite.
    #[arg(long, env = "DATABASE_URL", hide_env_values = true)]
    database_url: Option<String>,
}

impl Storage {
    /// One that has been used. It is left as it is.
    async fn find(&self) -> anyhow::Result<(Store, Files)> {
        anyhow::ensure!(
            self.data_dir.is_dir(),
            "there is no data folder at {}. Name it with --data-dir",
            self.data_dir.display()
        );
        Ok((Store::connect(self.database_url.as_deref(), &self.data_dir).await?, Files::open(&self.data_dir)?))
    }

    /// Brings the tables up to date, after a backup if that changes any that are in use.
    async fn open(&self) -> anyhow::Result<(Store, Files)> {
        let (store, files) =
            (Store::connect(self.database_url.as_deref(), &self.data_dir).await?, Files::open(&self.data_dir)?);
        let is_behind = (1..Store::latest_schema()).contains(&store.schema().await?);
        let back_up = move || {
            is_behind
                .then(|| archive::back_up_into_folder(&store, &files, "before-upgrade"))
                .transpose()
                .map(|_| (store, files))
        };
        let (store, files) =
            tokio::task::spawn_blocking(back_up).await?.context("can't back up the database before upgrading it")?;
        store.migrate().await?;
        Ok((store, files))
    }
}

/// What every handler shares.
struct Shared {
    store: Store,
    files: Files,
    rooms: Rooms,
    limits: Limits,
    bells: Bells,
    dialler: Dialler,
    /// The code that makes the admin, until there is one.
    setup: Mutex<Option<Secret>>,
}

type App = Arc<Shared>;

/// A server that has its port and its database, and is ready to run.
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    setup_code: Option<String>,
    app: App,
}

impl Server {
    pub async fn start(config: Config) -> anyhow::Result<Self> {
        let listener = TcpListener::bind(config.listen).await.map_err(|fault| {
            anyhow!("can't listen on {}: {fault}. Choose another address with --listen.", config.listen)
        })?;
        let (store, files) = config.storage.open().await?;
        let mut setup = None;
        if !store.has_admin().await? {
            match config.admin_password {
                Some(password) => {
                    let made = auth::make_account(&store, "admin", password, true).await;
                    made.map_err(|problem| anyhow!("ASTRAGAL_ADMIN_PASSWORD: {}", problem.detail))?;
                }
                None => setup = Some(Secret::new()),
            }
        }
        let setup_code = setup.as_ref().map(|code| code.reveal().to_owned());
        let bells = Bells::default();
        let app = Shared {
            files,
            rooms: Rooms::new(store.clone(), bells.clone()),
            bells,
            dialler: Dialler::new(config.private_webhooks),
            store,
            limits: Limits::new(config.rate_limits),
            setup: Mutex::new(setup),
        };
        Ok(Self { address: listener.local_addr()?, listener, setup_code, app: Arc::new(app) })
    }

    pub fn url(&self) -> String {
        match self.address.ip().is_unspecified() {
            true => format!("http://{}:{}", Ipv4Addr::LOCALHOST, self.address.port()),
            false => format!("http://{}", self.address),
        }
    }

    pub fn setup_link(&self) -> Option<String> {
        self.setup_code.as_ref().map(|code| format!("{}/setup/{code}", self.url()))
    }

    /// Serves until the process ends. Stopping needs no ceremony: all that anyone has seen is committed.
    pub async fn run(self) -> anyhow::Result<()> {
        tokio::spawn(archive::back_up_daily(self.app.clone()));
        for (campaign, id) in self.app.store.all_webhooks().await? {
            webhooks::start(&self.app, campaign, id);
        }
        let listener = self.listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        Ok(axum::serve(listener, api::router(self.app).into_make_service_with_connect_info::<SocketAddr>()).await?)
    }
}

/// Milliseconds since 1970.
fn now() -> i64 {
    std::time::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_millis() as i64)
}

/// Runs slow work away from the threads that serve the rooms.
async fn off_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T, api::Problem> {
    tokio::task::spawn_blocking(work).await.map_err(|_| api::Problem::failed())
}
