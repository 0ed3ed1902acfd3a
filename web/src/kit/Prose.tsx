/** A message of the core, with what it quotes in backticks set as code. */
export function Prose({ text }: { text: string }) {
  const parts = text.split(/`([^`]*)`/);
  return <span className="sw-prose">{parts.map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</span>;
}
