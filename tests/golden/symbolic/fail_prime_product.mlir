// 7 has no two factors of at least 2.
func.func @main(%x: tensor<?x?xf32> {shapewright.shape = "N, M"}) -> tensor<*xf32> {
  %s = tosa.const_shape {values = dense<[7]> : tensor<1xindex>} : () -> !tosa.shape<1>
  %t = tosa.const_shape {values = dense<[2, 2]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %z = tosa.const_shape {values = dense<[0, 0]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %0 = tosa.reshape %x, %s : (tensor<?x?xf32>, !tosa.shape<1>) -> tensor<*xf32>
  //> %0: [7]
  %1 = tosa.slice %x, %z, %t : (tensor<?x?xf32>, !tosa.shape<2>, !tosa.shape<2>) -> tensor<*xf32>
  //> %1: [2, ?]
  //> error[slice.bounds]: `%1` needs M ≥ 2, but `%0` needs N·M = 7 and `%1` needs N ≥ 2
  return %0 : tensor<*xf32>
}
//> requires: N ≥ 2 (from %1)
//> requires: M ≥ 2 (from %1)
