// Written for LLVM 22. Fault seen in other tools: rank broadcast surprise.
// answer: error: add operands have different ranks (3 and 1)
// cause: %biased mentions rank 3 1
func.func @main(%x: tensor<?x?x6xf32>, %bias: tensor<6xf32>) -> tensor<?x?x?xf32> {
  %biased = tosa.add %x, %bias : (tensor<?x?x6xf32>, tensor<6xf32>) -> tensor<?x?x?xf32>
  //> %biased: [x_0, x_1, 6]
  //> error[add.rank]: operands have different ranks: `%x` has rank 3 (x_0×x_1×6) and `%bias` has rank 1 (6)
  //> fix: reshape `%bias` to 1×1×6
  return %biased : tensor<?x?x?xf32>
}
