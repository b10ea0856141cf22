//! Times each REST route that a table uses.

use anyhow::Result;
use serde_json::json;
use tokio::time::Instant;
use uuid::Uuid;

use crate::percentile;
use crate::server::Server;
use crate::table::Table;

const CALLS: usize = 200;

pub async fn time_routes(server: &Server, table: &Table) -> Result<()> {
    let actor = table.seen.turn.map_or(table.fighters[0], |turn| turn.character);
    let url = |path: &str| format!("{}/campaigns/{}/{path}", server.api, table.campaign);
    for route in ["view", "offers", "sheet", "log", "commands"] {
        let (mut times, mut bytes) = (Vec::new(), 0);
        for _ in 0..CALLS {
            let request = match route {
                "offers" | "sheet" => server.http.get(url(&format!("characters/{actor}/{route}"))),
                "log" => server.http.get(url("log?before=end")),
                "commands" => server
                    .http
                    .post(url(route))
                    .json(&json!({ "id": Uuid::new_v4(), "type": "say", "text": "/roll 2d6" })),
                _ => server.http.get(url(route)),
            };
            let sent = Instant::now();
            bytes = request.bearer_auth(&server.admin).send().await?.error_for_status()?.bytes().await?.len();
            times.push(sent.elapsed());
        }
        println!("  REST {route:<14} p50 {:.1?}, {:.1} KB", percentile(&mut times, 50), bytes as f64 / 1e3);
    }
    Ok(())
}
