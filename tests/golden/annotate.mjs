// Writes a report into its source as `//>` lines.

export function stripAnnotations(text) {
  return text.replace(/^[ \t]*\/\/>.*\n?/gm, "");
}

/** The words of the `// options:` lines; double quotes keep spaces. */
export function optionWords(text) {
  return [...text.matchAll(/^\/\/ options:(.*)$/gm)].flatMap(([, line]) =>
    (line.match(/(?:"[^"]*"|\S)+/g) ?? []).map((word) => word.replaceAll('"', "")),
  );
}

function showShape(dims) {
  const show = (dim) => (/\b_/.test(dim) ? "?" : String(dim).replaceAll(" // ", "/"));
  return `[${dims.map(show).join(", ")}]`;
}

function showValue({ name, type, shape, formula, forced, entries }) {
  if (entries) return `${name}: shape ${showShape(entries)}`;
  if (!shape) return `${name}: ${type}`;
  const shown = formula ? `${showShape(formula)} = ${showShape(shape)}` : showShape(shape);
  return `${name}: ${shown}${forced ? `, forced to ${showShape(forced)}` : ""}`;
}

/** Constants, and arguments of which nothing was learnt, would only repeat their line. */
function isNews(value, line) {
  if (value.op === null) return value.forced !== undefined || !line.includes(value.type);
  return !/^tosa\.const(_shape)?$/.test(value.op) || !line.includes(value.type);
}

const indentOf = (line) => /^\s*/.exec(line)[0];

/** The last line of the statement that starts at `index`, or of its head if it opens a region. */
function statementEnd(lines, index) {
  const depth = indentOf(lines[index]).length;
  const continues = (at) =>
    !/[{:]\s*$/.test(lines[at]) && lines[at + 1]?.trim() && indentOf(lines[at + 1]).length > depth;
  while (continues(index)) index++;
  return index;
}

function functionEnd(lines, index) {
  const end = lines.findIndex((line, at) => at > index && line.startsWith(`${indentOf(lines[index])}}`));
  return end === -1 ? lines.length - 1 : end;
}

/** `appendix` is text to put at the end, such as a printed table. */
export function annotate(source, report, appendix = "") {
  const lines = source.replace(/\n$/, "").split("\n");
  const below = lines.map(() => []);
  const indexOf = (line) => Math.min(Math.max(line, 1), lines.length) - 1;
  const put = (index, indent, text) =>
    below[index].push(...text.split("\n").map((part) => `${indent}//> ${part}`.trimEnd()));
  const putAfter = (line, text) => put(statementEnd(lines, indexOf(line)), indentOf(lines[indexOf(line)]), text);

  for (const { values } of report?.functions ?? []) {
    for (const value of values) if (isNews(value, lines[indexOf(value.line)])) putAfter(value.line, showValue(value));
  }
  for (const { severity, code, message, line, fixes } of report?.diagnostics ?? []) {
    putAfter(line, `${severity}[${code}]: ${message}`);
    for (const fix of fixes) putAfter(line, `fix: ${fix.message}`);
  }
  for (const { line, requirements } of report?.functions ?? []) {
    for (const { text, imposedBy } of requirements) {
      const sources = [...new Set(imposedBy.map(({ value, op }) => value ?? op))].join(", ");
      put(functionEnd(lines, indexOf(line)), indentOf(lines[indexOf(line)]), `requires: ${text} (from ${sources})`);
    }
  }
  for (const { value, dimensions } of report?.explanations ?? []) {
    for (const { axis, steps } of dimensions) {
      const chain = steps.map((step) => `  ${step.value}[${step.axis}] = ${step.size}, ${step.kind}: ${step.reason}`);
      put(lines.length - 1, "", [`explain ${value}[${axis}]:`, ...chain].join("\n"));
    }
  }
  if (appendix) put(lines.length - 1, "", appendix.trimEnd());
  return lines.flatMap((line, index) => [line, ...below[index]]).join("\n") + "\n";
}
