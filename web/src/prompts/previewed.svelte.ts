/** The server's preview of a command that is still being put together. */

import { why } from "../api/client.ts";
import type { Command, Preview } from "../api/schema";
import type { Table } from "../table/table.svelte.ts";

export interface Previewed {
  preview?: Preview;
  /** Why the command makes no sense, as opposed to why the rules object. */
  fault?: string;
  /** The preview is of the command as it stands now. */
  isFresh: boolean;
}

/** Call it while a component starts. The last preview stays until the next arrives, so nothing flickers. */
export function previewed(table: Table, command: () => Command | undefined): Previewed {
  const result: Previewed = $state({ isFresh: true });
  $effect(() => {
    const asked = $state.snapshot(command()) as Command | undefined;
    let isCurrent = true;
    const show = (preview?: Preview, fault?: string): void => {
      if (isCurrent) Object.assign(result, { preview, fault, isFresh: true });
    };
    if (asked && table.isOnline) {
      result.isFresh = false;
      table.preview(asked).then(show, (fault) => show(undefined, why(fault)));
    } else {
      show();
    }
    return () => {
      isCurrent = false;
    };
  });
  return result;
}
