/** The tools, and what each variant of one makes. */

import BrickWall from "@lucide/svelte/icons/brick-wall";
import CloudFog from "@lucide/svelte/icons/cloud-fog";
import Cone from "@lucide/svelte/icons/cone";
import Grid3x3 from "@lucide/svelte/icons/grid-3x3";
import House from "@lucide/svelte/icons/house";
import Lightbulb from "@lucide/svelte/icons/lightbulb";
import MapPin from "@lucide/svelte/icons/map-pin";
import MousePointer2 from "@lucide/svelte/icons/mouse-pointer-2";
import Package from "@lucide/svelte/icons/package";
import Pencil from "@lucide/svelte/icons/pencil";
import Radio from "@lucide/svelte/icons/radio";
import Ruler from "@lucide/svelte/icons/ruler";
import SquareDashed from "@lucide/svelte/icons/square-dashed";
import type { FogTool, Purpose, ShapeKind, WallKind } from "../api/schema";

export interface Variant {
  label: string;
  shape: ShapeKind;
  mark?: Purpose;
  wall?: WallKind;
  fog?: FogTool;
  signal?: "ping" | "look";
  gmOnly?: boolean;
}

export interface Tool {
  name: string;
  Icon: typeof Ruler;
  hint: string;
  variants: Variant[];
  gmOnly?: boolean;
  /** Its points fall on fractions of a square of this size. */
  snap?: number;
}

export const WALL_NAMES: Record<WallKind, string> = {
  wall: "Wall",
  door: "Door",
  "secret-door": "Secret door",
  window: "Window",
  "one-way": "One-way",
  curtain: "Curtain",
  object: "Object",
};

const marking = (mark: Purpose, shapes: Record<string, ShapeKind>): Variant[] =>
  Object.entries(shapes).map(([label, shape]) => ({ label, shape, mark }));

export const SELECT: Tool = { name: "Select", Icon: MousePointer2, hint: "", variants: [] };
export const ALIGN: Tool = {
  name: "Align the grid",
  Icon: Grid3x3,
  hint: "Drag across this many of the picture's squares, corner to corner",
  variants: [{ label: "", shape: "box" }],
};

export const KIT: Tool[] = [
  SELECT,
  { name: "Ruler", Icon: Ruler, hint: "Drag, or click each waypoint", variants: [{ label: "", shape: "stroke" }] },
  {
    name: "Template",
    Icon: Cone,
    hint: "Drag from where it starts",
    snap: 0.5,
    variants: marking("template", { Circle: "circle", Cone: "cone", Line: "line", Box: "box" }),
  },
  {
    name: "Draw",
    Icon: Pencil,
    hint: "Drag to draw, or click to write",
    variants: [
      ...marking("drawing", { Pen: "stroke", Box: "box", Circle: "circle" }),
      ...marking("text", { Text: "spot" }),
    ],
  },
  { name: "Pin", Icon: MapPin, hint: "Click to leave a note", variants: marking("pin", { Pin: "spot" }) },
  {
    name: "Ping",
    Icon: Radio,
    hint: "Click the map. With any tool, Alt-click does it too",
    variants: [
      { label: "Ping", shape: "spot", signal: "ping" },
      { label: "Look here", shape: "spot", signal: "look", gmOnly: true },
    ],
  },
  {
    name: "Rooms",
    Icon: House,
    gmOnly: true,
    snap: 0.5,
    hint: "Drag them out. Where they meet, they join",
    variants: marking("floor", { Room: "box", "Round room": "circle", Corridor: "line" }),
  },
  {
    name: "Walls",
    Icon: BrickWall,
    gmOnly: true,
    snap: 0.5,
    hint: "Drag one, or click corner after corner. Click a wall to change it",
    variants: Object.entries(WALL_NAMES).map(([wall, label]) => ({ label, shape: "stroke", wall: wall as WallKind })),
  },
  {
    name: "Light",
    Icon: Lightbulb,
    gmOnly: true,
    hint: "Drag from the light to the edge of its glow",
    variants: [...marking("light", { Light: "circle" }), ...marking("darkness", { Darkness: "circle" })],
  },
  {
    name: "Areas",
    Icon: SquareDashed,
    gmOnly: true,
    snap: 1,
    hint: "Drag a box. A hidden zone stops a player's move",
    variants: [
      ...marking("terrain", { "Difficult ground": "box" }),
      ...marking("zone", { "Hidden zone": "box" }),
      ...marking("area", { "Land, water or height": "box", "Road or river": "line" }),
    ],
  },
  {
    name: "Prop",
    Icon: Package,
    gmOnly: true,
    snap: 0.5,
    hint: "Drag a box for it",
    variants: marking("prop", { Prop: "box" }),
  },
  {
    name: "Fog",
    Icon: CloudFog,
    gmOnly: true,
    snap: 0.5,
    hint: "Drag a box",
    variants: [
      { label: "Cover", shape: "box", fog: "cover" },
      { label: "Reveal", shape: "box", fog: "reveal" },
    ],
  },
];
