// Written for LLVM 22. Fault seen in other tools: invalid graph accepted.
// answer: error: slice start 4 + size 5 exceeds dimension 0 of extent 6
// cause: %window mentions 4 5 6
func.func @main(%x: tensor<6x6xf32>) -> tensor<?x?xf32> {
  %start = tosa.const_shape {values = dense<[4, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %size = tosa.const_shape {values = dense<[5, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %window = tosa.slice %x, %start, %size : (tensor<6x6xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<?x?xf32>
  //> %window: [?, 2]
  //> error[slice.bounds]: start 4 + size 5 exceeds the extent 6 that `%x` has on axis 0
  return %window : tensor<?x?xf32>
}
