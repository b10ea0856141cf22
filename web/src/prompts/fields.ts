/** What the server's forms ask for. */

import type { Field, Values } from "../api/schema";

/** Whether every field that has no default has been given a value. */
export function isFilled(fields: Field[], values: Values | undefined): boolean {
  const needed = fields.filter(
    ({ optional, input }) => !optional && ["entry", "character", "characters", "point"].includes(input.type),
  );
  return needed.every(({ id }) => String(values?.[id] ?? "") !== "");
}
