/** Going to something that was found or linked to. */

import type { Finding } from "../api/schema";
import type { Hand } from "../table/hand.svelte.ts";
import type { Table } from "../table/table.svelte.ts";
import type { Windows } from "../table/windows.svelte.ts";

export async function visit(
  { kind, id }: Pick<Finding, "kind" | "id">,
  table: Table,
  hand: Hand,
  windows: Windows,
): Promise<void> {
  if (kind === "entry") windows.open = { is: "entry", id };
  else if (kind === "sound") windows.open = { is: "sound" };
  else if (kind === "save-point") windows.open = { is: "history" };
  else if (kind !== "scene" && kind !== "character") windows.open = { is: "paper", id };
  else {
    const token = table.view.tokens.find((one) => one.id === id);
    const scene = kind === "scene" ? id : token?.scene;
    windows.close();
    if (table.isGm && scene && scene !== table.scene?.id) await table.send({ type: "view_scene", scene });
    if (token) table.onSignal({ kind: "look", at: token.at });
    if (!table.controls(table.characters.get(id))) return;
    hand.select(id);
    windows.sheetCalls++;
  }
}
