<!-- The exact chances of an attack, for whoever can read both sheets. -->
<script lang="ts">
  import { answer, api } from "../api/client.ts";
  import type { Act } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import { whileTyping } from "../ui/typing.svelte.ts";
  import { percent } from "./percent.ts";

  const { act }: { act: Act } = $props();
  const table = getTable();
  const worked = whileTyping(() => {
    const body = $state.snapshot(act);
    return async () => ({
      asked: JSON.stringify(body),
      ...(await answer(api.POST("/campaigns/{id}/chances", { params: table.params, body }))),
    });
  });
</script>

{#if worked.value?.asked === JSON.stringify(act)}
  {const { hit, wound, fell, kill } = $derived(worked.value)}
  <p class="small" data-testid="chances" title="For its first blow, if everyone answers as is suggested">
    <b>{percent(hit)}</b> to hit · <b>{percent(wound)}</b> to wound · <b>{percent(fell)}</b> to fell ·
    <b>{percent(kill)}</b> to kill
  </p>
{:else}
  <p class="small" aria-hidden="true">&nbsp;</p>
{/if}
