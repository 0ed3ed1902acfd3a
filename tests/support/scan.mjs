// Finds the TOSA operators of an MLIR file and the places of their types, without the core's reader,
// so that tests can use it to judge the core.

const string = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"`;
const tokenPattern = new RegExp(String.raw`\/\/.*|${string}|->|%[\w$.-]+(?:#\d+)?|[@^#!]?[\w$.]+|\S`, "g");
const anglePattern = new RegExp(`${string}|->|[<>]`, "g");
const closers = { "(": ")", "{": "}", "[": "]" };

/** Words, strings and punctuation. A word with angle brackets, such as a type, is one token. */
function tokenize(text) {
  const tokens = [];
  let line = 1;
  let nextBreak = text.indexOf("\n");
  tokenPattern.lastIndex = 0;
  for (let match; (match = tokenPattern.exec(text));) {
    if (match[0].startsWith("//")) continue;
    if (text[tokenPattern.lastIndex] === "<" && /^[#!]?\w/.test(match[0])) {
      anglePattern.lastIndex = tokenPattern.lastIndex;
      let depth = 0;
      for (let angle; (angle = anglePattern.exec(text));) {
        depth += angle[0] === "<" ? 1 : angle[0] === ">" ? -1 : 0;
        if (depth > 0) continue;
        tokenPattern.lastIndex = anglePattern.lastIndex;
        break;
      }
    }
    for (; nextBreak !== -1 && nextBreak < match.index; line++) nextBreak = text.indexOf("\n", nextBreak + 1);
    tokens.push({ text: text.slice(match.index, tokenPattern.lastIndex), start: match.index, line });
  }
  return tokens;
}

/** `{ dims, rest }` for a tensor type, with dims null if unranked and "?" for an unknown extent. */
export function parseTensorType(type) {
  const match = /^tensor<\s*(\*\s*x|(?:(?:-?\d+|\?)\s*x\s*)*)(.*)>$/s.exec(type);
  if (!match) return undefined;
  const extents = match[1].match(/-?\d+|\?/g) ?? [];
  return { dims: match[1].startsWith("*") ? null : extents.map((n) => (n === "?" ? n : Number(n))), rest: match[2] };
}

/** Whether the type `found` says everything about the shape that the type `wanted` does. */
export function isAsPrecise(found, wanted) {
  const [ours, theirs] = [found, wanted].map((type) => parseTensorType(type)?.dims);
  if (!theirs) return true;
  return ours?.length === theirs.length && theirs.every((extent, axis) => extent === "?" || extent === ours[axis]);
}

class Scanner {
  constructor(text) {
    this.tokens = tokenize(text);
    this.aliases = new Map();
    const open = [];
    for (const [at, token] of this.tokens.entries()) {
      if (Object.hasOwn(closers, token.text)) open.push(token);
      else if (token.text === closers[open.at(-1)?.text]) open.pop().close = at;
      else if (open.length === 0 && token.text.startsWith("!") && this.text(at + 1) === "=") {
        this.aliases.set(token.text, this.text(at + (this.text(at + 2) === "type" ? 3 : 2)));
      }
    }
  }

  text(at) {
    return this.tokens[at]?.text ?? "";
  }

  /** The position after a token, or after the bracketed group that it opens. */
  skip(at) {
    return (this.tokens[at]?.close ?? at) + 1;
  }

  /** Reads `T, T` or `(T {attributes}, T)` into `types` and returns the position after. */
  typeList(at, types, { single = false } = {}) {
    const add = (token) => types.push({ ...token, type: this.aliases.get(token.text) ?? token.text });
    if (this.text(at) === "(") {
      for (let inner = at + 1; inner < this.skip(at) - 1; inner = this.skip(inner)) {
        if (["(", ","].includes(this.text(inner - 1))) add(this.tokens[inner]);
      }
      return this.skip(at);
    }
    add(this.tokens[at]);
    return !single && this.text(at + 1) === "," ? this.typeList(at + 2, types) : at + 1;
  }

  /** The names in `%a, %b:2 =` before position `at`. */
  resultNames(at) {
    const names = [];
    if (this.text(at - 1) !== "=") return names;
    for (let back = at - 2; back >= 0; back -= 2) {
      const count = this.text(back - 1) === ":" && /^\d+$/.test(this.text(back)) ? Number(this.text(back)) : 1;
      if (!this.text(back).startsWith("%")) back -= 2;
      const name = this.text(back);
      if (!name.startsWith("%")) return [];
      names.unshift(...(count === 1 ? [name] : Array.from({ length: count }, (_, index) => `${name}#${index}`)));
      if (this.text(back - 1) !== ",") break;
    }
    return names;
  }

  /** The operator whose name is at `at`: its values and type tokens, and the position after its last region. */
  operator(at, name) {
    const op = { name, line: this.tokens[at].line, names: this.resultNames(at), operands: [], bound: [] };
    Object.assign(op, { operandTypes: [], resultTypes: [] });
    let next = at + 1;
    for (; ![":", "->", "}", "=", ""].includes(this.text(next)); next = this.skip(next)) {
      if (this.text(next) === "{" || (this.text(next + 1) === "{" && this.text(next) === "(")) continue;
      for (let inner = next; inner < this.skip(next); inner++) {
        if (!this.text(inner).startsWith("%")) continue;
        if (this.text(inner + 1) === "=") op.bound.push([this.text(inner), this.text(inner + 2)]);
        else op.operands.push(this.text(inner));
      }
    }
    if (this.text(next) === ":") next = this.typeList(next + 1, op.operandTypes);
    if (this.text(next) === "(") next = this.typeList(next, op.operandTypes);
    if (this.text(next) === "->") next = this.typeList(next + 1, op.resultTypes, { single: true });
    else if (op.names.length > 0) [op.operandTypes, op.resultTypes] = [[], op.operandTypes.slice(-op.names.length)];
    while (["{", "else", "do"].includes(this.text(next))) next = this.skip(next);
    return { ...op, end: next, endLine: this.tokens[next - 1].line };
  }

  /** The result types of the signature whose argument list is at `at`. */
  signatureResults(at) {
    const types = [];
    if (this.text(this.skip(at)) === "->") this.typeList(this.skip(at) + 1, types, { single: true });
    return types;
  }
}

/**
 * Lists, in the order of the text:
 * - `operators`: those of TOSA, and `return`;
 * - `values`: their results and their regions' arguments, as `{ name, line, op, type, places }`, where `places` are
 *   the type tokens of the definition, of uses by these operators, and of the function's signature.
 */
export function scan(text) {
  const scanner = new Scanner(text);
  const operators = [];
  const values = [];
  const scopes = [{ names: new Map() }];
  const enclosing = [];
  let signature = [];
  const define = (name, value) => scopes.at(-1).names.set(name, value);
  const lookUp = (name) => {
    const spellings = [name, `${name}#0`, name.replace(/#0$/, "")];
    for (const { names } of scopes.toReversed()) {
      const known = spellings.find((spelling) => names.has(spelling));
      if (known) return names.get(known);
    }
  };
  const defineTyped = (name, line, op, token) => {
    values.push({ name, line, op, type: token.type, places: [token] });
    define(name, values.at(-1));
  };

  for (const [at, token] of scanner.tokens.entries()) {
    while (enclosing.at(-1)?.end <= at) enclosing.pop();
    const word = token.text.length < 64 ? token.text.replaceAll('"', "") : "";
    const owner = enclosing.at(-1)?.depth === scopes.length - 1 ? enclosing.at(-1) : undefined;
    if (token.text === "{") {
      const bound = enclosing.at(-1)?.depth === scopes.length ? enclosing.at(-1).boundValues : [];
      scopes.push({ names: new Map(bound) });
    } else if (token.text === "}") {
      if (scopes.length > 1) scopes.pop();
    } else if (token.text.startsWith("^") && scanner.text(at + 1) === "(") {
      for (let inner = at + 2; inner < scanner.skip(at + 1); inner++) {
        const name = scanner.text(inner);
        if (!name.startsWith("%")) continue;
        const types = [];
        scanner.typeList(inner + 2, types, { single: true });
        if (owner) defineTyped(name, scanner.tokens[inner].line, null, types[0]);
        else define(name, undefined);
      }
    } else if (/^(\w+\.)?func$/.test(word) || word === "function_type") {
      const list = [1, 2, 3].find((ahead) => scanner.text(at + ahead) === "(");
      signature = list ? scanner.signatureResults(at + list) : [];
    } else if (/^(tosa\.[\w.]+|(func\.|std\.)?return)$/.test(word) && isOperatorName(scanner, at, word)) {
      const op = scanner.operator(at, word.startsWith("tosa.") ? word : "return");
      op.operandValues = op.operands.map(lookUp);
      for (const [index, value] of op.operandValues.entries()) {
        if (op.operandTypes.length === op.operands.length) value?.places.push(op.operandTypes[index]);
        if (op.name === "return" && signature[index]) value?.places.push(signature[index]);
      }
      const boundValues = op.bound.map(([name, operand]) => [name, lookUp(operand)]);
      for (const [index, name] of op.names.entries()) {
        if (op.resultTypes[index]) defineTyped(name, op.line, op, op.resultTypes[index]);
      }
      operators.push(op);
      enclosing.push({ end: op.end, depth: scopes.length, boundValues });
    } else {
      for (const name of scanner.resultNames(at)) if (!word.startsWith("%")) define(name, undefined);
    }
  }
  return { operators, values };
}

/** Attribute names such as `tosa.description`, and strings that only mention an operator, are not operators. */
function isOperatorName(scanner, at, word) {
  const next = scanner.text(at + 1);
  if (scanner.text(at).startsWith('"')) return next === "(";
  return word === "tosa.const_shape" || scanner.resultNames(at).length > 0 || /^[%@]/.test(next);
}
