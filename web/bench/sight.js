/** Times `visibility-polygon` on the walls and eyes in a file, for `scripts/bench --dungeon`. No two walls cross. */

import { readFileSync } from "node:fs";
import { compute } from "visibility-polygon";

const { side, walls, eyes } = JSON.parse(readFileSync(process.argv[2], "utf8"));
const corners = [
  [0, 0],
  [side, 0],
  [side, side],
  [0, side],
];
const segments = [...walls, ...corners.map((corner, index) => [corner, corners[(index + 1) % 4]])];

for (const eye of eyes.slice(0, 20)) compute(eye, segments);
const start = performance.now();
for (const eye of eyes) compute(eye, segments);
process.stdout.write(`  visibility-polygon  ${((performance.now() - start) / eyes.length).toFixed(2)}ms\n`);
