// Written for LLVM 22. Fault seen in other tools: invalid graph accepted.
// answer: error: matmul inner dimensions differ (A has C=5, B has C=6)
// cause: %product mentions 5 6
func.func @main(%a: tensor<2x3x5xf32>, %b: tensor<2x6x4xf32>) -> tensor<?x?x?xf32> {
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %product = tosa.matmul %a, %b, %zp, %zp : (tensor<2x3x5xf32>, tensor<2x6x4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?xf32>
  //> %product: [2, 3, 4]
  //> error[matmul.inner]: inner dimensions differ: `%a` has 5 on axis 2, but `%b` has 6 on axis 1
  return %product : tensor<?x?x?xf32>
}
