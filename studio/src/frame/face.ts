/** Where each game's fields go on a card. */

import type { CardSet, Values } from "../server";

type Labelled = [label: string, value: string];

interface Face {
  title: string;
  subtitle: string;
  typeLine: string;
  stats: Labelled[];
  boxes: Labelled[];
}

export const FACES: Record<CardSet["game"], (values: Values) => Face> = {
  swtcg: (values) => ({
    title: values.name ?? "",
    subtitle: "",
    typeLine: joined([values.type, values.subtype], " – "),
    stats: filled([
      ["Speed", values.speed],
      ["Power", values.power],
      ["Health", values.health],
    ]),
    boxes: filled([["", values.text]]),
  }),
  swu: (values) => {
    const { name = "", type = "" } = values;
    const comma = /event|token/i.test(type) ? -1 : name.indexOf(", ");
    const added = [values["upgrade power"], values["upgrade hp"]].map((number) => number?.replace(/^(?=\d)/, "+"));
    return {
      title: comma < 0 ? name : name.slice(0, comma),
      subtitle: comma < 0 ? "" : name.slice(comma + 2),
      typeLine: joined([joined([/unit/i.test(type) ? values.arena : "", type], " "), values.subtype], " – "),
      stats: filled([
        ["Power", values.power],
        ["HP", values.health],
        ["Adds", joined(added, "/")],
      ]),
      boxes: filled([
        ["", values.text],
        [/leader|base/i.test(type) ? "" : "As an upgrade", values.epic],
        ["Deployed", values.back],
      ]),
    };
  },
};

function joined(parts: (string | undefined)[], separator: string): string {
  return parts.filter(Boolean).join(separator);
}

function filled(rows: [string, string | undefined][]): Labelled[] {
  return rows.filter((row): row is Labelled => Boolean(row[1]?.trim()));
}
