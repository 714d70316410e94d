import type { VNode } from "preact";
import type { Card } from "../desk";
import type { Completion, Field, Fix, Problem } from "../server";
import { capitalised, fixed } from "../text";
import { Problems } from "./problems";
import { TextEditor } from "./text-editor";
import type { Check } from "./use-check";

interface Props {
  card: Card;
  check: Check | null;
  edit: (key: string, value: string) => void;
  complete: (typed: string) => Promise<Completion[]>;
}

const idOf = (key: string): string => `field-${key.replace(/\W/g, "-")}`;

export function CardForm({ card, check, edit, complete }: Props): VNode {
  const valueOf = (key: string): string => card.values[key] ?? "";
  const isChecked = (key: string): boolean => check !== null && (check.values[key] ?? "") === valueOf(key);
  const problemsOf = (key: string): Problem[] => check?.problems.filter((problem) => problem.field === key) ?? [];
  const mend = (key: string, fix: Fix): void => {
    if (!isChecked(key)) return;
    edit(key, fixed(valueOf(key), fix));
    document.getElementById(idOf(key))?.focus();
  };

  const { fields } = card.file;
  const boxes = fields.filter((field) => field.kind === "text").map((field) => field.key);
  // Some faults lie in how the file spells the card, and not in any value.
  const isOfFile = (saved: Problem): boolean => check?.problems.every((found) => found.code !== saved.code) ?? false;
  const all = [...(check?.problems ?? []), ...(card.isChanged ? [] : (card.saved?.problems.filter(isOfFile) ?? []))];
  // A further text box has its problems under it, and all others stand under the first.
  const listedUnder = (key: string): Problem[] =>
    all.filter(({ field }) => key === (field !== null && boxes.includes(field) ? field : boxes[0]));

  const textBox = (key: string): VNode => (
    <>
      <TextEditor
        id={idOf(key)}
        value={valueOf(key)}
        findings={isChecked(key) ? { problems: problemsOf(key), terms: check?.terms[key] ?? [] } : null}
        edit={(value) => edit(key, value)}
        complete={complete}
      />
      {key === boxes[0] && (
        <p class="quiet hint">
          One ability a line. <kbd>Ctrl+Space</kbd> what can follow · <kbd>Ctrl+.</kbd> fix
        </p>
      )}
      <div aria-live="polite">
        {check && (listedUnder(key).length > 0 || (all.length === 0 && key === boxes[0])) && (
          <Problems problems={listedUnder(key)} mend={mend} />
        )}
      </div>
    </>
  );

  const line = ({ key, kind, choices }: Field): VNode => {
    const severities = problemsOf(key).map((problem) => problem.severity);
    const shared = {
      id: idOf(key),
      class: severities.sort()[0],
      value: valueOf(key),
      "aria-invalid": severities.includes("error"),
    };
    if (choices.length > 0 && kind !== "list") {
      return (
        <select {...shared} onChange={(event) => edit(key, event.currentTarget.value)}>
          {[...new Set(["", ...choices, valueOf(key)])].map((choice) => (
            <option key={choice}>{choice}</option>
          ))}
        </select>
      );
    }
    return (
      <input
        {...shared}
        title={choices.join(", ")}
        autocomplete="off"
        spellcheck={key === "flavor"}
        ref={key === "name" && !card.saved ? focusIfEmpty : undefined}
        onInput={(event) => edit(key, event.currentTarget.value)}
      />
    );
  };

  const control = (field: Field): VNode => (
    <div key={field.key} class={`field ${field.kind}`}>
      <label id={`${idOf(field.key)}-label`} for={idOf(field.key)}>
        {capitalised(field.label)}
      </label>
      {field.kind === "text" ? textBox(field.key) : line(field)}
    </div>
  );

  const extras = fields.filter((field) => field.kind === "extra");
  return (
    <>
      <div class="fields">{fields.filter((field) => field.kind !== "extra").map(control)}</div>
      {extras.length > 0 && (
        <details open={extras.some((field) => problemsOf(field.key).length > 0) || undefined}>
          <summary>More fields</summary>
          <div class="fields">{extras.map(control)}</div>
        </details>
      )}
    </>
  );
}

function focusIfEmpty(input: HTMLInputElement | null): void {
  if (input?.value === "") input.focus();
}
