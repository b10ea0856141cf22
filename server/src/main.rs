//! The `astragal` command.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use astragal::{Config, Server};
use clap::{Parser, ValueEnum};

/// It gives freed memory back, such as the 19 MB of each password hash, which the system's allocator keeps.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// A virtual tabletop that runs the rules.
#[derive(Parser)]
#[command(version)]
enum Cli {
    /// Run the server.
    Serve {
        /// The address to listen on. 0.0.0.0:7420 lets other machines in.
        #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7420")]
        listen: SocketAddr,
        /// Where uploads and the SQLite database live.
        #[arg(long, value_name = "DIR", default_value = "data")]
        data_dir: PathBuf,
        /// A PostgreSQL database to use instead of SQLite.
        #[arg(long, env = "DATABASE_URL", hide_env_values = true)]
        database_url: Option<String>,
        /// Makes the account `admin` with this password on a first start.
        #[arg(long, env = "ASTRAGAL_ADMIN_PASSWORD", hide_env_values = true)]
        admin_password: Option<String>,
        /// `off` is for load tests.
        #[arg(long, env = "ASTRAGAL_RATE_LIMITS", default_value = "on", ignore_case = true)]
        rate_limits: Switch,
    },
    /// Print the OpenAPI description of the REST API.
    Openapi,
}

#[derive(Clone, PartialEq, ValueEnum)]
enum Switch {
    On,
    Off,
}

#[tokio::main]
async fn main() -> ExitCode {
    let Cli::Serve { listen, data_dir, database_url, admin_password, rate_limits } = Cli::parse() else {
        println!("{:#}", astragal::openapi());
        return ExitCode::SUCCESS;
    };
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_ansi(false).with_max_level(tracing::Level::WARN).init();
    let set = |value: Option<String>| value.filter(|value| !value.is_empty());
    let config = Config {
        listen,
        data_dir,
        database_url: set(database_url),
        admin_password: set(admin_password),
        rate_limits: rate_limits == Switch::On,
    };
    match serve(config).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(fault) => {
            eprintln!("astragal: {fault}");
            ExitCode::FAILURE
        }
    }
}

async fn serve(config: Config) -> anyhow::Result<()> {
    let server = Server::start(config).await?;
    println!("Astragal is running at {}", server.url());
    if let Some(link) = server.setup_link() {
        println!("Open this link to make your account. It works once:\n{link}");
    }
    server.run().await
}
