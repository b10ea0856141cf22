<!-- A button for what can't be undone. It has to be pressed twice. -->
<script lang="ts">
  const { verb, onsure }: { verb: string; onsure: () => void } = $props();
  let isAsking = $state(false);
</script>

<button
  type="button"
  class={{ quiet: !isAsking }}
  onclick={() => {
    if (isAsking) onsure();
    isAsking = true;
  }}
  onblur={() => (isAsking = false)}
>
  {isAsking ? `Really ${verb.toLowerCase()}` : verb}
</button>
