// Written for LLVM 22. Fault seen in other tools: crash on invalid graph.
// answer: error: resize output height is -5 (every dimension must be at least 1)
// cause: %resized mentions height -5
func.func @main(%x: tensor<1x3x3x2xf32>) -> tensor<?x?x?x?xf32> {
  %scale = tosa.const_shape {values = dense<[1, 1, 1, 1]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %offset = tosa.const_shape {values = dense<[4, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %border = tosa.const_shape {values = dense<[-4, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %resized = tosa.resize %x, %scale, %offset, %border {mode = NEAREST_NEIGHBOR} : (tensor<1x3x3x2xf32>, !tosa.shape<4>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x?x?x?xf32>
  //> %resized: [1, ?, 3, 2]
  //> error[resize.size]: the output height is -5, but every dimension must be at least 1
  return %resized : tensor<?x?x?x?xf32>
}
