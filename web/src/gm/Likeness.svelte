<!-- Picks an icon, or uploads a picture. -->
<script lang="ts">
  import { getTable } from "../table/table.svelte.ts";
  import FileButton from "../ui/FileButton.svelte";
  import { LIKENESSES } from "./likenesses.ts";

  interface Props {
    of: keyof typeof LIKENESSES;
    onicon: (icon: string) => unknown;
    onpicture: (picture: string) => unknown;
  }

  const { of, onicon, onpicture }: Props = $props();
  const table = getTable();
</script>

<select aria-label="Icon" onchange={({ currentTarget: { value } }) => value && onicon(value)}>
  <option value="">Icon…</option>
  {#each LIKENESSES[of].toSorted() as icon (icon)}
    <option value={icon}>{icon.replaceAll("-", " ")}</option>
  {/each}
</select>
<FileButton label="Picture…" onfile={(file) => table.upload(file).then((id) => id && onpicture(id))} />
