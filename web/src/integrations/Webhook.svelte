<!-- One webhook: how it is doing, and its latest tries. -->
<script lang="ts">
  import { type answer, api } from "../api/client.ts";
  import type { Delivery, WebhookChange, WebhookView } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import Really from "../ui/Really.svelte";
  import { KINDS } from "./kinds.ts";
  import { when } from "./when.ts";

  interface Props {
    webhook: WebhookView;
    change: (call: Parameters<typeof answer>[0]) => void;
  }

  const { webhook, change }: Props = $props();
  const table = getTable();
  const params = $derived({ path: { ...table.params.path, webhook: webhook.id } });
  const about = $derived([
    webhook.format === "discord" ? "Discord" : `Signed JSON to ${webhook.host}`,
    webhook.audience === "gm" ? "all that a GM reads" : "public lines",
    webhook.kinds.map((kind) => KINDS[kind].toLowerCase()).join(", ") || "every kind",
  ]);
  let deliveries: Delivery[] = $state.raw([]);
  const set = (body: WebhookChange): void => change(api.PATCH("/campaigns/{id}/webhooks/{webhook}", { params, body }));

  $effect(() => {
    void api.GET("/campaigns/{id}/webhooks/{webhook}/deliveries", { params }).then(
      ({ data }) => (deliveries = data?.deliveries ?? deliveries),
      () => {},
    );
  });
</script>

<fieldset class="panel stack" aria-label={webhook.name}>
  <div class="row">
    <span class="grow"><b>{webhook.name}</b><br><span class="muted small">{about.join(" · ")}</span></span>
    <label class="row"
      ><input type="checkbox" checked={webhook.is_on} onchange={() => set({ is_on: !webhook.is_on })}> On</label
    >
    <Really verb="Remove" onsure={() => change(api.DELETE("/campaigns/{id}/webhooks/{webhook}", { params }))} />
  </div>
  {#if webhook.failing_since || !webhook.is_on}
    <p class={["small", webhook.failing_since ? "fault" : "muted"]}>
      {webhook.failing_since ? `Failing since ${when(webhook.failing_since)}. ${deliveries[0]?.fault ?? ""}` : ""}
      {webhook.next_try_at ? `The next try is at ${when(webhook.next_try_at)}.` : "Lines wait until it is on."}
    </p>
    <div class="row wrap">
      <button type="button" onclick={() => set({ is_on: true })}>Send what waits now</button>
      <button type="button" onclick={() => set({ is_on: true, skip_waiting: true })}>Drop it, and go on</button>
    </div>
  {/if}
  <details>
    <summary>Deliveries: {deliveries.length}</summary>
    <ol class="small">
      {#each deliveries as { at, summary, status, fault }, index (index)}
        <li>
          <span class="muted">{when(at)}</span>
          <span class={fault ? "fault" : "arrived"}>{fault ?? `Arrived (${status})`}</span>
          {summary}
        </li>
      {/each}
    </ol>
  </details>
</fieldset>

<style>
  fieldset {
    min-width: 0;
    margin: 0;
    box-shadow: none;
  }

  ol {
    max-height: 220px;
    margin: 6px 0 0;
    padding: 0;
    overflow-y: auto;
    list-style: none;
  }

  li {
    padding-block: 3px;
    border-top: 1px solid var(--line);
  }

  .arrived {
    color: var(--teal);
  }
</style>
