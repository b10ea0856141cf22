/** A Colyseus room for each table, whose state is its tokens. A patch is sent as soon as one moves. */

import { Room, Server } from "@colyseus/core";
import { schema, t } from "@colyseus/schema";
import { WebSocketTransport } from "@colyseus/ws-transport";

const Token = schema({ x: t.number(), y: t.number() }, "Token");
const State = schema({ tokens: t.map(Token) }, "State");

class Table extends Room {
  onCreate({ tokens }) {
    this.state = new State();
    this.patchRate = null;
    for (let number = 0; number < tokens; number++) this.state.tokens.set(`${number}`, new Token({ x: -1, y: -1 }));
    this.onMessage("move", (_, [number, x, y]) => {
      Object.assign(this.state.tokens.get(`${number}`), { x, y });
      this.broadcastPatch();
    });
  }
}

// It pings as often as Astragal does.
const transport = new WebSocketTransport({ pingInterval: 20_000 });
const server = new Server({ transport, greet: false, gracefullyShutdown: false });
server.define("table", Table);
await server.listen(0, "127.0.0.1");
console.log(`http://127.0.0.1:${transport.server.address().port}`);
