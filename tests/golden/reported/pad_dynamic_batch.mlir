// Written for LLVM 22. Fault seen in other tools: confusing error (dynamic dim treated as -1).
// answer: tensor<?x9x4xf32>
func.func @main(%x: tensor<?x6x4xf32>) -> tensor<?x?x?xf32> {
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %amounts = tosa.const_shape {values = dense<[1, 0, 1, 2, 0, 0]> : tensor<6xindex>} : () -> !tosa.shape<6>
  %padded = tosa.pad %x, %amounts, %zp : (tensor<?x6x4xf32>, !tosa.shape<6>, tensor<1xf32>) -> tensor<?x?x?xf32>
  //> %padded: [x_0 + 1, 9, 4]
  return %padded : tensor<?x?x?xf32>
}
