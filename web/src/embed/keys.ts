/** The page may always see these. React Flow, too, listens for Shift on the document. */
const PAGE_KEYS = ["Shift", "Control", "Alt", "Meta", "Tab", "Escape"];

/**
 * Documentation sites bind plain keys, such as `s` for search and `n` for the next page, unless a field has the focus.
 * They cannot see the fields in a shadow root, so keys that an embed uses stop at its edge.
 */
export function keepKeysInside(root: ShadowRoot) {
  for (const type of ["keydown", "keypress", "keyup"]) {
    root.addEventListener(type, (event) => {
      const { key, ctrlKey, metaKey, defaultPrevented, target } = event as KeyboardEvent;
      const typing = !ctrlKey && !metaKey && (target as Element).closest("input, select, [contenteditable=true]");
      if ((defaultPrevented || typing) && !PAGE_KEYS.includes(key)) event.stopPropagation();
    });
  }
}
