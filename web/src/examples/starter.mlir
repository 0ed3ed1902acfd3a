// Edit this text or the graph: the shapes follow.
// Click any dimension to see where it comes from.
func.func @main(
    %image: tensor<1x?x?x3xf32> {shapewright.shape = "1, H, W, 3"}
) -> tensor<1x?x?x32xf32> {
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>

  // Try a stride of 1 here.
  %stem_w = "tosa.const"() {values = dense<0.1> : tensor<16x3x3x3xf32>} : () -> tensor<16x3x3x3xf32>
  %stem_b = "tosa.const"() {values = dense<0.0> : tensor<16xf32>} : () -> tensor<16xf32>
  %stem = tosa.conv2d %image, %stem_w, %stem_b, %zp, %zp
      {stride = array<i64: 2, 2>, pad = array<i64: 0, 1, 0, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<1x?x?x3xf32>, tensor<16x3x3x3xf32>, tensor<16xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x16xf32>
  %relu = tosa.clamp %stem
      {min_val = 0.0 : f32, max_val = 6.0 : f32}
      : (tensor<1x?x?x16xf32>) -> tensor<1x?x?x16xf32>

  // Each halving narrows the legal values of H and W.
  %pool = tosa.max_pool2d %relu
      {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<1x?x?x16xf32>) -> tensor<1x?x?x16xf32>
  %features_w = "tosa.const"() {values = dense<0.1> : tensor<32x3x3x16xf32>} : () -> tensor<32x3x3x16xf32>
  %features_b = "tosa.const"() {values = dense<0.0> : tensor<32xf32>} : () -> tensor<32xf32>
  %features = tosa.conv2d %pool, %features_w, %features_b, %zp, %zp
      {stride = array<i64: 2, 2>, pad = array<i64: 0, 1, 0, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<1x?x?x16xf32>, tensor<32x3x3x16xf32>, tensor<32xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x?x32xf32>
  return %features : tensor<1x?x?x32xf32>
}
