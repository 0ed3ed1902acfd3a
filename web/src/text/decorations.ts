import { StateEffect, StateField, type Extension } from "@codemirror/state";
import { Decoration, EditorView, type DecorationSet } from "@codemirror/view";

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
  return { extension, show: (view, set) => view.dispatch({ effects: replace.of(set) }) };
}

export function element<K extends keyof HTMLElementTagNameMap>(tag: K, className: string, text = "") {
  return Object.assign(document.createElement(tag), { className, textContent: text });
}
