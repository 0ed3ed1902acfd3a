// Formulas stay beside the values.
// options: --set H=225 --set N=2
func.func @main(%x: tensor<?x?x?x3xf32> {shapewright.shape = "N, H, W, 3"}) -> tensor<?x?x?x?xf32> {
//> %x: [N, H, W, 3] = [2, 225, W, 3]
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %w = "tosa.const"() {values = dense<0.5> : tensor<3x3x3x3xf32>} : () -> tensor<3x3x3x3xf32>
  %b = "tosa.const"() {values = dense<0.5> : tensor<3xf32>} : () -> tensor<3xf32>
  %c1 = tosa.conv2d %x, %w, %b, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>}
      : (tensor<?x?x?x3xf32>, tensor<3x3x3x3xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x?xf32>
  //> %c1: [N, (H + 1)/2, (W + 1)/2, 3] = [2, 113, (W + 1)/2, 3]
  %c2 = tosa.conv2d %c1, %w, %b, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>}
      : (tensor<?x?x?x?xf32>, tensor<3x3x3x3xf32>, tensor<3xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x?xf32>
  //> %c2: [N, (H + 3)/4, (W + 3)/4, 3] = [2, 57, (W + 3)/4, 3]
  return %c2 : tensor<?x?x?x?xf32>
}
//> requires: H = 4k + 1 (from %c1, %c2)
//> requires: W = 4k + 1 (from %c1, %c2)
