// Three independent mistakes. Find them, or let the problems list mend them.
func.func @mistakes(
    %image: tensor<1x32x32x3xf32>,
    %tokens: tensor<1x10x48xf32>
) -> (tensor<1x16x16x8xf32>, tensor<1x10x16xf32>) {
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>

  // Does the last stride land on the edge?
  %down_w = "tosa.const"() {values = dense<0.1> : tensor<8x3x3x3xf32>} : () -> tensor<8x3x3x3xf32>
  %down_b = "tosa.const"() {values = dense<0.0> : tensor<8xf32>} : () -> tensor<8xf32>
  %down = tosa.conv2d %image, %down_w, %down_b, %zp, %zp
      {stride = array<i64: 2, 2>, pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<1x32x32x3xf32>, tensor<8x3x3x3xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x16x16x8xf32>

  // Broadcasting does not add axes.
  %offset = "tosa.const"() {values = dense<0.5> : tensor<8xf32>} : () -> tensor<8xf32>
  %shifted = tosa.add %down, %offset
      : (tensor<1x16x16x8xf32>, tensor<8xf32>) -> tensor<1x16x16x8xf32>

  // Do the inner sizes agree?
  %project_w = "tosa.const"() {values = dense<0.1> : tensor<1x64x16xf32>} : () -> tensor<1x64x16xf32>
  %project = tosa.matmul %tokens, %project_w, %zp, %zp
      : (tensor<1x10x48xf32>, tensor<1x64x16xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x10x16xf32>
  return %shifted, %project : tensor<1x16x16x8xf32>, tensor<1x10x16xf32>
}
