/**
 * Plays its seat's character: it walks up to the nearest foe, attacks, and takes the suggested answer to every prompt.
 * With no character, it takes a ready-made hero. Its client is generated from the server's own description.
 *
 *     npm ci && ASTRAGAL_URL=http://127.0.0.1:7420 ASTRAGAL_TOKEN=astragal_… npm start
 */

import { EventSource } from "eventsource";
import createClient from "openapi-fetch";
import type { Command, Point, Problem, paths, View } from "./schema.js";

const baseUrl = `${process.env.ASTRAGAL_URL ?? "http://127.0.0.1:7420"}/api/v1`;
const token = process.env.ASTRAGAL_TOKEN;
const api = createClient<paths>({ baseUrl, headers: { Authorization: `Bearer ${token}` } });
/** In case an action costs nothing. */
const MOST_STEPS_A_TURN = 4;

async function read<T>(call: Promise<{ data?: T; error?: Problem }>): Promise<T> {
  const { data, error } = await call;
  if (!data) throw new Error(error?.detail);
  return data;
}

const id = (await read(api.GET("/campaigns"))).campaigns[0]?.id ?? "";
const params = { path: { id } };
let steps = { turn: "", taken: 0 };

/** Says whether the rules accepted it. */
async function send(command: Command): Promise<boolean> {
  const body = { id: crypto.randomUUID(), ...command };
  const { data, error } = await api.POST("/campaigns/{id}/commands", { params, body });
  for (const line of data?.lines ?? []) console.log(line.text);
  if (error) console.log(`(${error.detail})`);
  return !!data;
}

/** The best thing that the offers allow, if any is worth doing. */
async function choose(view: View, character: string): Promise<Command | undefined> {
  const me = await read(api.GET("/campaigns/{id}/characters/{character}", { params: { path: { id, character } } }));
  const foes = view.characters.filter(({ side, down }) => side !== me.side && !down).map((foe) => foe.id);
  const offers = (me.offers ?? []).filter(({ barred, place }) => !barred && place !== "menu");
  for (const offer of offers.filter(({ hostile }) => hostile)) {
    const target = offer.targets?.find((target) => foes.includes(target));
    if (target) return { type: "act", character, offer: offer.id, target };
    // A freeform sheet's buttons know no ranges, and take any number of targets as a field.
    if (foes[0] && offer.fields.some((field) => field.id === "targets"))
      return { type: "act", character, offer: offer.id, values: { targets: [foes[0]] } };
  }
  const places = view.tokens.filter((token) => foes.includes(token.id)).map(({ at }) => at);
  const gap = ([x = 0, y = 0]: Point): number => Math.min(...places.map(([a = 0, b = 0]) => Math.hypot(a - x, b - y)));
  const move = offers.find(({ aim }) => aim === "path");
  const to = move?.reach?.map(({ at }) => at).sort((a, b) => gap(a) - gap(b))[0];
  return move && to && me.token && gap(to) < gap(me.token.at)
    ? { type: "act", character, offer: move.id, to }
    : undefined;
}

/** Does at most one thing. That brings an update, and with it the next look. */
async function look(): Promise<unknown> {
  const view = await read(api.GET("/campaigns/{id}/view", { params }));
  const [prompt, own] = [view.prompts[0], view.characters.filter(({ owner }) => owner === view.you)];
  if (prompt)
    return send({ type: "answer", prompt: prompt.id, choice: prompt.suggested ?? prompt.choices[0]?.id ?? "" });
  const { character, turn } = view.turns.find(({ character }) => own.some((one) => one.id === character)) ?? {};
  if (!character || !turn || view.waits.length) return;
  steps = { turn, taken: steps.turn === turn ? steps.taken + 1 : 1 };
  const act = steps.taken <= MOST_STEPS_A_TURN && (await choose(view, character));
  return (act && (await send(act))) || send({ type: "end_turn", turn });
}

const { you } = await read(api.GET("/campaigns/{id}", { params }));
const { items } = await read(api.GET("/campaigns/{id}/characters", { params: { ...params, query: { limit: 1000 } } }));
if (!items.some(({ owner }) => owner === you)) {
  const { entries } = await read(api.GET("/campaigns/{id}/entries", { params }));
  await send({ type: "take_hero", template: entries.find(({ kind }) => kind === "hero")?.id ?? "" });
}

// It reconnects by itself, and ends when the token is revoked.
const events = new EventSource(`${baseUrl}/campaigns/${id}/events?access_token=${token}`);
let looking = Promise.resolve<unknown>(undefined);
for (const name of ["view", "update"]) {
  events.addEventListener(name, () => {
    looking = looking.then(look).catch((fault: Error) => console.log(`(${fault.message})`));
  });
}
