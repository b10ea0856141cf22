/** What is possible never rounds to 0%, nor what is uncertain to 100%. */
export function percent(chance: number): string {
  if (chance > 1e-9 && chance < 0.001) return "under 0.1%";
  if (chance > 0.999 && chance < 1 - 1e-9) return "over 99.9%";
  return `${+(chance * 100).toFixed(1)}%`;
}
