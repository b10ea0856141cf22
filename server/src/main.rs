//! The `astragal` command.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::process::ExitCode;

use astragal::{Config, Server, Storage, cli};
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
        #[command(flatten)]
        storage: Storage,
        /// Makes the account `admin` with this password on a first start.
        #[arg(long, env = "ASTRAGAL_ADMIN_PASSWORD", hide_env_values = true)]
        admin_password: Option<String>,
        /// `off` is for load tests.
        #[arg(long, env = "ASTRAGAL_RATE_LIMITS", default_value = "on", ignore_case = true)]
        rate_limits: Switch,
        /// Lets every GM's webhooks reach this machine and its private networks.
        #[arg(long, env = "ASTRAGAL_PRIVATE_WEBHOOKS", default_value = "off", num_args = 0..=1, default_missing_value = "on", ignore_case = true)]
        private_webhooks: Switch,
    },
    /// Save a whole server, running or not, as one file.
    Backup {
        /// If left out, it goes in the data folder's `backups`.
        file: Option<PathBuf>,
        #[command(flatten)]
        storage: Storage,
    },
    /// Fill a new data folder, or an empty PostgreSQL database, from a backup of either.
    Restore {
        file: PathBuf,
        #[command(flatten)]
        storage: Storage,
    },
    /// Give an account a new password, and print it.
    ResetPassword {
        name: String,
        #[command(flatten)]
        storage: Storage,
    },
    /// Have bots fight an encounter many times, and say how it goes.
    Simulate {
        /// titans, rogue-lineage, eaetheria, blue-rose or freeform.
        #[arg(long, default_value = "titans")]
        system: String,
        /// Ready-made characters, such as hoplite,archer:2.
        #[arg(long, required = true, value_delimiter = ',')]
        party: Vec<String>,
        /// Such as bandit:4.
        #[arg(long, required = true, value_delimiter = ',')]
        foes: Vec<String>,
        #[arg(long, default_value_t = 2_000)]
        fights: u32,
        /// A pack of homebrew, whose characters can fight too.
        #[arg(long, value_name = "FILE")]
        pack: Option<PathBuf>,
        /// Print the report as the API gives it.
        #[arg(long)]
        json: bool,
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
    tracing_subscriber::fmt().with_writer(std::io::stderr).with_ansi(false).with_max_level(tracing::Level::WARN).init();
    match run(Cli::parse()).await {
        Ok(()) => ExitCode::SUCCESS,
        Err(fault) => {
            eprintln!("astragal: {fault:#}");
            ExitCode::FAILURE
        }
    }
}

async fn run(command: Cli) -> anyhow::Result<()> {
    match command {
        Cli::Serve { listen, storage, admin_password, rate_limits, private_webhooks } => {
            let admin_password = admin_password.filter(|password| !password.is_empty());
            let [rate_limits, private_webhooks] = [rate_limits, private_webhooks].map(|switch| switch == Switch::On);
            let server =
                Server::start(Config { listen, storage, admin_password, rate_limits, private_webhooks }).await?;
            println!("Astragal is running at {}", server.url());
            if let Some(link) = server.setup_link() {
                println!("Open this link to make your account. It works once:\n{link}");
            }
            server.run().await?;
        }
        Cli::Backup { file, storage } => println!("Saved {}", cli::back_up(&storage, file).await?.display()),
        Cli::Restore { file, storage } => cli::restore(&storage, file)
            .await
            .map(|()| println!("Restored. Start the server with the same settings."))?,
        Cli::ResetPassword { name, storage } => {
            println!("The new password is {}", cli::reset_password(&storage, &name).await?)
        }
        Cli::Simulate { system, party, foes, fights, pack, json } => {
            let report = cli::simulate(&system, pack.as_deref(), &party, &foes, fights)?;
            println!("{}", if json { serde_json::to_string(&report)? } else { cli::in_words(&report) });
        }
        Cli::Openapi => println!("{:#}", astragal::openapi()),
    }
    Ok(())
}
