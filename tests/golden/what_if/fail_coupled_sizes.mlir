// Neither H nor W has a legal value on its own, so a fix sets both.
// options: --set N=1 --set H=16 --set W=16
func.func @main(%x: tensor<?x?x?x3xf32> {shapewright.shape = "N,H,W,3"}) -> tensor<?x?xf32> {
//> %x: [N, H, W, 3] = [1, 16, 16, 3]
  %v0 = tosa.max_pool2d %x {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0,0,0,0>} : (tensor<?x?x?x3xf32>) -> tensor<?x?x?x?xf32>
  //> %v0: [N, H/2, W/2, 3] = [1, 8, 8, 3]
  %v1 = tosa.const_shape  {values = dense<[1,147]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %v2 = tosa.reshape %v0, %v1  : (tensor<?x?x?x?xf32>, !tosa.shape<2>) -> tensor<?x?xf32>
  //> %v2: [1, 147]
  //> error[reshape.count]: `%v0` has 192 elements (1×8×8×3), but the target 1×147 has 147
  //> fix: set H and W to 14
  //> fix: set H to 98 and W to 2
  //> fix: set H to 2 and W to 98
  //> fix: reshape `%v2` to [1, -1]
  return %v2 : tensor<?x?xf32>
}
//> requires: H = 2k (from %v0)
//> requires: W = 2k (from %v0)
//> requires: N·H·W = 196 (from %v2)
