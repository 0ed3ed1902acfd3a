// Written for LLVM 22. Fault seen in other tools: missing inference.
// answer: tensor<6x5xf32>
func.func @main(%a: tensor<?x5xf32>, %b: tensor<6x1xf32>) -> tensor<?x?xf32> {
  %sum = tosa.add %a, %b : (tensor<?x5xf32>, tensor<6x1xf32>) -> tensor<?x?xf32>
  //> %sum: [6, 5]
  return %sum : tensor<?x?xf32>
}
//> requires: a_0 = 6 or a_0 = 1 (from %sum)
