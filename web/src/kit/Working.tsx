import { Prose } from "./Prose";

/** A formula and its numbers, `a + b = 1 + 2`, which breaks at an equals sign before it breaks anywhere else. */
export function Working({ text }: { text: string }) {
  return text.split(/(?<= )(?== )/).map((side, index) => (
    <span key={index} className="sw-working">
      <Prose text={side} />
    </span>
  ));
}
