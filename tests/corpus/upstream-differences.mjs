// Where the specification justifies an answer other than that of MLIR's tests. docs/mlir-opt-differences.md explains each.

/** Keys are `file:function`. */
export const justified = {};
