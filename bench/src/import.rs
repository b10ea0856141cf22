//! What importing a map costs, and whether another table feels it.

use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;
use tokio::time::{Instant, sleep};

use crate::percentile;
use crate::server::Server;

pub async fn run(server: &Server, map: &Path) -> Result<()> {
    let ((campaign, _), (other, _)) = (server.found(0).await?, server.found(0).await?);
    let request = server.http.post(format!("{}/campaigns/{campaign}/scenes/import", server.api));
    let request = request.bearer_auth(&server.admin).body(std::fs::read(map)?);
    let (start, importing) = (Instant::now(), tokio::spawn(request.send()));
    let (mut delays, mut memory) = (Vec::new(), 0);
    while !importing.is_finished() {
        let sent = Instant::now();
        server.command(&server.admin, &other, json!({ "type": "say", "text": "/roll d20" }), "id").await?;
        delays.push(sent.elapsed());
        memory = memory.max(server.usage().memory);
        sleep(Duration::from_millis(20)).await;
    }
    importing.await??.error_for_status()?;
    println!("Imported in {:.1?}, in at most {} MB", start.elapsed(), memory / 1_000_000);
    println!(
        "  another table's rolls  p50 {:.1?}, p99 {:.1?}",
        percentile(&mut delays, 50),
        percentile(&mut delays, 99)
    );
    Ok(())
}
