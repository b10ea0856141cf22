<!-- Text to copy, such as a link or a secret. -->
<script lang="ts">
  const { text, label }: { text: string; label: string } = $props();
  let input: HTMLInputElement;
  let copied = $state("");

  /** The clipboard API doesn't exist on a plain-HTTP home network. */
  function copy(): void {
    input.select();
    copied = document.execCommand("copy") ? text : "";
  }
</script>

<div class="row">
  <input class="grow" aria-label={label} readonly value={text} bind:this={input}>
  <button type="button" class="primary" onclick={copy}>{copied === text ? "Copied" : "Copy"}</button>
</div>
