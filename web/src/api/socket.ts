/** A campaign's websocket. It reconnects by itself, and sends again each command that has had no answer. */

import { disguised, Refused } from "./client.ts";
import type { Command, ServerMessage, Signal } from "./schema";

const HEARTBEAT_MS = 10_000;
const LONGEST_RETRY_MS = 2_000;

export interface Listener {
  onMessage(message: ServerMessage): void;
  onDrop(): void;
}

interface Pending {
  text: string;
  resolve(created: string | undefined): void;
  reject(refusal: Refused): void;
}

/** `crypto.randomUUID` doesn't exist on a plain-HTTP home network. */
function uuid(): string {
  const hex = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0"));
  return hex.join("").replace(/(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

export class Socket {
  private readonly pending = new Map<string, Pending>();
  private socket: WebSocket | undefined;
  private isReady = false;
  private wasHeard = true;
  private failures = 0;
  private isClosed = false;

  constructor(
    private readonly campaign: string,
    private readonly listener: Listener,
  ) {
    this.connect();
    setInterval(() => this.beat(), HEARTBEAT_MS);
  }

  /** Resolves, with the id of anything made, once the command is committed. */
  send(command: Command): Promise<string | undefined> {
    const id = uuid();
    const text = JSON.stringify({ id, ...command });
    if (this.isReady) this.socket?.send(text);
    return new Promise((resolve, reject) => this.pending.set(id, { text, resolve, reject }));
  }

  /** It is not kept: if the server is away, it is lost. */
  signal(signal: Signal): void {
    if (this.isReady) this.socket?.send(JSON.stringify({ type: "signal", ...signal }));
  }

  close(): void {
    this.isClosed = true;
    this.drop();
  }

  private connect(): void {
    if (this.isClosed) return;
    this.wasHeard = true;
    this.socket = new WebSocket(
      disguised(`${location.origin.replace("http", "ws")}/api/v1/campaigns/${this.campaign}/socket?presence=true`),
    );
    this.socket.onmessage = (event: MessageEvent<string>) => this.receive(JSON.parse(event.data));
    this.socket.onclose = () => this.drop();
  }

  private receive(message: ServerMessage): void {
    this.wasHeard = true;
    if (message.type === "view") {
      this.isReady = true;
      this.failures = 0;
      for (const { text } of this.pending.values()) this.socket?.send(text);
    } else if ((message.type === "done" || message.type === "refused") && message.id) {
      const pending = this.pending.get(message.id);
      this.pending.delete(message.id);
      if (message.type === "done") pending?.resolve(message.created ?? undefined);
      else pending?.reject(new Refused(message.problem));
    }
    this.listener.onMessage(message);
  }

  /** A phone that slept, or a cable that was pulled, leaves a socket that looks open. Silence gives it away. */
  private beat(): void {
    if (this.wasHeard) {
      this.wasHeard = false;
      if (this.isReady) this.socket?.send(JSON.stringify({ type: "ping" }));
    } else {
      this.drop();
    }
  }

  private drop(): void {
    if (!this.socket) return;
    this.socket.onmessage = null;
    this.socket.onclose = null;
    this.socket.close();
    this.socket = undefined;
    this.isReady = false;
    if (this.isClosed) return;
    this.listener.onDrop();
    // Spread out, so that a restarted server isn't met by everyone at once.
    const delay = Math.min(LONGEST_RETRY_MS, 200 * 2 ** this.failures++) * (0.5 + Math.random() / 2);
    setTimeout(() => this.connect(), delay);
  }
}
