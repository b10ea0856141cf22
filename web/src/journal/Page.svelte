<!-- A page's Markdown, built from tokens and never from HTML. Only its keepers are sent secret passages. -->
<script lang="ts">
  import { Lexer, type Token, type Tokens } from "marked";
  import Markdown from "../log/Markdown.svelte";

  const { text }: { text: string } = $props();
  const rowsOf = ({ header, rows }: Tokens.Table): Tokens.TableCell[][] => [header, ...rows];
  const parts = $derived.by(() => {
    const all = [{ isSecret: false, text: "" }];
    let [depth, isCode] = [0, false];
    for (const line of text.split("\n")) {
      const bare = line.replace(/\s/g, "").toLowerCase();
      if (depth && /^(```|~~~)/.test(bare)) isCode = !isCode;
      const step = bare.includes(":::gm") ? 1 : bare === ":::" && depth && !isCode ? -1 : 0;
      depth += step;
      if (step) all.push({ isSecret: depth > 0, text: step > 0 && bare !== ":::gm" ? `${line}\n` : "" });
      else (all.at(-1) as { text: string }).text += `${line}\n`;
    }
    return all.filter((part) => part.text.trim());
  });
</script>

{#snippet blocks(tokens: Token[])}
  {#each tokens as token, index (index)}
    {#if token.type === "heading"}
      <svelte:element this={`h${Math.min(6, token.depth + 1)}`}><Markdown text={token.text} isPage /></svelte:element>
    {:else if token.type === "list"}
      <svelte:element this={token.ordered ? "ol" : "ul"} start={token.start || undefined}>
        {#each token.items as item, index (index)}
          <li>{@render blocks(item.tokens)}</li>
        {/each}
      </svelte:element>
    {:else if token.type === "blockquote"}
      <blockquote>{@render blocks(token.tokens ?? [])}</blockquote>
    {:else if token.type === "code"}
      <pre>{token.text}</pre>
    {:else if token.type === "hr"}
      <hr>
    {:else if token.type === "table"}
      <table>
        <tbody>
          {#each rowsOf(token as Tokens.Table) as row, index (index)}
            <tr>
              {#each row as cell, column (column)}
                <svelte:element this={index ? "td" : "th"}><Markdown text={cell.text} isPage /></svelte:element>
              {/each}
            </tr>
          {/each}
        </tbody>
      </table>
    {:else if token.type !== "space"}
      <p><Markdown text={token.raw.trim()} isPage /></p>
    {/if}
  {/each}
{/snippet}

<article class="stack">
  {#each parts as part, index (index)}
    <section class={["stack", { secret: part.isSecret }]}>
      {#if part.isSecret}
        <span class="muted small">Never shown to readers</span>
      {/if}
      {@render blocks(Lexer.lex(part.text))}
    </section>
  {:else}
    <p class="muted">Nothing is written here yet.</p>
  {/each}
</article>

<style>
  article {
    font-size: 1rem;
    line-height: 1.55;
  }

  p {
    white-space: pre-line;
  }

  ul,
  ol,
  blockquote,
  pre {
    margin: 0;
  }

  pre {
    overflow-x: auto;
  }

  hr {
    width: 100%;
    border-color: var(--line);
  }

  blockquote {
    padding-left: 14px;
    border-left: 3px solid var(--bronze);
    font-style: italic;
  }

  table {
    border-collapse: collapse;
    text-align: left;
  }

  td,
  th {
    padding: 3px 10px 3px 0;
    border-bottom: 1px solid var(--line);
  }

  .secret {
    gap: 4px;
    padding: 8px 12px;
    border: 1px dashed var(--steel);
    border-radius: var(--radius);
  }
</style>
