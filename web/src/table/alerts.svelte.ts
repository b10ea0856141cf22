/** A notification when the table waits for someone who is looking elsewhere. */

import type { Table } from "./table.svelte.ts";

/** Browsers allow them only over HTTPS or on localhost. */
export const canNotify = "Notification" in window && isSecureContext;

/** Call it while a component starts. */
export function notifyWhenWanted(table: Table): void {
  const prompt = $derived(table.view.prompts.find((one) => table.isAsked(one)));
  const occasion = $derived(prompt?.id ?? (table.plays(table.acting) ? table.turn?.turn : undefined));
  const words = $derived(prompt?.title ?? `It is ${table.acting?.name}'s turn`);
  const title = $derived(table.view.campaign.name);
  $effect(() => {
    if (!occasion || !canNotify || Notification.permission !== "granted" || document.hasFocus()) return;
    try {
      const shown = new Notification(title, { body: words, tag: table.params.path.id, icon: "/favicon.svg" });
      shown.onclick = () => window.focus();
      return () => shown.close();
    } catch {
      // Chrome on Android allows them only from a service worker. The tab's title still shows a dot.
    }
  });
}
