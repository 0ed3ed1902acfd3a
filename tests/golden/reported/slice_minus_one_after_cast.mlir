// Written for LLVM 22. Fault seen in other tools: inference breaks later pass; dialect extension.
// answer: tensor<4x6xf32>
func.func @main(%x: tensor<4x9xf32>) -> tensor<?x?xf32> {
  %half = tosa.cast %x : (tensor<4x9xf32>) -> tensor<?x?xf16>
  //> %half: [4, 9]
  %back = tosa.cast %half : (tensor<?x?xf16>) -> tensor<?x?xf32>
  //> %back: [4, 9]
  %start = tosa.const_shape {values = dense<[0, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[-1, 6]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %window = tosa.slice %back, %start, %size : (tensor<?x?xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x?xf32>
  //> %window: [4, 6]
  return %window : tensor<?x?xf32>
}
