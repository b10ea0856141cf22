<!-- A button that asks for a file, or for several, which are handed over one at a time. -->
<script lang="ts">
  interface Props {
    label: string;
    multiple?: boolean;
    onfile: (file: File, index: number, count: number) => unknown;
  }

  const { label, multiple, onfile }: Props = $props();
  let input: HTMLInputElement;

  async function onchange(): Promise<void> {
    const [files, take] = [[...(input.files ?? [])], onfile];
    input.value = "";
    for (const [index, file] of files.entries()) await take(file, index, files.length);
  }
</script>

<button type="button" onclick={() => input.click()}>{label}</button>
<input type="file" hidden {multiple} bind:this={input} {onchange}>
