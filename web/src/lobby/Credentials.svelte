<!-- A name and a password. -->
<script lang="ts">
  import type { Credentials } from "../api/schema";

  let { typed = $bindable(), isNew }: { typed: Credentials; isNew: boolean } = $props();
</script>

<label class="field">Name <input required maxlength="60" autocomplete="username" bind:value={typed.name}></label>
<label class="field">
  {isNew ? "Password, of 8 characters or more" : "Password"}
  <input
    type="password"
    required
    autocomplete={isNew ? "new-password" : "current-password"}
    bind:value={typed.password}
  >
</label>
