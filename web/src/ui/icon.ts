/** Names a game icon, so that the build ships it. */
export const icon = (name: string): string => name;
