// Written for LLVM 22. Fault seen in other tools: invalid graph accepted.
// answer: error: while_loop body turns the carried 2x5 tensor into 4x5; carried shapes must not change
// cause: %count mentions 2 4
func.func @main(%seed: tensor<2x5xf32>) -> tensor<?x?xf32> {
  %start = "tosa.const"() {values = dense<0> : tensor<i32>} : () -> tensor<i32>
  %count, %carried = tosa.while_loop (%i = %start, %acc = %seed) : (tensor<i32>, tensor<2x5xf32>) -> (tensor<i32>, tensor<?x?xf32>) {
  //> %count: []
  //> %carried: [?, 5]
  //> error[while_loop.carried]: the body turns `%acc`, a carried 2×5 tensor, into 4×5; carried shapes must not change
    %limit = "tosa.const"() {values = dense<4> : tensor<i32>} : () -> tensor<i32>
    %again = tosa.greater %limit, %i : (tensor<i32>, tensor<i32>) -> tensor<i1>
    //> %again: []
    tosa.yield %again : tensor<i1>
  } do {
  ^bb0(%i: tensor<i32>, %acc: tensor<?x?xf32>):
  //> %acc: [2, 5]
    %one = "tosa.const"() {values = dense<1> : tensor<i32>} : () -> tensor<i32>
    %i_next = tosa.add %i, %one : (tensor<i32>, tensor<i32>) -> tensor<i32>
    //> %i_next: []
    %acc_next = tosa.concat %acc, %acc {axis = 0 : i32} : (tensor<?x?xf32>, tensor<?x?xf32>) -> tensor<?x?xf32>
    //> %acc_next: [4, 5]
    tosa.yield %i_next, %acc_next : tensor<i32>, tensor<?x?xf32>
  }
  return %carried : tensor<?x?xf32>
}
