// A digit classifier with a free batch size, N.
func.func @classify(
    %digits: tensor<?x28x28x1xf32> {shapewright.shape = "N, 28, 28, 1"}
) -> tensor<?x10xf32> {
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>

  // Two rounds of convolution and pooling.
  %conv1_w = "tosa.const"() {values = dense<0.1> : tensor<8x3x3x1xf32>} : () -> tensor<8x3x3x1xf32>
  %conv1_b = "tosa.const"() {values = dense<0.0> : tensor<8xf32>} : () -> tensor<8xf32>
  %conv1 = tosa.conv2d %digits, %conv1_w, %conv1_b, %zp, %zp
      {stride = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<?x28x28x1xf32>, tensor<8x3x3x1xf32>, tensor<8xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x28x28x8xf32>
  %relu1 = tosa.clamp %conv1
      {min_val = 0.0 : f32, max_val = 6.0 : f32}
      : (tensor<?x28x28x8xf32>) -> tensor<?x28x28x8xf32>
  %pool1 = tosa.max_pool2d %relu1
      {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<?x28x28x8xf32>) -> tensor<?x14x14x8xf32>
  %conv2_w = "tosa.const"() {values = dense<0.1> : tensor<16x3x3x8xf32>} : () -> tensor<16x3x3x8xf32>
  %conv2_b = "tosa.const"() {values = dense<0.0> : tensor<16xf32>} : () -> tensor<16xf32>
  %conv2 = tosa.conv2d %pool1, %conv2_w, %conv2_b, %zp, %zp
      {stride = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, dilation = array<i64: 1, 1>, acc_type = f32}
      : (tensor<?x14x14x8xf32>, tensor<16x3x3x8xf32>, tensor<16xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x14x14x16xf32>
  %relu2 = tosa.clamp %conv2
      {min_val = 0.0 : f32, max_val = 6.0 : f32}
      : (tensor<?x14x14x16xf32>) -> tensor<?x14x14x16xf32>
  %pool2 = tosa.max_pool2d %relu2
      {kernel = array<i64: 2, 2>, stride = array<i64: 2, 2>, pad = array<i64: 0, 0, 0, 0>}
      : (tensor<?x14x14x16xf32>) -> tensor<?x7x7x16xf32>

  // A dense layer is a matmul, which takes rank 3.
  %flat_shape = tosa.const_shape {values = dense<[1, -1, 784]> : tensor<3xindex>} : () -> !tosa.shape<3>
  %flat = tosa.reshape %pool2, %flat_shape
      : (tensor<?x7x7x16xf32>, !tosa.shape<3>) -> tensor<1x?x784xf32>
  %dense_w = "tosa.const"() {values = dense<0.1> : tensor<1x784x10xf32>} : () -> tensor<1x784x10xf32>
  %dense = tosa.matmul %flat, %dense_w, %zp, %zp
      : (tensor<1x?x784xf32>, tensor<1x784x10xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<1x?x10xf32>
  %logits_shape = tosa.const_shape {values = dense<[-1, 10]> : tensor<2xindex>} : () -> !tosa.shape<2>
  %logits = tosa.reshape %dense, %logits_shape
      : (tensor<1x?x10xf32>, !tosa.shape<2>) -> tensor<?x10xf32>
  return %logits : tensor<?x10xf32>
}
