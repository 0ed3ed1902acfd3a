import { useState, type ReactNode } from "react";

interface LongListProps<T> {
  items: readonly T[];
  /** How many show at first. Each click on the link under them shows four times as many. */
  first: number;
  /** What the items are, in the plural. */
  noun: string;
  children: (item: T, index: number) => ReactNode;
}

/** A list that is nearly always short, and so has no scroll bar of its own, but that some models make very long. */
export function LongList<T>({ items, first, noun, children }: LongListProps<T>) {
  const [limit, setLimit] = useState(first);
  return (
    <>
      {items.slice(0, limit).map(children)}
      {items.length > limit && (
        <button type="button" className="sw-link sw-more" onClick={() => setLimit(4 * limit)}>
          Show more of {items.length.toLocaleString("en")} {noun}
        </button>
      )}
    </>
  );
}
