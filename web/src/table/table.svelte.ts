/** The one store: what the server has told this member, kept current by the socket. */

import { createContext } from "svelte";
import { answer, api, Refused } from "../api/client.ts";
import type {
  CharacterView,
  Command,
  Entry,
  LineView,
  Preview,
  PromptView,
  ServerMessage,
  SystemView,
  Update,
  View,
} from "../api/schema";
import { Socket } from "../api/socket.ts";

const LISTS = ["members", "scenes", "characters", "tokens", "encounters", "turns", "waits", "prompts"] as const;
const LINES_KEPT = 600;

export interface Notice {
  text: string;
  /** The same command, asking the GM to allow it. */
  appeal?: Command;
}

function merged<Thing extends { id: string }>(old: Thing[], fresh: Thing[], removed: string[]): Thing[] {
  const byId = new Map([...old, ...fresh].map((thing) => [thing.id, thing]));
  return [...byId.values()].filter(({ id }) => !removed.includes(id));
}

function updated(view: View, update: Update): View {
  const lists = LISTS.filter((list) => update[list] || view[list].some(({ id }) => update.removed?.includes(id)));
  const changed = lists.map((list) => [
    list,
    merged<{ id: string }>(view[list], update[list] ?? [], update.removed ?? []),
  ]);
  return { ...view, campaign: update.campaign ?? view.campaign, ...Object.fromEntries(changed) };
}

export class Table {
  view: View;
  lines: LineView[] = $state.raw([]);
  hasEarlier = $state(false);
  isOnline = $state(true);
  notice: Notice | undefined = $state.raw();
  /** How many commands have had no answer yet. */
  unanswered = $state(0);
  /** Told of each update, and with none, of a fresh view. */
  onUpdate: (update?: Update) => void = () => {};
  readonly params: { path: { id: string } };
  private readonly socket: Socket;

  constructor(
    campaign: string,
    view: View,
    readonly system: SystemView,
    readonly entries: Entry[],
  ) {
    this.view = $state.raw(view);
    this.params = { path: { id: campaign } };
    this.socket = new Socket(campaign, { onMessage: (message) => this.receive(message), onDrop: () => this.dropped() });
  }

  static async open(campaign: string): Promise<Table> {
    const [view, { systems }] = await Promise.all([
      answer(api.GET("/campaigns/{id}/view", { params: { path: { id: campaign } } })),
      answer(api.GET("/systems")),
    ]);
    const { system } = view.campaign;
    const { entries } = await answer(api.GET("/systems/{system}/entries", { params: { path: { system } } }));
    return new Table(campaign, view, systems.find(({ id }) => id === system) as SystemView, entries);
  }

  readonly isGm = $derived.by(() => this.view.role === "gm");
  readonly scene = $derived.by(() => this.view.scenes.find(({ id }) => id === this.view.campaign.scene));
  readonly characters = $derived.by(() => new Map(this.view.characters.map((one) => [one.id, one])));
  readonly own = $derived.by(() => this.view.characters.filter(({ owner }) => owner === this.view.you));
  readonly fight = $derived.by(() => this.view.encounters[0]);
  readonly turn = $derived.by(() => this.view.turns.find(({ id }) => id === this.fight?.id));
  readonly acting = $derived.by(() => this.characters.get(this.turn?.character ?? ""));

  controls(character: CharacterView | undefined): boolean {
    return !!character && (this.isGm || character.owner === this.view.you);
  }

  /** Whether this member plays it, as opposed to a GM who merely could. */
  plays(character: CharacterView | undefined): boolean {
    return this.controls(character) && (character?.owner ?? this.view.you) === this.view.you;
  }

  isAsked(prompt: PromptView): boolean {
    return !prompt.character || this.plays(this.characters.get(prompt.character));
  }

  /** Says whether it was accepted. A refusal becomes the notice. */
  async send(command: Command): Promise<boolean> {
    this.notice = undefined;
    this.unanswered++;
    try {
      await this.socket.send(command);
      return true;
    } catch (fault) {
      if (!(fault instanceof Refused)) throw fault;
      const canAppeal = fault.code === "rules" && (command.type === "act" || command.type === "answer");
      this.notice = { text: fault.message, appeal: canAppeal ? { ...command, ask_gm: true } : undefined };
      return false;
    } finally {
      this.unanswered--;
    }
  }

  preview(command: Command): Promise<Preview> {
    return answer(api.POST("/campaigns/{id}/preview", { params: this.params, body: command }));
  }

  async readEarlier(): Promise<void> {
    const query = { before: this.lines[0]?.id };
    const page = await answer(api.GET("/campaigns/{id}/log", { params: { ...this.params, query } }));
    if (query.before !== this.lines[0]?.id) return;
    this.lines = [...page.lines, ...this.lines];
    this.hasEarlier = !!page.next;
  }

  private receive(message: ServerMessage): void {
    if (message.type === "view") {
      this.view = message.view;
      this.lines = message.lines;
      this.hasEarlier = message.has_earlier;
      this.isOnline = true;
      this.onUpdate();
    } else if (message.type === "update") {
      this.view = updated(this.view, message);
      if (message.lines) {
        const kept = Math.max(LINES_KEPT, this.lines.length);
        this.hasEarlier ||= this.lines.length + message.lines.length > kept;
        this.lines = [...this.lines, ...message.lines].slice(-kept);
      }
      this.onUpdate(message);
    }
  }

  /** A browser doesn't say why a socket failed, so a plain request finds out whether this member was signed out. */
  private async dropped(): Promise<void> {
    this.isOnline = false;
    const asked = await api.GET("/me").catch(() => undefined);
    if (asked?.response.status === 401) {
      this.socket.close();
      location.reload();
    }
  }
}

export const [getTable, setTable] = createContext<Table>();
