/** Sends each message to everyone at its table, with no rules. With DATABASE_URL, it first commits it. */

import pg from "pg";
import { WebSocketServer } from "ws";

const pool = process.env.DATABASE_URL && new pg.Pool({ connectionString: process.env.DATABASE_URL, max: 8 });
if (pool) await pool.query("CREATE TABLE events (campaign UUID, seq BIGINT, move TEXT, PRIMARY KEY (campaign, seq))");
const insert = { name: "insert", text: "INSERT INTO events VALUES ($1, $2, $3)" };
const tables = new Map();
const server = new WebSocketServer({ host: "127.0.0.1", port: 0 }, () =>
  console.log(`http://127.0.0.1:${server.address().port}`),
);

server.on("connection", (socket, request) => {
  const id = request.url.slice(1);
  const table = tables.get(id) ?? { sockets: [], seq: 0 };
  tables.set(id, table);
  table.sockets.push(socket);
  socket.on("message", async (data) => {
    const move = JSON.stringify({ ...JSON.parse(data), seq: ++table.seq });
    if (pool) await pool.query(insert, [id, table.seq, move]);
    for (const listener of table.sockets) listener.send(move);
  });
  socket.send("joined");
});
