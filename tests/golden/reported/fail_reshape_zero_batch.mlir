// Written for LLVM 22. Fault seen in other tools: confusing error (dynamic batch lowered as 0).
// answer: error: reshape target has a dimension of 0 (every dimension must be at least 1)
// cause: %rows mentions 0
func.func @main(%x: tensor<?x5x16xf32>) -> tensor<?x?x?x?xf32> {
  %target = tosa.const_shape {values = dense<[0, 1, 1, 16]> : tensor<4xindex>} : () -> !tosa.shape<4>
  %rows = tosa.reshape %x, %target : (tensor<?x5x16xf32>, !tosa.shape<4>) -> tensor<?x?x?x?xf32>
  //> %rows: [?, 1, 1, 16]
  //> error[reshape.shape]: the target [0, 1, 1, 16] has a dimension of 0 on axis 0, but every dimension must be at least 1
  return %rows : tensor<?x?x?x?xf32>
}
