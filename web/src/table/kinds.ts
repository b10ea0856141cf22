/** The kinds of entry, in the order that they are listed. */

import type { Entry } from "../api/schema";

export const KINDS: Record<string, string> = {
  rule: "Rules",
  attribute: "Attributes",
  role: "Roles",
  save: "Saves",
  alignment: "Alignments",
  condition: "Conditions",
  state: "States",
  weapon: "Weapons",
  manoeuvre: "Manoeuvres",
  armour: "Armour",
  item: "Items",
  material: "Materials",
  skill: "Skills",
  people: "Peoples",
  race: "Races",
  background: "Backgrounds",
  ability: "Abilities",
  perk: "Perks",
  feat: "Feats",
  arcanum: "Arcana",
  card: "Cards",
  trait: "Traits",
  vulnerability: "Vulnerabilities",
  expression: "Expressions",
  realm: "Realms",
  spell: "Spells",
  weather: "Weather",
  land: "Land",
  ground: "Ground",
  vehicle: "Vehicles",
  body: "Bodies",
  enemy: "Creatures",
  hero: "Heroes",
  extra: "Extras",
};

export const titleOf = (kind: string): string => KINDS[kind] ?? kind;

/** What a hover tells of an entry. */
export function gist(entry: Entry | undefined): string | undefined {
  return (
    entry && [entry.summary, entry.facts, entry.ruled && `The GM settles: ${entry.ruled}`].filter(Boolean).join("\n")
  );
}
