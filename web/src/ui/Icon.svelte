<!-- A game icon, in the colour of the text around it. -->
<script lang="ts">
  const { name, size = 26 }: { name: string; size?: number } = $props();
</script>

<span style:mask-image="url(/icons/{name}.svg)" style:width="{size}px" style:height="{size}px"></span>

<style>
  span {
    display: inline-block;
    flex: none;
    background: currentColor;
    mask-size: contain;
  }
</style>
