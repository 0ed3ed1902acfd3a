// Written for LLVM 22. Fault seen in other tools: crash on invalid graph.
// answer: error: reshape target has a dimension of 0 (every dimension must be at least 1)
// cause: %reshaped mentions 0
func.func @main(%x: tensor<4x6xf32>) -> tensor<?x?xf32> {
  %target = tosa.const_shape {values = dense<[0, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %reshaped = tosa.reshape %x, %target : (tensor<4x6xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  //> %reshaped: [?, ?]
  //> error[reshape.shape]: the target [0, -1] has a dimension of 0 on axis 0, but every dimension must be at least 1
  return %reshaped : tensor<?x?xf32>
}
