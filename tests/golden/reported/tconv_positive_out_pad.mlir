// Written for LLVM 22. Fault seen in other tools: confusing semantics (out_pad sign).
// answer: tensor<1x10x11x2xf32>
func.func @main(%x: tensor<1x6x7x3xf32>, %w: tensor<2x3x3x3xf32>, %bias: tensor<2xf32>) -> tensor<?x?x?x?xf32> {
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %upsampled = tosa.transpose_conv2d %x, %w, %bias, %zp, %zp {acc_type = f32, out_pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>} : (tensor<1x6x7x3xf32>, tensor<2x3x3x3xf32>, tensor<2xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x?xf32>
  //> %upsampled: [1, 10, 11, 2]
  return %upsampled : tensor<?x?x?x?xf32>
}
