/** A Vite plugin that ships, as `/icons/NAME.svg`, each game icon that the rules, the content or this client names, and a list of them. */

import { readdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Plugin } from "vite";
import { LIKENESSES } from "./src/gm/likenesses.ts";

const SOURCES = ["../rules-core/content", "../rules-core/src", "src"];
/** `icon = "name"` in content, `icon("name")` in Rust or TypeScript, `<Icon name="name"` in Svelte. */
const MENTION = /(?:\bicon = |\bicon\(|<Icon name=)"([a-z0-9-]+)"/g;

function mentioned(): Set<string> {
  const files = SOURCES.flatMap((folder) =>
    readdirSync(folder, { recursive: true, encoding: "utf8" }).map((file) => join(folder, file)),
  );
  const texts = files.filter((file) => /\.(toml|rs|svelte|ts)$/.test(file)).map((file) => readFileSync(file, "utf8"));
  return new Set([
    ...Object.values(LIKENESSES).flat(),
    ...texts.flatMap((text) => [...text.matchAll(MENTION)].map((match) => match[1] as string)),
  ]);
}

export function icons(): Plugin {
  return {
    name: "game-icons",
    generateBundle() {
      const all: Record<string, { body: string }> = createRequire(import.meta.url)(
        "@iconify-json/game-icons/icons.json",
      ).icons;
      const names = [...mentioned()].sort();
      this.emitFile({ type: "asset", fileName: "icons.json", source: JSON.stringify(names) });
      for (const name of names) {
        const body = all[name]?.body ?? this.error(`There is no game icon called "${name}".`);
        const source = `<svg xmlns="http://www.w3.org/2000/svg" width="512" height="512" viewBox="0 0 512 512" color="#fff">${body}</svg>`;
        this.emitFile({ type: "asset", fileName: `icons/${name}.svg`, source });
      }
    },
  };
}
