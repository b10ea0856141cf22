<!-- A form that makes one call, and shows why it failed. -->
<script lang="ts">
  import type { Snippet } from "svelte";
  import { why } from "../api/client.ts";

  interface Props {
    title: string;
    button: string;
    submit: () => Promise<void>;
    children: Snippet;
  }

  const { title, button, submit, children }: Props = $props();
  let fault = $state("");
  let isSending = $state(false);

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    isSending = true;
    fault = await submit().then(() => "", why);
    isSending = false;
  }
</script>

<form class="panel stack" {onsubmit}>
  <h2>{title}</h2>
  {@render children()}
  {#if fault}
    <p class="fault" role="alert">{fault}</p>
  {/if}
  <button type="submit" class="primary" disabled={isSending}>{button}</button>
</form>

<style>
  form {
    gap: 12px;
    padding: 20px;
  }
</style>
