//! Astragal's server: accounts, rooms, the REST API and websockets, and the embedded web client.

mod api;
mod auth;
mod files;
mod import;
mod room;
mod store;
mod web;

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::anyhow;
pub use api::openapi;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio::sync::Mutex;

use crate::auth::{Limits, Secret};
use crate::files::Files;
use crate::room::Rooms;
use crate::store::Store;

pub struct Config {
    pub listen: SocketAddr,
    pub data_dir: PathBuf,
    pub database_url: Option<String>,
    pub admin_password: Option<String>,
    pub rate_limits: bool,
}

/// What every handler shares.
struct Shared {
    store: Store,
    files: Files,
    rooms: Rooms,
    limits: Limits,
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
        let store = Store::open(config.database_url.as_deref(), &config.data_dir).await?;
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
        let app = Shared {
            files: Files::open(&config.data_dir)?,
            rooms: Rooms::new(store.clone()),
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
    let failed = |_| {
        api::Problem::new(
            axum::http::StatusCode::INTERNAL_SERVER_ERROR,
            "failed",
            "The server failed at that. Nothing was changed.",
        )
    };
    tokio::task::spawn_blocking(work).await.map_err(failed)
}
