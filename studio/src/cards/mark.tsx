import type { VNode } from "preact";
import type { State } from "../desk";

const MARKS = {
  fine: ["✓", "compiles"],
  warning: ["!", "warning"],
  error: ["×", "error"],
  unsaved: ["•", "not saved"],
} as const;

/** It has a shape and a word beside its colour. */
export function Mark({ state }: { state: State | "unsaved" }): VNode {
  const [sign, words] = MARKS[state];
  return (
    <span class={`mark ${state}`} role="img" aria-label={words} title={words}>
      {sign}
    </span>
  );
}
