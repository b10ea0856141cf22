/** Turning a file into a scene, and how that is going. */

import { createContext } from "svelte";
import { why } from "../api/client.ts";
import type { ImportedScene } from "../api/schema";
import { upload } from "../api/upload.ts";
import type { Table } from "../table/table.svelte.ts";

export class Importer {
  /** From 0 to 1, while a file is on its way. */
  progress: number | undefined = $state();
  result: (ImportedScene & { isPlain?: boolean }) | undefined = $state.raw();

  constructor(private readonly table: Table) {}

  /** A picture that follows a scene with none is that scene's. */
  async take(file: File): Promise<void> {
    const isPlain = file.type.startsWith("image/");
    if (isPlain && this.result?.needs_picture && this.result.id) return this.givePicture(this.result.id, file);
    const name = file.name.replace(/\.\w+$/, "");
    const result = await this.send<ImportedScene>(`scenes/import?name=${encodeURIComponent(name)}`, file);
    if (result) this.result = { ...result, isPlain };
  }

  async givePicture(scene: string, file: File): Promise<void> {
    if ((await this.send(`scenes/${scene}/picture`, file)) !== undefined) this.result = undefined;
  }

  private async send<Answer>(path: string, file: File): Promise<Answer | undefined> {
    this.table.notice = undefined;
    this.progress = 0;
    try {
      return await upload<Answer>(this.table.url(path), file, (part) => (this.progress = part));
    } catch (fault) {
      this.table.notice = { text: why(fault) };
    } finally {
      this.progress = undefined;
    }
  }
}

export const [getImporter, setImporter] = createContext<Importer>();
