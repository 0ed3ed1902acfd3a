// Written for LLVM 22. Fault seen in other tools: wrong shape.
// answer: tensor<2x11x11x7xf32>
func.func @main(%x: tensor<2x5x5x3xf32>, %w: tensor<?x3x3x3xf32>, %bias: tensor<7xf32>) -> tensor<?x?x?x?xf32> {
//> %w: [7, 3, 3, 3]
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %upsampled = tosa.transpose_conv2d %x, %w, %bias, %zp, %zp {acc_type = f32, out_pad = array<i64: 0, 0, 0, 0>, stride = array<i64: 2, 2>} : (tensor<2x5x5x3xf32>, tensor<?x3x3x3xf32>, tensor<7xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x?xf32>
  //> %upsampled: [2, 11, 11, 7]
  return %upsampled : tensor<?x?x?x?xf32>
}
//> requires: w_0 = 7 (from %upsampled)
