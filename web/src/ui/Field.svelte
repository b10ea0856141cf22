<!-- A value that the server holds, sent when the typing ends. An update that arrives meanwhile leaves the typing alone. -->
<script lang="ts" generics="Value extends string | number">
  interface Props {
    label: string;
    value: Value;
    /** Takes the keyboard, with its text selected. */
    isFocused?: boolean;
    /** Text that can run to several lines. */
    isLong?: boolean;
    onset: (value: Value) => Promise<unknown>;
  }

  const { label, value, isFocused, isLong, onset }: Props = $props();
  let draft: string | undefined = $state();

  async function commit(): Promise<void> {
    const typed = draft;
    if (typed !== undefined && (typed.trim() || typeof value === "string"))
      await onset((typeof value === "number" ? Number(typed) : typed) as Value);
    if (draft === typed) draft = undefined;
  }
</script>

{#if isLong}
  <textarea
    aria-label={label}
    rows={Math.min(12, String(draft ?? value).split("\n").length)}
    value={draft ?? value}
    oninput={(event) => (draft = event.currentTarget.value)}
    onchange={commit}
  ></textarea>
{:else}
  <input
    type={typeof value === "number" ? "number" : "text"}
    step="any"
    aria-label={label}
    value={draft ?? value}
    oninput={(event) => (draft = event.currentTarget.value)}
    onchange={commit}
    {@attach (input) => void (isFocused && input.select())}
  >
{/if}

<style>
  input {
    min-height: 30px;
    padding-block: 2px;
  }

  [type="text"] {
    flex: 1;
    width: 100%;
    min-width: 120px;
  }
</style>
