<!-- NPCs, items and roll tables to and from CSV, with a preview that names each bad row. -->
<script lang="ts">
  import type { CsvPreview } from "../api/schema";
  import { upload } from "../api/upload.ts";
  import { getTable } from "../table/table.svelte.ts";
  import { Attempt } from "../ui/attempt.svelte.ts";
  import Fault from "../ui/Fault.svelte";
  import FileButton from "../ui/FileButton.svelte";

  const SUBJECTS = {
    npcs: ["NPCs", "Name, and any of Based on, Gear, Traits and the numbers of a sheet"],
    items: ["Items", "Name, and any of Kind, Based on, Description and its rules, as an export names them"],
    tables: ["Roll tables", "Result, and any of Table, From, To and Weight"],
  };
  const [table, attempt] = [getTable(), new Attempt()];
  let pending: { subject: string; file: Blob; name: string; preview: CsvPreview } | undefined = $state.raw();
  let status = $state("");
  const bad = $derived(pending?.preview.rows.filter(({ fault }) => fault) ?? []);
  const good = $derived(pending?.preview.rows.filter(({ fault }) => !fault) ?? []);
  const send = (subject: string, file: Blob, name: string, how: string): Promise<CsvPreview> =>
    upload(table.url(`csv/${subject}?${how}=true&name=${encodeURIComponent(name.replace(/\.\w+$/, ""))}`), file);

  async function preview(subject: string, chosen: File): Promise<void> {
    [pending, status] = [undefined, ""];
    const file = new Blob([await chosen.arrayBuffer()]);
    pending = { subject, file, name: chosen.name, preview: await send(subject, file, chosen.name, "preview") };
  }

  async function commit(): Promise<void> {
    if (pending) await send(pending.subject, pending.file, pending.name, "skip_bad");
    [status, pending] = [`Rows imported: ${good.length}.`, undefined];
  }
</script>

{#each Object.entries(SUBJECTS) as [subject, [label, columns]] (subject)}
  <fieldset class="row wrap bare" aria-label={label}>
    <p class="grow"><b>{label}</b> <span class="muted small">{columns}</span></p>
    <a href={table.url(`csv/${subject}`)} download>Export</a>
    <FileButton label="Import…" onfile={(file) => attempt.run(() => preview(subject, file))} />
  </fieldset>
{/each}
<Fault text={attempt.fault} />
<p role="status">{status}</p>
{#if pending}
  {#if pending.preview.ignored.length}
    <p class="fault small">
      These columns are passed over, since the game has no such field or works it out itself:
      {pending.preview.ignored.join(", ")}.
    </p>
  {/if}
  <div class="rows small">
    {#each [...bad, ...good] as { row, name, reading, fault } (row)}
      <p class={{ fault }}>Row {row}, <b>{name}</b>: <span class={{ muted: !fault }}>{fault ?? reading}</span></p>
    {/each}
  </div>
  <button type="button" class="primary" disabled={!good.length || attempt.isBusy} onclick={() => attempt.run(commit)}>
    {bad.length ? `Import the good rows: ${good.length} of ${good.length + bad.length}` : "Import them all"}
  </button>
{/if}

<style>
  .grow {
    flex-basis: 200px;
  }

  .rows {
    max-height: 36dvh;
    overflow-y: auto;
  }
</style>
