<!-- A button that asks for a file. -->
<script lang="ts">
  const { label, onfile }: { label: string; onfile: (file: File) => unknown } = $props();
  let input: HTMLInputElement;

  function onchange(): void {
    const file = input.files?.[0];
    input.value = "";
    if (file) onfile(file);
  }
</script>

<button type="button" onclick={() => input.click()}>{label}</button>
<input type="file" hidden bind:this={input} {onchange}>
