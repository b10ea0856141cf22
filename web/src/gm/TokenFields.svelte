<!-- How one token looks, what it carries, and how it sees. -->
<script lang="ts">
  import type { CharacterView, Description, Token, TokenChange } from "../api/schema";
  import { getTable } from "../table/table.svelte.ts";
  import Length from "../tools/Length.svelte";
  import LightFields from "../tools/LightFields.svelte";
  import Field from "../ui/Field.svelte";
  import Likeness from "./Likeness.svelte";

  const TORCH = { bright: 4, dim: 8, colour: "#ffb24d" };
  const { character, token }: { character: CharacterView; token: Token } = $props();
  const table = getTable();
  const edit = (change: Partial<TokenChange>): Promise<boolean> =>
    table.send({ type: "edit_tokens", characters: [token.id], ...change });
  const reword = (change: Partial<Description>): Promise<boolean> =>
    table.send({ type: "describe", character: token.id, ...change });
  const aura = $derived(token.aura ?? { radius: 0, colour: "#4fb3a9" });
  const amend = (change: () => Partial<TokenChange>): Promise<boolean> =>
    table.amend(() => ({ type: "edit_tokens", characters: [token.id], ...change() }));
</script>

{#snippet tick(label: string, checked: boolean, set: (checked: boolean) => unknown)}
  <label class="row"
    ><input type="checkbox" {checked} onchange={({ currentTarget }) => set(currentTarget.checked)}>{label}</label
  >
{/snippet}

<div class="row">Called <Field label="Name" value={character.name} onset={(name) => reword({ name })} /></div>
<div class="row">
  Truly <Field label="True name" value={character.true_name ?? ""} onset={(true_name) => reword({ true_name })} />
</div>
<div class="row">
  <Likeness of="creatures" onicon={(icon) => reword({ icon })} onpicture={(picture) => reword({ picture })} />
</div>
<div class="row wrap">
  <span class="row"
    >Squares <Field label="Squares across" value={token.width} onset={(width) => edit({ width })} /></span
  >
  <span class="row"
    >Facing
    <Field label="Facing, in degrees from east" value={token.facing} onset={(facing) => edit({ facing })} /></span
  >
  <span class="row"
    >Elevation
    <Field label="Elevation" value={token.elevation ?? 0} onset={(elevation) => edit({ elevation })} /> ft</span
  >
  <Length label="Sees in the dark" squares={token.dark_sight ?? 0} onset={(dark_sight) => edit({ dark_sight })} />
  <Length label="Aura" squares={aura.radius} onset={(radius) => amend(() => ({ aura: { ...aura, radius } }))} />
  {#if token.aura}
    <input
      type="color"
      aria-label="The aura's colour"
      value={aura.colour}
      onchange={({ currentTarget: { value } }) => amend(() => ({ aura: { ...aura, colour: value } }))}
    >
  {/if}
</div>
{@render tick("Carries a light", !!token.light, (isLit) =>
  edit({ light: isLit ? TORCH : { ...TORCH, bright: 0, dim: 0 } }),
)}
{#if token.light}
  <div class="row wrap">
    <LightFields
      light={token.light}
      onset={(change) => amend(() => ({ light: { ...TORCH, ...token.light, ...change } }))}
    />
  </div>
{/if}
{@render tick("Players see its health", character.shows_health, (shows_health) => reword({ shows_health }))}
{@render tick("Locked in place", !!token.locked, (locked) => edit({ locked }))}
