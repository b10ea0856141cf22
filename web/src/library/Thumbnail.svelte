<!-- A small picture of something in the library. -->
<script lang="ts">
  import type { Holding } from "../api/schema";
  import { PAPER_ICONS } from "../journal/papers.ts";
  import Icon from "../ui/Icon.svelte";

  const TILE = 512;
  const { thing, campaign }: { thing: Holding; campaign: string } = $props();
  const path = $derived.by(() => {
    const { id, kind, picture, portrait, is_deleted } = thing;
    if (picture && !is_deleted)
      return `scenes/${id}/tiles/${Math.max(0, Math.ceil(Math.log2(Math.max(picture.width, picture.height) / TILE)))}/0/0`;
    const upload = kind === "picture" ? id : portrait?.picture;
    return upload && `pictures/${upload}`;
  });
</script>

<span>
  {#if path}
    <img src="/api/v1/campaigns/{campaign}/{path}" alt="" loading="lazy">
  {:else}
    <Icon name={thing.portrait?.icon ?? PAPER_ICONS[thing.kind] ?? ""} size={30} />
  {/if}
</span>

<style>
  span {
    display: grid;
    flex: none;
    width: 64px;
    height: 48px;
    place-items: center;
    overflow: hidden;
    border-radius: 6px;
    background: var(--ink);
  }

  img {
    width: 64px;
    height: 48px;
    object-fit: cover;
  }
</style>
