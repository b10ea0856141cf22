import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig } from "vite";
import { icons } from "./icons.ts";

const server = { target: "http://127.0.0.1:7420", ws: true };

export default defineConfig({
  plugins: [svelte(), icons()],
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 700 },
  server: { proxy: { "/api": server, "/icons": server } },
});
