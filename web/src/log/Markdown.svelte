<!-- Inline Markdown. It is built from tokens, never from HTML, so whatever someone types stays text. -->
<script lang="ts">
  import { Lexer, type Token } from "marked";

  const { text }: { text: string } = $props();
  const TAGS: Record<string, string> = { strong: "b", em: "i", del: "s" };
</script>

{#snippet inline(tokens: Token[])}
  {#each tokens as token, index (index)}
    {#if TAGS[token.type] && "tokens" in token}
      <svelte:element this={TAGS[token.type]}>{@render inline(token.tokens ?? [])}</svelte:element>
    {:else if token.type === "link" && /^https?:\/\//i.test(token.href)}
      <a href={token.href} title={token.href} target="_blank" rel="noopener noreferrer">{token.text}</a>
    {:else if token.type === "codespan"}
      <code>{token.text}</code>
    {:else}
      {token.type === "escape" ? token.text : token.raw}
    {/if}
  {/each}
{/snippet}

{@render inline(Lexer.lexInline(text.replace(/(?<=\d)\*(?=\d)/g, "×")))}
