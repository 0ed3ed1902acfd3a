// Scaled dot-product attention over B sequences of length S.
// Turn on the cost overlay to see what grows with the square of S.
func.func @attention(
    %query: tensor<?x?x64xf32> {shapewright.shape = "B, S, 64"},
    %key: tensor<?x?x64xf32> {shapewright.shape = "B, S, 64"},
    %value: tensor<?x?x64xf32> {shapewright.shape = "B, S, 64"}
) -> tensor<?x?x64xf32> {
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %shift = "tosa.const"() {values = dense<0> : tensor<1xi8>} : () -> tensor<1xi8>

  // Scores: every position against every other.
  %key_t = tosa.transpose %key {perms = array<i32: 0, 2, 1>}
      : (tensor<?x?x64xf32>) -> tensor<?x64x?xf32>
  %scores = tosa.matmul %query, %key_t, %zp, %zp
      : (tensor<?x?x64xf32>, tensor<?x64x?xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?xf32>
  %scale = "tosa.const"() {values = dense<0.125> : tensor<1x1x1xf32>} : () -> tensor<1x1x1xf32>
  %scaled = tosa.mul %scores, %scale, %shift
      : (tensor<?x?x?xf32>, tensor<1x1x1xf32>, tensor<1xi8>) -> tensor<?x?x?xf32>

  // Softmax over the last axis.
  %peak = tosa.reduce_max %scaled {axis = 2 : i32}
      : (tensor<?x?x?xf32>) -> tensor<?x?x1xf32>
  %centred = tosa.sub %scaled, %peak
      : (tensor<?x?x?xf32>, tensor<?x?x1xf32>) -> tensor<?x?x?xf32>
  %exp = tosa.exp %centred
      : (tensor<?x?x?xf32>) -> tensor<?x?x?xf32>
  %total = tosa.reduce_sum %exp {axis = 2 : i32}
      : (tensor<?x?x?xf32>) -> tensor<?x?x1xf32>
  %inverse = tosa.reciprocal %total
      : (tensor<?x?x1xf32>) -> tensor<?x?x1xf32>
  %weights = tosa.mul %exp, %inverse, %shift
      : (tensor<?x?x?xf32>, tensor<?x?x1xf32>, tensor<1xi8>) -> tensor<?x?x?xf32>

  // The weighted sum of the values.
  %context = tosa.matmul %weights, %value, %zp, %zp
      : (tensor<?x?x?xf32>, tensor<?x?x64xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x64xf32>
  return %context : tensor<?x?x64xf32>
}
