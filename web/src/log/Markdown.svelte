<!-- Inline Markdown. It is built from tokens, never from HTML, so whatever someone types stays text. -->
<script lang="ts">
  import { Lexer, type Token } from "marked";
  import Mention from "../journal/Mention.svelte";
  import { getTable } from "../table/table.svelte.ts";

  /** A page can also have pictures, and `[[links]]` to what is in the campaign. */
  const { text, isPage }: { text: string; isPage?: boolean } = $props();
  const table = getTable();
  const TAGS: Record<string, string> = { strong: "b", em: "i", del: "s" };
</script>

{#snippet inline(tokens: Token[])}
  {#each tokens as token, index (index)}
    {#if TAGS[token.type] && "tokens" in token}
      <svelte:element this={TAGS[token.type]}>{@render inline(token.tokens ?? [])}</svelte:element>
    {:else if token.type === "link" && /^https?:\/\//i.test(token.href)}
      <a href={token.href} title={token.href} target="_blank" rel="noopener noreferrer">{token.text}</a>
    {:else if isPage && token.type === "image" && /^upload:[0-9a-f-]{36}$/.test(token.href)}
      <img src={table.url(`pictures/${token.href.slice(7)}?large=true`)} alt={token.text}>
    {:else if isPage && token.type === "text"}
      {#each token.raw.split(/\[\[(.+?)\]\]/) as piece, place (place)}
        {#if place % 2}
          <Mention name={piece} />
        {:else}
          {piece}
        {/if}
      {/each}
    {:else if token.type === "codespan"}
      <code>{token.text}</code>
    {:else}
      {token.type === "escape" ? token.text : token.raw}
    {/if}
  {/each}
{/snippet}

{@render inline(Lexer.lexInline(text.replace(/(?<=\d)\*(?=\d)/g, "×")))}

<style>
  img {
    max-width: 100%;
    max-height: 60dvh;
    border-radius: var(--radius);
  }
</style>
