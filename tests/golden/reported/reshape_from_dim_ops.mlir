// Written for LLVM 22. Fault seen in other tools: missing inference.
// answer: tensor<3x20xf32>
func.func @main(%x: tensor<3x4x5xf32>) -> tensor<?x?xf32> {
  %batch = tosa.dim %x {axis = 0 : i32} : (tensor<3x4x5xf32>) -> !tosa.shape<1>
  //> %batch: shape [3]
  %rest = tosa.const_shape {values = dense<[20]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %target = tosa.concat_shape %batch, %rest : (!tosa.shape<1>, !tosa.shape<1>) -> !tosa.shape<2>
  //> %target: shape [3, 20]
  %flat = tosa.reshape %x, %target : (tensor<3x4x5xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  //> %flat: [3, 20]
  return %flat : tensor<?x?xf32>
}
