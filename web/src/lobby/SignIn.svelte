<!-- Signing in, or with the printed code, making the first account. -->
<script lang="ts">
  import { answer, api } from "../api/client.ts";
  import Credentials from "./Credentials.svelte";
  import Door from "./Door.svelte";
  import Form from "./Form.svelte";

  const { setupCode }: { setupCode?: string } = $props();
  let typed = $state({ name: "", password: "" });

  async function submit(): Promise<void> {
    if (setupCode) {
      await answer(api.POST("/setup", { body: { code: setupCode, ...typed } }));
      location.replace("/");
    } else {
      await answer(api.POST("/login", { body: typed }));
      location.reload();
    }
  }
</script>

<Door>
  <Form title={setupCode ? "Make your account" : "Sign in"} button={setupCode ? "Make account" : "Sign in"} {submit}>
    <p class="muted">
      {setupCode
        ? "The first account made by this link is the server's admin."
        : "For GMs. Players need only their link. If you have lost your seat, ask your GM for a new one."}
    </p>
    <Credentials bind:typed isNew={!!setupCode} />
  </Form>
</Door>
