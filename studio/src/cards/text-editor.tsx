import { EditorView } from "@codemirror/view";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Completion } from "../server";
import { cardText, type Findings, replaceText, showFindings } from "./card-text";

interface Props {
  id: string;
  value: string;
  /** Null while the check of this value has not come. The marks of the last one move with the text until then. */
  findings: Findings | null;
  edit: (value: string) => void;
  complete: (typed: string) => Promise<Completion[]>;
}

export function TextEditor(props: Props): VNode {
  const { id, value, findings } = props;
  const parent = useRef<HTMLDivElement>(null);
  const editor = useRef<EditorView | null>(null);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const view = new EditorView({
      parent: parent.current ?? undefined,
      doc: latest.current.value,
      extensions: [
        cardText((typed) => latest.current.complete(typed)),
        EditorView.contentAttributes.of({ id, "aria-labelledby": `${id}-label` }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) latest.current.edit(state.doc.toString());
        }),
      ],
    });
    view.dispatch({ selection: { anchor: view.state.doc.length } });
    editor.current = view;
    return () => view.destroy();
  }, [id]);

  useLayoutEffect(() => {
    if (editor.current) replaceText(editor.current, value);
  }, [value]);

  // Showing them again would close a tooltip, so they are compared as text.
  const found = JSON.stringify(findings);
  useLayoutEffect(() => {
    const { findings } = latest.current;
    if (editor.current && findings) showFindings(editor.current, findings);
  }, [found]);

  return <div ref={parent} />;
}
