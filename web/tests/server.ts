/** The real server, on a database of its own, to start and to kill. */

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { test as base } from "@playwright/test";

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address();
  await once(probe.close(), "close");
  return port;
}

class Server {
  printed = "";

  constructor(port, folder) {
    this.folder = folder;
    const database = `browser_${port}_${Date.now()}`;
    execFileSync("psql", [process.env.TEST_DATABASE_URL, "-qc", `CREATE DATABASE ${database}`]);
    this.env = { ...process.env, ASTRAGAL_ADMIN_PASSWORD: "", ASTRAGAL_PRIVATE_WEBHOOKS: "on" };
    this.env.DATABASE_URL = process.env.TEST_DATABASE_URL.replace(/\w+$/, database);
    this.address = `127.0.0.1:${port}`;
    this.origin = `http://tabletop.test:${port}`;
  }

  async start() {
    const binary = `${process.env.CARGO_TARGET_DIR ?? "../target"}/${process.env.FULL ? "release" : "debug"}/astragal`;
    this.process = spawn(binary, ["serve", "--listen", this.address, "--data-dir", this.folder], {
      env: this.env,
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.process.stdout.on("data", (text) => {
      this.printed += text;
    });
    await once(this.process.stdout, "data");
  }

  async kill() {
    if (this.process.kill("SIGKILL")) await once(this.process, "exit");
  }
}

export const test = base.extend({
  server: async ({ browser }, use, info) => {
    const server = new Server(await freePort(), info.outputPath("data"));
    await server.start();
    await use(server);
    await Promise.all(browser.contexts().map((context) => context.close()));
    await server.kill();
  },
});
