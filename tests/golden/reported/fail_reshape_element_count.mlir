// Written for LLVM 22. Fault seen in other tools: crash on invalid graph.
// answer: error: reshape of 10 elements into 3x4 (12 elements)
// cause: %reshaped mentions 10 12
func.func @main(%x: tensor<2x5xf32>) -> tensor<?x?xf32> {
  %target = tosa.const_shape {values = dense<[3, 4]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %reshaped = tosa.reshape %x, %target : (tensor<2x5xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  //> %reshaped: [3, 4]
  //> error[reshape.count]: `%x` has 10 elements (2×5), but the target 3×4 has 12
  return %reshaped : tensor<?x?xf32>
}
