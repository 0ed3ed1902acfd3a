// A residual block that downsamples. TOSA does not round, so H and W must be odd.
func.func @residual(
    %x: tensor<?x?x?x64xf32> {shapewright.shape = "N, H, W, 64"}
) -> tensor<?x?x?x128xf32> {
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>

  // The main path.
  %conv1_w = "tosa.const"() {values = dense<0.1> : tensor<128x3x3x64xf32>} : () -> tensor<128x3x3x64xf32>
  %conv1_b = "tosa.const"() {values = dense<0.0> : tensor<128xf32>} : () -> tensor<128xf32>
  %conv1 = tosa.conv2d %x, %conv1_w, %conv1_b, %zp, %zp
      {stride = array<i64: 2, 2>, pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<?x?x?x64xf32>, tensor<128x3x3x64xf32>, tensor<128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x128xf32>
  %relu1 = tosa.clamp %conv1
      {min_val = 0.0 : f32, max_val = 6.0 : f32}
      : (tensor<?x?x?x128xf32>) -> tensor<?x?x?x128xf32>
  %conv2_w = "tosa.const"() {values = dense<0.1> : tensor<128x3x3x128xf32>} : () -> tensor<128x3x3x128xf32>
  %conv2_b = "tosa.const"() {values = dense<0.0> : tensor<128xf32>} : () -> tensor<128xf32>
  %conv2 = tosa.conv2d %relu1, %conv2_w, %conv2_b, %zp, %zp
      {stride = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<?x?x?x128xf32>, tensor<128x3x3x128xf32>, tensor<128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x128xf32>

  // The shortcut must arrive at the same size.
  %shortcut_w = "tosa.const"() {values = dense<0.1> : tensor<128x1x1x64xf32>} : () -> tensor<128x1x1x64xf32>
  %shortcut_b = "tosa.const"() {values = dense<0.0> : tensor<128xf32>} : () -> tensor<128xf32>
  %shortcut = tosa.conv2d %x, %shortcut_w, %shortcut_b, %zp, %zp
      {stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<?x?x?x64xf32>, tensor<128x1x1x64xf32>, tensor<128xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x128xf32>
  %sum = tosa.add %conv2, %shortcut
      : (tensor<?x?x?x128xf32>, tensor<?x?x?x128xf32>) -> tensor<?x?x?x128xf32>
  %out = tosa.clamp %sum
      {min_val = 0.0 : f32, max_val = 6.0 : f32}
      : (tensor<?x?x?x128xf32>) -> tensor<?x?x?x128xf32>
  return %out : tensor<?x?x?x128xf32>
}
