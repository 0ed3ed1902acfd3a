import { useRef } from "react";

interface SplitterProps {
  label: string;
  /** Where the pane that it resizes lies. */
  pane: "left" | "right" | "below";
  size: number;
  min: number;
  max: number;
  onResize: (size: number) => void;
}

const KEY_STEP = 24;
const KEY_DIRECTIONS: Record<string, number | undefined> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

export function Splitter({ label, pane, size, min, max, onResize }: SplitterProps) {
  const grip = useRef({ at: 0, size: 0 });
  const axis = pane === "below" ? "clientY" : "clientX";
  const resize = (from: number, distance: number) => {
    onResize(Math.round(Math.min(max, Math.max(min, from + (pane === "left" ? distance : -distance)))));
  };
  return (
    <div
      className="sw-splitter"
      role="separator"
      tabIndex={0}
      aria-label={label}
      aria-orientation={pane === "below" ? "horizontal" : "vertical"}
      aria-valuenow={size}
      aria-valuemin={min}
      aria-valuemax={max}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
        grip.current = { at: event[axis], size };
      }}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId)) {
          resize(grip.current.size, event[axis] - grip.current.at);
        }
      }}
      onKeyDown={(event) => {
        const direction = KEY_DIRECTIONS[event.key];
        if (direction) resize(size, direction * KEY_STEP);
      }}
    />
  );
}
