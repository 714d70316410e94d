import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { Piece, Prompt } from "../server";
import { capitalised } from "../text";

interface Props {
  prompt: Prompt;
  /** Only the options that name this card are shown, if it has any. */
  picked: Piece | null;
  showAll: () => void;
  /** Tells which option is being looked at. */
  point: (option: number | null) => void;
  choose: (option: number, skips: boolean) => void;
}

export function Decision({ prompt, picked, showAll, point, choose }: Props): VNode {
  const list = useRef<HTMLDivElement>(null);
  const only = picked?.options.length ? picked : null;
  const shown = only?.options ?? prompt.options.map((_, option) => option);
  // The button that was pressed is gone, and the keys go on from the new options.
  useEffect(() => list.current?.querySelector("button")?.focus(), [only]);

  const press = (event: KeyboardEvent): void => {
    const buttons = [...(list.current?.querySelectorAll("button") ?? [])];
    const at = buttons.findIndex((button) => button === document.activeElement);
    const index = { ArrowDown: (at + 1) % buttons.length, ArrowUp: at - 1 }[event.key];
    const option = shown[Number(event.key) - 1];
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (index !== undefined) buttons.at(index)?.focus();
    else if (option !== undefined && !event.repeat) choose(option, false);
    else if (event.key === "Escape") showAll();
    else return;
    event.preventDefault();
  };
  return (
    <section class="decision" aria-label="Your decision">
      <div role="status">
        {prompt.situation.map((line) => (
          <p key={line} class="quiet">
            {line}
          </p>
        ))}
        <h2>{capitalised(prompt.question)}</h2>
      </div>
      <div
        ref={list}
        class="options"
        role="group"
        aria-label="Options"
        onKeyDown={press}
        onMouseLeave={() => point(null)}
      >
        {shown.map((option, place) => (
          <button
            key={option}
            onClick={() => choose(option, false)}
            onFocus={() => point(option)}
            onMouseEnter={() => point(option)}
          >
            <kbd aria-hidden="true">{place < 9 ? place + 1 : "·"}</kbd>
            {capitalised(prompt.options[option] ?? "")}
          </button>
        ))}
        {prompt.is_idle && !only && (
          <button class="link" onClick={() => choose(prompt.default ?? 0, true)}>
            Pass until something happens
          </button>
        )}
        {only && (
          <button class="link" onClick={showAll}>
            Show all options
          </button>
        )}
      </div>
    </section>
  );
}
