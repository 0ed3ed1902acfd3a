// Written for LLVM 22. Fault seen in other tools: invalid graph accepted.
// answer: error: cond_if branches yield different shapes (2x5 and 5x2)
// cause: %chosen mentions branch 2 5
func.func @main(%flag: tensor<i1>, %x: tensor<2x5xf32>) -> tensor<?x?xf32> {
  %chosen = tosa.cond_if %flag (%t = %x) : tensor<i1> (tensor<2x5xf32>) -> tensor<?x?xf32> {
  //> %chosen: [?, ?]
  //> error[cond_if.branches]: the branches yield different shapes for `%chosen`: 2×5 and 5×2
  ^bb0(%t: tensor<?x?xf32>):
  //> %t: [2, 5]
    %then_value = tosa.abs %t : (tensor<?x?xf32>) -> tensor<?x?xf32>
    //> %then_value: [2, 5]
    tosa.yield %then_value : tensor<?x?xf32>
  } else {
  ^bb0(%e: tensor<?x?xf32>):
  //> %e: [2, 5]
    %else_value = tosa.transpose %e {perms = array<i32: 1, 0>} : (tensor<?x?xf32>) -> tensor<?x?xf32>
    //> %else_value: [5, 2]
    tosa.yield %else_value : tensor<?x?xf32>
  }
  return %chosen : tensor<?x?xf32>
}
