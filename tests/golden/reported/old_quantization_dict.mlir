// Written for LLVM 15. Fault seen in other tools: old file does not open.
// answer: tensor<1x5x5x4xi32>
func.func @main(%x: tensor<1x7x7x2xi8>, %w: tensor<4x3x3x2xi8>, %bias: tensor<4xi32>) -> tensor<?x?x?x?xi32> {
  %conv = "tosa.conv2d"(%x, %w, %bias) {dilation = [1, 1], pad = [0, 0, 0, 0], quantization_info = {input_zp = 9 : i32, weight_zp = 0 : i32}, stride = [1, 1]} : (tensor<1x7x7x2xi8>, tensor<4x3x3x2xi8>, tensor<4xi32>) -> tensor<?x?x?x?xi32>
  //> %conv: [1, 5, 5, 4]
  return %conv : tensor<?x?x?x?xi32>
}
