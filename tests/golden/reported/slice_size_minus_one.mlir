// Written for LLVM 22. Fault seen in other tools: wrong shape; dialect extension.
// answer: tensor<7x3xf32>
func.func @main(%x: tensor<10x6xf32>) -> tensor<?x?xf32> {
  %start = tosa.const_shape {values = dense<[3, 1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[-1, 3]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %tail = tosa.slice %x, %start, %size : (tensor<10x6xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x?xf32>
  //> %tail: [7, 3]
  return %tail : tensor<?x?xf32>
}
