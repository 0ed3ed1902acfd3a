// The syntax of 2022 (LLVM 15): generic form, list attributes and fully_connected.
// Operators that you add are written in the same generation.
func.func @keyword(%audio: tensor<1x49x40x1xf32>) -> tensor<1x4xf32> {
  %conv_w = "tosa.const"() {value = dense<0.1> : tensor<8x9x8x1xf32>} : () -> tensor<8x9x8x1xf32>
  %conv_b = "tosa.const"() {value = dense<0.0> : tensor<8xf32>} : () -> tensor<8xf32>
  %conv = "tosa.conv2d"(%audio, %conv_w, %conv_b)
      {stride = [2, 2], pad = [4, 4, 3, 3], dilation = [1, 1]}
      : (tensor<1x49x40x1xf32>, tensor<8x9x8x1xf32>, tensor<8xf32>) -> tensor<1x25x20x8xf32>
  %relu = "tosa.clamp"(%conv)
      {min_fp = 0.0 : f32, max_fp = 6.0 : f32, min_int = 0 : i64, max_int = 6 : i64}
      : (tensor<1x25x20x8xf32>) -> tensor<1x25x20x8xf32>
  %flat = "tosa.reshape"(%relu) {new_shape = [1, 4000]}
      : (tensor<1x25x20x8xf32>) -> tensor<1x4000xf32>
  %dense_w = "tosa.const"() {value = dense<0.1> : tensor<4x4000xf32>} : () -> tensor<4x4000xf32>
  %dense_b = "tosa.const"() {value = dense<0.0> : tensor<4xf32>} : () -> tensor<4xf32>
  %logits = "tosa.fully_connected"(%flat, %dense_w, %dense_b)
      : (tensor<1x4000xf32>, tensor<4x4000xf32>, tensor<4xf32>) -> tensor<1x4xf32>
  return %logits : tensor<1x4xf32>
}
