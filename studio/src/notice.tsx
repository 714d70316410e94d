import type { ComponentChildren, VNode } from "preact";

interface Props {
  tone: "error" | "warning" | "plain";
  children: ComponentChildren;
}

/** A message in a box. An error is read out when it appears. */
export function Notice({ tone, children }: Props): VNode {
  return (
    <div class={`notice ${tone}`} role={tone === "error" ? "alert" : "note"}>
      {children}
    </div>
  );
}
