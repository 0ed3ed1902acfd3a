// An input's shape may be an expression.
func.func @main(%x: tensor<1x?x?x3xf32> {shapewright.shape = "1, 2*K, 2*K + 1, 3"}) -> tensor<?x?x?x?xf32> {
  %p = tosa.max_pool2d %x {kernel = array<i64: 2, 3>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<1x?x?x3xf32>) -> tensor<?x?x?x?xf32>
  //> %p: [1, K, K, 3]
  return %p : tensor<?x?x?x?xf32>
}
