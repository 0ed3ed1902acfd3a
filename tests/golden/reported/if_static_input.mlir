// Written for LLVM 22. Fault seen in other tools: missing inference.
// answer: tensor<2x5xf32>
func.func @main(%flag: tensor<i1>, %x: tensor<2x5xf32>) -> tensor<?x?xf32> {
  %chosen = tosa.cond_if %flag (%t = %x) : tensor<i1> (tensor<2x5xf32>) -> tensor<?x?xf32> {
  //> %chosen: [2, 5]
  ^bb0(%t: tensor<?x?xf32>):
  //> %t: [2, 5]
    %then_value = tosa.abs %t : (tensor<?x?xf32>) -> tensor<?x?xf32>
    //> %then_value: [2, 5]
    tosa.yield %then_value : tensor<?x?xf32>
  } else {
  ^bb0(%e: tensor<?x?xf32>):
  //> %e: [2, 5]
    %else_value = tosa.exp %e : (tensor<?x?xf32>) -> tensor<?x?xf32>
    //> %else_value: [2, 5]
    tosa.yield %else_value : tensor<?x?xf32>
  }
  return %chosen : tensor<?x?xf32>
}
