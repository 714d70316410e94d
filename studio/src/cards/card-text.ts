/** CodeMirror, set up for card text. All that it knows of the language comes from the server. */

import { acceptCompletion, autocompletion, closeCompletion, type CompletionSource } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { type Diagnostic, forEachDiagnostic, setDiagnostics } from "@codemirror/lint";
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, keymap, tooltips } from "@codemirror/view";
import type { Completion, Problem, Term } from "../server";
import { capitalised, fixed, rangeIn, startOfLast } from "../text";

export interface Findings {
  problems: Problem[];
  terms: Term[];
}

const setTerms = StateEffect.define<DecorationSet>();

const terms = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (marks, { effects, changes }) => effects.find((effect) => effect.is(setTerms))?.value ?? marks.map(changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function cardText(complete: (typed: string) => Promise<Completion[]>): Extension {
  return [
    terms,
    history(),
    EditorView.lineWrapping,
    tooltips({ position: "fixed" }),
    autocompletion({
      override: [completions(complete)],
      icons: false,
      optionClass: ({ type }) => `term-${type ?? ""}`,
    }),
    keymap.of([
      { key: "Tab", run: acceptCompletion },
      { key: "Mod-.", run: fixNearest },
      ...defaultKeymap,
      ...historyKeymap,
    ]),
  ];
}

/** Changes only the part that differs, so that the cursor and the other marks stay where they are. */
export function replaceText(view: EditorView, text: string): void {
  const old = view.state.doc.toString();
  if (old === text) return;
  const most = Math.min(old.length, text.length);
  let [head, tail] = [0, 0];
  while (head < most && old[head] === text[head]) head++;
  while (head + tail < most && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
  view.dispatch({ changes: { from: head, to: old.length - tail, insert: text.slice(head, text.length - tail) } });
  closeCompletion(view);
}

export function showFindings(view: EditorView, findings: Findings): void {
  const text = view.state.doc.toString();
  const diagnostic = ({ range, severity, message, help, fixes }: Problem): Diagnostic => ({
    ...rangeIn(text, range),
    severity,
    message: [message, fixes.length > 0 ? "" : (help ?? "")].map(capitalised).join("\n").trim(),
    actions: fixes.map((fix) => ({
      name: fix.title,
      apply: () => {
        if (view.state.doc.toString() === text) replaceText(view, fixed(text, fix));
      },
    })),
  });
  const marks = findings.terms
    .map(({ range, sort }) => ({ ...rangeIn(text, range), sort }))
    .filter(({ from, to }) => from < to);
  const decorations = marks.map(({ from, to, sort }) => Decoration.mark({ class: `term-${sort}` }).range(from, to));
  view.dispatch(setDiagnostics(view.state, findings.problems.map(diagnostic)), {
    effects: setTerms.of(Decoration.set(decorations, true)),
  });
}

function fixNearest(view: EditorView): boolean {
  const cursor = view.state.selection.main.head;
  const fixes: { distance: number; apply: () => void }[] = [];
  forEachDiagnostic(view.state, ({ actions }, from, to) => {
    const action = actions?.[0];
    if (action)
      fixes.push({ distance: Math.max(from - cursor, cursor - to), apply: () => action.apply(view, from, to) });
  });
  fixes.sort((one, other) => one.distance - other.distance)[0]?.apply();
  return true;
}

function completions(complete: (typed: string) => Promise<Completion[]>): CompletionSource {
  return async ({ state, pos, explicit }) => {
    const typed = state.sliceDoc(0, pos);
    if (!explicit && !/[\p{L} ]$/u.test(typed)) return null;
    const offered = await complete(typed).catch(() => []);
    // After a whole word, Enter starts a new line.
    if (!explicit && offered.some(({ words, replaces }) => typed.slice(startOfLast(typed, replaces)) === words))
      return null;
    const options = offered.map(({ words, sort, replaces, meaning }) => ({
      label: words,
      type: sort,
      info: meaning ?? undefined,
      apply: (view: EditorView): void => {
        const from = startOfLast(typed, replaces);
        const changes = { from, to: view.state.selection.main.head, insert: words };
        view.dispatch({ changes, selection: { anchor: from + words.length }, userEvent: "input.complete" });
        closeCompletion(view);
      },
    }));
    return { from: startOfLast(typed, offered[0]?.replaces ?? 0), options, filter: false };
  };
}
