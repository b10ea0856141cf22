/** The one store: what the server has told this member, kept current by the socket. */

import { createContext } from "svelte";
import { answer, api, disguised, Refused, why } from "../api/client.ts";
import type {
  CharacterView,
  Claim,
  Command,
  ConditionShape,
  Entries,
  Entry,
  Invite,
  LineView,
  MarkView,
  Point,
  Preview,
  PromptView,
  ServerMessage,
  Signal,
  SystemView,
  Update,
  View,
} from "../api/schema";
import { Socket } from "../api/socket.ts";
import { upload } from "../api/upload.ts";

const LISTS = [
  "members",
  "scenes",
  "characters",
  "tokens",
  "marks",
  "doors",
  "fog",
  "encounters",
  "turns",
  "papers",
  "hoards",
  "waits",
  "prompts",
] as const;
const LINES_KEPT = 600;
const PING_MS = 2_500;

export interface Notice {
  text: string;
  /** The same command, asking the GM to allow it. */
  appeal?: Command;
}

function merged(old: { id?: string }[], fresh: { id?: string }[], removed: Set<string | undefined>): unknown[] {
  return [
    ...new Map([...old.filter(({ id }) => !removed.has(id)), ...fresh].map((thing) => [thing.id, thing])).values(),
  ];
}

/** A list that nothing touched stays the same array, so that nothing drawn from it is drawn again. */
function updated(view: View, update: Update): View {
  const removed = new Set<string | undefined>(update.removed);
  const lists = LISTS.filter((list) => update[list] || (removed.size && view[list].some(({ id }) => removed.has(id))));
  const changed = lists.map((list) => [list, merged(view[list], update[list] ?? [], removed)]);
  return {
    ...view,
    campaign: update.campaign ?? view.campaign,
    own: update.own ?? view.own,
    ...Object.fromEntries(changed),
  };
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
  readonly listeners: ((update?: Update) => void)[] = [];
  onSignal: (signal: Signal) => void = () => {};
  online: string[] = $state.raw([]);
  pings: { at: Point; name: string | undefined }[] = $state.raw([]);
  /** The rulers that others hold, by member. */
  rulers: Record<string, Point[]> = $state.raw({});
  /** Whom this member has in hand. Of several fights, theirs is the one shown. */
  focus: string | undefined = $state();
  /** These two are for a GM. */
  claims: Claim[] = $state.raw([]);
  invites: Invite[] = $state.raw([]);
  /** The first line that was written while this member was away. */
  firstMissed: string | undefined = $state();
  /** How far the server's clock is ahead of this one. */
  private skew = 0;
  lastCreated: string | undefined;
  readonly params: { path: { id: string } };
  private catalogue: Entries;
  private readonly socket: Socket;
  private lastAmendment = Promise.resolve(true);

  constructor(
    campaign: string,
    view: View,
    readonly system: SystemView,
    catalogue: Entries,
  ) {
    this.catalogue = $state.raw(catalogue);
    this.view = $state.raw(view);
    this.params = { path: { id: campaign } };
    this.socket = new Socket(campaign, { onMessage: (message) => this.receive(message), onDrop: () => this.dropped() });
  }

  static async open(campaign: string): Promise<Table> {
    const params = { path: { id: campaign } };
    const [view, { systems }, catalogue, missed] = await Promise.all([
      answer(api.GET("/campaigns/{id}/view", { params })),
      answer(api.GET("/systems")),
      answer(api.GET("/campaigns/{id}/entries", { params })),
      answer(api.GET("/campaigns/{id}/log", { params: { ...params, query: { after: "left", limit: 1 } } })),
    ]);
    return Object.assign(
      new Table(campaign, view, systems.find(({ id }) => id === view.campaign.system) as SystemView, catalogue),
      { firstMissed: missed.lines[0]?.id },
    );
  }

  readonly entries: Entry[] = $derived.by(() => this.catalogue.entries);
  readonly conditions: ConditionShape[] = $derived.by(() => this.catalogue.conditions);
  readonly isGm = $derived.by(() => this.view.role === "gm");
  readonly scene = $derived.by(() => this.view.scenes.find(({ id }) => id === this.view.campaign.scene));
  private readonly cast = $derived.by(() => this.view.characters);
  readonly characters = $derived.by(() => new Map(this.cast.map((one) => [one.id, one])));
  readonly own = $derived.by(() => this.view.characters.filter(({ owner }) => owner === this.view.you));
  private readonly allTokens = $derived.by(() => this.view.tokens);
  /** Those on this member's scene, and their characters. */
  readonly tokens = $derived(this.allTokens.filter(({ scene }) => scene === this.scene?.id));
  readonly present = $derived(this.tokens.flatMap(({ id }) => this.characters.get(id) ?? []));
  readonly fight = $derived.by(() => {
    const fightOf = (id: string | undefined): View["encounters"][number] | undefined =>
      this.view.encounters.find(({ order }) => order.includes(id ?? ""));
    return [this.focus, ...[...this.own, ...this.tokens].map(({ id }) => id)].map(fightOf).find((fight) => fight);
  });
  readonly turn = $derived.by(() => this.view.turns.find(({ id }) => id === this.fight?.id));
  readonly acting = $derived.by(() => this.characters.get(this.turn?.character ?? ""));

  private readonly entriesById = $derived.by(() => new Map(this.entries.map((entry) => [entry.id, entry])));

  entry(id: string | null | undefined): Entry | undefined {
    return this.entriesById.get(id ?? "");
  }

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
      this.lastCreated = await this.socket.send(command);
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

  /** For a form that shows its own fault: a refusal is thrown, and is no notice. */
  async demand(command: Command): Promise<void> {
    this.lastCreated = await this.socket.send(command);
  }

  /** By the server's clock. */
  now(): number {
    return Date.now() + this.skew;
  }

  async readMembers(): Promise<void> {
    const { data } = await api.GET("/campaigns/{id}/members", { params: this.params });
    [this.claims, this.invites] = [data?.claims ?? [], data?.invites ?? []];
  }

  /** For a command that sends something whole. It is made once the last has been answered, which it would otherwise undo. */
  amend(command: () => Command): Promise<boolean> {
    this.lastAmendment = this.lastAmendment.then(() => this.send(command()));
    return this.lastAmendment;
  }

  signal(signal: Signal): void {
    this.socket.signal(signal);
  }

  canEdit(mark: MarkView): boolean {
    return this.isGm || (mark.by === this.view.you && !mark.is_stair);
  }

  url(path: string): string {
    return disguised(`/api/v1/campaigns/${this.params.path.id}/${path}`);
  }

  /** Where the picture of a character or a prop is. */
  portrait({ icon, picture }: { icon?: string | null; picture?: string | null }): string {
    return picture ? this.url(`pictures/${picture}`) : `/icons/${icon}.svg`;
  }

  /** Gives its id. A refusal becomes the notice. */
  async upload(file: File, folder = ""): Promise<string | undefined> {
    try {
      return (
        await upload<{ id: string }>(
          this.url(`uploads?${new URLSearchParams({ name: file.name.replace(/\.\w+$/, ""), folder })}`),
          file,
        )
      ).id;
    } catch (fault) {
      this.notice = { text: `${file.name}: ${why(fault)}` };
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

  /** Lines that have come meanwhile stay. Any earlier than those read again would be out of date, so they go. */
  private async readUndone(): Promise<void> {
    const query = { before: "end", limit: LINES_KEPT };
    const page = await answer(api.GET("/campaigns/{id}/log", { params: { ...this.params, query } }));
    const place = this.lines.findIndex(({ id }) => id === page.lines.at(-1)?.id);
    const read = new Map(page.lines.map((line) => [line.id, line]));
    const known = this.lines.flatMap((line, index) => read.get(line.id) ?? (place >= 0 && index > place ? line : []));
    this.hasEarlier ||= known.length < this.lines.length;
    this.lines = known;
  }

  private async readEntries(): Promise<void> {
    const read = await api.GET("/campaigns/{id}/entries", { params: this.params }).catch(() => undefined);
    this.catalogue = read?.data ?? this.catalogue;
  }

  private receive(message: ServerMessage): void {
    if (message.type === "view") {
      if (!this.isOnline) void this.readEntries();
      this.view = message.view;
      this.skew = message.now - Date.now();
      if (this.isGm) void this.readMembers();
      this.lines = message.lines;
      this.hasEarlier = message.has_earlier;
      this.isOnline = true;
      for (const listener of this.listeners) listener();
    } else if (message.type === "update") {
      this.view = updated(this.view, message);
      if (message.rewound) void this.readUndone();
      if (message.entries) void this.readEntries();
      // A refusal is about the table as it was.
      if (message.campaign || message.turns || message.tokens?.some(({ id }) => id === this.focus))
        this.notice = undefined;
      if (message.lines) {
        const kept = Math.max(LINES_KEPT, this.lines.length);
        this.hasEarlier ||= this.lines.length + message.lines.length > kept;
        this.lines = [...this.lines, ...message.lines].slice(-kept);
      }
      for (const listener of this.listeners) listener(message);
    } else if (message.type === "claims") {
      void this.readMembers();
    } else if (message.type === "online") {
      this.online = message.members;
      this.rulers = {};
    } else if (message.type === "signal") {
      this.onSignal(message.signal);
      if (message.signal.kind === "ruler") this.rulers = { ...this.rulers, [message.from]: message.signal.points };
      if (!("at" in message.signal) || message.signal.kind === "drag") return;
      this.pings = [
        ...this.pings,
        { at: message.signal.at, name: this.view.members.find(({ id }) => id === message.from)?.name },
      ];
      setTimeout(() => (this.pings = this.pings.slice(1)), PING_MS);
    }
  }

  /** A browser doesn't say why a socket failed, so a plain request finds out whether this member still has their seat. */
  private async dropped(): Promise<void> {
    this.isOnline = false;
    const asked = await api.GET("/campaigns/{id}/members", { params: this.params }).catch(() => undefined);
    const role = asked?.data?.members.find(({ id }) => id === this.view.you)?.role ?? this.view.role;
    if ([401, 404].includes(asked?.response.status ?? 0) || role !== this.view.role) {
      this.socket.close();
      location.reload();
    }
  }
}

export const [getTable, setTable] = createContext<Table>();
