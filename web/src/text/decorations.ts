import { StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";

function areAlike(first: DecorationSet, second: DecorationSet): boolean {
  if (first.size !== second.size) return false;
  for (const a = first.iter(), b = second.iter(); a.value && b.value; a.next(), b.next()) {
    if (a.from !== b.from || a.to !== b.to || !a.value.eq(b.value)) return false;
  }
  return true;
}

/** Decorations that arrive from the worker. Until the next arrive, they move with the text. */
export function replaceableDecorations(): {
  extension: Extension;
  show: (view: EditorView, set: DecorationSet) => void;
} {
  const replace = StateEffect.define<DecorationSet>();
  const extension = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update: (set, { effects, changes }) => effects.find((effect) => effect.is(replace))?.value ?? set.map(changes),
    provide: (field) => EditorView.decorations.from(field),
  });
  function show(view: EditorView, set: DecorationSet) {
    // Even a dispatch that changes nothing makes the browser lay out the page.
    if (!areAlike(view.state.field(extension), set)) view.dispatch({ effects: replace.of(set) });
  }
  return { extension, show };
}

export function element<K extends keyof HTMLElementTagNameMap>(tag: K, className: string, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}
