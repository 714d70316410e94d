import "./frame.css";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { CardSet, Values } from "../server";
import { colourOf } from "./colour";
import { FACES } from "./face";

interface Props {
  game: CardSet["game"];
  values: Values;
  set: string | undefined;
  sides: string[] | undefined;
}

/** The sizes of the rules text in millimetres, of which the largest that fits is taken. */
const TEXT_SIZES = [3.1, 2.9, 2.7, 2.5, 2.3, 2.1, 1.9, 1.7, 1.5];

/** A card in a plain frame, 63 by 88 of the length `--mm`. */
export function Frame({ game, values, set, sides = [] }: Props): VNode {
  const { title, subtitle, typeLine, stats, boxes } = FACES[game](values);
  const frame = useRef<HTMLDivElement>(null);
  const content = JSON.stringify(values);
  useLayoutEffect(() => {
    const card = frame.current;
    const text = card?.querySelector(".rules");
    TEXT_SIZES.find((size) => {
      card?.style.setProperty("--text", String(size));
      return !text || text.scrollHeight <= text.clientHeight;
    });
  }, [content]);
  return (
    <div
      ref={frame}
      class="frame"
      role="figure"
      aria-label={`The card ${title}`}
      style={{ "--side": colourOf(sides[0]), "--second-side": colourOf(sides.at(-1)) }}
    >
      <header>
        {values.cost && <span class="cost">{values.cost}</span>}
        <div class={title.length > 22 ? "long" : undefined}>
          <b>{title}</b>
          {subtitle && <i>{subtitle}</i>}
        </div>
      </header>
      <div class="art" />
      <p class="type">{typeLine}</p>
      <div class="rules">
        {boxes.map(([heading, text], box) => (
          <div key={box}>
            {heading && <small>{heading}</small>}
            {text.split(/\n| \| /).map((line, index) => (
              <p key={index}>{typeset(line)}</p>
            ))}
          </div>
        ))}
        {values.flavor && <p class="flavor">{values.flavor}</p>}
      </div>
      <div class="stats">
        {stats.map(([name, value]) => (
          <span key={name}>
            <small>{name}</small> {value}
          </span>
        ))}
      </div>
      <footer>
        <span>{values.side ?? values.aspects}</span>
        <span>{[set, values.number, values.rarity].filter(Boolean).join(" · ")}</span>
      </footer>
    </div>
  );
}

/** With a real arrow, and reminders in italics. */
function typeset(line: string): (string | VNode)[] {
  const parts = line.replaceAll("->", "→").split(/(\([^()]{12,}\))/);
  return parts.map((part, index) => (index % 2 === 1 ? <i key={index}>{part}</i> : part));
}
