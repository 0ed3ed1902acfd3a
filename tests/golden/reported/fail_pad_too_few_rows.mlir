// Written for LLVM 19. Fault seen in other tools: crash on invalid graph.
// answer: error: pad has amounts for 1 dimension but the input has rank 3
// cause: %padded mentions rank 3
func.func @main(%x: tensor<2x3x4xf32>) -> tensor<?x?x?xf32> {
  %amounts = "tosa.const"() {value = dense<1> : tensor<1x2xi32>} : () -> tensor<1x2xi32>
  %padded = tosa.pad %x, %amounts : (tensor<2x3x4xf32>, tensor<1x2xi32>) -> tensor<?x?x?xf32>
  //> %padded: [?, ?, ?]
  //> error[pad.padding]: `padding` has 2 entries, but `%x` has rank 3 and needs 6
  return %padded : tensor<?x?x?xf32>
}
