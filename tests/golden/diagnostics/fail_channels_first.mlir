// An NCHW input is recognised, and transposed by the fix.
func.func @main(%x: tensor<1x3x32x32xf32>, %w: tensor<8x3x3x3xf32>, %b: tensor<8xf32>) -> tensor<?x?x?x?xf32> {
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %y = tosa.conv2d %x, %w, %b, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 1, 1>}
      : (tensor<1x3x32x32xf32>, tensor<8x3x3x3xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x?xf32>
  //> %y: [1, ?, ?, 8]
  //> error[conv2d.channels]: input channels differ: `%x` has 32 on axis 3, but `%w` has 3 on axis 3
  //> fix: transpose the input to NHWC
  return %y : tensor<?x?x?x?xf32>
}
