/** How the kinds of thing in a campaign show in a list. */

import { icon } from "../ui/icon.ts";

export const PAPER_ICONS: Record<string, string> = {
  page: icon("scroll-quill"),
  table: icon("rolling-dices"),
  encounter: icon("crossed-swords"),
  picture: icon("wood-frame"),
  sound: icon("musical-notes"),
  "save-point": icon("bookmark"),
  scene: icon("treasure-map"),
  character: icon("person"),
  hoard: icon("chest"),
  entry: icon("spell-book"),
};
