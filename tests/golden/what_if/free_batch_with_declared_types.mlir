// The types after the reshape pin N too, so the fix that frees it rewrites them.
func.func @main(%x: tensor<?x2x4xf32> {shapewright.shape = "N, 2, 4"}) -> tensor<1x8xf32> {
//> %x: [N, 2, 4] = [1, 2, 4]
  %flat = tosa.reshape %x {new_shape = array<i64: 1, 8>} : (tensor<?x2x4xf32>) -> tensor<1x8xf32>
  //> %flat: [1, 8]
  //> note[reshape.pinned]: the reshape `%flat` pins N to 1, since its target shape is constant
  //> fix: free N: reshape `%flat` to [-1, 8]
  %y = tosa.abs %flat : (tensor<1x8xf32>) -> tensor<1x8xf32>
  //> %y: [1, 8]
  return %y : tensor<1x8xf32>
}
//> requires: N = 1 (from %flat)
