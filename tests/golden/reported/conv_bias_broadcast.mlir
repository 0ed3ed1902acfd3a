// Written for LLVM 22. Fault seen in other tools: wrong shape.
// answer: tensor<2x4x4x?xf32>
func.func @main(%x: tensor<2x6x6x3xf32>, %w: tensor<?x3x3x3xf32>, %bias: tensor<1xf32>) -> tensor<?x?x?x?xf32> {
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %conv = tosa.conv2d %x, %w, %bias, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 1, 1>} : (tensor<2x6x6x3xf32>, tensor<?x3x3x3xf32>, tensor<1xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x?xf32>
  //> %conv: [2, 4, 4, w_0]
  return %conv : tensor<?x?x?x?xf32>
}
