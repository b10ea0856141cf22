/** What this member is doing: whom they have in hand, that character's sheet and offers, and the act being put together. */

import { createContext } from "svelte";
import { answer, api } from "../api/client.ts";
import type { Act, CharacterView, Entry, Form, Offer, Point, Shape, Sheet, Update, Values } from "../api/schema";
import { apart } from "../board/measure.ts";
import type { Table } from "./table.svelte.ts";

export interface Direction {
  form: Form;
  values: Values;
}

/** A field of this name takes the tokens that are targeted. */
export const TARGETS = "targets";
export const takesTargets = (offer: Offer | undefined): boolean => !!offer?.fields.some(({ id }) => id === TARGETS);

export class Hand {
  /** The form that the GM is filling in. */
  directing: Direction | undefined = $state();
  isBuilding = $state(false);
  showsTree = $state(false);
  /** The ground that the draft would cover. */
  area: Shape | undefined = $state.raw();
  /** The act being aimed and tuned, not yet sent. */
  draft: Act | undefined = $state();
  /** The ready-made character that the GM is putting on the map. */
  placing: { entry: Entry; hidden: boolean; name?: string; picture?: string } | undefined = $state();
  /** A picture that the GM pasted, for the next of those. */
  pasted: string | undefined = $state();
  private marks: string[] = $state.raw([]);
  isDragging = $state(false);
  /** Where a move would end. */
  hover: Point | undefined = $state.raw();
  private fetched: { character: string; offers: Offer[]; sheet: Sheet } | undefined = $state.raw();
  private isFetching = false;
  private isStale = { offers: false, sheet: false };

  constructor(private readonly table: Table) {
    this.follow();
    table.listeners.push((update) => this.updated(update));
  }

  /** A GM can hold anyone, and a player one of their own. */
  readonly character: CharacterView | undefined = $derived.by(() => {
    const selected = this.table.characters.get(this.table.focus ?? "");
    return this.table.controls(selected) && this.table.present.includes(selected as CharacterView)
      ? selected
      : (this.table.own.find(({ down }) => !down) ?? this.table.own[0]);
  });

  private readonly current = $derived.by(() =>
    this.fetched?.character === this.character?.id ? this.fetched : undefined,
  );
  readonly offers = $derived(this.current?.offers ?? []);
  readonly sheet = $derived(this.current?.sheet);
  private readonly pointField = $derived(this.directing?.form.fields.find(({ input }) => input.type === "point")?.id);
  /** The draft's field that takes several places. */
  private readonly pointsField = $derived.by(() =>
    this.offer?.fields.flatMap(({ id, input }) => (input.type === "points" ? { id, most: input.most } : [])).at(0),
  );
  /** The places that have been picked, and not yet sent. */
  readonly marked: Point[] = $derived.by(() => {
    const one = (this.draft?.to ?? this.directing?.values[this.pointField ?? ""]) as Point | undefined;
    return one ? [one] : ((this.draft?.values?.[this.pointsField?.id ?? ""] ?? []) as Point[]);
  });
  readonly offer = $derived(this.offers.find(({ id }) => id === this.draft?.offer));

  readonly canTarget = $derived(this.offers.some(takesTargets));
  readonly targeted: string[] = $derived.by(() =>
    this.marks.filter((id) => this.canTarget && this.table.tokens.some((token) => token.id === id)),
  );

  toggleTarget(id: string): void {
    this.marks = this.targeted.includes(id) ? this.targeted.filter((other) => other !== id) : [...this.targeted, id];
    if (this.draft && takesTargets(this.offer)) this.draft.values = { [TARGETS]: this.targeted };
  }

  /** Whom an offer can be aimed at, leaving out friends if it is meant for foes. */
  targets(offer: Offer): CharacterView[] {
    const all = offer.targets.flatMap((id) => this.table.characters.get(id) ?? []);
    return all.filter(({ side }) => !offer.hostile || side !== this.character?.side);
  }

  select(id: string | undefined): void {
    if (id && !this.table.controls(this.table.characters.get(id))) return;
    if (id !== this.character?.id) Object.assign(this, { draft: undefined, placing: undefined });
    if (id && id !== this.character?.id) this.marks = [];
    this.table.focus = id;
    this.refresh(true);
  }

  cancel(): void {
    this.draft = undefined;
    this.placing = undefined;
    this.directing = undefined;
  }

  /** What needs no aim and no thought is done at once. */
  choose(offer: Offer, roll?: string, item?: string): void {
    if (!this.character) return;
    const act: Act = { character: this.character.id, offer: offer.id, with: roll, amount: offer.amount?.default };
    this.cancel();
    this.table.notice = undefined;
    if (offer.aim === "nothing" && !offer.barred && !roll && !offer.amount && !offer.fields.length) {
      void this.table.send({ type: "act", ...act });
    } else if (takesTargets(offer) && !offer.barred && !offer.id.includes(":") && this.targeted.length) {
      // It rolls nothing, so there is nothing to tune.
      void this.table.send({ type: "act", ...act, values: { [TARGETS]: this.targeted } });
    } else {
      const values: Values = takesTargets(offer)
        ? { [TARGETS]: this.targeted }
        : item && this.table.entry(item)?.kind !== "rule" && offer.fields.some(({ id }) => id === "item")
          ? { item }
          : {};
      this.draft = { ...act, values, options: [], adjust: { add: [], omit: [] } };
      this.refresh(false);
    }
  }

  async commit(askGm = false): Promise<void> {
    const draft = $state.snapshot(this.draft);
    this.draft = undefined;
    if (draft) await this.table.send({ type: "act", ...draft, ask_gm: askGm });
  }

  /** A click on the map, on someone or on bare floor. */
  pick(at: Point, character?: string): void {
    const aim = this.offer?.aim;
    if (this.placing) {
      void this.place(at);
    } else if (this.directing && this.pointField) {
      this.directing.values[this.pointField] = at;
    } else if (this.draft && this.pointsField) {
      const others = this.marked.filter((point) => apart(point, at) > 0.5);
      const points = others.length < this.marked.length ? others : [...others, at].slice(-this.pointsField.most);
      this.draft.values = points.length ? { [this.pointsField.id]: points } : {};
    } else if (this.draft && aim === "character") {
      this.draft.target = character ?? this.draft.target;
    } else if (this.draft && (aim === "path" || aim === "point")) {
      this.draft.to = at;
      if (!this.offer?.fields.length) void this.commit();
    } else if (
      character &&
      (takesTargets(this.offer) || (this.canTarget && !this.table.controls(this.table.characters.get(character))))
    ) {
      this.toggleTarget(character);
    } else if (character || !this.table.fight) {
      this.select(character);
    }
  }

  /** A token let go of. A GM's hand is free of the rules, except for whoever has the turn. */
  drop(character: string, to: Point): Promise<boolean> {
    this.cancel();
    this.select(character);
    const isFree = this.table.isGm && this.table.acting?.id !== character;
    return this.table.send(isFree ? { type: "place", character, to } : { type: "act", character, offer: "move", to });
  }

  async place(at?: Point): Promise<void> {
    if (!this.placing) return;
    const { entry, ...rest } = this.placing;
    await this.table.send({ type: "add_character", template: entry.id, ...rest, at });
  }

  /** The hand goes to whoever has the turn, if this member plays them. A GM lets go when it passes to a player. */
  private follow(): void {
    const { acting } = this.table;
    if (acting) this.select(this.table.plays(acting) ? acting.id : undefined);
    else this.refresh(true);
  }

  private updated(update?: Update): void {
    const id = this.character?.id;
    if (this.draft && this.draft.character !== id) this.draft = undefined;
    if (update?.turns?.some((turn) => turn.id === this.table.fight?.id)) this.follow();
    else if (!update || id !== this.fetched?.character || update.sheets?.includes(id ?? "")) this.refresh(true);
    else if (update.waits || update.removed) this.refresh(false);
    else if (
      (update.tokens || update.characters || update.fog || update.doors || update.marks || update.scenes) &&
      (this.draft || this.table.acting?.id === id)
    )
      this.refresh(false);
  }

  /** One fetch at a time: whatever goes stale meanwhile is fetched after it. */
  private refresh(withSheet: boolean): void {
    this.isStale = { offers: true, sheet: this.isStale.sheet || withSheet };
    if (this.isFetching) return;
    this.isFetching = true;
    // A failure means that the server is away, and the view that comes with its return refreshes again.
    this.fetchWhileStale()
      .catch(() => {})
      .finally(() => {
        this.isFetching = false;
        if (this.isStale.offers && this.character) this.refresh(false);
      });
  }

  private async fetchWhileStale(): Promise<void> {
    while (this.isStale.offers && this.character) {
      const character = this.character.id;
      const params = { path: { ...this.table.params.path, character } };
      const known = this.isStale.sheet ? undefined : this.sheet;
      this.isStale = { offers: false, sheet: false };
      const [{ offers }, sheet] = await Promise.all([
        answer(
          api.GET("/campaigns/{id}/characters/{character}/offers", {
            params: { ...params, query: { aim: this.draft?.offer } },
          }),
        ),
        known ?? answer(api.GET("/campaigns/{id}/characters/{character}/sheet", { params })),
      ]);
      this.fetched = { character, offers, sheet };
    }
  }
}

export const [getHand, setHand] = createContext<Hand>();
