/** The one dialog that is open over the table, whoever opened it. */

import { createContext } from "svelte";
import type { Content } from "../api/schema";

export type Opened =
  | { is: "search" | "people" | "loot" | "sound" | "history" | "library" | "homebrew" | "integrations" }
  | { is: "paper"; id: string }
  | { is: "new-paper"; content: Content }
  | { is: "entry"; id: string }
  | { is: "replay" };

export class Windows {
  open: Opened | undefined = $state.raw();
  /** Counts the requests to turn to the sheet. */
  sheetCalls = $state(0);

  readonly close = (): void => {
    this.open = undefined;
  };
}

export const [getWindows, setWindows] = createContext<Windows>();
