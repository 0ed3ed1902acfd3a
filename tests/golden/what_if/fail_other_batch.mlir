// A fixed target cannot hold another batch.
// options: --input %x=2,4,4,8
func.func @main(%x: tensor<1x4x4x8xf32>) -> tensor<1x4x8xf32> {
//> %x: [2, 4, 4, 8]
  %p = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<1x4x4x8xf32>) -> tensor<1x2x2x8xf32>
  //> %p: [2, 2, 2, 8]
  %row = tosa.const_shape {values = dense<[1, 32]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %flat = tosa.reshape %p, %row : (tensor<1x2x2x8xf32>, !tosa.shape<2>) -> tensor<1x32xf32>
  //> %flat: [1, 32]
  //> error[reshape.count]: `%p` has 64 elements (2×2×2×8), but the target 1×32 has 32
  //> fix: reshape `%flat` to [-1, 32] and `%y` to [-1, 4, 8]
  %rows = tosa.const_shape {values = dense<[1, 4, 8]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %y = tosa.reshape %flat, %rows : (tensor<1x32xf32>, !tosa.shape<3>) -> tensor<1x4x8xf32>
  //> %y: [1, 4, 8]
  return %y : tensor<1x4x8xf32>
}
