<!-- Why something failed, if it did. -->
<script lang="ts">
  const { text }: { text: string } = $props();
</script>

{#if text}
  <p class="fault" role="alert">{text}</p>
{/if}
