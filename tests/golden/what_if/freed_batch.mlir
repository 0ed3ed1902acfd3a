// The freed batch is carried up to the reshapes that pin it, and one edit frees it from both.
// options: --input %x=N,4,4,8
func.func @main(%x: tensor<1x4x4x8xf32>) -> tensor<1x4x8xf32> {
//> %x: [N, 4, 4, 8], forced to [1, 4, 4, 8]
  %p = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<1x4x4x8xf32>) -> tensor<1x2x2x8xf32>
  //> %p: [N, 2, 2, 8], forced to [1, 2, 2, 8]
  %row = tosa.const_shape {values = dense<[1, 32]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %flat = tosa.reshape %p, %row : (tensor<1x2x2x8xf32>, !tosa.shape<2>) -> tensor<1x32xf32>
  //> %flat: [1, 32]
  //> note[reshape.pinned]: the reshape `%flat` pins N to 1, since its target shape is constant
  //> fix: free N: reshape `%flat` to [-1, 32] and `%y` to [-1, 4, 8]
  %rows = tosa.const_shape {values = dense<[1, 4, 8]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %y = tosa.reshape %flat, %rows : (tensor<1x32xf32>, !tosa.shape<3>) -> tensor<1x4x8xf32>
  //> %y: [1, 4, 8]
  return %y : tensor<1x4x8xf32>
}
//> requires: N = 1 (from %flat, %y)
