// A power of two is a requirement like any other.
func.func @main(%x: tensor<1x?x?xf32> {shapewright.shape = "1, H, W"}) -> tensor<?x?x?xf32> {
  %re, %im = tosa.rfft2d %x : (tensor<1x?x?xf32>) -> (tensor<?x?x?xf32>, tensor<?x?x?xf32>)
  //> %re: [1, H, (W + 2)/2]
  //> %im: [1, H, (W + 2)/2]
  return %re : tensor<?x?x?xf32>
}
//> requires: H is a power of two (from %re)
//> requires: W is a power of two (from %re)
