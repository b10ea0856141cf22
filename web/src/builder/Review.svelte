<!-- The builder's last page: a name, a likeness, and the sheet that it all comes to. -->
<script lang="ts">
  import type { Build, Section } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import Icon from "../ui/Icon.svelte";

  let { sections, build = $bindable() }: { sections: Section[]; build: Required<Build> } = $props();
  const table = getTable();
  const icons = new Set(
    table.entries.filter(({ kind }) => ["hero", "people", "race"].includes(kind)).map(({ icon }) => icon),
  );
</script>

<div class="row wrap">
  <input class="grow" aria-label="Name" placeholder="Their name" maxlength="60" bind:value={build.name}>
  {#each icons as icon (icon)}
    <button
      type="button"
      class="quiet"
      aria-label={icon.replaceAll("-", " ")}
      aria-pressed={icon === build.icon}
      onclick={() => (build.icon = icon)}
    >
      <Icon name={icon} />
    </button>
  {/each}
</div>
<div class="columns">
  {#each sections.filter(({ title, rows }) => rows.length && !title.startsWith("Untrained")) as { title, rows } (title)}
    <section>
      <h3>{title}</h3>
      {#each rows as row, index (index)}
        <p class="row" title={row.note}><span class="grow">{row.label}</span><b>{row.value}</b></p>
      {/each}
    </section>
  {/each}
</div>

<style>
  input {
    flex-basis: 200px;
  }

  button[aria-pressed="true"] {
    border-color: var(--bronze);
  }

  .columns {
    columns: 220px;
    column-gap: 28px;
  }

  section {
    padding-bottom: 12px;
    break-inside: avoid;
  }
</style>
