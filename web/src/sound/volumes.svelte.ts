/** How loud each channel is in this browser. */

import type { Channel } from "../api/schema";

export const CHANNELS: Record<Channel, string> = { music: "Music", ambience: "Ambience" };
export const volumes: Record<Channel, number> = $state({
  music: 0.5,
  ambience: 0.5,
  ...JSON.parse(localStorage.getItem("volumes") ?? "{}"),
});

export function setVolume(channel: Channel, volume: number): void {
  volumes[channel] = volume;
  localStorage.setItem("volumes", JSON.stringify(volumes));
}
