// Written for LLVM 19. Fault seen in other tools: old file does not open.
// answer: tensor<1x6x6x5xf32>
func.func @main(%x: tensor<1x12x12x2xf32>, %w: tensor<5x3x3x2xf32>, %bias: tensor<5xf32>) -> tensor<?x?x?x?xf32> {
  %conv = tosa.conv2d %x, %w, %bias {dilation = array<i64: 1, 1>, pad = array<i64: 0, 1, 0, 1>, stride = array<i64: 2, 2>} : (tensor<1x12x12x2xf32>, tensor<5x3x3x2xf32>, tensor<5xf32>) -> tensor<?x?x?x?xf32>
  //> %conv: [1, 6, 6, 5]
  return %conv : tensor<?x?x?x?xf32>
}
