// Written for LLVM 22. Fault seen in other tools: exact-division surprise.
// answer: error: conv2d height and width (16 - 1 + 1 + 1 - 2) are not divisible by stride 2
// cause: %conv mentions stride height width 16 2
func.func @main(%x: tensor<1x16x16x3xf32>, %w: tensor<4x3x3x3xf32>, %bias: tensor<4xf32>) -> tensor<?x?x?x?xf32> {
  %zp = "tosa.const"() {values = dense<0.0> : tensor<1xf32>} : () -> tensor<1xf32>
  %conv = tosa.conv2d %x, %w, %bias, %zp, %zp {acc_type = f32, dilation = array<i64: 1, 1>, pad = array<i64: 1, 1, 1, 1>, stride = array<i64: 2, 2>} : (tensor<1x16x16x3xf32>, tensor<4x3x3x3xf32>, tensor<4xf32>, tensor<1xf32>, tensor<1xf32>) -> tensor<?x?x?x?xf32>
  //> %conv: [1, ?, ?, 4]
  //> error[conv2d.stride]: stride 2 leaves 1 row of `%x` unused; stride 2 leaves 1 column of `%x` unused
  //> fix: change `pad` to [1, 0, 1, 0], which rounds the size down
  //> fix: change `pad` to [1, 2, 1, 2], which rounds the size up
  return %conv : tensor<?x?x?x?xf32>
}
