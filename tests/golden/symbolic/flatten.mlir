// A -1 takes what is left, as a formula.
func.func @main(%x: tensor<?x7x7x64xf32> {shapewright.shape = "N, 7, 7, 64"}, %y: tensor<1x?x?x8xf32> {shapewright.shape = "1, H, W, 8"}) -> (tensor<?x?xf32>, tensor<?x?xf32>) {
  %rows = tosa.const_shape {values = dense<[-1, 3136]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %flat = tosa.reshape %x, %rows : (tensor<?x7x7x64xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  //> %flat: [N, 3136]
  %p = tosa.max_pool2d %y {kernel = array<i64: 3, 3>, stride = array<i64: 2, 2>, pad = array<i64: 1, 1, 1, 1>}
      : (tensor<1x?x?x8xf32>) -> tensor<?x?x?x?xf32>
  //> %p: [1, (H + 1)/2, (W + 1)/2, 8]
  %row = tosa.const_shape {values = dense<[1, -1]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %line = tosa.reshape %p, %row : (tensor<?x?x?x?xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  //> %line: [1, 2 * (H + 1) * (W + 1)]
  return %flat, %line : tensor<?x?xf32>, tensor<?x?xf32>
}
//> requires: H = 2k + 1 (from %p)
//> requires: W = 2k + 1 (from %p)
