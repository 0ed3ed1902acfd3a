// Written for LLVM 15. Fault seen in other tools: crash on invalid graph.
// answer: error: transpose permutation entry 5 is out of range for rank 2
// cause: %swapped mentions 5 rank 2
func.func @main(%x: tensor<3x8xf32>) -> tensor<?x?xf32> {
  %perms = "tosa.const"() {value = dense<[5, 0]> : tensor<2xi32>} : () -> tensor<2xi32>
  %swapped = "tosa.transpose"(%x, %perms) : (tensor<3x8xf32>, tensor<2xi32>) -> tensor<?x?xf32>
  //> %swapped: [?, ?]
  //> error[transpose.perms]: the permutation entry 5 is out of range for `%x`, which has rank 2
  return %swapped : tensor<?x?xf32>
}
