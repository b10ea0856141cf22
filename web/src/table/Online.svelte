<!-- Who is at the table now. -->
<script lang="ts">
  import { getTable } from "./table.svelte.ts";

  const table = getTable();
</script>

<ul class="small" aria-label="Online">
  {#each table.view.members.filter(({ id }) => table.online.includes(id)) as member (member.id)}
    <li>{member.name}</li>
  {/each}
</ul>

<style>
  ul {
    display: flex;
    flex-flow: wrap;
    justify-content: flex-end;
    max-width: 24%;
    max-height: 72px;
    gap: 3px;
    margin: 0 0 0 auto;
    padding: 0;
    overflow: hidden;
    list-style: none;
  }

  li {
    padding: 1px 8px;
    overflow: hidden;
    border-radius: 99px;
    background: var(--panel);
    text-overflow: ellipsis;
    white-space: nowrap;
  }

  li::before {
    content: "● ";
    color: var(--green);
  }

  @media (width < 800px) {
    :global(ol) + ul {
      display: none;
    }
  }
</style>
