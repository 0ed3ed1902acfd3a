/** Highlighting for MLIR. It knows the lexical forms only; what they mean is the core's business. */
import { HighlightStyle, StreamLanguage, syntaxHighlighting, type StringStream } from "@codemirror/language";
import { tags } from "@lezer/highlight";

const TOKENS: readonly (readonly [RegExp, string | null])[] = [
  [/^\/\/.*/, "comment"],
  [/^%[\w.$-]+(#\d+)?/, "variableName"],
  [/^[@^#][\w.$]+/, "labelName"],
  [/^"[a-z_]\w*\.[\w.]+"(?=\s*\()/, "operator"],
  [/^"(?:[^"\\]|\\.)*"?/, "string"],
  [/^(?:tensor|memref|vector)<[^<>]*>/, "typeName"],
  [/^![\w.]+(?:<\d+>)?/, "typeName"],
  [/^(?:tensor|memref|vector|index|[su]?i\d+|b?f\d+\w*)\b/, "typeName"],
  [/^(?:func\.func|func\.return|func|module|return|attributes|private|public|do|else|loc)\b(?!\.)/, "keyword"],
  [/^[a-z_][\w.]*(?=\s*=)/i, null],
  [/^[a-z_]\w*\.[\w.]+/i, "operator"],
  [/^(?:true|false)\b|^-?(?:0x[\da-f]+|\d+(?:\.\d*)?(?:e[+-]?\d+)?)/i, "number"],
  [/^\w+/, null],
];

function token(stream: StringStream): string | null {
  if (stream.eatSpace()) return null;
  for (const [pattern, style] of TOKENS) if (stream.match(pattern)) return style;
  stream.next();
  return null;
}

export const mlirLanguage = StreamLanguage.define({
  name: "mlir",
  token,
  languageData: { commentTokens: { line: "//" } },
});

export const mlirHighlighting = syntaxHighlighting(
  HighlightStyle.define([
    { tag: tags.comment, color: "var(--code-comment)" },
    { tag: tags.variableName, fontWeight: "600" },
    { tag: [tags.keyword, tags.labelName], color: "var(--code-keyword)" },
    { tag: tags.operator, color: "var(--code-operator)", fontWeight: "600" },
    { tag: tags.typeName, color: "var(--code-type)" },
    { tag: tags.number, color: "var(--code-number)" },
    { tag: tags.string, color: "var(--code-string)" },
  ]),
);
