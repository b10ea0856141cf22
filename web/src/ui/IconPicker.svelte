<!-- One of the icons that the server ships, found by a word. -->
<script lang="ts" module>
  let shipped: Promise<string[]> | undefined;
</script>

<script lang="ts">
  import Dialog from "./Dialog.svelte";
  import Icon from "./Icon.svelte";

  const MOST_SHOWN = 120;
  let { value = $bindable(), usual }: { value: string | undefined; usual: string } = $props();
  let isOpen = $state(false);
  let search = $state("");

  function names(): Promise<string[]> {
    shipped ??= fetch("/icons.json").then((answer) => answer.json());
    return shipped;
  }
</script>

<button type="button" class="quiet" aria-label="Icon" title="Pick an icon" onclick={() => (isOpen = true)}>
  <Icon name={value || usual} />
</button>
{#if isOpen}
  <Dialog title="Pick an icon" onclose={() => (isOpen = false)}>
    <input type="search" aria-label="Search the icons" placeholder="Search: fire, sword, sleep…" bind:value={search}>
    {#await names() then all}
      <div class="row wrap">
        {#each all
          .filter((name) => name.includes(search.trim().toLowerCase().replaceAll(" ", "-")))
          .slice(0, MOST_SHOWN) as name (name)}
          <button
            type="button"
            class="quiet"
            aria-label={name}
            title={name}
            onclick={() => ([value, isOpen] = [name, false])}
          >
            <Icon {name} size={30} />
          </button>
        {/each}
      </div>
    {/await}
  </Dialog>
{/if}
