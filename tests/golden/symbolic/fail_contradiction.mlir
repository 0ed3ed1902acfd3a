// Each pool could run alone; the error names both.
func.func @main(%x: tensor<?x?x?x3xf32> {shapewright.shape = "N, H, W, 3"}) -> tensor<?x?x?x?xf32> {
  %even = tosa.max_pool2d %x {kernel = array<i64: 2, 1>, stride = array<i64: 2, 1>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<?x?x?x3xf32>) -> tensor<?x?x?x?xf32>
  //> %even: [N, H/2, W, 3]
  %odd = tosa.max_pool2d %x {kernel = array<i64: 3, 1>, stride = array<i64: 2, 1>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<?x?x?x3xf32>) -> tensor<?x?x?x?xf32>
  //> %odd: [N, ?, W, 3]
  //> error[max_pool2d.stride]: `%odd` needs H = 2k + 1, but `%even` needs H = 2k
  //> fix: change `pad` to [0, 1, 0, 0], which rounds the size up
  return %odd : tensor<?x?x?x?xf32>
}
//> requires: H = 2k (from %even)
//> requires: H ≥ 4 (from %odd)
