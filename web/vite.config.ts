import { readFileSync } from "node:fs";
import { svelte } from "@sveltejs/vite-plugin-svelte";
import { defineConfig, type Plugin } from "vite";
import { icons } from "./icons.ts";

const server = { target: "http://127.0.0.1:7420", ws: true };

const licence: Plugin = {
  name: "licence",
  generateBundle() {
    this.emitFile({
      type: "asset",
      fileName: "OGL.txt",
      source: readFileSync("../rules-core/content/blue-rose/OGL.txt"),
    });
  },
};

export default defineConfig({
  plugins: [svelte(), icons(), licence],
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 700 },
  server: { proxy: { "/api": server, "/icons": server } },
});
