/** The kinds of line that a webhook can choose among. */

import type { LineKind } from "../api/schema";

export const KINDS: Record<LineKind, string> = {
  speech: "Chat",
  emote: "Emotes",
  heading: "Rounds",
  title: "Actions",
  roll: "Rolls",
  outcome: "Outcomes",
  note: "Notes",
  rewind: "Rewinds",
};
