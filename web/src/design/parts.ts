/** Names for the parts of a sheet. */

import type { Design } from "../api/schema";

/** "Hit points" becomes `hit-points`. */
export function idOf(label: string): string {
  return (label.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? []).join("-").replace(/^(?=\p{N})/u, "n");
}

export const reference = (id: string): string => `@${id.replaceAll("-", "_")}`;

export function idsOf({ fields, buttons, conditions, characters }: Design): Set<string> {
  return new Set([...fields, ...buttons, ...conditions, ...characters].map(({ id }) => id));
}
