/** Each is dark enough for white letters, and light enough for a dark page. */
const COLOURS: Partial<Record<string, string>> = {
  Dark: "#b03a34",
  Light: "#2a6cb4",
  "Yuuzhan Vong": "#5d7a22",
  Vigilance: "#2a6cb4",
  Command: "#2b7d46",
  Aggression: "#b03a34",
  Cunning: "#9a6a00",
  Villainy: "#64508c",
  Heroism: "#86765a",
};

/** That of a side or an aspect. */
export function colourOf(side = ""): string {
  return COLOURS[side] ?? "#68707c";
}
