<!-- The API's description, to browse and to try. Swagger UI is shipped as it was built, and loaded only here. -->
<script lang="ts">
  import type { SwaggerUIBundle } from "swagger-ui-dist";
  import style from "swagger-ui-dist/swagger-ui.css?url";
  import script from "swagger-ui-dist/swagger-ui-bundle.js?url";

  function show(domNode: HTMLElement): void {
    document.documentElement.classList.add("dark-mode");
    const onload = (): unknown =>
      (window as unknown as { SwaggerUIBundle: SwaggerUIBundle }).SwaggerUIBundle({
        domNode,
        url: "/api/v1/openapi.json",
        deepLinking: true,
        filter: true,
        validatorUrl: null,
      });
    document.head.append(Object.assign(document.createElement("script"), { src: script, onload }));
  }
</script>

<svelte:head>
  <title>API reference · Astragal</title>
  <link rel="stylesheet" href={style}>
</svelte:head>

<main {@attach show}></main>

<style>
  main {
    overflow-wrap: normal;
  }

  main :global(button) {
    min-height: 0;
  }

  main :global(h3) {
    letter-spacing: 0;
    text-transform: none;
  }
</style>
