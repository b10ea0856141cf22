/** Saving something that the page made as a file. */

export function download(name: string, text: string, type: string): void {
  const link = Object.assign(document.createElement("a"), {
    download: name,
    href: URL.createObjectURL(new Blob([text], { type })),
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
