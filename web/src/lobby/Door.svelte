<!-- The frame of the pages outside the table. -->
<script lang="ts">
  import type { Snippet } from "svelte";

  const { children }: { children: Snippet } = $props();
</script>

<main class="stack">
  <header>
    <img src="/favicon.svg" alt="" width="44" height="44">
    <h1>Astragal</h1>
    <p class="muted">The tabletop that runs the rules</p>
  </header>
  {@render children()}
  <footer class="muted small">
    Game icons by Lorc, Delapouite and others at <a href="https://game-icons.net">game-icons.net</a>, under
    <a href="https://creativecommons.org/licenses/by/3.0/">CC BY 3.0</a>. Blue Rose's mechanics are under the
    <a href="/OGL.txt">Open Game License</a>.
  </footer>
</main>

<style>
  main {
    min-height: 100dvh;
    gap: 16px;
    padding: 9vh max(16px, 50% - 220px) 20px;
    background: radial-gradient(70% 45% at 50% 0, var(--bronze-wash), transparent);
  }

  header,
  footer {
    text-align: center;
  }

  header {
    margin-bottom: 12px;
  }

  h1 {
    font-size: 2.4rem;
  }

  footer {
    margin-top: auto;
  }
</style>
